// The named inputs of a kind. Calls, the types of a gate file, starters and the docs are all made from them.
import type { Domain } from '../../domains/domain.ts';
import type { Call, Data, NamedData } from './call.ts';
import type { Conventions } from './conventions.ts';
import type { Tier, Trait } from './tiers.ts';

export interface Input<Given = unknown> {
  /** Other inputs are written with a decimal point, since an integer tensor of logits breaks correct code. */
  readonly whole?: boolean;
  /** Whether a subject with these conventions gets it. */
  when?(conventions: Conventions): boolean;
  /** Whether it has an entry for each row. */
  readonly perRow?: boolean | ((conventions: Conventions) => boolean);
  /** Never set. It carries the type that a subject gets. */
  readonly type?: Given;
}

export type Inputs = Readonly<Record<string, Input>>;

/** An input whose values the kind's own searches make. */
export const input = <Given>(options: Input<Given> = {}): Input<Given> => options;

type DomainFor<T> = Domain<T> | ((conventions: Conventions, tier: Tier, classes: number) => Domain<T>);
type InDoubles<T> = T extends readonly (infer Item)[] ? InDoubles<Item>[] : T extends null ? null : number;

interface Drawing<T, Column> extends Pick<Input, 'whole' | 'when'> {
  /** A value as the subject gets it. Fractions then become doubles. */
  given?(value: T, conventions: Conventions): unknown;
  /** What takes these values out of the ordinary tier. */
  traits?(values: Column, classes: number, conventions: Conventions): readonly Trait[];
}

/** An input that is drawn from a domain. Inputs that share a domain are drawn alike, and shrink together. */
export interface DrawnInput<T = unknown, Given = unknown> extends Input<Given>, Drawing<T, unknown> {
  readonly domain?: DomainFor<T>;
  /** Its name in a row. */
  readonly field?: string;
}

/** An input with an entry for each row. The kind's own code finds that entry as `row[field]`. */
export function perRow<const Field extends string, T>(
  field: Field,
  domain: DomainFor<T>,
  options: Drawing<T, readonly T[]> = {},
): DrawnInput<T, InDoubles<T>[]> & { readonly field: Field } {
  return { ...options, perRow: true, field, domain };
}

/** An input that all rows share. */
export function perCall<T>(domain: DomainFor<T>, options: Drawing<T, T> = {}): DrawnInput<T, InDoubles<T>> {
  return { ...options, domain };
}

/** The inputs that a subject with these conventions gets. */
export function inputsFor<I extends Input>(inputs: Record<string, I>, conventions: Conventions): [string, I][] {
  return Object.entries(inputs).filter(([, { when }]) => when?.(conventions) ?? true);
}

/** A call with these values, less those that the conventions leave out. `counts` repeats each row. */
export function callOf(inputs: Inputs, conventions: Conventions, values: NamedData, counts?: number[]): Call {
  const [rows, shared, whole]: [Record<string, readonly Data[]>, Record<string, Data>, string[]] = [{}, {}, []];
  for (const [name, { perRow, whole: isWhole }] of inputsFor<Input>(inputs, conventions)) {
    const inRows = typeof perRow === 'function' ? perRow(conventions) : perRow;
    (inRows ? rows : shared)[name] = values[name] as Data;
    if (isWhole) whole.push(name);
  }
  return { rows, shared, whole, counts };
}
