// Which of the shared conventions a kind has: those that make sense for its inputs and its result.
import { type ConventionTable, SHARED } from './conventions.ts';
import type { Kind } from './kind.ts';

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
