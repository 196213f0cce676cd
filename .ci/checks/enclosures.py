"""Reads enclosures.mjs's output. Each enclosure must meet mpmath's, which is far narrower, and most must be sharp."""

import json
import math
import operator
import sys
from collections import Counter

from mpmath import iv

iv.prec = 4000
DIGITS = {"doubles": 9, "fractions and doubles": 9, "50 digits": 30, "100 digits": 60}


class Unknown(Exception):
    """The reference cannot enclose it, or it has no value."""


def number(text):
    top, _, bottom = text.partition("/")
    return iv.mpf(top) / iv.mpf(bottom or 1)


def require(condition, value):
    """Conditions compare ends: for intervals that overlap, mpmath gives None or raises, by its version."""
    if not condition:
        raise Unknown
    return value


def exp(a):
    return iv.exp(require(abs(a).b < 1e30, a))


def log(a):
    return iv.log(require(a.a > 0, a))


OPERATIONS = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "abs": abs,
    "div": lambda a, b: a / require(0 not in b, b),
    "max": lambda a, b: iv.mpf([max(a.a, b.a), max(a.b, b.b)]),
    "min": lambda a, b: iv.mpf([min(a.a, b.a), min(a.b, b.b)]),
    "sqrt": lambda a: iv.sqrt(require(a.a >= 0, a)),
    "exp": exp,
    "log": log,
    "power": lambda a, b: exp(b * log(a)),
    "wholePower": lambda a, n: require(n > 0 or 0 not in a, a) ** n,
    "binomial": lambda n, k: iv.mpf(math.comb(n, k)),
}


def evaluate(tree):
    if isinstance(tree, list):
        return OPERATIONS[tree[0]](*map(evaluate, tree[1:]))
    return number(tree) if isinstance(tree, str) else tree


compared, sharp, faults = Counter(), Counter(), 0
for line in sys.stdin:
    case = json.loads(line)
    try:
        truth = evaluate(case["tree"])
    except Unknown:
        continue
    for kind, result in case["results"].items():
        compared[kind] += 1
        if result != "no value":
            low, high = (iv.ldexp(number(end), result["exponent"]) for end in result["ends"])
            sharp[kind] += (high - low).a <= (abs(truth) / 10 ** DIGITS[kind]).b
            if low.a <= truth.b and truth.a <= high.b:
                continue
        faults += 1
        print(f"{kind}: {str(result)[:300]} misses {iv.nstr(truth, 30)} for {str(case['tree'])[:500]}")

for kind in DIGITS:
    print(f"{kind}: {compared[kind]} compared, {sharp[kind]} sharp to {DIGITS[kind]} digits")
sys.exit(faults > 0 or any(sharp[kind] <= 0.8 * compared[kind] for kind in DIGITS))
