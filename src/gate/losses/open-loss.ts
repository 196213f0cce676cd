// Calls of a K-class loss that has no formula, under whichever conventions its subject has.

import { type Value, valueIn } from '../contract/answer.ts';
import type { ResultPlace, ResultShape } from '../contract/assertion.ts';
import { type Call, rowCount } from '../contract/call.ts';
import type { Conventions } from '../contract/conventions.ts';
import { totalOf } from '../contract/differences.ts';
import { callOf } from '../contract/input.ts';
import { roundedTo } from '../contract/precision.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { weights } from '../inputs/rows.ts';
import { logSoftmax } from './class-loss.ts';

export const INPUTS = { ...CLASS_INPUTS, weights };

export interface LogitRow {
  readonly label: number;
  readonly logits: readonly number[];
  /** A weight if the subject takes weights, and otherwise copies. */
  readonly count?: number;
}

/** The whole table is repeated as often as `minRows` needs. That keeps a mean, and the order of any two sums. */
export function lossCall(table: readonly LogitRow[], conventions: Conventions): Call {
  const { precision, minRows = 1 } = conventions;
  const rows: LogitRow[] = Array(Math.ceil(minRows / table.length))
    .fill(table)
    .flat();
  const counts = rows.map(({ count = 1 }) => count);
  const soft = conventions.targets === 'soft';
  const values = {
    labels: rows.map(({ label }) => label),
    targets: soft ? rows.map(({ label, logits }) => logits.map((_, k) => Number(k === label))) : [],
    logits: rows.map(({ logits }) => logits),
    probabilities:
      conventions.input === 'logits'
        ? []
        : rows.map(({ logits }) => logSoftmax(logits).map((log) => roundedTo(precision, Math.exp(log)))),
    weights: counts,
  };
  return callOf(
    INPUTS,
    conventions,
    values,
    conventions.weights || counts.every((count) => count === 1) ? undefined : counts,
  );
}

export function lossShape(call: Call, { reduction, gradient }: Conventions): ResultShape {
  const value = reduction === 'none' ? [rowCount(call)] : [];
  return gradient
    ? { value, gradient: [rowCount(call), ((call.rows.logits ?? call.rows.probabilities)[0] as number[]).length] }
    : value;
}

/** Where the loss is in the result of a call, which counts from the end. */
export const lossPlace = (call: number, { gradient }: Conventions): ResultPlace =>
  gradient ? [call, 'value'] : [call];

/** The loss in a result, as one number. */
export const lossIn = (result: Value): number => totalOf(valueIn(result));
