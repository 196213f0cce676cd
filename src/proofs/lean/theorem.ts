// A formula as a Lean file with a theorem, for any ordered field and sets of any size.
import type { Formula } from '../../notation/formula.ts';
import { mathText } from '../../notation/print/unicode.ts';
import { Functions, LAWS } from './proof/functions.ts';
import { Normaliser } from './proof/normal.ts';
import { by, hypothesis, lambda, type Proof, step, Writer } from './proof/script.ts';
import { Prover } from './proof/search.ts';
import { CHECKER, LEMMAS } from './proof/tools.ts';
import { Unfolder } from './proof/unfold.ts';
import { Spent, startProof } from './proof/work.ts';
import { Refusal } from './refusal.ts';
import { BASICS, FIELD, FOR_THEOREMS, IN_ANY_FIELD, neededBy } from './statement/basics.ts';
import { conditionChooser, heading, letPrinter, libraryText } from './statement/file.ts';
import { Printer } from './statement/print.ts';
import { type Stated, type Statement, statementOf } from './statement/statement.ts';
import { type Name, namesIn, type Tree } from './statement/tree.ts';
import { typeText } from './statement/types.ts';

const FUNCTIONS = ['log', 'exp', 'sqrt'];
const WORK = 20_000_000;
const MOST_CHARACTERS = 400_000;
const OPTIONS = `set_option linter.all false
set_option linter.unusedVariables false
set_option linter.unusedSectionVars false
set_option maxRecDepth 100000
`;
/** Lean's own limits on work. The statement gets little, so that one that has been changed is soon rejected. */
const HEARTBEATS = { steps: 4_000_000, statement: 30_000 };
/** Every \`if\` then has one and the same instance, whatever is unfolded. Certificates are still checked by computing. */
const DECISIONS = `attribute [local instance 10000] Classical.propDecidable
attribute [local instance 20000] instDecidableEqBool
`;

/** A line of the statement, which it assumes or shows. */
interface Line {
  readonly tree: Tree;
  readonly proof: Proof;
  readonly isAssumed: boolean;
}

function plainText(statement: Statement, tree: Tree): string {
  const printer = new Printer(true);
  libraryText(statement, [tree], printer);
  for (const { name } of statement.variables) printer.declare(name);
  letPrinter(printer)(tree);
  return printer.text(tree);
}

function linesOf(formula: Formula, statement: Statement, unfolder: Unfolder, functions: Functions): Line[] {
  const { classes, variables, assumes, shows } = statement;
  const [lines, choose]: [Line[], ReturnType<typeof conditionChooser<Proof>>] = [[], conditionChooser()];
  let prover = new Prover([], new Normaliser(), functions);
  const showValue = ({ conditions }: Stated): void => {
    for (const [tree, proof] of choose(conditions, (each) => prover.lemma(unfolder.term(each), 'full'))) {
      if (!proof)
        throw new Refusal(`no certificate was found for ${plainText(statement, tree)}, which it needs to have a value`);
      lines.push({ tree, proof, isAssumed: false });
    }
  };
  const ranges = variables.flatMap(({ range }) => (range ? [range] : []));
  for (const stated of [...(classes ? [{ tree: classes, conditions: [] }] : []), ...ranges, ...assumes]) {
    showValue(stated);
    const assumed = unfolder.term(stated.tree);
    const proof = hypothesis(assumed);
    lines.push({ tree: stated.tree, proof, isAssumed: true });
    prover = prover.knowing({ formula: assumed, proof });
  }
  shows.forEach(showValue);
  for (const [i, { tree }] of shows.entries()) {
    const proof = prover.prove(unfolder.term(tree));
    if (!proof) throw new Refusal(`no certificate was found for ${mathText(formula.shows[i].syntax)}`);
    lines.push({ tree, proof, isAssumed: false });
  }
  return lines;
}

function statementLines(
  { sets, variables }: Statement,
  lines: readonly Line[],
  laws: readonly string[],
  printer: Printer,
): string[] {
  const setNames = sets.map(({ name }) => printer.type({ kind: 'member', set: name }));
  const declared = [
    ...setNames.map((name) => `(${name} : Type) [FiniteSet ${name}]`),
    ...variables.map(({ name }) => `(${printer.declare(name)} : ${printer.type(name.type)})`),
  ];
  const lets = letPrinter(printer);
  let open = 0;
  const body = lines.flatMap(({ tree, isAssumed }, i) => {
    const before = lets(tree);
    const isNested = i > 0 && !lines[i - 1].isAssumed && isAssumed;
    if (isNested) open++;
    const end = i === lines.length - 1 ? ')'.repeat(open) : isAssumed ? ' →' : ' ∧';
    const texts = [...before.map((each) => `${each};`), printer.text(tree, isAssumed ? 26 : 36) + end];
    return isNested ? texts.with(0, `(${texts[0]}`) : texts;
  });
  return [...laws, ...(declared.length > 0 ? [`∀ ${declared.join(' ')},`] : []), ...body];
}

function fileOf(formula: Formula): string {
  const statement = statementOf(formula, false);
  const { sets, variables, conditions } = statement;
  const names = new Map<Name | string, string>([
    ...sets.map(({ name }, i) => [name, `c.S${i}`] as const),
    ...variables.map(({ name }, i) => [name, `c.v${i}`] as const),
  ]);
  const functions = new Functions();
  const lines = linesOf(formula, statement, new Unfolder(names, conditions), functions);
  const whole = lines
    .slice(0, -1)
    .reduceRight(
      (rest, { proof, isAssumed }) => (isAssumed ? by(lambda([proof], rest)) : by('And.intro', proof, rest)),
      lines[lines.length - 1].proof,
    );
  const used = LAWS.flatMap((law, i) =>
    whole.needs.has(functions.hypotheses[i]) ? [{ law, name: functions.hypotheses[i] }] : [],
  );
  const [printer, trees] = [new Printer(false), lines.map(({ tree }) => tree)];
  const library = libraryText(statement, trees, printer);
  const laws = used.map(
    ({ law }) => `(∀ ${'abc'.slice(0, law.over.length).split('').join(' ')} : ${FIELD}, ${law.text}) →`,
  );
  const hasFunctions =
    /\b(log|exp|sqrt)\b/.test(library) ||
    [...namesIn(trees)].some(({ origin, text }) => origin === 'basic' && FUNCTIONS.includes(text));
  const stated = statementLines(statement, lines, laws, printer).map((line) => `    ${line}`);

  const field = (name: Name | string): string => (names.get(name) as string).slice('c.'.length);
  const fields = [
    ...(hasFunctions ? FUNCTIONS.map((name) => [name, `${FIELD} → ${FIELD}`]) : []),
    ...sets.flatMap(({ name }) => [
      [field(name), 'Type'],
      [`is${field(name)}`, `FiniteSet ${field(name)}`],
    ]),
    ...variables.map(({ name }) => [field(name), typeText(name.type, FIELD, field)]),
  ];
  const writer = new Writer();
  const main = writer.part(step(() => [used.reduceRight((rest, { name }) => by(lambda([name], rest)), whole)]));
  const steps = [
    `structure Given (${FIELD} : Type) where`,
    ...fields.map(([name, type]) => `  ${name} : ${type}`),
    ...sets.map(({ name }) => `instance (c : Given ${FIELD}) : FiniteSet c.${field(name)} := c.is${field(name)}`),
    ...writer.declarations,
  ].join('\n');
  if (steps.length > MOST_CHARACTERS) throw new Refusal(`its proof would be longer than ${MOST_CHARACTERS} characters`);
  const [given, lawNames] = [fields.map(([name]) => name), used.map((_, i) => `law${i}`)];
  const binders = [...lawNames, ...given.filter((name) => !FUNCTIONS.includes(name))];
  const theorem = `theorem claim {${FIELD} : Type} [OrderedField ${FIELD}]${hasFunctions ? ` [Functions ${FIELD}]` : ''} :
${stated.join('\n')} :=
  ${binders.length > 0 ? `fun ${binders.join(' ')} => ` : ''}${[`Tools.${main.match(/s\d+/)} (${FIELD} := ${FIELD}) ⟨${given.join(', ')}⟩`, ...lawNames].join(' ')}
`;
  const lemmas = neededBy(steps, LEMMAS);
  return [
    heading(formula, 'This claim as a theorem.'),
    `-- To trust it, read the definitions and the statement of \`claim\`. Lean checks the rest.\n\n${OPTIONS}`,
    IN_ANY_FIELD + neededBy(library + theorem + lemmas + steps, BASICS),
    `namespace Tools\nset_option maxHeartbeats ${HEARTBEATS.steps}\n${CHECKER}${DECISIONS}${lemmas}\n${steps}\nend Tools\n`,
    `set_option maxHeartbeats ${HEARTBEATS.statement}\n${DECISIONS}${hasFunctions ? FOR_THEOREMS : ''}`,
    library,
    theorem,
    'end\n\n#print axioms claim\n',
  ].join('\n');
}

/** Throws a `Refusal` if the formula cannot be carried over. */
export function theoremFile(formula: Formula): string {
  startProof(WORK);
  try {
    return fileOf(formula);
  } catch (thrown) {
    throw thrown instanceof Spent ? new Refusal('no certificate was found within the limit on work') : thrown;
  }
}
