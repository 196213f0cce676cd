// The conventions that kinds share. A kind has those that make sense for its inputs and its result.
import { between, type ConventionTable, choice, listOf, meant, numeric, weaker, wholeFrom } from './conventions.ts';
import type { Kind } from './kind.ts';
import { PRECISIONS, type Precision } from './precision.ts';

const EPSILONS = [2 ** -52, 1e-15, 1e-12, 1e-10, 1e-9, 1e-8, 1e-7, 2 ** -23, 1e-6, 1e-5, 1e-4, 1e-3];
const factor = numeric('a number other than 0', (value) => value !== 0 && Number.isFinite(value), 1);
const CLIPS = 'it is right only while logits are small: look for a clip, or for a probability that rounds to 0 or 1';

/** Inputs by name, and what the subject must return for them. */
export type Example = Readonly<Record<string, unknown> & { expect: unknown }>;

export const SHARED = {
  labels: meant(['01', 'pm1'], 'it reads labels in the other coding'),
  weights: choice([false, true]),
  transition: choice(['rows', 'columns']),
  precision: choice(Object.keys(PRECISIONS) as Precision[]),
  tolerance: numeric('a number that is not negative', (value) => value >= 0),
  arrays: choice(['lists', 'numpy', 'torch']),
  examples: listOf<Example>('a list of inputs, each with "expect"', (entry) => Object(entry).expect != null),
  classes: wholeFrom(2, 1000),
  maxClasses: weaker(wholeFrom(2, 1000), [4], 'it is right only with few classes'),
  minRows: wholeFrom(1, 1000),
  minLabellers: wholeFrom(1, 35),
  classWeights: choice([false, true]),
  ignoreLabel: numeric('a whole number', Number.isSafeInteger),
  whenEmpty: numeric('a finite number', Number.isFinite),
  input: choice(['logits', 'probabilities']),
  targets: choice(['labels', 'soft']),
  reduction: meant(['mean', 'sum', 'none', 'rows']),
  gradient: { ...choice([false, true]), tried: [true] },
  maskedLogit: numeric('a finite negative number, such as -1e9', (value) => value < 0 && value > -Infinity),
  epsilon: weaker(between(0, 0.01, 0), EPSILONS, 'it adds an epsilon in a logarithm or a divisor, or clips'),
  logitRange: weaker(between(1, 100, 20), [10, 5, 3], CLIPS),
  scale: { ...factor, says: 'it is a multiple of the right value' },
};

/** Every convention of a kind, with its own first. An input of a user's own kind has neither `when` nor `given`. */
export function conventionsOf(kind: Kind): ConventionTable {
  const { inputs, multiclass, hasFormula, result, lacks = [] } = kind;
  const [isLoss, ignores] = [
    result[0] === 'loss',
    'given' in Object(inputs.labels) && (hasFormula || result[0] === 'loss'),
  ];
  const applies: { [Name in keyof typeof SHARED]?: unknown } = {
    classes: multiclass,
    maxClasses: multiclass,
    minRows: Object.values(inputs).some(({ perRow }) => perRow),
    minLabellers: inputs.votes?.whole,
    classWeights: inputs.classWeights?.when,
    ignoreLabel: ignores,
    whenEmpty: ignores,
    input: inputs.targets?.when,
    targets: inputs.targets?.when,
    reduction: isLoss,
    gradient: isLoss,
    maskedLogit: hasFormula && inputs.logits?.when,
    logitRange: isLoss || inputs.logits?.when,
    epsilon: isLoss || 'withEpsilon' in kind,
    scale: hasFormula && ['number', 'loss', 'any'].includes(result[0]),
  };
  const has = (name: string): boolean => (!(name in applies) || Object(applies)[name]) && !lacks.includes(name);
  const shared = Object.fromEntries(Object.entries(SHARED).filter(([name]) => has(name)));
  return { ...kind.conventions, ...shared, ...kind.conventions };
}
