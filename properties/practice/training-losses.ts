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
import { average } from './chance.ts';
import {
  belowChance,
  certain,
  crossEntropy,
  distance,
  evenPairs,
  forEachK,
  keepsOrder,
  logLoss,
  normalised,
  positiveSimplex,
  predictions,
  ROUNDED_LOGS,
  riskGaps,
} from './classes.ts';

const logitPoints = forEachK((K) => record({ eta: simplex(K), logits: tuples(reals(-20, 20), K) }));

const labelsLike = (p: Vector): Vector[] => p.map((_, label) => certain(label, p.length));
const focal = (p: Vector, gamma: number): Vector =>
  crossEntropy(p).map((loss, k) => loss.mul(p[k].complement().toNumber() ** gamma));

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
      return keepsOrder(riskGaps(problem, f, g));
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
    runs: 400,
  }),

  claim({
    id: 'sce-loss',
    statement:
      'with ln 0 read as A, reverse cross-entropy is −A(1 − p_y); so in α·CE + β·reverse CE, only the first term is not symmetric',
    forAll: { point: predictions, A: fractions({ min: -10, below: 0 }) },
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
    forAll: { point: predictions },
    check: ({ point: { p } }) => {
      const logOfProduct = Math.log(p.reduce((a, b) => a.mul(b)).toNumber());
      const loss = p.map((share) => rational(Math.log(share.toNumber()) / logOfProduct));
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
    forAll: { point: forEachK((K) => record({ eta: simplex(K), p: positiveSimplex(K) })), gamma: reals(0, 5) },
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
            .add(epsilon.mul(average(loss))),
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
