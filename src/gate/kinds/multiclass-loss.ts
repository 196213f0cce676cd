import { mapFields } from '../../search/cases/shape.ts';
import { type Conventions, choice, numeric, required } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { weights } from '../inputs/rows.ts';
import {
  type ClassLoss,
  classLossFormula,
  classLossRefusal,
  crossEntropyLoss,
  summed,
  weighed,
} from '../losses/class-loss.ts';

const atLeastZero = numeric('a number that is not negative', (value) => value >= 0 && value < Infinity);

const PARAMETERS = {
  q: numeric('a number above 0 and at most 1', (value) => value > 0 && value <= 1),
  alpha: atLeastZero,
  beta: atLeastZero,
  logZero: numeric('a negative number', (value) => value < 0 && value > -Infinity),
  gamma: atLeastZero,
  smoothing: numeric('a number from 0 to 1', (value) => value >= 0 && value <= 1),
};

type LossParameters = Readonly<Record<keyof typeof PARAMETERS, number>>;

interface NamedLoss {
  readonly formula: string;
  readonly parameters?: readonly (keyof LossParameters)[];
  loss(parameters: LossParameters): ClassLoss;
  wrong?(parameters: LossParameters): Record<string, ClassLoss>;
}

/** What a parameter is if it is not declared. Only `logZero` may be left out, unless there is a reference. */
const FALLBACKS: LossParameters = { q: 1, alpha: 1, beta: 1, logZero: -4, gamma: 0, smoothing: 0 };

const generalised = (power: number, divisor = power): ClassLoss =>
  summed((q, _, __, ___, logP) => {
    const powered = q && Math.exp(weighed(power, logP));
    return [(q * (1 - powered)) / divisor, (-q * power * powered) / divisor];
  });

const symmetric = ({ alpha, beta, logZero }: LossParameters): ClassLoss =>
  summed((q, p, log) => {
    const reverse = -beta * logZero * (1 - q) * p;
    return [reverse - weighed(alpha * q, log), reverse, -alpha * q];
  });

/** Targets of `own` for the label, and `other` for each class, the label too. */
const smoothed = (own: number, other: (q: number, classes: number) => number): ClassLoss =>
  summed((q, _, log, classes) => {
    const target = own * q + other(q, classes);
    return [-weighed(target, log), 0, -target];
  });

const normalised: ClassLoss =
  (_, { inLog, divisor }) =>
  (targets, logs) => {
    const guarded = logs.map(inLog.log);
    const total = guarded.reduce((a, b) => a + b) - divisor;
    const value = Number.isFinite(total)
      ? guarded.reduce((sum, log, k) => sum + targets[k] * log, 0) / total
      : Number.NaN;
    return { value, slopes: logs.map((log, k) => (inLog.slope(log) * (targets[k] - value)) / total) };
  };

const LOSSES = {
  mae: { formula: '1 − p[label]', loss: () => generalised(1) },
  gce: {
    formula: '(1 − p[label]^q)/q',
    parameters: ['q'],
    loss: ({ q }) => generalised(q),
    wrong: ({ q }) => ({
      'the division by q is missing': generalised(q, 1),
      'the power is 1 − q, not q': generalised(1 - q, q),
      'the power is taken of 1 − p, not of p': summed((target, p) => [(target * (1 - p) ** q) / q]),
    }),
  },
  sce: {
    formula: 'alpha·(−ln p[label]) − beta·logZero·(1 − p[label])',
    parameters: ['alpha', 'beta', 'logZero'],
    loss: symmetric,
    wrong: (right) => ({
      'alpha and beta are swapped': symmetric({ ...right, alpha: right.beta, beta: right.alpha }),
      'the reverse term has the wrong sign': symmetric({ ...right, beta: -right.beta }),
      ...Object.fromEntries(
        [-4, -6, ...[1e-4, 1e-7, 1e-8].map(Math.log)].map((logZero) => [
          `ln 0 is taken as ${logZero.toPrecision(3)} (if that is meant, declare logZero: ${logZero})`,
          symmetric({ ...right, logZero }),
        ]),
      ),
    }),
  },
  nce: { formula: 'ln p[label]/Σ ln p', loss: () => normalised },
  focal: {
    formula: '(1 − p[label])^gamma·(−ln p[label])',
    parameters: ['gamma'],
    loss: ({ gamma }) =>
      summed((q, p, log) => {
        const factor = q * Math.max(0, 1 - p) ** gamma;
        return [-weighed(factor, log), p < 1 ? weighed((gamma * factor * p) / (1 - p), log) : 0, -factor];
      }),
    wrong: ({ gamma }) => ({
      'ln p stands in for p in the factor (1 − p)^gamma': summed((q, _, log) => [q && -q * (1 - log) ** gamma * log]),
      'the factor is p^gamma, not (1 − p)^gamma': summed((q, p, log) => [-weighed(q * p ** gamma, log)]),
    }),
  },
  smoothed: {
    formula: '(1 − smoothing)·(−ln p[label]) + smoothing·mean(−ln p)',
    parameters: ['smoothing'],
    loss: ({ smoothing }) => smoothed(1 - smoothing, (_, classes) => smoothing / classes),
    wrong: ({ smoothing }) => ({
      'each class gets (1 − smoothing)/K, not smoothing/K': smoothed(1 - smoothing, (_, K) => (1 - smoothing) / K),
      'the smoothing goes to the K − 1 other classes only': smoothed(
        1 - smoothing,
        (q, K) => ((1 - q) * smoothing) / (K - 1),
      ),
      'each class gets the whole smoothing, not smoothing/K': smoothed(1 - smoothing, () => smoothing),
      'the label keeps 1, not 1 − smoothing': smoothed(1, (_, K) => smoothing / K),
    }),
  },
  brier: { formula: 'Σ (p − one-hot label)²', loss: () => summed((q, p) => [p * (p - 2 * q) + q, 2 * p * (p - q)]) },
} satisfies Record<string, NamedLoss>;

type Name = keyof typeof LOSSES;

const namedIn = ({ loss }: Conventions): NamedLoss => LOSSES[loss as Name];
const parametersIn = (conventions: Conventions): LossParameters =>
  mapFields(FALLBACKS, (fallback, name) => conventions[name] ?? fallback) as LossParameters;

function parameterRefusal(conventions: Conventions): string | undefined {
  const { loss, reference } = conventions;
  for (const [name, { values }] of Object.entries(PARAMETERS)) {
    const wanted = namedIn(conventions).parameters?.some((each) => each === name);
    const given = conventions[name] !== undefined;
    if (given && !wanted) return `the loss "${loss}" has no parameter "${name}"`;
    if (wanted && !given && name !== 'logZero' && !reference) return `the loss "${loss}" needs "${name}": ${values}`;
  }
  return undefined;
}

export const multiclassLoss = defineKind({
  name: 'multiclass-loss',
  inputs: { ...CLASS_INPUTS, weights },
  conventions: { loss: required(choice(Object.keys(LOSSES) as Name[]), 'focal'), ...PARAMETERS },
  meaning: 'the mean of the named loss of p = softmax(logits)',
  claim(conventions) {
    const { formula, parameters = [] } = namedIn(conventions);
    const values = parameters.map((name) => `, ${name} = ${parametersIn(conventions)[name]}`).join('');
    return { id: `${conventions.loss}-loss`, statement: `the mean of ${formula}, where p = softmax(logits)${values}` };
  },
  ...classLossFormula(
    (conventions) => namedIn(conventions).loss(parametersIn(conventions)),
    (conventions) => ({
      'this is plain cross-entropy': crossEntropyLoss,
      ...namedIn(conventions).wrong?.(parametersIn(conventions)),
      ...Object.fromEntries((['mae', 'nce', 'brier'] as const).map((name) => [`this is ${name}`, LOSSES[name].loss()])),
    }),
  ),
  refusal: (conventions) => classLossRefusal(conventions) ?? parameterRefusal(conventions),
  starter: {
    conventions: { loss: 'gce', q: 0.7 },
    typescript: `const q = 0.7;
const losses = logits.map((row, i) => {
  const peak = Math.max(...row);
  const logP = row[labels[i]] - peak - Math.log(row.reduce((sum, z) => sum + Math.exp(z - peak), 0));
  return (1 - Math.exp(q * logP)) / q;
});
return losses.reduce((sum, loss) => sum + loss) / losses.length;`,
    python: `q, total = 0.7, 0
for label, row in zip(labels, logits):
    peak = max(row)
    log_p = row[label] - peak - math.log(sum(math.exp(z - peak) for z in row))
    total += (1 - math.exp(q * log_p)) / q
return total / len(labels)`,
  },
});
