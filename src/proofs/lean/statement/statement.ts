// A claim as the lines of a statement: its sets, its variables with their ranges, its hypotheses, and what it shows.
import type { NamedSet } from '../../../notation/core.ts';
import type { Formula, Variable } from '../../../notation/formula.ts';
import type { Expression } from '../../../notation/syntax/tree.ts';
import { type Condition, Conditions } from './conditions.ts';
import { basic, Translator } from './translate.ts';
import { apply, type Bound, bind, bound, joined, type Name, numberTree, operation, type Tree } from './tree.ts';
import { FORMULA, NUMBER } from './types.ts';

export interface Stated {
  readonly tree: Tree;
  readonly conditions: readonly Condition[];
}

export interface Declared {
  readonly name: Name;
  readonly variable: Variable;
  /** What its `for` line says of it, if anything. */
  readonly range?: Stated;
}

export interface Statement {
  readonly translator: Translator;
  readonly conditions: Conditions;
  /** All but the two labels, which are numbers. */
  readonly sets: readonly NamedSet[];
  /** What `classes` says of K. */
  readonly classes?: Tree;
  readonly variables: readonly Declared[];
  readonly assumes: readonly Stated[];
  readonly shows: readonly Stated[];
}

/** A range with at most this many members is written out. */
export const MOST_LISTED = 24;
const [ZERO, ONE] = [0, 1].map(numberTree);

/** `hasWholes` is false in a general field, which cannot say that a number is whole. */
function rangeOf(variable: Variable, translator: Translator, hasWholes: boolean): Tree | undefined {
  const { type, sets, syntax } = variable;
  const name = translator.variables.get(variable.name) as Name;
  if (type.kind === 'loss') {
    const total = (score: Tree): Tree =>
      operation('+', ...[ONE, numberTree(-1)].map((label) => apply(name, [label, score])));
    const over: Bound = { name: bound('v', NUMBER), set: { kind: 'numbers' } };
    return type.isSymmetric ? bind('all', [over], operation('=', total(over.name), total(ZERO))) : undefined;
  }
  const over = sets.map((set): Bound => {
    const of = translator.memberOf(set.name);
    return { name: bound([...set.name][0].toLowerCase(), of), set: { kind: 'set', of } };
  });
  const members = over.map((each) => each.name);
  const entry = apply(name, members);
  const [outer, last] = [over.slice(0, -1), over.slice(-1)];
  if (type.kind === 'distribution') {
    return joined('and', [
      bind('all', over, operation('<=', ZERO, entry)),
      bind('all', outer, operation('<', ZERO, bind('sum', last, entry))),
      operation('=', bind('sum', over, entry), ONE),
    ]);
  }
  if (type.kind === 'simplex') {
    const sign = bind('all', over, operation(type.isPositive ? '<' : '<=', ZERO, entry));
    return operation('and', sign, bind('all', outer, operation('=', bind('sum', last, entry), ONE)));
  }
  const written = syntax.type;
  const ends =
    written.kind === 'interval'
      ? [written.low, written.high]
      : written.kind === 'range'
        ? [written.from, written.to]
        : [];
  const { low, high } = type;
  const facts = [
    ...(type.kind === 'whole' && hasWholes ? [apply(basic('IsWhole'), [entry])] : []),
    ...(low ? [operation(low.isIncluded ? '<=' : '<', translator.tree(ends[0], NUMBER), entry)] : []),
    ...(high ? [operation(high.isIncluded ? '<=' : '<', entry, translator.tree(ends[1], NUMBER))] : []),
  ];
  if (type.kind === 'whole' && !hasWholes && low?.value.kind === 'number' && high?.value.kind === 'number') {
    const first = low.value.value;
    const length = high.value.value.sub(first).toNumber() + 1;
    const choices = Array.from({ length: length > MOST_LISTED ? 0 : length }, (_, i) => numberTree(first.add(i)));
    if (choices.length > 0)
      return bind(
        'all',
        over,
        joined(
          'or',
          choices.map((each) => operation('=', entry, each)),
        ),
      );
  }
  return facts.length > 0 ? bind('all', over, joined('and', facts)) : undefined;
}

export function statementOf(formula: Formula, hasWholes: boolean): Statement {
  const translator = new Translator(formula);
  const conditions = new Conditions(translator);
  const stated = (tree: Tree): Stated => ({ tree, conditions: conditions.of(tree) });
  const read = ({ syntax }: { syntax: Expression }): Stated => stated(translator.tree(syntax, FORMULA));
  const { labels } = formula;
  const sets = [...new Set([...formula.sets, labels])].filter(({ isSigns }) => !isSigns);
  const size: Tree = { kind: 'size', set: { kind: 'set', of: translator.memberOf('Y') } };
  return {
    translator,
    conditions,
    sets,
    classes: labels.isSigns ? undefined : operation(labels.isFixed ? '=' : '>=', size, numberTree(labels.least)),
    variables: formula.variables.map((variable) => {
      const range = rangeOf(variable, translator, hasWholes);
      return { name: translator.variables.get(variable.name) as Name, variable, range: range && stated(range) };
    }),
    assumes: formula.assumes.map(read),
    shows: formula.shows.map(read),
  };
}
