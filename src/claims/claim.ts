import { type Domains, record, type ValuesOf } from '../domains/compose.ts';
import type { Domain } from '../domains/domain.ts';
import { rounding } from '../exact/rounding.ts';
import type { Check, NamedValue } from '../logic/check.ts';
import type { Formula } from '../notation/formula.ts';
import type { Definition, Expression, ForLine } from '../notation/syntax/tree.ts';
import { checkDeclaration } from './declaration.ts';

/** `proved` is `holds`, and when proofs are asked for, a theorem too. */
export type Expectation = 'holds' | 'refuted' | 'proved';

/** How a claim departs from its source: a misprint with its correction, or a condition that the source leaves out. */
export type Erratum = { readonly printed: string; readonly correct: string } | { readonly condition: string };

interface Heading {
  /** Letters, digits, dots, hyphens and underscores. */
  readonly id: string;
  readonly statement: string;
  readonly topic?: string;
  /** A misprint or a negative result is expected to be refuted. */
  readonly expected?: Expectation;
  /** Printed with the counterexample or the verdict. */
  readonly remark?: string;
  readonly erratum?: Erratum;
}

type Condition<V> = (values: V) => boolean;

/** A condition, or a condition and the wider domains to search when it is dropped. */
export type Hypothesis<D extends Domains> =
  Condition<ValuesOf<D>> | { readonly holds: Condition<ValuesOf<D>>; readonly without?: Partial<D> };

/** Cases, in the form that `--case` takes, along which the bound's two sides come together as n grows. */
export interface TightSequence {
  readonly along: string;
  readonly at: (n: number) => unknown;
}

export interface Numeric {
  readonly tolerance: number;
  /** The tolerance is a share of the sides however small they are, as a tail bound needs. Otherwise it is absolute below 1. */
  readonly relative?: boolean;
  /** Differences below the tolerance do not matter. Otherwise a claim does not hold if accurate, tiny sides break it. */
  readonly absolute?: boolean;
  readonly reason: string;
}

export interface ForAll<D extends Domains, W> extends Heading {
  readonly forAll: D;
  readonly assuming?: Readonly<Record<string, Hypothesis<NoInfer<D>>>>;
  /** Makes this a claim of existence: builds the object, which `check` then tests. */
  readonly construct?: (values: ValuesOf<D>) => W;
  readonly check: (values: ValuesOf<D>, constructed: W) => Check;
  /** Which cases really test the claim, beyond having some noise. */
  readonly nonTrivial?: Condition<ValuesOf<D>>;
  /** Named kinds of case that the search must meet. */
  readonly reaches?: Readonly<Record<string, Condition<ValuesOf<D>>>>;
  readonly tight?: boolean | TightSequence;
  readonly numeric?: Numeric;
  /** The number of cases, 1,000 by default. */
  readonly runs?: number;
}

export interface Statistical extends Heading {
  readonly statistical: {
    /** The chance that one run rejects the claim although it is true. */
    readonly falseAlarm: number;
    /** What a run can detect: one text, or one for each size of run. */
    readonly power: string | { readonly quick: string; readonly thorough: string };
  };
  readonly simulate: (run: { readonly seed: number; readonly thorough: boolean }) => Check;
}

interface Declared {
  readonly [SERIAL]: number;
  readonly topic: string;
  readonly expected: Expectation;
}

/** A formula as it was written. */
export interface Syntax {
  readonly variables: readonly ForLine[];
  /** Its `define` and `let` lines. */
  readonly definitions: readonly Definition[];
  readonly assumes: readonly Expression[];
  readonly shows: readonly Expression[];
}

/** What a formula can tell the runner, and a JavaScript check cannot. */
export interface FormulaHooks<V = ValuesOf<Domains>> {
  readonly evidence: 'exact' | 'certified';
  readonly ranges: readonly NamedValue[];
  readonly syntax: Syntax;
  /** The hypotheses of its `provided` lines. */
  readonly unaudited: readonly string[];
  /** The same values, to be evaluated with as many digits as it takes. */
  precisely(values: V): V;
  /** The work of all its evaluations so far. */
  spent(): { readonly quick: number; readonly long: number };
  /** Whether the case fails if sides that agree to 150 digits, for no visible reason, are equal. */
  seemsToFail(values: V): boolean;
  /** The same cases, with a few rows that each stand for many members of a set. */
  grouped(): Domain<V>;
  /** The sizes of its sets, and the greatest value of each unbounded variable. */
  readonly extent: { readonly names: readonly string[]; of(values: V): number[] };
  /** How many features of a case a reader would rather not see in a counterexample. */
  oddities(values: V): number;
}

export interface ForAllClaim extends Omit<ForAll<Domains, unknown>, keyof Declared>, Declared {
  readonly domain: Domain<ValuesOf<Domains>>;
  /** The cases to search when this hypothesis is dropped. */
  domainWithout(hypothesis: string): Domain<ValuesOf<Domains>>;
  readonly formula?: Formula;
  readonly hooks?: FormulaHooks;
  /** A rounded double had become a fraction before it was declared, as in `const LN2 = rational(Math.LN2)`. */
  readonly hasRoundedConstants: boolean;
  /** Its check has `||`, which may stand between facts. */
  readonly hasAlternatives: boolean;
}

export type StatisticalClaim = Statistical & Declared;
export type Claim = ForAllClaim | StatisticalClaim;

/** Marks a claim, with its place in the order of declaration. */
const SERIAL: unique symbol = Symbol.for('noisecheck.claim');
let declarations = 0;

/** Declares a claim. It refuses a misspelt field, which would otherwise change the claim in silence. */
export function claim<const D extends Domains, W = undefined>(declaration: ForAll<D, W>): Claim;
export function claim(declaration: Statistical): Claim;
export function claim(declaration: ForAll<Domains, unknown> | Statistical): Claim {
  checkDeclaration(declaration);
  if ('statistical' in declaration) return { ...declaration, ...declared(declaration) };
  const { forAll, assuming = {}, check } = declaration;
  return {
    ...declaration,
    ...declared(declaration),
    domain: record(forAll),
    domainWithout: (name) => record({ ...forAll, ...normalHypothesis(assuming[name]).without } as Domains),
    hasRoundedConstants: rounding.hasConstants,
    hasAlternatives: `${check}`.includes('||'),
  };
}

/** What makes an object a claim. */
export function declared({ topic = 'conjectures', expected = 'holds' }: Pick<Heading, 'topic' | 'expected'>): Declared {
  return { topic, expected, [SERIAL]: declarations++ };
}

export function normalHypothesis(hypothesis: Hypothesis<Domains>): Exclude<Hypothesis<Domains>, Condition<never>> {
  return typeof hypothesis === 'function' ? { holds: hypothesis } : (hypothesis ?? {});
}

/** The same claims, under one topic. */
export function topic(name: string, claims: readonly Claim[]): Claim[] {
  return claims.map((each) => ({ ...each, topic: name }));
}

/** The claims in a claim, a list, or a module's exports. Throws if two share an id. */
export function collectClaims(source: unknown): Claim[] {
  const isClaim = (value: unknown): value is Claim => typeof value === 'object' && value !== null && SERIAL in value;
  const gather = (value: unknown, depth: number): Claim[] => {
    if (isClaim(value)) return [value];
    if (typeof value !== 'object' || value === null || depth === 0) return [];
    const groups = Object.values(value)
      .map((entry) => gather(entry, depth - 1))
      .filter(({ length }) => length > 0);
    // A module lists its exports by name, not in the order that its author wrote them.
    return (Array.isArray(value) ? groups : groups.sort(([a], [b]) => a[SERIAL] - b[SERIAL])).flat();
  };
  const byId = new Map<string, Claim>();
  const body = (each: Claim): unknown => ('simulate' in each ? each.simulate : each.domain);
  for (const each of gather(source, 3)) {
    const earlier = byId.get(each.id);
    // A claim that is exported both alone and under a topic is still one claim.
    if (earlier && body(earlier) !== body(each)) throw new Error(`two claims have the id "${each.id}"`);
    if (!earlier || earlier.topic === 'conjectures') byId.set(each.id, each);
  }
  return [...byId.values()];
}
