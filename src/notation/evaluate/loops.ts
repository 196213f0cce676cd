// Sums, products, extremes, means and independent draws. Each tells the meter of its length before it starts.
import { ONE } from '../../exact/rational.ts';
import type { Arithmetic } from '../../exact/real/arithmetic.ts';
import { TooCostly, UNDECIDED } from '../../exact/real/enclosures.ts';
import type { Core, Index, Law, Term } from '../core.ts';
import type { Compiler, Run } from './level.ts';

type Of<Kind> = Extract<Term, { kind: Kind }>;
type Fold = Term & { kind: 'sum' | 'prod' | 'min' | 'max' };

/** Draws are enumerated by recursion, even where each has only one outcome. */
const MOST_DRAWS = 500;

/** Visits each choice of members for the indices, and passes `carried` along. */
function loop<T, C>(
  compiler: Compiler<T>,
  indices: readonly Index[],
  visit: (carried: C) => void,
): (carried: C) => void {
  const [{ state, plan }, { meter }] = [compiler.context, compiler.level];
  return indices.reduceRight((inner, index) => {
    const [cursor, weight, { first, last }] = [state.cursor(index), plan.weight(index), compiler.span(index.domain)];
    return (carried) => {
      const from = first();
      const to = last();
      if (to >= from) meter.spend((to - from + 1) * weight);
      for (let at = from; at <= to; at++) {
        state.move(cursor, at);
        inner(carried);
      }
    };
  }, visit);
}

export function fold<T>(compiler: Compiler<T>, node: Fold): Run<T> {
  const [{ numbers }, { state }, { kind }] = [compiler, compiler.context, node];
  const body = compiler.term(node.body);
  const gather = loop(compiler, [node.index], (terms: T[]) => terms.push(body()));
  return () => {
    const terms: T[] = [];
    gather(terms);
    state.current = node.id;
    if (kind === 'sum') return numbers.sum(terms);
    if (kind === 'prod') return terms.reduce((a, b) => numbers.shortened(numbers.mul(a, b)), numbers.of(ONE));
    if (terms.length === 0) throw compiler.noValue(node, `${kind} over an empty range has no value`);
    return terms.reduce((a, b) => numbers[kind](a, b));
  };
}

/** Visits each outcome that has a positive mass, and requires that the masses are a law. */
function outcomes<T, C>(
  compiler: Compiler<T>,
  node: Core,
  law: Law,
  visit: (mass: T, carried: C) => void,
): (carried: C) => void {
  const [{ numbers }, { state }] = [compiler, compiler.context];
  const massOf = compiler.term(law.mass);
  const each = loop(compiler, law.outcomes, (carried: C) => {
    const mass = massOf();
    const sign = numbers.sign(mass);
    if (sign === undefined) throw UNDECIDED;
    if (sign < 0) throw compiler.noValue(node, 'this law has a negative mass');
    if (sign > 0) visit(mass, carried);
  });
  if (law.sumsToOne) return each;
  const [quickly, exactly] = [totalCheck(compiler, node, law), totalCheck(compiler.exact, node, law)];
  return (carried) => {
    (state.effort === 'quick' ? quickly : exactly)();
    each(carried);
  };
}

/** A sum that cannot be told from 1 counts as 1, or no law with irrational masses could be used. */
function totalCheck<T>(compiler: Compiler<T>, node: Core, law: Law): () => void {
  const [{ numbers }, mass] = [compiler, compiler.term(law.mass)];
  const gather = loop(compiler, law.outcomes, (masses: T[]) => masses.push(mass()));
  return () => {
    const masses: T[] = [];
    gather(masses);
    compiler.context.state.current = node.id;
    const sign = numbers.compare(numbers.sum(masses), numbers.of(ONE));
    if (sign) throw compiler.noValue(node, `the masses of this law sum to ${sign > 0 ? 'more' : 'less'} than 1`);
  };
}

export function mean<T>(compiler: Compiler<T>, node: Of<'mean'>): Run<T> {
  const [{ numbers }, { state }] = [compiler, compiler.context];
  const body = compiler.term(node.body);
  const gather = outcomes(compiler, node, node.law, (mass, factors: T[]) => factors.push(mass, body()));
  return () => {
    const factors: T[] = [];
    gather(factors);
    state.current = node.id;
    return dot(numbers, factors);
  };
}

/** Σ mass·value, from a list in which they alternate. */
function dot<T>(numbers: Arithmetic<T>, factors: readonly T[]): T {
  const terms = factors.length % 4 === 0 ? [] : [numbers.mul(factors[0], factors[1])];
  for (let i = factors.length % 4; i < factors.length; i += 4) {
    terms.push(numbers.mulAdd(factors[i], factors[i + 1], factors[i + 2], factors[i + 3]));
  }
  return terms.length === 1 ? terms[0] : numbers.sum(terms);
}

interface Outcome<T> {
  readonly mass: T;
  readonly members: readonly number[];
}

export function draws<T>(compiler: Compiler<T>, node: Of<'draws'>): Run<T> {
  const [{ numbers }, { state, plan }] = [compiler, compiler.context];
  const body = compiler.term(node.body);
  const [drawn, samples] = [node.law.outcomes, node.samples].map((indices) =>
    indices.map((index) => state.cursor(index)),
  );
  const gatherOne = outcomes(compiler, node, node.law, (mass, found: Outcome<T>[]) =>
    found.push({ mass, members: drawn.map(({ at }) => at) }),
  );
  const gather = loop(compiler, [node.each], (laws: Outcome<T>[][]) => {
    if (laws.length === MOST_DRAWS) throw new TooCostly(`there are more than ${MOST_DRAWS} independent draws`);
    laws.push([]);
    gatherOne(laws[laws.length - 1]);
  });
  const { first } = compiler.span(node.each.domain);
  const weight = node.samples.reduce((total, sample) => total + plan.weight(sample), 2);
  return () => {
    const laws: Outcome<T>[][] = [];
    gather(laws);
    // The loops inside the body pay as they go, but a sample too large for one pass over it is refused now.
    const count = laws.reduce((product, { length }) => product * length, 1);
    compiler.level.meter.foresee(count * weight * laws.length);
    compiler.level.meter.spend(count * weight);
    for (const sample of samples) Object.assign(sample, { draws: laws.map(() => 0), first: first() });
    let visited = 0;
    const meanFrom = (i: number): T => {
      if (i === laws.length) {
        for (const sample of samples) state.move(sample, visited);
        visited++;
        return body();
      }
      const factors: T[] = [];
      for (const { mass, members } of laws[i]) {
        for (let k = 0; k < samples.length; k++) samples[k].draws[i] = members[k];
        factors.push(mass, meanFrom(i + 1));
      }
      state.current = node.id;
      return dot(numbers, factors);
    };
    return meanFrom(0);
  };
}
