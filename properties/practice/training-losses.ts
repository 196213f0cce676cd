// The K-class losses that people train with. Each is a function of the probabilities p, with one value for each label.
import {
  atMost,
  type Claim,
  claim,
  dot,
  equal,
  fractions,
  greatest,
  multiclassProblems,
  multiclassRisk,
  multiply,
  oneOf,
  probabilities,
  type Rational,
  rational,
  reals,
  record,
  simplex,
  subtract,
  sum,
  topic,
  tuples,
  uniformTransition,
  type Vector,
} from 'noisecheck';
import { lossValues } from '../menon/conditions.ts';
import { normSquared } from '../menon/notation.ts';
import { mean } from './chance.ts';
import {
  belowChance,
  certain,
  crossEntropy,
  distance,
  evenFlips,
  flipRate,
  forEachK,
  logLoss,
  normalised,
  positiveSimplex,
  ROUNDED_LOGS,
  riskGaps,
  unspoilt,
} from './classes.ts';

/** One atom: the chance η of each label, and a prediction p. */
const points = forEachK((K) => record({ eta: simplex(K), p: positiveSimplex(K) }));
const logitPoints = forEachK((K) => record({ eta: simplex(K), logits: tuples(reals(-20, 20), K) }));
const evenPairs = multiclassProblems({ predictors: 2, prediction: positiveSimplex, transition: evenFlips });
const exponents = fractions({ above: 0, max: 1 });

const labelsLike = (p: Vector): Vector[] => p.map((_, label) => certain(label, p.length));
const fromDoubles = (p: Vector, loss: (share: number) => number): Vector =>
  p.map((share) => rational(loss(share.toNumber())));

/** (1 − xᵠ)/q. */
const boxCox = (x: number, q: Rational): number => -Math.expm1(q.toNumber() * Math.log(x)) / q.toNumber();
const gce = (p: Vector, q: Rational): Vector => fromDoubles(p, (share) => boxCox(share, q));
const focal = (p: Vector, gamma: number): Vector =>
  crossEntropy(p).map((loss, k) => loss.mul(p[k].complement().toNumber() ** gamma));

/** The least and the greatest sum of that loss over labels: (K − K¹⁻ᵠ)/q and (K − 1)/q. */
const gceSums = (K: number, q: Rational): Rational[] => [rational(K * boxCox(1 / K, q)), q.pow(-1).mul(K - 1)];

export const trainingLosses: Claim[] = topic('training-losses', [
  claim({
    id: 'cross-entropy',
    statement: '−ln softmax(z)_y = ln Σeᶻ − z_y, and its mean under η exceeds the entropy of η by at least ‖p − η‖₁²/2',
    forAll: { point: logitPoints },
    check: ({ point: { eta, logits } }) => {
      const exponentials = logits.map((z) => rational(Math.exp(z)));
      const p = normalised(exponentials);
      return [
        equal(
          crossEntropy(p),
          logits.map((z) => Math.log(sum(exponentials).toNumber()) - z),
          '−ln p_y = ln Σeᶻ − z_y',
        ),
        atMost(
          distance(p, eta).pow(2).div(2),
          logLoss(eta, p) - logLoss(eta, eta),
          '‖p − η‖₁²/2 ≤ excess over the entropy',
        ),
      ];
    },
    numeric: ROUNDED_LOGS,
    runs: 300,
  }),

  claim({
    id: 'cross-entropy-robust',
    statement: 'under even flips, cross-entropy never reverses two predictors: 0 ≤ clean gap × noisy gap',
    expected: 'refuted',
    remark: 'its sum over labels is unbounded: see symmetric-uniform',
    forAll: { problem: evenPairs },
    assuming: belowChance,
    check: ({ problem }) => {
      const [f, g] = problem.predictors.map((rows) => rows.map(crossEntropy));
      const [clean, noisy] = riskGaps(problem, f, g);
      return atMost(0, clean.mul(noisy), '0 ≤ clean gap × noisy gap');
    },
    numeric: ROUNDED_LOGS,
  }),

  claim({
    id: 'mae-loss',
    statement:
      '1 − p_y is half the L1 distance from p to the label; it sums to K − 1, and its mean is least at the likeliest label',
    forAll: { point: forEachK((K) => record({ eta: simplex(K), p: simplex(K) })) },
    check: ({ point: { eta, p } }) => {
      const loss = labelsLike(p).map((label) => distance(p, label).div(2));
      return [
        equal(
          loss,
          p.map((share) => share.complement()),
          '‖p − label‖₁/2 = 1 − p_y',
        ),
        equal(sum(loss), p.length - 1, 'Σℓ = K − 1'),
        atMost(greatest(eta).complement(), dot(eta, loss), '1 − max η ≤ mean loss'),
      ];
    },
    tight: true,
  }),

  claim({
    id: 'gce-loss',
    statement:
      '(1 − p_yᵠ)/q lies between 1 − p_y and −ln p_y, and its sum over labels between (K − K¹⁻ᵠ)/q and (K − 1)/q',
    forAll: { point: forEachK((K) => record({ p: positiveSimplex(K) })), q: exponents },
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
    forAll: { point: forEachK((K) => record({ p: positiveSimplex(K) })), q: exponents },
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

  claim({
    id: 'sce-loss',
    statement:
      'with ln 0 read as A, reverse cross-entropy is −A(1 − p_y); so in α·CE + β·reverse CE, only the first term is not symmetric',
    forAll: { point: points, A: fractions({ min: -10, below: 0 }) },
    check: ({ point: { p }, A }) => {
      const reverse = labelsLike(p).map((label) =>
        dot(
          p,
          label.map((share) => share.ifLess(1, A, 0)),
        ).neg(),
      );
      return [
        equal(
          reverse,
          p.map((share) => A.neg().mul(share.complement())),
          '−Σ pₖ·ln 1(k is y) = −A(1 − p_y)',
        ),
        equal(sum(reverse), A.mul(1 - p.length), 'its sum over labels = −A(K − 1)'),
      ];
    },
  }),

  claim({
    id: 'nce-loss',
    statement: 'ln p_y/Σ ln pₖ sums to 1 over labels, and is less for a label that p favours more',
    forAll: { point: points },
    check: ({ point: { p } }) => {
      const logOfProduct = Math.log(p.reduce((a, b) => a.mul(b)).toNumber());
      const loss = fromDoubles(p, (share) => Math.log(share) / logOfProduct);
      return [
        equal(sum(loss), 1, 'Σℓ = 1'),
        p.flatMap((share, y) =>
          loss
            .filter((_, k) => p[k].le(share))
            .map((other) => atMost(loss[y], other, 'ℓ ≤ ℓ of a less favoured label')),
        ),
      ];
    },
    numeric: ROUNDED_LOGS,
    runs: 300,
  }),

  claim({
    id: 'focal-loss',
    statement: '(1 − p_y)ᵞ·CE is at most CE, and putting p in the order of η never raises its mean',
    forAll: { point: points, gamma: reals(0, 5) },
    check: ({ point: { eta, p }, gamma }) => {
      const ascending = (values: Vector): Vector => values.toSorted((a, b) => a.compare(b));
      const loss = focal(p, gamma);
      return [
        crossEntropy(p).map((value, y) => atMost(loss[y], value, 'ℓ ≤ CE')),
        atMost(dot(ascending(eta), focal(ascending(p), gamma)), dot(eta, loss), 'mean loss of p reordered ≤ that of p'),
      ];
    },
    numeric: ROUNDED_LOGS,
    runs: 300,
  }),

  claim({
    id: 'focal-loss-proper',
    statement: 'mean focal loss of η ≤ that of any p',
    expected: 'refuted',
    remark: 'its minimiser is less confident than η',
    forAll: { point: forEachK((K) => record({ eta: positiveSimplex(K), p: positiveSimplex(K) })), gamma: oneOf([2]) },
    check: ({ point: { eta, p }, gamma }) => atMost(dot(eta, focal(eta, gamma)), dot(eta, focal(p, gamma))),
    numeric: ROUNDED_LOGS,
  }),

  claim({
    id: 'smoothed-loss',
    statement: '(1 − ε)·ℓ_y + ε·meanₖ ℓₖ = the mean of ℓ under even flips at the rate ε(K − 1)/K',
    remark: 'it holds for any loss, such as cross-entropy: smoothing the labels is adding noise to them',
    forAll: { point: forEachK((K) => record({ loss: tuples(lossValues, K) })), epsilon: probabilities },
    nonTrivial: ({ epsilon }) => epsilon.gt(0),
    check: ({ point: { loss }, epsilon }) =>
      equal(
        loss.map((value) =>
          epsilon
            .complement()
            .mul(value)
            .add(epsilon.mul(mean(loss))),
        ),
        multiply(uniformTransition(loss.length, epsilon.mul(loss.length - 1).div(loss.length)), loss),
      ),
  }),

  claim({
    id: 'brier-loss',
    statement: 'the risk of Σ(pₖ − 1(k is y))² = E‖p − η‖² + E[1 − ‖η‖²]',
    remark: 'so it is least at p = η alone',
    forAll: { problem: multiclassProblems() },
    check: ({ problem: { clean, mass, eta, predictor } }) =>
      equal(
        multiclassRisk(
          predictor.map((p) => labelsLike(p).map((label) => normSquared(subtract(p, label)))),
          clean,
        ),
        dot(
          mass,
          predictor.map((p, i) => normSquared(subtract(p, eta[i])).add(normSquared(eta[i]).complement())),
        ),
      ),
  }),
]);
