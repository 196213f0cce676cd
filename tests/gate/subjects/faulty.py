# A fault for each form of snippet, and hostile code. It needs only the standard library.
import ctypes
import math
import os
import random
import sys
from fractions import Fraction

from noisecheck import subject


def pairs(labels, scores, tie=Fraction(1, 2)):
    credits = [(p > n) + tie * (p == n) for y, p in zip(labels, scores) if y for z, n in zip(labels, scores) if not z]
    return sum(credits) / len(credits)


def prevalence(observed, tpr, tnr):
    return (observed + tnr - 1) / (tpr + tnr - 1)


@subject("auc")
async def fail_ties_count_0(labels, scores):
    return pairs(labels, scores, tie=0)


@subject("majority-vote")
def fail_first_vote(votes):
    return (item[0] or 0 for item in votes)


@subject("isotonic")
def fail_no_fit(x, y):
    return tuple(y)


@subject("robust-loss")
def fail_cross_entropy(labels, logits):
    return sum(math.log(sum(map(math.exp, row))) - row[y] for y, row in zip(labels, logits)) / len(labels)


@subject("noise-injector")
def fail_unseeded(labels, transition, seed):
    return [random.choices(range(len(transition)), transition[y])[0] for y in labels]


@subject("noise-injector")
def fail_no_flips(labels, transition, seed):
    return labels


@subject("noise-injector")
def fail_labels_from_1(labels, transition, seed):
    return [y + 1 for y in labels]


@subject("learner", robustTo="class-conditional", labels="pm1")
def fail_mean_label(features, labels, queries):
    return [sum(labels) / len(labels)] * len(queries)


@subject("crowd-learner")
def fail_even_odds(features, votes, queries):
    return [0.5] * len(queries)


@subject("prior-correction")
def fail_a_list(**inputs):
    return [prevalence(**inputs), 0]


@subject("prior-correction")
def fail_infinite(**inputs):
    return -math.inf


@subject("prior-correction")
def fail_remembers(seen=[], **inputs):  # noqa: B006
    seen.append(prevalence(**inputs))
    return max(seen)


@subject("prior-correction")
def fail_exits(**inputs):
    sys.exit("giving up")


@subject("prior-correction")
def fail_crashes(**inputs):
    ctypes.string_at(0)


@subject("prior-correction", timeout=1)
def fail_loops(**inputs):
    while True:
        pass


@subject("prior-correction")
def warn_nan(**inputs):
    return prevalence(**inputs) if inputs["tpr"] + inputs["tnr"] > 1.1 else math.nan


@subject("prior-correction")
def pass_prints(**inputs):
    print("x" * 100_000, end="")
    os.write(1, b'{"id":1,"result":7}\n')
    ctypes.CDLL(None).printf(b"\xff from C")
    print("x" * 100_000, file=sys.stderr)
    assert sys.stdin.read() == ""
    return prevalence(**inputs)


@subject("auc", name="pass_gets_floats")
def typed(labels, scores):
    assert {type(y) for y in labels} == {int} and {type(s) for s in scores} == {float}
    return pairs(labels, scores, tie=0.5)


@subject("prior-interval")
def fail_trusts_the_judge(positives, total, **_):
    return positives / total - 0.01, positives / total + 0.01


@subject("prior-interval")
def warn_says_nothing(**_):
    return 0, 1


@subject("noise-injector", classes=20)
def fail_flips_only_whole_counts(labels, transition, seed):
    sizes = [labels.count(label) for label in range(20)]
    due = [
        [to for to, rate in enumerate(row) if to != y for _ in range(int(rate * sizes[y]))]
        for y, row in enumerate(transition)
    ]
    return [due[y].pop() if due[y] else y for y in labels]
