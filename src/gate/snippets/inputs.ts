import type { Path } from '../../search/shape.ts';
import type { Place } from '../kind/assertion.ts';
import { type Call, dataText, inputOf, rowCount, strideFor } from '../kind/call.ts';

/** Up to this many rows, a population is clearer written out. */
const MOST_LISTED = 24;

export const isPacked = (call: Call): boolean => call.counts !== undefined && rowCount(call) > MOST_LISTED;

/** Each input's name and its JSON. A long population becomes `population(rows, counts, stride)`, which the snippet imports. */
export function inputTexts(call: Call): [name: string, text: string][] {
  return Object.entries(inputOf(call)).map(([name, data]) => {
    const packed = isPacked(call) && name in call.rows;
    const text = packed
      ? `population(${dataText(call, name, call.rows[name])},${JSON.stringify(call.counts)},${strideFor(rowCount(call))})`
      : dataText(call, name, data);
    return [name, text.replaceAll(',', ', ')];
  });
}

/** A part of the last result. */
export const at = (path: Path): string => `got${path.map((step) => `[${JSON.stringify(step)}]`).join('')}`;

/** A place, or the difference of two, given how the language names a result. */
export function differenceText(places: readonly Place[], result: (call: number) => string): string {
  return places.map(([call, entry]) => result(call) + (entry === undefined ? '' : `[${entry}]`)).join(' - ');
}
