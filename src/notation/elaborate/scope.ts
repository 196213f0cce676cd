// Which names are in sight, and the check that an expression uses no others.
import { suggestion } from '../../runtime/nearest.ts';
import { Mistake } from '../syntax/mistake.ts';
import { type Definition, type Expression, type Name, partsOf, type Range } from '../syntax/tree.ts';
import type { Site, Value } from './values.ts';

/** A definition keeps the scope in which it was written. A string is a name that the claim supplies, or a built-in. */
export type Meaning = Value | Defined | 'supplied';

export interface Defined {
  readonly kind: 'defined';
  readonly definition: Definition;
  readonly scope: Scope;
  readonly isLibrary: boolean;
}

export interface Scope {
  readonly name: string;
  readonly meaning: Meaning;
  readonly outer?: Scope;
  /** Inside the library, the user's call. */
  readonly site?: Site;
}

export function extended(outer: Scope, name: string, meaning: Meaning): Scope {
  return { name, meaning, outer, site: outer.site };
}

export function lookUp(scope: Scope | undefined, name: string): Meaning | undefined {
  let link = scope;
  while (link && link.name !== name) link = link.outer;
  return link?.meaning;
}

export function namesIn(scope: Scope): string[] {
  const names = new Set<string>();
  for (let link: Scope | undefined = scope; link; link = link.outer) if (link.name) names.add(link.name);
  return [...names];
}

const BINDER = 'write it as sum(x in X: …), and likewise prod, min, max, all and some';
const MEAN = 'write a mean as E(x ~ m: …), and a chance as P(x ~ m: …)';
const ADVICE = new Map([
  ['ln', 'the natural logarithm is log'],
  ['log2', 'write log(a) / log(2)'],
  ['log10', 'write log(a) / log(10)'],
  ['e', 'declare it with "for", or write exp(…) for a power of e'],
  ['pow', 'write a power as a^b'],
  ['binom', 'the binomial coefficient is choose(n, k)'],
  ['sign', 'write [a > 0] - [a < 0]'],
  ...['floor', 'ceil'].map((name) => [name, 'there is none: declare k in 0..n, and assume k <= a < k + 1'] as const),
  ['sigmoid', 'write 1 / (1 + exp(-a))'],
  ...['sum', 'prod', 'all', 'some'].map((name) => [name, BINDER] as const),
  ...['E', 'P'].map((name) => [name, MEAN] as const),
]);

export function unknownName({ name, place }: Name, scope: Scope, defining?: string): Mistake {
  if (name === defining) return new Mistake(place, `"${name}" cannot be defined by itself: write a sum or a product`);
  const fallback = 'declare it on an earlier line, with "for" or "let"';
  // Comparing very long names would be slow.
  const advice = ADVICE.get(name) ?? (name.length > 100 ? fallback : suggestion(name, namesIn(scope), fallback));
  return new Mistake(place, `unknown name "${name}": ${advice}`);
}

export function requireDistinct(names: readonly Name[]): void {
  const seen = new Set<string>();
  for (const { name, place } of names) {
    if (seen.has(name)) throw new Mistake(place, `"${name}" is named twice here`);
    seen.add(name);
  }
}

/** Checks a definition that may never be used. The names of sets wait until it is, since a claim declares them. */
export function requireKnownNames({ name, parameters, body }: Definition, outer: Scope): void {
  const bind = (scope: Scope, bound: { name: Name; set?: Name | Range }): Scope => {
    if (bound.set?.kind === 'range') for (const end of [bound.set.from, bound.set.to]) visit(end, scope);
    return extended(scope, bound.name.name, 'supplied');
  };
  const visit = (expression: Expression, scope: Scope): void => {
    if (expression.kind === 'name' && !lookUp(scope, expression.name)) throw unknownName(expression, scope, name.name);
    if (expression.kind === 'binder') visit(expression.body, expression.over.reduce(bind, scope));
    else if (expression.kind === 'mean') {
      visit(expression.law, expression.each ? bind(scope, expression.each) : scope);
      visit(expression.body, expression.names.map((each) => ({ name: each })).reduce(bind, scope));
    } else if (!isSize(expression)) for (const part of partsOf(expression)) visit(part, scope);
  };
  requireDistinct(parameters.map((each) => each.name));
  visit(body, parameters.reduce(bind, outer));
}

function isSize(expression: Expression): boolean {
  return expression.kind === 'call' && expression.callee.kind === 'name' && expression.callee.name === 'size';
}
