// The noise of the Isotron experiment: a label flips with probability 1/(1 + e^(|z|/α)), where z = ⟨w*, x⟩.
import {
  aucRegret,
  type Claim,
  claim,
  corrupt,
  type Distribution,
  type Domain,
  equal,
  fractions,
  HALF,
  idn,
  implies,
  type Noise,
  ONE,
  oneOf,
  type Problem,
  probabilities,
  problems,
  type Rational,
  scores,
  topic,
  type Vector,
  ZERO,
} from 'noisecheck';

/** `odds` is e^(|z|/α). Drawing it in place of z keeps every rate a fraction. The sign of z is that of η − ½. */
type MarginProblem = Problem & { readonly odds: Vector };

const odds = fractions({ min: 1, max: 1000 });
const certain: Domain<Rational> = oneOf([ZERO, ONE]);
const separable: Domain<MarginProblem> = problems({ eta: certain, each: { odds } });
const ranked = problems({ eta: certain, bothClasses: true, each: { odds, scorer: scores } });

function noiseOf({ odds }: MarginProblem): Noise {
  return idn(odds.map((each) => each.add(1).pow(-1)));
}

function noisyOf(problem: MarginProblem): Distribution {
  return corrupt(problem.clean, noiseOf(problem));
}

/** η = 1(z > 0), so the boundary itself is negative. */
function positivesOffBoundary({ problem: { clean, odds } }: { readonly problem: MarginProblem }): boolean {
  return odds.every((each, i) => each.gt(1) || clean.eta[i].eq(0));
}

const sigmoidLink = claim({
  id: 'margin-noise',
  statement: 'η̄ = σ(z/α), when labels flip with probability σ(−|z|/α)',
  forAll: { problem: separable },
  assuming: {
    'η is 0 or 1': {
      holds: ({ problem }) => problem.clean.eta.every((eta) => eta.eq(0) || eta.eq(1)),
      without: { problem: problems({ eta: probabilities, each: { odds } }) },
    },
  },
  check: ({ problem }) => {
    const exponentials = problem.odds.map((each, i) => each.pow(problem.clean.eta[i].gt(HALF) ? -1 : 1));
    return equal(
      noisyOf(problem).eta,
      exponentials.map((each) => each.add(1).pow(-1)),
      'η̄ = 1/(1 + e^(−z/α))',
    );
  },
  nonTrivial: ({ problem }) => problem.odds.some((each) => each.gt(1)),
});

const ranking = claim({
  id: 'margin-noise-ranking',
  statement: 'Under margin noise, a ranking with no noisy AUC regret has no clean AUC regret',
  forAll: { problem: ranked },
  assuming: { 'no positive lies on the boundary': positivesOffBoundary },
  check: ({ problem }) =>
    implies(
      equal(aucRegret(problem.scorer, noisyOf(problem)), ZERO),
      equal(aucRegret(problem.scorer, problem.clean), ZERO, 'clean AUC regret = 0'),
    ),
});

const converse = claim({
  id: 'margin-noise-ranking-converse',
  statement: 'Under margin noise, a ranking with no clean AUC regret has no noisy AUC regret',
  expected: 'refuted',
  remark: 'η̄ orders the points within a class, and η does not',
  forAll: { problem: ranked.filter((problem) => positivesOffBoundary({ problem })) },
  check: ({ problem }) =>
    implies(
      equal(aucRegret(problem.scorer, problem.clean), ZERO),
      equal(aucRegret(problem.scorer, noisyOf(problem)), ZERO, 'noisy AUC regret = 0'),
    ),
});

const consistent = claim({
  id: 'margin-noise-consistent',
  statement: 'With η = 1(z > 0), margin noise is a function of η away from the boundary, as consistent noise must be',
  expected: 'refuted',
  remark: "the talk's experiment lies outside the talk's hypotheses",
  forAll: { problem: separable.filter((problem) => problem.odds.every((each) => each.gt(1))) },
  check: ({ problem }) => {
    const noise = noiseOf(problem);
    const { eta } = problem.clean;
    return eta.map((each, i) =>
      equal(noise.at(eta.findIndex((other) => other.eq(each))).plus, noise.at(i).plus, 'ρ(x) = ρ(x′)'),
    );
  },
});

export const marginNoise: Claim[] = topic('margin-noise', [sigmoidLink, ranking, converse, consistent]);
