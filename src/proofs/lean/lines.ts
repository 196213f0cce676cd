// The lines of a theorem, each with its proof. What a line needs to have a value is shown before it.
import type { Formula } from '../../notation/formula.ts';
import { mathText } from '../../notation/print/unicode.ts';
import type { Functions } from './proof/functions.ts';
import { Normaliser } from './proof/normal.ts';
import { hypothesis, type Proof } from './proof/script.ts';
import { Prover } from './proof/search.ts';
import type { Unfolder } from './proof/unfold.ts';
import { Refusal } from './refusal.ts';
import { conditionChooser, letPrinter, libraryText } from './statement/file.ts';
import { Printer } from './statement/print.ts';
import type { Stated, Statement } from './statement/statement.ts';
import type { Tree } from './statement/tree.ts';

/** A line of the statement, which it assumes or shows. */
export interface Line {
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

/** Throws a `Refusal` at the first line that is not proved. */
export function provedLines(formula: Formula, statement: Statement, unfolder: Unfolder, functions: Functions): Line[] {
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
