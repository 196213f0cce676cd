"""The Hypothesis peer of exact.ts: the same properties on fractions.Fraction. Reads JSON, prints JSON."""

import json
import sys
import time
from fractions import Fraction

from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st

task = json.load(sys.stdin)
QUIET = dict(database=None, deadline=None, suppress_health_check=list(HealthCheck))


def one_of(name):
    # Sampling from a list is faster than st.fractions, and is what the other two sides do.
    return st.sampled_from([Fraction(text) for text in task[name]])


def risk(joint, losses):
    return sum(p * plus + n * minus for (p, n), (plus, minus) in zip(joint, losses))


def clean_and_noisy(atoms, rho_plus, rho_minus):
    total = sum(weight for weight, _ in atoms)
    clean = [(Fraction(weight, total) * eta, Fraction(weight, total) * (1 - eta)) for weight, eta in atoms]
    gains = [n * rho_minus - p * rho_plus for p, n in clean]
    return clean, [(p + gain, n - gain) for (p, n), gain in zip(clean, gains)]


def corrected(losses, rho_plus, rho_minus):
    kappa = 1 - rho_plus - rho_minus
    a, b, c, d = (1 - rho_minus) / kappa, rho_plus / kappa, (1 - rho_plus) / kappa, rho_minus / kappa
    return [(a * plus - b * minus, c * minus - d * plus) for plus, minus in losses]


def sides(atoms, rho_plus, rho_minus):
    clean, noisy = clean_and_noisy([atom[:2] for atom in atoms], rho_plus, rho_minus)
    losses = [atom[2:] for atom in atoms]
    return risk(noisy, corrected(losses, rho_plus, rho_minus)), risk(clean, losses)


def seconds_a_case():
    atom = st.tuples(st.integers(1, 12), one_of("etas"), one_of("values"), one_of("values"))
    count = 0

    @settings(max_examples=task["cases"], phases=[Phase.generate], **QUIET)
    @given(st.lists(atom, min_size=8, max_size=8), one_of("rates"), one_of("rates"))
    def check(atoms, rho_plus, rho_minus):
        nonlocal count
        count += 1
        left, right = sides(atoms, rho_plus, rho_minus)
        assert left == right

    start = time.process_time()
    check()
    return (time.process_time() - start) / count


def printed_sides(case):
    atoms, rho = case
    clean, noisy = clean_and_noisy([atom[:2] for atom in atoms], rho, rho)

    def zero_one(z):
        return Fraction(1 + (z < 0) - (z > 0), 2)

    losses = [(zero_one(score), zero_one(-score)) for _, _, score in atoms]
    return risk(noisy, losses), risk(clean, corrected(losses, rho, rho))


def refutes(case):
    left, right = printed_sides(case)
    return left != right


def minimal_counterexample():
    atom = st.tuples(st.integers(1, 12), one_of("etas"), one_of("values"))
    cases = st.tuples(st.lists(atom, min_size=1, max_size=64), one_of("rates"))
    start = time.process_time()
    found = find(cases, refutes, settings=settings(**QUIET))
    return time.process_time() - start, [str(side) for side in printed_sides(found)]


def answer(case):
    atoms = [(atom["weight"], *(Fraction(atom[name]) for name in ("eta", "plus", "minus"))) for atom in case["atoms"]]
    return str(sides(atoms, Fraction(case["rhoPlus"]), Fraction(case["rhoMinus"]))[0])


searches = sorted(minimal_counterexample() for _ in range(task["searches"]))
result = {
    "answers": [answer(case) for case in task["shared"]],
    "secondsACase": min(seconds_a_case() for _ in range(3)),
    "searchSeconds": searches[len(searches) // 2][0],
    "searchSides": [found for _, found in searches],
}
print(json.dumps(result))
