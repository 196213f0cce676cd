// npm ci --prefix examples/gate/npm && npx noisecheck gate examples/gate/npm/gate.js
import '@tensorflow/tfjs-backend-cpu';
import tf from '@tensorflow/tfjs-core';
import { ConfusionMatrix } from 'ml-confusion-matrix';

const metric = (name, read, more = {}) => ({
  name,
  kind: 'confusion-metric',
  conventions: { metric: name },
  run: ({ labels, predictions }) => read(ConfusionMatrix.fromLabels(labels, predictions, { labels: [0, 1] })),
  ...more,
});

const hinge = ({ labels, scores }) => tf.tidy(() => tf.losses.hingeLoss(labels, scores).arraySync());

export default [
  metric('accuracy', (matrix) => matrix.getAccuracy()),
  metric('precision', (matrix) => matrix.getPositivePredictiveValue(1)),
  metric('recall', (matrix) => matrix.getTruePositiveRate(1)),
  metric('fpr', (matrix) => matrix.getFalsePositiveRate(1)),
  metric('fnr', (matrix) => matrix.getFalseNegativeRate(1)),
  metric('f1', (matrix) => matrix.getF1Score(1)),
  metric('fpr', (matrix) => 1 - matrix.getTrueNegativeRate(1), { name: 'true-negative rate' }),
  metric('precision', (matrix) => 1 - matrix.getFalseDiscoveryRate(1), { name: 'false-discovery rate' }),
  metric('balanced-accuracy', (matrix) => (1 + matrix.getInformedness(1)) / 2, { name: 'informedness' }),
  metric('false-omission-rate', (matrix) => 1 - matrix.getNegativePredictiveValue(1), {
    name: 'negative predictive value',
  }),
  metric('false-omission-rate', (matrix) => matrix.getFalseOmissionRate(1), { knownFailure: 'it divides by FN + TP' }),
  {
    name: 'softmaxCrossEntropy',
    kind: 'cross-entropy',
    conventions: { precision: 'float32' },
    run: ({ labels, logits }) =>
      tf.tidy(() => tf.losses.softmaxCrossEntropy(tf.oneHot(labels, logits[0].length), logits).arraySync()),
  },
  {
    name: 'sigmoidCrossEntropy',
    kind: 'margin-loss',
    conventions: { loss: 'logistic', precision: 'float32' },
    run: ({ labels, scores }) => tf.tidy(() => tf.losses.sigmoidCrossEntropy(labels, scores).arraySync()),
  },
  { name: 'hingeLoss', kind: 'margin-loss', conventions: { loss: 'hinge', precision: 'float32' }, run: hinge },
  {
    name: 'hingeLoss with ±1 labels',
    kind: 'margin-loss',
    conventions: { loss: 'hinge', precision: 'float32', labels: 'pm1' },
    knownFailure: 'it expects 0 and 1, and does not check',
    run: hinge,
  },
];
