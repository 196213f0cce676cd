// The estimators, held to the gate. A known failure is a kind of noise that the learner is shown not to survive.
import { defineGate } from 'noisecheck';
import * as estimators from 'noisecheck/estimators';

const { confusion, confusionMetric, linearScores, linearSvm, logisticRegression, ridge } = estimators;

const METRICS = [
  'accuracy',
  'balanced-accuracy',
  'balanced-error',
  'fpr',
  'fnr',
  'precision',
  'recall',
  'f1',
  'false-omission-rate',
];

/** `optionsFor` may read the rates. A fit that reports no convergence proves nothing either way. */
function learner(name, fit, conventions, optionsFor = () => ({})) {
  const { robustTo, preserves = 'sign' } = conventions;
  return {
    name: `${name}: ${preserves} under ${robustTo} noise`,
    kind: 'learner',
    conventions: { weights: true, ...conventions },
    run({ features, labels, weights, queries, rhoPlus, rhoMinus }) {
      const model = fit(features, labels, { weights, ...optionsFor({ rhoPlus, rhoMinus }) });
      if (model.converged === false) throw new Error('the solver did not converge');
      return linearScores(model, queries);
    },
  };
}

const refuted = (subject) => ({ ...subject, knownFailure: 'this learner does not survive this noise' });
const symmetric = { robustTo: 'symmetric' };
const byClass = { robustTo: 'class-conditional' };
const byInstance = { robustTo: 'instance' };
const withIntercept = () => ({ intercept: true });
/** Some clean populations are separable, and have no optimum without a penalty. */
const penalised = () => ({ lambda: 0.01, intercept: true });

export default defineGate([
  {
    name: 'auc',
    kind: 'auc',
    conventions: { weights: true },
    run: ({ labels, scores, weights }) => estimators.auc(labels, scores, { weights }),
  },
  { name: 'auc without weights', kind: 'auc', run: ({ labels, scores }) => estimators.auc(labels, scores) },
  {
    name: 'isotonic',
    kind: 'isotonic',
    conventions: { weights: true },
    run: ({ x, y, weights }) => estimators.isotonicRegression(x, y, { weights }).fitted,
  },
  { name: 'isotonic without weights', kind: 'isotonic', run: ({ x, y }) => estimators.isotonicRegression(x, y).fitted },
  ...METRICS.map((metric) => ({
    name: metric,
    kind: 'confusion-metric',
    conventions: { metric, weights: true },
    run: ({ labels, predictions, weights }) => confusionMetric(confusion(labels, predictions, { weights }), metric),
  })),
  ...[false, true].map((clip) => ({
    name: `corrected prior${clip ? ', clipped' : ''}`,
    kind: 'prior-correction',
    conventions: { clip },
    run: ({ observed, tpr, tnr }) =>
      estimators.correctedProbability(observed, { rhoPlus: 1 - tpr, rhoMinus: 1 - tnr }, { clip }),
  })),
  {
    name: 'flipLabels',
    kind: 'noise-injector',
    conventions: { maxClasses: 2 },
    run: ({ labels, transition, seed }) =>
      estimators.flipLabels(labels, { rhoPlus: transition[1][0], rhoMinus: transition[0][1] }, seed),
  },
  {
    name: 'transitionLabels',
    kind: 'noise-injector',
    run: ({ labels, transition, seed }) => estimators.transitionLabels(labels, transition, seed),
  },

  learner('unhinged', estimators.unhingedClassifier, symmetric),
  refuted(learner('unhinged', estimators.unhingedClassifier, byClass)),
  learner('balanced unhinged', estimators.balancedUnhingedClassifier, byClass, withIntercept),
  refuted(learner('balanced unhinged', estimators.balancedUnhingedClassifier, byInstance, withIntercept)),
  learner('least squares', estimators.leastSquares, symmetric),
  learner('ridge', ridge, symmetric, withIntercept),
  learner('ridge', ridge, { ...byClass, preserves: 'ranking' }, withIntercept),
  refuted(learner('ridge', ridge, byClass, withIntercept)),
  refuted(learner('logistic regression', logisticRegression, symmetric, penalised)),
  learner('backward logistic regression', logisticRegression, { ...byClass, knowsRates: true }, (noise) => ({
    ...penalised(),
    noise,
  })),
  // Forward correction needs η to be logistic, and the gate's populations are arbitrary.
  refuted(
    learner('forward logistic regression', logisticRegression, { ...byClass, knowsRates: true }, (noise) => ({
      lambda: 0.01,
      noise,
      correction: 'forward',
    })),
  ),
  refuted(learner('SVM', linearSvm, symmetric)),
  // λ ≥ max ‖x‖² makes the SVM the unhinged classifier.
  learner(
    'heavily penalised SVM',
    (features, labels, options) =>
      linearSvm(features, labels, { ...options, lambda: Math.max(...features.map((x) => Math.hypot(...x) ** 2)) }),
    symmetric,
  ),
  // From a start of ½, symmetric noise scales every residual, and so every w and u − ½, by 1 − 2ρ.
  {
    name: 'Isotron: sign under symmetric noise',
    kind: 'learner',
    conventions: { weights: true, ...symmetric },
    run({ features, labels, weights, queries }) {
      const fit = estimators.isotron(features, labels, { weights, start: 0.5, iterations: 20 });
      return estimators.isotronProbabilities(fit, queries).map((p) => p - 0.5);
    },
  },
]);
