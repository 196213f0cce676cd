import { defineGate } from 'noisecheck';
import { auc } from 'noisecheck/estimators';

export default defineGate([
  { name: 'right', kind: 'auc', run: ({ scores, labels }) => auc(labels, scores) },
  { name: 'wrong', kind: 'auc', run: () => 0.5 },
  { name: 'right again', kind: 'auc', run: ({ scores, labels }) => auc(labels, scores) },
]);
