// The notation has no types and Lean needs them, so they are inferred by unification.
import { Refusal } from '../refusal.ts';

/** The labels 1 and −1, and the members of a range, are numbers. */
export type Type = { is?: Type } & (
  | { readonly kind: 'number' | 'formula' | 'unknown' }
  | { readonly kind: 'member'; readonly set: string }
  /** `takesRange` marks a parameter such as `j in 0..n`. Any other law over numbers is one over the two labels. */
  | { readonly kind: 'function'; readonly from: Type; readonly to: Type; takesRange?: boolean }
);

export const NUMBER: Type = { kind: 'number' };
export const FORMULA: Type = { kind: 'formula' };
export const unknown = (): Type => ({ kind: 'unknown' });

export function functionType(from: readonly Type[], result: Type): Type {
  return from.reduceRight<Type>((to, each) => ({ kind: 'function', from: each, to }), result);
}

export function resolved(type: Type): Type {
  return type.is ? resolved(type.is) : type;
}

function contains(whole: Type, part: Type): boolean {
  const type = resolved(whole);
  return type === part || (type.kind === 'function' && (contains(type.from, part) || contains(type.to, part)));
}

export function unify(first: Type, second: Type): void {
  const [a, b] = [resolved(first), resolved(second)];
  if (a === b || (a.kind === 'member' && b.kind === 'member' && a.set === b.set)) return;
  if (a.kind === 'unknown' && !contains(b, a)) a.is = b;
  else if (b.kind === 'unknown' && !contains(a, b)) b.is = a;
  else if (a.kind === 'function' && b.kind === 'function' && !contains(a, b) && !contains(b, a)) {
    a.is = b;
    b.takesRange ||= a.takesRange;
    unify(a.from, b.from);
    unify(a.to, b.to);
  } else throw new Refusal('one parameter stands for things of two types');
}

/** What nothing has settled is a number. */
export function typeText(given: Type, number: string, setName: (set: string) => string): string {
  const type = resolved(given);
  if (type.kind === 'member') return setName(type.set);
  if (type.kind !== 'function') return type.kind === 'formula' ? 'Prop' : number;
  const [from, to] = [type.from, type.to].map((each) => typeText(each, number, setName));
  return `${resolved(type.from).kind === 'function' ? `(${from})` : from} → ${to}`;
}
