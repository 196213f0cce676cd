// Losses in the notation: a subject's own `formula`, and those that have names.
import * as v from 'valibot';
import { type RowLoss, readRowLoss } from '../../notation/row-loss.ts';
import type { Convention, Conventions } from '../contract/conventions.ts';
import { PRECISIONS } from '../contract/precision.ts';

const TEXT = 'the loss of one row, as text in the notation';
export const FORMULA = {
  formula: { schema: v.string(`must be ${TEXT}`), values: TEXT } as Convention<string | undefined>,
};

const read = new Map<string, RowLoss>();

/** Throws if the text is no such loss. */
export function formulaOf(text: string, form: 'margin' | 'classes'): RowLoss {
  const loss = read.get(form + text) ?? readRowLoss(text, form);
  read.set(form + text, loss);
  return loss;
}

/** Rounding can put a value this near a kink on its other side. */
export const nearKink = ({ precision }: Conventions): number =>
  Math.max(1e-6, PRECISIONS[precision].roundings * PRECISIONS[precision].spacing);
