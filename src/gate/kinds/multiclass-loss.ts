import { between, type Conventions, meant, numeric, required } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { classWeights } from '../inputs/rows.ts';
import {
  byRow,
  type ClassLoss,
  classLoss,
  classLossFormula,
  crossEntropyLoss,
  rereading,
} from '../losses/class-loss.ts';
import { formulaIn, formulaOf } from '../losses/formulas.ts';
import { lossOf } from '../losses/reduction.ts';

const atLeastZero = numeric('a number that is not negative', (value) => value >= 0 && value < Infinity);
const negative = numeric('a negative number', (value) => value < 0 && value > -Infinity);

const PARAMETERS = {
  q: { ...numeric('a number above 0 and at most 1', (value) => value > 0 && value <= 1), tried: [0.5, 0.7] },
  alpha: atLeastZero,
  beta: atLeastZero,
  logZero: { ...negative, tried: [-4, -6, ...[1e-4, 1e-7, 1e-8].map(Math.log)] },
  gamma: { ...atLeastZero, tried: [0.5, 1, 2] },
  smoothing: { ...between(0, 1), tried: [0.1] },
};

/** What a parameter is if it is not declared. Only `logZero` may be left out, unless there is a reference. */
const FALLBACKS: Readonly<Record<string, number>> = { q: 1, alpha: 1, beta: 1, logZero: -4, gamma: 0, smoothing: 0 };
const PARAMETER = new RegExp(`\\b(${Object.keys(PARAMETERS).join('|')})\\b`, 'g');

/** Each loss as a call of the library, and what that means. */
const LOSSES = {
  mae: ['mae(y, p)', '1 − p[label]'],
  gce: ['gce(q, y, p)', '(1 − p[label]^q)/q'],
  sce: ['sce(alpha, beta, logZero, y, p)', 'alpha·(−ln p[label]) − beta·logZero·(1 − p[label])'],
  nce: ['nce(y, p)', 'ln p[label]/Σ ln p'],
  focal: ['focal(gamma, y, p)', '(1 − p[label])^gamma·(−ln p[label])'],
  smoothed: ['smoothed(smoothing, y, p)', '(1 − smoothing)·(−ln p[label]) + smoothing·mean(−ln p)'],
  brier: ['brier(y, p)', 'Σ (p − one-hot label)²'],
};

/** Wrong formulas for a loss, each with its diagnosis. */
const WRONG: readonly [loss: Name, formula: string, diagnosis: string][] = [
  ['gce', '1 - p(y)^q', 'the division by q is missing'],
  ['gce', '(1 - p(y)^(1 - q)) / q', 'the power is 1 − q, not q'],
  ['gce', '(1 - p(y))^q / q', 'the power is taken of 1 − p, not of p'],
  ['sce', 'sce(beta, alpha, logZero, y, p)', 'alpha and beta are swapped'],
  ['sce', 'sce(alpha, -beta, logZero, y, p)', 'the reverse term has the wrong sign'],
  ['focal', '-(1 - log(p(y)))^gamma * log(p(y))', 'ln p stands in for p in the factor (1 − p)^gamma'],
  ['focal', '-p(y)^gamma * log(p(y))', 'the factor is p^gamma, not (1 − p)^gamma'],
  ['smoothed', '2 * (1 - smoothing) * smoothed(1/2, y, p)', 'each class gets (1 − smoothing)/K, not smoothing/K'],
  ['smoothed', 'smoothed(smoothing * K / (K - 1), y, p)', 'the smoothing goes to the K − 1 other classes only'],
  ['smoothed', 'smoothing * K * smoothed(1, y, p) - (1 - smoothing) * log(p(y))', 'the smoothing is not divided by K'],
  ['smoothed', 'crossEntropy(y, p) + smoothing * smoothed(1, y, p)', 'the label keeps 1, not 1 − smoothing'],
  ['brier', 'brier(y, p) / (1 + [K = 2])', 'it is halved when K = 2, as in scikit-learn without scale_by_half=False'],
];

type Name = keyof typeof LOSSES;
const NAMED = required(meant(Object.keys(LOSSES) as Name[], 'it is another loss'), 'focal');

const parametersOf = ({ loss, formula }: Conventions): string[] =>
  (formula === undefined && LOSSES[loss as Name][0].match(PARAMETER)) || [];
const valueIn = (conventions: Conventions, name: string): unknown => conventions[name] ?? FALLBACKS[name];
const filled = (text: string, conventions: Conventions): ClassLoss =>
  classLoss(text.replace(PARAMETER, (name) => `(${valueIn(conventions, name)})`));

function refusalOf(conventions: Conventions): string | undefined {
  const { loss, reference, formula, input } = conventions;
  if (formula !== undefined && formulaOf(formula, 'classes').uses.has('z') && input === 'probabilities') {
    return 'the formula uses the logits z, but the input is probabilities';
  }
  for (const [name, { values }] of Object.entries(PARAMETERS)) {
    const [wanted, given] = [parametersOf(conventions).includes(name), conventions[name] !== undefined];
    if (given && formula !== undefined) return `write the value of "${name}" in the formula`;
    if (given && !wanted) return `the loss "${loss}" has no parameter "${name}"`;
    if (wanted && !given && name !== 'logZero' && !reference) return `the loss "${loss}" needs "${name}": ${values}`;
  }
  return shared.refusal(conventions);
}

/** PyTorch gives the smoothed part of each class that class's weight, and not the label's. */
const smoothedAsInPyTorch = rereading(({ classWeights: all = [], classes }, conventions) => (targets, logs, row) => {
  const [smoothing, own] = [valueIn(conventions, 'smoothing') as number, row?.targets ? 1 : all[row?.label as number]];
  return [targets.map((q, k) => (1 - smoothing) * q + (smoothing * all[k]) / classes / own), logs];
});

const shared = classLossFormula(
  (each) => (each.formula === undefined ? filled(LOSSES[each.loss as Name][0], each) : classLoss(each.formula)),
  (conventions) => {
    const own = WRONG.filter(([loss]) => loss === conventions.loss && !conventions.formula);
    const wrong = Object.fromEntries(own.map(([, formula, diagnosis]) => [diagnosis, filled(formula, conventions)]));
    return { 'this is plain cross-entropy': crossEntropyLoss, ...wrong };
  },
);

export const multiclassLoss = defineKind({
  name: 'multiclass-loss',
  inputs: { ...CLASS_INPUTS, classWeights },
  conventions: { loss: NAMED, formula: formulaIn('classes'), ...PARAMETERS },
  meaning: 'the mean of the named loss of p = softmax(logits), or of the formula',
  claim(conventions) {
    const { loss, formula = LOSSES[loss][1] } = conventions;
    const values = parametersOf(conventions).map((name) => `, ${name} = ${valueIn(conventions, name)}`);
    return { id: `${loss}-loss`, statement: `the mean of ${formula}, where p = softmax(logits)${values.join('')}` };
  },
  ...shared,
  withEpsilon(sample, epsilon, conventions) {
    const guarded = shared.withEpsilon(sample, epsilon, conventions);
    if (conventions.loss !== 'smoothed' || !sample.classWeights) return guarded;
    return [...guarded, lossOf(byRow(smoothedAsInPyTorch, conventions), conventions)(sample)];
  },
  refusal: refusalOf,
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
