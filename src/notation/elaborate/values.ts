// What an expression stands for while definitions are inlined. Functions and sets exist only here, not in the core.
import { type Argument, type Core, type Domain, isProposition, type NamedSet } from '../core.ts';
import { Mistake } from '../syntax/mistake.ts';
import type { Place } from '../syntax/tree.ts';

/** Where a mistake is reported. Within the library, that is the user's call, and `within` is the function called. */
export interface Site {
  readonly place: Place;
  readonly within?: string;
}

export interface Callable {
  readonly name: string;
  readonly source: 'library' | 'variable' | 'user';
  readonly parameters: readonly string[];
  /** The set that the next parameter names, if it names one. */
  domain(args: readonly Value[], site: Site): Domain | undefined;
  run(args: readonly Value[], site: Site): Value;
  /** Whether it is sure to sum to 1 over its remaining parameters. */
  sumsToOne?(args: readonly Value[]): boolean;
}

/** A function with fewer arguments than it takes. */
export interface Partial {
  readonly kind: 'function';
  readonly callable: Callable;
  readonly args: readonly Value[];
  /** The same for the same function with the same arguments. */
  readonly key?: number;
  /** Where it got its first argument. */
  readonly site?: Site;
}

export type Value = Core | NamedSet | Partial;

export const NO_SIGNS = '. The labels are 1 and -1 only in a claim with no "classes" line';

export function functionOf(callable: Callable): Partial {
  return { kind: 'function', callable, args: [] };
}

export function mistake({ place, within }: Site, reason: string): Mistake {
  return new Mistake(place, within ? `in ${within}: ${reason}` : reason);
}

/** The named set of which a value is a member, if it is an index or a draw. */
export function setOfMember(value: Value): NamedSet | undefined {
  const domain = value.kind === 'index' ? value.index.domain : value.kind === 'drawn' ? value.sample.domain : undefined;
  return domain?.kind === 'set' ? domain : undefined;
}

export function isNumber(value: Value): boolean {
  if (value.kind === 'function' || value.kind === 'set' || isProposition(value)) return false;
  return setOfMember(value)?.isSigns ?? true;
}

export function sumsToOne(value: Value): boolean {
  return value.kind === 'function' && (value.callable.sumsToOne?.(value.args) ?? false);
}

export function signature({ name, parameters }: Callable): string {
  return `${name}(${parameters.join(', ')})`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** It completes "… is". */
export function described(value: Value): string {
  if (value.kind === 'set') return 'a set';
  if (value.kind === 'function') {
    const { callable, args } = value;
    return `a function: ${signature(callable)} takes ${counted(callable.parameters.length, 'argument')}, and has ${args.length}`;
  }
  if (isProposition(value)) return 'a formula';
  const set = setOfMember(value);
  return set ? `a member of ${set.name}` : 'a number';
}

const asArguments = new WeakMap<Partial, Argument>();

export function asArgument(value: Value): Argument {
  if (value.kind !== 'function') return value;
  const { name, source } = value.callable;
  const argument = asArguments.get(value) ?? { kind: 'function', name, source, args: value.args.map(asArgument) };
  asArguments.set(value, argument);
  return argument;
}
