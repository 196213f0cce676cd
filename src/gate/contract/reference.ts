// A subject's own reference, in place of the kind's right value. It is called first, on every input that the subject gets.
import { type Answer, isNumber, mapEntries, partAt, Span, shapeOf, times, type Value } from './answer.ts';
import type { ResultShape } from './assertion.ts';
import type { Call } from './call.ts';
import type { Conventions } from './conventions.ts';
import { differencesAt } from './differences.ts';
import type { Tier } from './tiers.ts';

export interface Reference {
  readonly calls: readonly Call[];
  shapeOf(call: number): ResultShape;
  /** The right answer to one of the subject's calls, given the reference's results. */
  answer(call: number, values: readonly Value[]): Answer;
}

/** `wanted` are the subject's calls, each with the kind's own answer, which gives the shape and the room for epsilon. */
export function referenceFor(
  wanted: readonly { readonly call: Call; readonly answer: Answer }[],
  conventions: Conventions,
  tier: Tier,
): Reference {
  const { gradient, scale = 1 } = conventions;
  const valueIn = (answer: Answer): Answer => (gradient ? partAt(answer, ['value']) : answer);
  const distinct = [...new Set(wanted.map(({ call }) => call))];
  const differences = wanted.map(({ call }, i) =>
    gradient ? differencesAt(call, conventions, i === 0 && tier === 'ordinary') : undefined,
  );
  return {
    calls: [...distinct, ...(differences[0]?.calls ?? [])].map((call) => ({ ...call, aside: 'reference' })),
    shapeOf: (i) => shapeOf(valueIn((wanted.find(({ call }) => call === distinct[i]) ?? wanted[0]).answer)),
    answer(i, values) {
      const scaled = values.map((value) => times(value, scale) as Value);
      const given = scaled[distinct.indexOf(wanted[i].call)];
      const value = mapEntries(
        given,
        (entry, [own]) => {
          if (!isNumber(entry) || !Number.isFinite(entry)) return null;
          const room = own instanceof Span ? own.high - own.low : 0;
          return room > 0 ? new Span(entry, [(entry as number) - room, (entry as number) + room]) : entry;
        },
        [valueIn(wanted[i].answer)],
      );
      return gradient
        ? { value, gradient: differences[i]?.gradient(given, scaled.slice(distinct.length)) ?? null }
        : value;
    },
  };
}
