import {
  type Claim,
  claim,
  type Distribution,
  distribution,
  dot,
  equal,
  expectation,
  features,
  fractions,
  greatest,
  hinge,
  iff,
  lessThan,
  linearProblems,
  linearScorer,
  type Matrix,
  meanOperator,
  multiply,
  oneOf,
  type Problem,
  probabilities,
  type Rational,
  record,
  scale,
  secondMoment,
  square,
  squareMinimiser,
  subtract,
  svmMinimiser,
  symmetricNoise,
  topic,
  tuples,
  unhinged,
  unhingedMinimiser,
  type Vector,
} from 'noisecheck';
import { hasInvertibleMoment, penalties } from './conditions.ts';
import { linearRisk, normSquared, signalLeft } from './notation.ts';

const noisyProblems = linearProblems({ noise: symmetricNoise, atoms: { max: 16 } });

const hasMean = ({ problem }: { readonly problem: Problem }): boolean => normSquared(meanOperator(problem.clean)).gt(0);
const radiusSquared = (of: Distribution): Rational => greatest(features(of).map(normSquared));

/** λ* = max y⟨μ, x⟩ over the pairs (x, y) that occur. */
function hingeThreshold(on: Distribution): Rational {
  const margins = linearScorer(meanOperator(on), on);
  return greatest(on.joint.map(({ plus, minus }, i) => margins[i].mul(plus.sign).max(margins[i].mul(-minus.sign))));
}

const isIdentity = (matrix: Matrix): boolean =>
  matrix.every((row, i) => row.every((entry, j) => entry.eq(Number(i === j))));

/** A rational point on the unit circle. */
const onCircle = (t: Rational): Vector => scale([t.pow(2).complement(), t.mul(2)], t.pow(2).add(1).pow(-1));

/** Two atoms along orthogonal directions, with Σ = stretch²·I. */
const whitened = record({
  angle: probabilities,
  split: fractions({ above: 0, below: 1 }),
  stretch: oneOf([1, 2]),
  eta: tuples(probabilities, 2),
}).map(({ angle, split, stretch, eta }) => {
  const [[cos, sin], [a, b]] = [onCircle(angle), onCircle(split)];
  const x = [scale([cos, sin], a.pow(-1).mul(stretch)), scale([sin.neg(), cos], b.pow(-1).mul(stretch))];
  return distribution({ mass: [a.pow(2), b.pow(2)], eta, x });
});

export const linearScorers: Claim[] = topic('linear-scorers', [
  claim({
    id: 'square-minimiser',
    statement: 'at any w the square risk exceeds that of w* = Σ⁻¹μ by E⟨w − w*, X⟩², and noise scales w* by 1 − 2ρ',
    erratum: { condition: 'E[XXᵀ] is invertible. Only the signs are robust, and only over the whole linear class' },
    forAll: { problem: noisyProblems.filter(hasInvertibleMoment) },
    nonTrivial: hasMean,
    check: ({ problem: { clean, noise, noisy, w } }) => {
      const best = squareMinimiser(clean);
      const gaps = linearScorer(subtract(w, best), clean).map((gap) => gap.pow(2));
      return [
        equal(
          linearRisk(w, clean, square).sub(linearRisk(best, clean, square)),
          expectation(gaps, clean),
          'L(w) − L(w*) = E⟨w − w*, X⟩²',
        ),
        equal(squareMinimiser(noisy), scale(best, signalLeft(noise.rho)), 'w̄* = (1 − 2ρ)w*'),
      ];
    },
  }),

  claim({
    id: 'square-minimiser-unique',
    statement: 'the square risk is strictly convex along every direction w, so it has one minimiser',
    forAll: { problem: linearProblems({ atoms: { max: 16 } }).filter(({ w }) => normSquared(w).gt(0)) },
    assuming: { 'Σ is invertible': ({ problem }) => hasInvertibleMoment(problem) },
    check: ({ problem: { clean, w } }) => {
      const along = (t: number): Rational => linearRisk(scale(w, t), clean, square);
      const curvature = along(1).add(along(-1)).div(2).sub(along(0));
      return [
        equal(curvature, dot(w, multiply(secondMoment(clean), w)), 'curvature = wᵀΣw'),
        lessThan(0, curvature, '0 < curvature'),
      ];
    },
  }),

  claim({
    id: 'square-minimiser-whitened',
    statement: 'for λ = 1, the square minimiser = the unhinged minimiser',
    expected: 'proved',
    forAll: { clean: whitened },
    assuming: { 'Σ = I': ({ clean }) => isIdentity(secondMoment(clean)) },
    check: ({ clean }) => equal(squareMinimiser(clean), unhingedMinimiser(clean, 1)),
  }),

  claim({
    id: 'hinge-is-unhinged',
    statement: 'the SVM is μ/λ ⇔ λ is at least λ*, the greatest y⟨μ, x⟩',
    forAll: {
      problem: linearProblems().filter((problem) => hasMean({ problem })),
      'λ/λ*': fractions({ above: 0, max: 2 }),
    },
    reaches: { 'λ = λ*': (values) => values['λ/λ*'].eq(1), 'λ < λ*': (values) => values['λ/λ*'].lt(1) },
    check: ({ problem: { clean }, 'λ/λ*': ratio }) => {
      const lambda = hingeThreshold(clean).mul(ratio);
      return iff(equal(svmMinimiser(clean, lambda), unhingedMinimiser(clean, lambda)), ratio.ge(1));
    },
  }),

  claim({
    id: 'hinge-is-unhinged-ball',
    statement: 'hinge risk of w = unhinged risk of w',
    forAll: {
      problem: record({ problem: linearProblems(), shrink: fractions({ above: 0, max: 1 }) }).map(
        ({ problem, shrink }) => ({ clean: problem.clean, w: scale(problem.w, shrink) }),
      ),
    },
    assuming: { '‖w‖ ≤ 1/R': ({ problem: { clean, w } }) => normSquared(w).mul(radiusSquared(clean)).le(1) },
    nonTrivial: ({ problem: { clean, w } }) => normSquared(linearScorer(w, clean)).gt(0),
    check: ({ problem: { clean, w } }) => equal(linearRisk(w, clean, hinge), linearRisk(w, clean, unhinged)),
  }),

  claim({
    id: 'hinge-is-unhinged-robust',
    statement: 'the noisy SVM = (1 − 2ρ) × the clean SVM',
    forAll: { problem: linearProblems({ noise: symmetricNoise }), lambda: penalties },
    assuming: { 'λ ≥ R²': ({ problem, lambda }) => lambda.ge(radiusSquared(problem.clean)) },
    nonTrivial: hasMean,
    check: ({ problem: { clean, noise, noisy }, lambda }) =>
      equal(svmMinimiser(noisy, lambda), scale(svmMinimiser(clean, lambda), signalLeft(noise.rho))),
  }),
]);
