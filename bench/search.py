"""Hypothesis with target() on those claims of tests/search/false-claims.ts that a float in [0, 1] can refute."""

import itertools
import json
import math
import sys
import time
from fractions import Fraction as F

from hypothesis import HealthCheck, Phase, assume, given, seed, settings, target
from hypothesis import strategies as st

# About as many cases as noisecheck's random and guided ones together.
EXAMPLES = 5000


def bound(left, right):
    """Hypothesis is told what to climb, as noisecheck works out by itself."""
    target(float(left - right))
    return left <= right


def majority(chances):
    counts = [1]
    for p in chances:
        counts = [a * (1 - p) + b * p for a, b in zip([*counts, 0], [0, *counts])]
    return sum(counts[len(chances) // 2 + 1 :])


def spread(*x):
    return math.prod(abs(a - b) for a, b in itertools.combinations(x, 2))


# Each is the number of probabilities that it takes, and its check.
CLAIMS = {
    "beta-peak": (1, lambda p: bound(p**13 * (1 - p) ** 17, F("1.2168e-9"))),
    "gain-of-seven": (7, lambda *p: bound(majority(p) - max(p), F("0.179"))),
    "spread-of-four": (4, lambda *x: bound(spread(*x), F("0.01788"))),
    "ridge": (2, lambda a, b: bound(min(a * b * 7 / 3, (1 - a) ** 3, (1 - b) ** 2 * 3 / 5), F("0.2704"))),
    "peak-on-a-boundary": (
        3,
        lambda a, b, c: assume(a + 2 * b + 3 * c <= F("1.05")) and bound(a * b * c, F("0.00712")),
    ),
    "second-of-two": (
        3,
        lambda p, q, r: bound(p * (1 - p) * (2 * p - 1) - (q - r) ** 2 - abs(q - F("0.37")), F("0.096")),
    ),
    "beside-a-premise": (2, lambda p, q: p + q > F("1.41422") or bound(p * q, F(1, 2))),
}


def is_refuted(count, check, run):
    # The values are floats, read exactly. Shrinking is left out, although noisecheck's time includes it.
    @seed(run)
    @settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, Phase.target],
    )
    @given(st.tuples(*[st.floats(0, 1)] * count))
    def test(values):
        assert check(*map(F, values))

    try:
        test()
    except AssertionError:
        return True
    return False


results = []
for name, (count, check) in CLAIMS.items():
    start = time.process_time()
    refuted = sum(is_refuted(count, check, run) for run in range(1, int(sys.argv[1]) + 1))
    results.append({"id": name, "refuted": refuted, "seconds": time.process_time() - start})
print(json.dumps(results))
