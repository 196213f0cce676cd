import {
  atMost,
  type Claim,
  claim,
  classNoise,
  type Distribution,
  equal,
  fractions,
  greatest,
  instanceLabelNoise,
  type LinearProblem,
  type Loss,
  least,
  linearProblems,
  meanOperator,
  minimisers,
  oneOf,
  type Rational,
  scale,
  square,
  squareMinimiser,
  subtract,
  topic,
  tuples,
  unhinged,
  type Vector,
} from 'noisecheck';
import { eachRateBelowHalf, hasInvertibleMoment } from './conditions.ts';
import { linearRisk, normSquared } from './notation.ts';

/** Linear-odd losses: ℓ₋(v) − ℓ₊(v) = d·v. */
const oddLosses = oneOf([
  { name: 'unhinged', loss: unhinged, d: 2 },
  { name: 'square', loss: square, d: 4 },
]);

const meanShift = ({ clean, noisy }: LinearProblem): Vector => subtract(meanOperator(clean), meanOperator(noisy));

/** The greatest excess risk on `judged` of a minimiser on `trained`. */
function worstExcess(members: readonly Vector[], trained: Distribution, judged: Distribution, loss: Loss): Rational {
  const risks = members.map((w) => linearRisk(w, judged, loss));
  return greatest(minimisers(members, (w) => linearRisk(w, trained, loss)).map((i) => risks[i])).sub(least(risks));
}

export const classNoiseClaims: Claim[] = topic('class-noise', [
  claim({
    id: 'mean-operator-excess',
    statement:
      'in a class with ‖w‖ ≤ W, a minimiser on either distribution has excess risk at most |d|·W·‖μ − μ̄‖ on the other',
    forAll: {
      problem: linearProblems({ noise: instanceLabelNoise.unrestricted }),
      rival: tuples(fractions({ min: -4, max: 4 }), 3),
      loss: oddLosses,
    },
    check: ({ problem, rival, loss: { loss, d } }) => {
      const { clean, noisy, w } = problem;
      const members = [w, scale(w, -1), rival.slice(0, w.length)];
      const excess = worstExcess(members, clean, noisy, loss).max(worstExcess(members, noisy, clean, loss));
      return atMost(
        excess.pow(2),
        greatest(members.map(normSquared))
          .mul(normSquared(meanShift(problem)))
          .mul(d * d),
        'excess² ≤ d²W²‖μ − μ̄‖²',
      );
    },
    tight: true,
  }),

  claim({
    id: 'mean-operator-relative',
    statement: 'under class-conditional noise, the noisy excess risk of the clean square minimiser = 0',
    expected: 'refuted',
    remark: 'so no bound can be proportional to ‖μ‖',
    forAll: { problem: linearProblems({ noise: classNoise }).filter(eachRateBelowHalf).filter(hasInvertibleMoment) },
    assuming: { 'μ = 0': ({ problem }) => normSquared(meanOperator(problem.clean)).eq(0) },
    check: ({ problem: { clean, noisy } }) =>
      equal(
        linearRisk(squareMinimiser(clean), noisy, square).sub(linearRisk(squareMinimiser(noisy), noisy, square)),
        0,
      ),
  }),
]);
