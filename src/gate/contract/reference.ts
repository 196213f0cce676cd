// A subject's own reference, in place of the kind's right value. It is called first, on every input that the subject gets.
import { type Answer, isNumber, mapEntries, partAt, Span, sizeOf, sole, times, type Value, valueIn } from './answer.ts';
import type { Call } from './call.ts';
import type { Conventions } from './conventions.ts';
import { differencesAt } from './differences.ts';

export interface Reference {
  readonly calls: readonly Call[];
  /** The right answer to one of the subject's calls, given the reference's results. */
  answer(call: number, values: readonly Value[]): Answer;
}

/** What the reference gave, with anything going where that is not finite. */
const finitePart = (given: Value): Answer =>
  mapEntries(given, (entry) => (isNumber(entry) && Number.isFinite(entry) ? entry : null));

/** With `measure`, a reference that gives no gradient has it taken by differences, at the first call. */
export function referenceFor(wanted: readonly Call[], conventions: Conventions, measure: boolean): Reference {
  const { gradient, scale = 1 } = conventions;
  const distinct = [...new Set(wanted)];
  const differences = wanted.map((call, i) =>
    gradient ? differencesAt(call, conventions, measure && i === 0) : undefined,
  );
  return {
    calls: [...distinct, ...(differences[0]?.calls ?? [])].map((call) => ({ ...call, aside: 'reference' })),
    answer(i, values) {
      const [given, slopes] = [times(values[distinct.indexOf(wanted[i])], scale) as Value, differences[i]];
      if (!slopes || partAt(given, ['gradient'])) return finitePart(given);
      const beside = values.slice(distinct.length).map((value) => valueIn(times(value, scale) as Value));
      return { value: finitePart(given), gradient: slopes.gradient(given, beside) };
    },
  };
}

/** A reference's answer, with the room that a guard has in the kind's `own` answer, in proportion to their sizes. */
export function withRoomOf(answer: Answer, own: Answer): Answer {
  if (own === null) return answer;
  if (partAt(own, ['value']) !== null) {
    const part = (name: string): Answer => withRoomOf(partAt(answer, [name]), partAt(own, [name]));
    return { value: part('value'), gradient: part('gradient') };
  }
  const factor = Math.max(1, (2 * sizeOf(answer)) / (sizeOf(own) || 1));
  const widen = (entry: Answer, [guarded]: readonly Answer[]): Answer => {
    const room = guarded instanceof Span ? factor * (guarded.high - guarded.low) : 0;
    if (entry instanceof Span) return new Span(entry.centre, [entry.low - room, entry.high + room]);
    return typeof entry === 'number' && room > 0 ? new Span(entry, [entry - room, entry + room]) : entry;
  };
  return mapEntries(Array.isArray(own) ? answer : sole(answer), widen, [own]);
}
