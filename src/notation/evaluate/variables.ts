// Reads the variables of the case that is loaded.
import { HALF, Rational, rational } from '../../exact/rational.ts';
import { UNDECIDED } from '../../exact/real/enclosures.ts';
import { middle } from '../../exact/real/interval.ts';
import type { Real } from '../../exact/real/reals.ts';
import type { Loss } from '../../model/losses.ts';
import type { Term } from '../core.ts';
import type { Compiler, Run } from './level.ts';
import type { Table } from './state.ts';

/** Where a loss variable is read at irrational scores, it stands for that loss of the score rounded to 9 decimals. */
const SCORE_STEPS = 1e9;

export function variable<T>(compiler: Compiler<T>, node: Term & { kind: 'variable' }): Run<Rational> {
  const [{ state }, slot] = [compiler.context, compiler.context.slotOf(node.name)];
  const { values } = state;
  if (node.at.length > 2 || node.at.some(({ kind }) => kind === 'drawn')) {
    const members = node.at.map((member) => compiler.member(member));
    return () => members.reduce((table, at) => (table as Table[])[at()], values[slot] as Table) as Rational;
  }
  // The usual forms go straight to the cursors.
  const [i, j] = node.at.map((member) =>
    member.kind === 'index' ? state.cursor(member.index) : { at: compiler.member(member)() },
  );
  if (j) return () => (values[slot] as Rational[][])[i.at][j.at];
  return i ? () => (values[slot] as Rational[])[i.at] : () => values[slot] as Rational;
}

export function loss<T>(compiler: Compiler<T>, node: Term & { kind: 'loss' }): Run<Rational> {
  const [{ state }, slot] = [compiler.context, compiler.context.slotOf(node.name)];
  const [label, score] = [compiler.member(node.label), scoreOf(compiler, node.score)];
  return () => {
    const { plus, minus } = state.lossAt(state.values[slot] as Loss, score());
    return label() === 0 ? plus : minus;
  };
}

/** A loss variable is any function, so one of the rounded score will do, as long as every score is rounded alike. */
function scoreOf<T>(compiler: Compiler<T>, node: Term): Run<Rational> {
  const [run, { numbers }] = [compiler.exact.term(node), compiler.exact];
  const rounded = (score: Real<unknown>): Rational => {
    if (typeof score === 'number') throw compiler.noValue(node, 'a loss has no value at an infinite score');
    const steps = numbers.add(numbers.mul(score, rational(SCORE_STEPS)), HALF) as typeof score;
    if (steps instanceof Rational) {
      const { numerator: n, denominator: d } = steps;
      return rational((n < 0n ? n - d + 1n : n) / d, SCORE_STEPS);
    }
    if (!numbers.isSurelyNotWhole(steps)) throw UNDECIDED;
    return rational(Math.floor(middle(numbers.rough(steps))), SCORE_STEPS);
  };
  if (compiler.context.plan.roundsScores) return () => rounded(run());
  return () => {
    const score = run();
    if (score instanceof Rational) return score;
    throw UNDECIDED;
  };
}
