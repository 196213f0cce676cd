// Losses in the notation: a subject's own `formula`, and those that have names.
import * as v from 'valibot';
import { type RowLoss, readRowLoss } from '../../notation/row-loss.ts';
import type { Convention, Conventions } from '../contract/conventions.ts';
import { PRECISIONS } from '../contract/precision.ts';

const values = 'the loss of one row, as text in the notation';
const read = new Map<string, RowLoss>();

/** Throws if the text is no such loss. */
export function formulaOf(text: string, form: 'margin' | 'classes'): RowLoss {
  const loss = read.get(form + text) ?? readRowLoss(text, form);
  read.set(form + text, loss);
  return loss;
}

/** The convention. A formula that cannot be read throws its own error. */
export function formulaIn(form: 'margin' | 'classes'): Convention<string | undefined> {
  const isLoss = (text: string): boolean => formulaOf(text, form) !== undefined;
  return { schema: v.pipe(v.string(`must be ${values}`), v.check(isLoss)), values };
}

/** Rounding can put a value this near a kink on its other side. */
export const nearKink = ({ precision }: Conventions): number =>
  Math.max(1e-6, PRECISIONS[precision].roundings * PRECISIONS[precision].spacing);
