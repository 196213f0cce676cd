import type { Path } from '../../search/cases/shape.ts';
import type { Assertion, ResultPlace } from '../contract/assertion.ts';
import { type Call, dataText, inputOf, rowCount, strideOf } from '../contract/call.ts';

/** Up to this many rows, a population is clearer written out. */
const MOST_LISTED = 24;

const isPacked = (call: Call): boolean => call.counts !== undefined && rowCount(call) > MOST_LISTED;

/** Each input's name and its JSON. A long population becomes `population(rows, counts, stride)`, which the snippet imports. */
export function inputTexts(call: Call): [name: string, text: string][] {
  return Object.entries(inputOf(call)).map(([name, data]) => {
    const packed = isPacked(call) && name in call.rows;
    const text = packed
      ? `population(${dataText(call, name, call.rows[name])},${JSON.stringify(call.counts)},${strideOf(call)})`
      : dataText(call, name, data);
    return [name, text.replaceAll(',', ', ')];
  });
}

/** What a snippet imports from its language's replay module. */
export function importsFor(calls: readonly Call[], assertion?: Assertion): string {
  const hasPlaces = ['order', 'less', 'between'].includes(assertion?.form ?? '');
  return [...(calls.some(isPacked) ? ['population'] : []), 'replay', ...(hasPlaces ? ['total'] : [])].join(', ');
}

/** A part of a result, by default the last. */
export function at(path: Path, result = 'got'): string {
  return result + path.map((step) => `[${JSON.stringify(step)}]`).join('');
}

/** A place, or the difference of two, given how the language names a result. */
export function differenceText(places: readonly ResultPlace[], result: (call: number) => string): string {
  return places.map(([call, ...path]) => `total(${at(path, result(call))})`).join(' - ');
}

/** What a `between` assertion bounds. A list of one number stands for that number. */
export function boundedText({ path, minus }: Extract<Assertion, { form: 'between' }>): string {
  return minus ? `${at(path)} - ${at(minus)}` : `total(${at(path)})`;
}
