// A diagnosis is worked out only after a fault, so a variant that throws would hide the very fault that it should name.
import { expect, test } from 'vitest';
import { readConventions } from '../contract/declared.ts';
import { attemptsOf } from '../run/attempt.ts';
import { kindNamed } from './index.ts';

const filled = (shape) =>
  Array.isArray(shape)
    ? shape.reduceRight((entry, length) => Array(length).fill(entry), 0.123)
    : { value: filled(shape.value), gradient: filled(shape.gradient) };

const TRAINING = { weights: true, gradient: true, ignoreLabel: 255, epsilon: 1e-7, reduction: 'none' };
const SOFT = { input: 'probabilities', targets: 'soft', reduction: 'sum', classes: 17, gradient: true };
const NAMED = [
  { loss: 'gce', q: 1 },
  { loss: 'sce', alpha: 1, beta: 0 },
  { loss: 'focal', gamma: 0.5 },
  { loss: 'smoothed', smoothing: 1 },
];

test.each([
  ...['cross-entropy', 'backward-loss', 'forward-loss'].flatMap((kind) =>
    [{}, TRAINING, SOFT].map((each) => [kind, each]),
  ),
  ...NAMED.map((loss, i) => ['multiclass-loss', { ...loss, ...(i % 2 ? SOFT : TRAINING) }]),
  ...['margin-loss', 'corrected-loss'].flatMap((kind) => [
    [kind, { loss: 'zero-one' }],
    [kind, { loss: 'exponential', ...TRAINING }],
  ]),
  ['pu-risk', { loss: 'ramp', sampling: 'single', nonNegative: true, gradient: true, ignoreLabel: -1 }],
  ['auc', { weights: true, ignoreLabel: -1 }],
  ['confusion-metric', { metric: 'f1', maxClasses: 3, ignoreLabel: 255 }],
  ['calibration-error', { ignoreLabel: -1, epsilon: 1e-8 }],
  ['agreement', { metric: 'cohen-kappa', epsilon: 1e-8 }],
  ['isotonic', { weights: true }],
  ['prior-correction', { clip: true }],
])('%s under %j finds an arbitrary result wrong, and no variant throws on it', (name, declared) => {
  const kind = kindNamed(name);
  for (const search of kind.searches(readConventions(kind, declared), 4).filter(({ larger }) => !larger)) {
    for (const { probe } of attemptsOf({ ...search, cases: 3, small: 0 }, 1)) {
      const values = probe.calls.map((_, i) => filled(probe.shapeOf(i)));
      for (const fits of Object.values(probe.variants(values))) expect(fits()).toBeTypeOf('boolean');
      if (search.tier === 'ordinary') expect(probe.judge(values)).toMatchObject({ check: 'value' });
    }
  }
});
