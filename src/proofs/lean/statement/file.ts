// The parts that the files of theorems and of counterexamples share.
import type { Formula } from '../../../notation/formula.ts';
import { notation, notationText } from '../../../notation/print/text.ts';
import { LEAN_VERSION, SIGNATURE } from '../kernel.ts';
import { type Condition, conditionTree } from './conditions.ts';
import { comment } from './names.ts';
import type { Printer } from './print.ts';
import type { Statement } from './statement.ts';
import { type Name, namesIn, substitute, type Tree } from './tree.ts';
import { typeText } from './types.ts';

export function heading(formula: Formula, what: string): string {
  const { labels, sets } = formula;
  const lines = [
    `${what} ${SIGNATURE}, for Lean ${LEAN_VERSION} with no other library.`,
    '',
    ...formula.defines.map((each) => `  define ${notation.definition(each)}`),
    `  claim ${formula.id}`,
    ...(labels.isSigns ? [] : [`    classes ${labels.isFixed ? labels.least : 'K'}`]),
    ...sets.filter(({ name }) => name !== 'X' && name !== 'Y').map(({ name }) => `    set ${name}`),
    ...[...new Set(formula.variables.map(({ text }) => `    for ${text}`))],
    ...formula.lets.map(({ syntax }) => `    let ${notation.definition(syntax)}`),
    ...formula.assumes.map(({ syntax }) => `    assume ${notationText(syntax)}`),
    ...formula.shows.map(({ syntax }) => `    show ${notationText(syntax)}`),
  ];
  return `${lines.map(comment).join('\n')}\n`;
}

/** Declares the claim's sets, and prints those definitions of the library that the trees use. */
export function libraryText(statement: Statement, trees: readonly Tree[], printer: Printer): string {
  const { sets, conditions } = statement;
  const names = new Map(sets.map(({ name }) => [name, printer.declare(name)]));
  if (!statement.classes) printer.declare('Y');
  const found = namesIn(trees);
  for (const pair of conditions.leasts) namesIn(pair, found);
  const definitions = [...found]
    .filter(({ origin }) => origin === 'library')
    .map((name) => `def ${printer.definition(name)}`);
  const variables = ['X', 'Y'].filter((set) => names.has(set)).map((set) => `{${set} : Type} [FiniteSet ${set}]`);
  if (definitions.length === 0) return '';
  return [
    'section',
    ...(variables.length > 0 ? [`variable ${variables.join(' ')}`] : []),
    ...definitions,
    ...[...conditions.leasts].map(([loss, formula]) => printer.leastInstance(loss, formula)),
    'end\n',
  ].join('\n');
}

/** Prints each `let` and `define` of the user's once, just before the first line that uses it. */
export function letPrinter(printer: Printer): (tree: Tree) => string[] {
  const done = new Set<Name>();
  return (tree) =>
    [...namesIn([tree])]
      .filter((name) => name.origin === 'user' && !done.has(name))
      .map((name) => {
        done.add(name);
        return `let ${printer.definition(name)}`;
      });
}

/** The same for trees that differ only in their bound names. */
function keyOf(tree: Tree, serials: Map<Name, number>): string {
  const free = new Set<Name>();
  const copy = substitute(tree, (name) => void free.add(name));
  const inner = new Map<unknown, number>();
  const serial = <T>(known: Map<T, number>, name: T): number =>
    known.set(name, known.get(name) ?? known.size).get(name) as number;
  return JSON.stringify(copy, (key, value) => {
    if (typeof value === 'bigint') return `${value}`;
    if (key === 'type') return undefined;
    if (key === 'of') return typeText(value, '', (set) => set);
    if (value?.kind !== 'name') return value;
    return free.has(value) ? `free ${serial(serials, value)}` : `bound ${serial(inner, value)}`;
  });
}

/**
 * Gives each condition once, in its short form where `holds` accepts that, and otherwise with its branches. What
 * `holds` returns for it comes too, and is undefined if it accepts neither form.
 */
export function conditionChooser<T>(): (
  conditions: readonly Condition[],
  holds: (tree: Tree) => T | undefined,
) => (readonly [Tree, T | undefined])[] {
  const [done, serials] = [new Set<string>(), new Map<Name, number>()];
  return (conditions, holds) =>
    conditions.flatMap((condition) => {
      const forms = [false, true].map((isGuarded) => conditionTree(condition, isGuarded));
      const keys = forms.map((form) => keyOf(form, serials));
      if (keys.some((key) => done.has(key))) return [];
      const short = holds(forms[0]);
      const chosen = short === undefined && keys[0] !== keys[1] ? 1 : 0;
      done.add(keys[chosen]);
      return [[forms[chosen], chosen === 0 ? short : holds(forms[1])] as const];
    });
}
