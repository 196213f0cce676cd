// A case of a formula, as a Lean file in which the kernel works everything out.
import { ONE, type Rational, ZERO } from '../../exact/rational.ts';
import type { Loss } from '../../model/losses.ts';
import type { NamedSet } from '../../notation/core.ts';
import type { Value as Given, Sizes, Table } from '../../notation/evaluate/compile.ts';
import type { Formula } from '../../notation/formula.ts';
import { Refusal } from './refusal.ts';
import { basicsFor, DECISIONS, FIELD, FOR_FRACTIONS, IN_FRACTIONS, neededBy } from './statement/basics.ts';
import { Evaluator, type Value } from './statement/evaluate.ts';
import { conditionChooser, heading, letPrinter, libraryText } from './statement/file.ts';
import { Printer } from './statement/print.ts';
import { type Declared, type Stated, type Statement, statementOf } from './statement/statement.ts';
import { joined, type Name, operation, type Tree } from './statement/tree.ts';

export interface Case {
  readonly sizes: Sizes;
  readonly values: Readonly<Record<string, Given>>;
}

const isSymmetric = ({ variable: { type } }: Declared): boolean => type.kind === 'loss' && type.isSymmetric;

function lookUp(table: Table, [set, ...rest]: readonly NamedSet[]): Value {
  if (!set) return table as Rational;
  return (at) => lookUp((table as Table[])[set.isSigns ? Number(!at.eq(1)) : at.toNumber()], rest);
}

/** The conditions hold in order: each hypothesis has a value and is true, and the shows have one until the first fails. */
function refutation({ assumes, shows }: Statement, holds: (tree: Tree) => boolean): Stated[] {
  const failing = shows.findIndex(({ tree }) => !holds(tree));
  if (failing === -1) throw new Refusal('the statement for Lean does not fail in this case');
  return [...assumes, { ...shows[failing], tree: operation('not', shows[failing].tree) }];
}

/** `facts` says what else is so in this case, beside the ranges of the variables. By default, that it refutes the claim. */
export function counterexampleFile(formula: Formula, { sizes, values }: Case, facts = refutation): string {
  const statement = statementOf(formula, true);
  const { sets, classes, variables, conditions, translator } = statement;
  const evaluator = new Evaluator({ Y: formula.labels.least, ...sizes }, conditions);
  const scores = new Map<string, Rational>([['0', ZERO]]);
  const meanings = new Map<Name, Value>(
    variables.map(({ name, variable }) => {
      const given = values[variable.name];
      const loss =
        (label: Rational) =>
        (score: Rational): Value => {
          scores.set(`${score}`, score);
          return (given as Loss).at(score)[label.eq(ONE) ? 'plus' : 'minus'];
        };
      return [name, variable.type.kind === 'loss' ? loss : lookUp(given as Table, variable.sets)];
    }),
  );
  const holds = (tree: Tree): boolean => evaluator.value(tree, meanings) === true;
  const choose = conditionChooser<true>();
  const ranges = variables.flatMap((each) => (each.range && !isSymmetric(each) ? [each.range] : []));
  const decided = [
    ...(classes ? [{ tree: classes, conditions: [] }] : []),
    ...ranges,
    ...facts(statement, holds),
  ].flatMap(({ tree, conditions }) => [
    ...choose(conditions, (each) => holds(each) || undefined).map(([each]) => each),
    tree,
  ]);
  if (!decided.every(holds))
    throw new Refusal('a part of the formula that the search passed over has no value in this case');

  const symmetries = variables.filter(isSymmetric).map(({ range }) => (range as Stated).tree);
  const trees = [...symmetries, ...decided];
  const printer = new Printer(true);
  const library = libraryText(statement, trees, printer);
  const setText = ({ name }: NamedSet): string => printer.set({ kind: 'set', of: translator.memberOf(name) });
  const tableText = (table: Table, [set, ...rest]: readonly NamedSet[]): string =>
    set ? `table ${setText(set)} [${(table as Table[]).map((row) => tableText(row, rest)).join(', ')}]` : `${table}`;
  const lossText = (loss: Loss, isEven: boolean): string => {
    const at = [...scores.values()].sort((a, b) => a.compare(b));
    const [plus, minus] = (['plus', 'minus'] as const).map(
      (label) => `table [${at.join(', ')}] [${at.map((score) => loss.at(score)[label]).join(', ')}]`,
    );
    if (!isEven) return `table Y [${plus}, ${minus}]`;
    return `fun y_ v_ => if y_ = 1 then ${plus} v_ else ${loss.at(ZERO).plus.add(loss.at(ZERO).minus)} - ${plus} v_`;
  };
  const given = variables.map((each) => {
    const { name, variable } = each;
    const value = values[variable.name];
    const text =
      variable.type.kind === 'loss'
        ? lossText(value as Loss, isSymmetric(each))
        : tableText(value as Table, variable.sets);
    return `let ${printer.declare(name)} : ${printer.type(name.type)} := ${text}`;
  });
  const lines = [
    ...sets.map((set) => `let ${setText(set)} := Fin ${sizes[set.name] ?? set.least}`),
    ...given,
    ...letPrinter(printer)(joined('and', trees)),
    trees.map((tree) => `${printer.text(tree, 36)}`).join(' ∧\n    '),
  ];
  const proof =
    symmetries.length === 0
      ? 'by\n  decide +kernel'
      : `\n  ⟨${symmetries.map(() => 'fun _ => by dsimp only; grind, ').join('')}by decide +kernel⟩`;
  const theorem = `theorem counterexample :\n${lines.map((line) => `    ${line}`).join('\n')} := ${proof}\n`;
  const basics = neededBy(
    `${sets.length > 0 ? 'FiniteSet' : ''} ${library} ${theorem}`,
    basicsFor(classes !== undefined) + FOR_FRACTIONS,
  ).replaceAll(FIELD, 'Rat');
  const decisions = Object.entries(DECISIONS).flatMap(([name, text]) => (basics.includes(` ${name} `) ? [text] : []));
  return [
    heading(formula, 'A counterexample to this claim.'),
    'set_option autoImplicit false\nset_option linter.unusedVariables false\nset_option maxRecDepth 100000\nset_option synthInstance.maxSize 100000\n',
    IN_FRACTIONS + basics + decisions.join(''),
    library,
    theorem,
    '#print axioms counterexample\n',
  ].join('\n');
}
