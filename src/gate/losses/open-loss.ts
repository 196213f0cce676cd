// Calls of a K-class loss that has no formula, and the test that it learns.

import { indices } from '../../numeric/shares.ts';
import { type Value, valueIn } from '../contract/answer.ts';
import type { ResultPlace, ResultShape } from '../contract/assertion.ts';
import { type Call, pointIn, rowCount } from '../contract/call.ts';
import { classCounts, FEW_CLASSES } from '../contract/classes.ts';
import { allowance, type Conventions } from '../contract/conventions.ts';
import { totalOf } from '../contract/differences.ts';
import { roundedTo } from '../contract/precision.ts';
import type { Probe } from '../contract/probe.ts';
import { callFor } from '../contract/samples.ts';
import { type WeightedRow, weightOf } from '../contract/weighted-rows.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { rangeOf } from '../inputs/numbers.ts';
import { logSoftmax } from './class-loss.ts';

export interface LogitRow extends WeightedRow {
  readonly label: number;
  readonly logits: readonly number[];
}

/**
 * The whole table is repeated as often as `minRows` needs. That keeps a mean, and the order of any two sums.
 * For a subject that takes no weights, each row is repeated as often as its weight.
 */
export function lossCall(table: readonly LogitRow[], conventions: Conventions): Call {
  const { precision, minRows = 1, targets, input, weights } = conventions;
  const rows = table.map((row) => ({
    ...row,
    weight: weightOf(row),
    targets: targets === 'soft' && row.logits.map((_, k) => Number(k === row.label)),
    probabilities: input !== 'logits' && logSoftmax(row.logits).map((log) => roundedTo(precision, Math.exp(log))),
  }));
  const all = indices(Math.ceil(minRows / rows.length)).flatMap(() => rows);
  const counts = weights || rows.every(({ weight }) => weight === 1) ? undefined : all.map(weightOf);
  return { ...callFor({ classes: 0, rows: all }, CLASS_INPUTS, conventions), counts };
}

function lossShape(call: Call, { reduction, gradient }: Conventions): ResultShape {
  const value = reduction === 'none' ? [rowCount(call)] : [];
  const classes = (call.rows[pointIn(call)][0] as number[]).length;
  return gradient ? { value, gradient: [rowCount(call), classes] } : value;
}

/** Where the loss is in the result of a call, which counts from the end. */
export const lossPlace = (call: number, { gradient }: Conventions): ResultPlace =>
  gradient ? [call, 'value'] : [call];

/** The loss in a result, as one number. */
export const lossIn = (result: Value): number => totalOf(valueIn(result));

/** A probe of these calls, each of which must give a loss. */
export const lossProbe = (calls: Call[], conventions: Conventions, judge: Probe['judge']): Probe => ({
  calls,
  shapeOf: (i) => lossShape(calls[i], conventions),
  expectedOf: () => 'a finite number',
  judge,
});

/**
 * A label that the logits strongly favour must cost the least. For each K there is a row for each label. In the first
 * table the logits favour that label, and in each other, another class.
 */
export function learningProbe(conventions: Conventions): Probe {
  const logit = Math.min(3, rangeOf(conventions));
  const groups = classCounts(conventions).map((classes) => {
    const some = indices(Math.min(classes, FEW_CLASSES));
    const favouring = (own: number): number[] => indices(classes).map((k) => (k === own % classes ? logit : -logit));
    const tables = some.map((shift) => some.map((label) => ({ label, logits: favouring(label + shift) })));
    return tables.map((table) => lossCall(table, conventions));
  });
  const calls = groups.flat();

  return lossProbe(calls, conventions, (values) => {
    const losses = groups.map((group) => group.map((call) => lossIn(values[calls.indexOf(call)])));
    /** Whether the favoured label costs less than this other (−1), more (+1), or the same (0). */
    const sides = losses.map(([own, ...others]) =>
      others.map((other) => (Math.abs(own - other) > allowance(own, conventions) ? Math.sign(own - other) : 0)),
    );
    const group = sides.findIndex((each) => each.some((side) => side >= 0));
    if (group === -1) return undefined;
    const rival = 1 + sides[group].findIndex((side) => side >= 0);
    const backwards = sides.flat().every((side) => side > 0);
    return {
      check: 'learns',
      severity: backwards ? undefined : 'warn',
      message: backwards
        ? 'it trains backwards: a label that the logits strongly favour always costs the most'
        : 'a label that the logits strongly favour does not cost the least',
      calls: [groups[group][rival], groups[group][0]],
      got: losses[group][0],
      expected: losses[group][rival],
      captions: ['this loss', 'with another class favoured'],
      assertion: { form: 'less', lower: lossPlace(-1, conventions), higher: lossPlace(-2, conventions) },
    };
  });
}
