// A formula as a Lean file with a theorem, for any ordered field and sets of any size.
import type { Formula } from '../../notation/formula.ts';
import { type Line, provedLines } from './lines.ts';
import { Functions, LAWS } from './proof/functions.ts';
import { by, lambda, type Proof, step, Writer } from './proof/script.ts';
import { CHECKER, LEMMAS } from './proof/tools.ts';
import { Unfolder } from './proof/unfold.ts';
import { Spent, startProof } from './proof/work.ts';
import { Refusal } from './refusal.ts';
import { basicsFor, FIELD, FOR_THEOREMS, IN_ANY_FIELD, neededBy } from './statement/basics.ts';
import { heading, letPrinter, libraryText } from './statement/file.ts';
import { Printer } from './statement/print.ts';
import { type Statement, statementOf } from './statement/statement.ts';
import { basic } from './statement/translate.ts';
import { type Name, namesIn } from './statement/tree.ts';
import { typeText } from './statement/types.ts';

const FUNCTIONS = ['log', 'exp', 'sqrt'];
const WORK = 20_000_000;
const MOST_CHARACTERS = 400_000;
const OPTIONS = `set_option autoImplicit false
set_option linter.all false
set_option linter.unusedVariables false
set_option linter.unusedSectionVars false
set_option maxRecDepth 100000
`;
/** Lean's own limits on work. The statement gets little, so that one that has been changed is soon rejected. */
const HEARTBEATS = { steps: 4_000_000, statement: 30_000 };
/** Every `if` then has one and the same instance, whatever is unfolded. Certificates are still checked by computing. */
const DECISIONS = `attribute [local instance 10000] Classical.propDecidable
attribute [local instance 20000] instDecidableEqBool
`;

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

/** What the proof calls a set or a variable. They are the fields of its one argument, so no name of the user's is in it. */
function fieldNames({ sets, variables }: Statement): Map<Name | string, string> {
  return new Map<Name | string, string>([
    ...sets.map(({ name }, i) => [name, `S${i}`] as const),
    ...variables.map(({ name }, i) => [name, `v${i}`] as const),
  ]);
}

/** The declarations that prove the lines from the `laws`, and the term that proves the theorem from those. */
function proofOf(
  statement: Statement,
  lines: readonly Line[],
  laws: readonly Proof[],
  hasFunctions: boolean,
): [string, string] {
  const names = fieldNames(statement);
  const field = (name: Name | string): string => names.get(name) as string;
  const sets = statement.sets.map(({ name }) => field(name));
  const own = [
    ...sets.flatMap((set) => [
      [set, 'Type'],
      [`is${set}`, `FiniteSet ${set}`],
    ]),
    ...statement.variables.map(({ name }) => [field(name), typeText(name.type, FIELD, field)]),
  ];
  const fields = [...(hasFunctions ? FUNCTIONS.map((name) => [name, `${FIELD} → ${FIELD}`]) : []), ...own];
  const all = [...laws.map((proof) => ({ proof, isAssumed: true })), ...lines];
  const whole = all
    .slice(0, -1)
    .reduceRight(
      (rest, { proof, isAssumed }) => (isAssumed ? by(lambda([proof], rest)) : by('And.intro', proof, rest)),
      all[all.length - 1].proof,
    );
  const writer = new Writer();
  const main = writer.part(step(() => [whole])).match(/s\d+/);
  const steps = [
    `structure Given (${FIELD} : Type) where`,
    ...fields.map(([name, type]) => `  ${name} : ${type}`),
    ...sets.map((set) => `instance (c : Given ${FIELD}) : FiniteSet c.${set} := c.is${set}`),
    ...writer.declarations,
  ].join('\n');
  if (steps.length > MOST_CHARACTERS) throw new Refusal(`its proof would be longer than ${MOST_CHARACTERS} characters`);
  const lawNames = laws.map((_, i) => `law${i}`);
  const binders = [...lawNames, ...own.map(([name]) => name)];
  const call = [`Tools.${main} (${FIELD} := ${FIELD}) ⟨${fields.map(([name]) => name).join(', ')}⟩`, ...lawNames].join(
    ' ',
  );
  return [steps, binders.length > 0 ? `fun ${binders.join(' ')} => ${call}` : call];
}

function fileOf(formula: Formula): string {
  const [statement, functions] = [statementOf(formula, false), new Functions()];
  const names = new Map([...fieldNames(statement)].map(([name, field]) => [name, `c.${field}`]));
  const lines = provedLines(formula, statement, new Unfolder(names, statement.conditions), functions);
  const isUsed = (_: unknown, i: number): boolean =>
    lines.some(({ proof }) => proof.needs.has(functions.hypotheses[i]));
  const laws = LAWS.filter(isUsed).map(
    ({ over, text }) => `(∀ ${[...'abc'.slice(0, over.length)].join(' ')} : ${FIELD}, ${text}) →`,
  );
  const [printer, trees] = [new Printer(false), lines.map(({ tree }) => tree)];
  const library = libraryText(statement, trees, printer);
  const used = namesIn([...trees, ...statement.conditions.leasts.values()]);
  const hasFunctions = FUNCTIONS.some((name) => used.has(basic(name)));
  const [steps, proof] = proofOf(statement, lines, functions.hypotheses.filter(isUsed), hasFunctions);
  const head = `theorem claim {${FIELD} : Type} [OrderedField ${FIELD}]${hasFunctions ? ` [Functions ${FIELD}]` : ''} :`;
  const theorem = `${[head, ...statementLines(statement, lines, laws, printer)].join('\n    ')} :=\n  ${proof}\n`;
  const lemmas = neededBy(steps, LEMMAS);
  return [
    heading(formula, 'This claim as a theorem.'),
    `-- To trust it, read the definitions and the statement of \`claim\`. Lean checks the rest.\n\n${OPTIONS}`,
    IN_ANY_FIELD + neededBy(library + theorem + lemmas + steps, basicsFor(statement.classes !== undefined)),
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
