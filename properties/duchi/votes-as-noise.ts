import {
  atMost,
  type ClassNoise,
  ccn,
  claim,
  classNoise,
  consistency,
  corrupt,
  type Distribution,
  distribution,
  equal,
  HALF,
  idn,
  integers,
  lessThan,
  majority,
  ONE,
  problems,
  type Rational,
  rational,
  regret,
  scoredProblems,
  topic,
  voteChance,
  voteNoise,
  ZERO,
  zeroOne,
} from 'noisecheck';
import { alike, isUncertain, overBallots, steepness } from './ballots.ts';
import { P } from './vote-link.ts';

const votes = integers(1, 9);
const noisyProblems = problems({ noise: classNoise });

const voted = (clean: Distribution, m: number): Distribution => corrupt(clean, voteNoise(clean, m));

function changesSomething({ problem: { clean }, m }: { problem: { clean: Distribution }; m: number }): boolean {
  return m > 2 && clean.eta.some((eta) => isUncertain(eta) && !eta.eq(HALF));
}

/** The mean of a statistic when labellers flip one hidden label, from its mean `given` one vote's chance of +1. */
function overHiddenLabel(
  eta: Rational,
  { rhoPlus, rhoMinus }: ClassNoise,
  given: (chance: Rational) => Rational,
): Rational {
  return eta.mul(given(rhoPlus.complement())).add(eta.complement().mul(given(rhoMinus)));
}

export const votesAsNoise = topic('votes-as-noise', [
  claim({
    id: 'vote-is-noise-on-bayes-label',
    statement:
      'the majority is the Bayes label flipped at the rate Pₘ(min(η, 1 − η)), which peaks at η = ½ and shrinks with m',
    forAll: { problem: problems(), m: votes },
    check: ({ problem: { clean }, m }) => {
      const bayes = distribution({ mass: clean.mass, eta: clean.eta.map((eta) => (eta.ge(HALF) ? ONE : ZERO)) });
      const rates = (count: number): Rational[] => clean.eta.map((eta) => P(count, eta.min(eta.complement())));
      const [now, later] = [rates(m), rates(m + 1)];
      return [
        equal(voted(clean, m).eta, corrupt(bayes, idn(now)).eta, "the majority's η = that of the flipped Bayes label"),
        equal(consistency(clean, idn(now)).unimodal, true, 'the rate peaks at ½ = true'),
        now.map((rate, i) => [
          atMost(later[i], rate, 'the rate at m + 1 ≤ that at m'),
          atMost(rate, HALF, 'the rate ≤ ½'),
        ]),
      ];
    },
    nonTrivial: changesSomething,
  }),
  claim({
    id: 'single-label-is-noisy-vote',
    statement: 'one label is the majority under consistent noise with ρ(η) = ½(1 − (η − ½)/(Pₘ(η) − ½)) ≤ ½(1 − 1/Dₘ)',
    forAll: { problem: problems(), m: votes },
    check: ({ problem: { clean }, m }) => {
      const majorities = voted(clean, m);
      const greatestRate = ONE.div(steepness(m)).complement().div(2);
      const noise = idn(
        clean.eta.map((eta) =>
          eta.eq(HALF) ? greatestRate : eta.sub(HALF).div(P(m, eta).sub(HALF)).complement().div(2),
        ),
      );
      return [
        equal(corrupt(majorities, noise).eta, clean.eta, "the flipped majority's η = one label's"),
        equal(
          Object.values(consistency(majorities, noise)),
          [true, true, true, true],
          'the conditions of consistency = all met',
        ),
        atMost(noise.maxRate, greatestRate, 'ρmax ≤ ½(1 − 1/Dₘ)'),
      ];
    },
    nonTrivial: changesSomething,
    tight: true,
  }),
  claim({
    id: 'single-label-is-noisy-vote-reverse',
    statement: 'the majority is not one label under noise that ignores the label: the rate would be negative',
    forAll: { problem: problems(), m: integers(3, 9) },
    check: ({ problem: { clean }, m }) =>
      voted(clean, m).eta.map((after, i) => {
        const eta = clean.eta[i];
        const isTelling = isUncertain(eta) && !eta.eq(HALF);
        return isTelling ? lessThan(after.sub(eta).div(eta.mul(2).complement()), 0, '(Pₘ(η) − η)/(1 − 2η) < 0') : [];
      }),
  }),
  claim({
    id: 'vote-keeps-bayes-classifier',
    statement: 'a classifier’s regret on majorities is between 1 and Dₘ times its regret on single labels',
    forAll: { problem: scoredProblems(), m: votes },
    check: ({ problem: { clean, scorer }, m }) => {
      const majorities = voted(clean, m);
      const [onLabels, onMajorities] = [clean, majorities].map((on) => regret(scorer, on, zeroOne));
      const [before, after] = [clean, majorities].map((on) => on.eta.map((eta) => eta.compare(HALF)));
      return [
        atMost(onMajorities, onLabels.mul(steepness(m)), 'regret on majorities ≤ Dₘ·regret on labels'),
        atMost(onLabels, onMajorities, 'regret on labels ≤ regret on majorities'),
        equal(after, before, 'sign(Pₘ(η) − ½) = sign(η − ½)'),
      ];
    },
    nonTrivial: (values) =>
      changesSomething(values) && regret(values.problem.scorer, values.problem.clean, zeroOne).gt(0),
    tight: {
      along: 'η → ½, with m = 3',
      at: (n) => ({ problem: { atoms: [{ weight: 1, eta: `${n + 1}/${2 * n}`, scorer: '-1' }] }, m: 3 }),
    },
  }),
  claim({
    id: 'vote-under-class-noise',
    statement:
      'if labellers flip one hidden label, their majority is class-conditional noise with rates Pₘ(ρ₊) and Pₘ(ρ₋)',
    forAll: { problem: noisyProblems, m: integers(1, 7) },
    check: ({ problem: { clean, noise }, m }) =>
      equal(
        clean.eta.map((eta) =>
          overHiddenLabel(eta, noise, (chance) => overBallots(alike(m, chance), (positives) => majority(positives, m))),
        ),
        corrupt(clean, ccn(P(m, noise.rhoPlus), P(m, noise.rhoMinus))).eta,
        "the majority's η = η̄ at those rates",
      ),
    nonTrivial: ({ m }) => m > 2,
  }),
  claim({
    id: 'vote-under-class-noise-dependent',
    statement:
      'votes on one hidden label are dependent: the variance of their share stays above κ²·η(1 − η) for every m',
    forAll: { problem: noisyProblems, m: integers(1, 6) },
    check: ({ problem: { clean, noise, noisy }, m }) =>
      clean.eta.map((eta, i) =>
        atMost(
          noise.kappa.pow(2).mul(eta).mul(eta.complement()),
          overHiddenLabel(eta, noise, (chance) =>
            voteChance(alike(m, chance), (positives) => rational(positives, m).sub(noisy.eta[i]).pow(2)),
          ),
          'κ²·η(1 − η) ≤ Var(share)',
        ),
      ),
    nonTrivial: changesSomething,
  }),
]);
