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
  idn,
  implies,
  type Noise,
  ONE,
  oneOf,
  type Problem,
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

export const marginNoise: Claim[] = topic('margin-noise', [ranking]);
