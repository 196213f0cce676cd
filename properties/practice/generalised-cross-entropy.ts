// Generalised cross-entropy, which runs from cross-entropy as q → 0 to the mean absolute error at q = 1.
import {
  atMost,
  type Claim,
  claim,
  equal,
  fractions,
  type Rational,
  rational,
  sum,
  topic,
  type Vector,
} from 'noisecheck';
import { crossEntropy, evenPairs, flipRate, predictions, ROUNDED_LOGS, riskGaps, unspoilt } from './classes.ts';

const exponents = fractions({ above: 0, max: 1 });

/** (1 − xᵠ)/q. */
const boxCox = (x: number, q: Rational): Rational => rational(-Math.expm1(q.toNumber() * Math.log(x)) / q.toNumber());
const gce = (p: Vector, q: Rational): Vector => p.map((share) => boxCox(share.toNumber(), q));

/** The least and the greatest sum of that loss over labels: (K − K¹⁻ᵠ)/q and (K − 1)/q. */
const gceSums = (K: number, q: Rational): Rational[] => [boxCox(1 / K, q).mul(K), q.pow(-1).mul(K - 1)];

export const generalisedCrossEntropy: Claim[] = topic('training-losses', [
  claim({
    id: 'gce-loss',
    statement:
      '(1 − p_yᵠ)/q lies between 1 − p_y and −ln p_y, and its sum over labels between (K − K¹⁻ᵠ)/q and (K − 1)/q',
    forAll: { point: predictions, q: exponents },
    check: ({ point: { p }, q }) => {
      const [loss, logs, [low, high]] = [gce(p, q), crossEntropy(p), gceSums(p.length, q)];
      return [
        atMost(low, sum(loss), '(K − K¹⁻ᵠ)/q ≤ Σℓ'),
        atMost(sum(loss), high, 'Σℓ ≤ (K − 1)/q'),
        loss.map((value, y) => [
          atMost(p[y].complement(), value, '1 − p_y ≤ ℓ'),
          atMost(value, logs[y], 'ℓ ≤ −ln p_y'),
        ]),
      ];
    },
    tight: true,
    numeric: ROUNDED_LOGS,
    runs: 300,
  }),

  claim({
    id: 'gce-loss-symmetric',
    statement: 'Σ (1 − p_yᵠ)/q over labels = its value at the uniform p',
    expected: 'refuted',
    remark: 'it is symmetric only at q = 1: see gce-loss-excess',
    forAll: { point: predictions, q: exponents },
    check: ({ point: { p }, q }) => equal(sum(gce(p, q)), gceSums(p.length, q)[0]),
    numeric: ROUNDED_LOGS,
  }),

  claim({
    id: 'gce-loss-excess',
    statement: 'under even flips, (1 − ρK/(K − 1))·(L(f) − L(g)) ≤ L̄(f) − L̄(g) + ρ(K¹⁻ᵠ − 1)/(q(K − 1))',
    remark: 'so a noisy minimiser of generalised cross-entropy is nearly a clean one, if q is near 1',
    forAll: { problem: evenPairs, q: exponents },
    check: ({ problem, q }) => {
      const [f, g] = problem.predictors.map((rows) => rows.map((p) => gce(p, q)));
      const [[clean, noisy], [low, high]] = [riskGaps(problem, f, g), gceSums(problem.classes, q)];
      const slack = flipRate(problem)
        .mul(high.sub(low))
        .div(problem.classes - 1);
      return atMost(unspoilt(problem).mul(clean), noisy.add(slack), 'scaled clean gap ≤ noisy gap + slack');
    },
    numeric: ROUNDED_LOGS,
    runs: 300,
  }),
]);
