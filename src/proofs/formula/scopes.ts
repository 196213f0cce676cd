// The sizes and whole numbers that a bounded proof takes in turn.

import { rational } from '../../exact/rational.ts';
import { boundBy, type Core, childrenOf, nodesOf } from '../../notation/core.ts';
import { type Formula, rootsOf, type Variable } from '../../notation/formula.ts';
import { type Cases, unlessRefused } from './cases.ts';
import type { Scope } from './lower/variables.ts';

/** A set's size, or a whole variable, which runs from `least` upwards. */
export interface Dimension {
  readonly kind: 'size' | 'whole';
  readonly name: string;
  readonly least: number;
  /** The last value that is tried. */
  readonly most: number;
  /** It has no value beyond that. */
  readonly isComplete: boolean;
}

/** The greatest value that each dimension has reached. */
export type Box = ReadonlyMap<Dimension, number>;

const MOST = { size: 3, ofLongRange: 12, ofRange: 128 };

const endsOf = ({ type }: Variable): Core[] =>
  ('low' in type || 'high' in type ? [type.low, type.high] : []).flatMap((end) => (end ? [end.value] : []));
const namesIn = (roots: readonly Core[]): string[] =>
  nodesOf(roots).flatMap((node) => (node.kind === 'variable' ? [node.name] : []));

/** The whole variables in exponents and in the ends of ranges, which polynomials cannot leave open, and those in their ends. */
export function countingVariables(formula: Formula): Variable[] {
  const places = nodesOf(rootsOf(formula)).flatMap((node): readonly Core[] => {
    if (node.kind === 'apply') return node.operation === '^' || node.operation === 'choose' ? [node.args[1]] : [];
    return childrenOf(node).slice(0, 2 * boundBy(node).filter(({ domain }) => domain.kind === 'range').length);
  });
  const names = new Set(namesIn(places));
  const wholes = formula.variables.filter(({ type, sets }) => type.kind === 'whole' && sets.length === 0);
  for (const each of wholes.toReversed())
    if (names.has(each.name)) for (const name of namesIn(endsOf(each))) names.add(name);
  return wholes.filter(({ name }) => names.has(name));
}

export function sizeDimensions({ sets }: Formula): Dimension[] {
  return sets
    .filter(({ isFixed }) => !isFixed)
    .map(({ name, least }) => ({ kind: 'size', name, least, most: MOST.size, isComplete: false }));
}

export class Scopes {
  readonly #cases: Cases;
  readonly #counting: readonly Variable[];

  constructor(cases: Cases) {
    [this.#cases, this.#counting] = [cases, countingVariables(cases.claim.formula)];
  }

  /** Those with a fixed least value. The others take all their values in each scope. */
  wholeDimensions(): Dimension[] {
    return this.#counting.flatMap((variable): Dimension[] => {
      const ends = this.#ends(variable, { sizes: {}, wholes: {} });
      if (!ends || ![ends[0], ends[0] + MOST.ofRange].every(Number.isSafeInteger)) return [];
      const [least, last] = ends;
      const isComplete = last - least < MOST.ofRange;
      return [
        {
          kind: 'whole',
          name: variable.name,
          least,
          most: isComplete ? last : least + MOST.ofLongRange - 1,
          isComplete,
        },
      ];
    });
  }

  /** Each scope in the box, with `only` at its greatest value. They cover all cases there. */
  within(box: Box, start: Scope, only?: Dimension): Scope[] {
    let scopes = [start];
    const run = (from: number, to: number): number[] =>
      Array.from({ length: Math.max(0, to - from + 1) }, (_, i) => from + i);
    const withValue = (scope: Scope, field: keyof Scope, name: string, value: number): Scope => ({
      ...scope,
      [field]: { ...scope[field], [name]: value },
    });
    for (const [dimension, last] of box) {
      const values = run(dimension === only ? last : dimension.least, last);
      scopes = scopes.flatMap((scope) =>
        values.map((value) => withValue(scope, dimension.kind === 'size' ? 'sizes' : 'wholes', dimension.name, value)),
      );
    }
    // A variable whose values cannot be listed is left open.
    for (const variable of this.#counting) {
      scopes = scopes.flatMap((scope) => {
        const ends = Object.hasOwn(scope.wholes, variable.name) ? undefined : this.#ends(variable, scope);
        const isListed = ends && ends[1] - ends[0] < MOST.ofRange && ends.every(Number.isSafeInteger);
        return isListed ? run(...ends).map((value) => withValue(scope, 'wholes', variable.name, value)) : [scope];
      });
    }
    return scopes;
  }

  /** Its least and greatest values, if the scope fixes them. */
  #ends(variable: Variable, { sizes, wholes }: Scope): [number, number] | undefined {
    const isFixed = (node: Core): boolean =>
      node.kind === 'variable'
        ? Object.hasOwn(wholes, node.name)
        : node.kind === 'size'
          ? Object.hasOwn(sizes, node.set.name)
          : ['number', 'apply'].includes(node.kind);
    if (!nodesOf(endsOf(variable)).every(isFixed)) return undefined;
    const values = Object.fromEntries(Object.entries(wholes).map(([name, value]) => [name, rational(value)]));
    const ends = unlessRefused(() => this.#cases.compiled.at(sizes, values).ends(variable));
    return ends && [ends.low?.value.toNumber() ?? -Infinity, ends.high?.value.toNumber() ?? Infinity];
  }
}

/** A box in the user's terms, such as "K = 2 and 3". The atoms have a field of their own. */
export function limitsOf(box: Box): { atoms?: number; within?: string[] } {
  const open = [...box].filter(([{ isComplete, most }, last]) => !isComplete || last < most);
  const isAtoms = ({ kind, name }: Dimension): boolean => kind === 'size' && name === 'X';
  const within = open
    .filter(([dimension]) => !isAtoms(dimension))
    .map(([{ kind, name, least }, last]) => {
      const shown = kind === 'whole' ? name : name === 'Y' ? 'K' : `size(${name})`;
      return `${shown} = ${last === least ? least : `${least} ${last === least + 1 ? 'and' : 'to'} ${last}`}`;
    });
  return { atoms: open.find(([dimension]) => isAtoms(dimension))?.[1], within: within.length > 0 ? within : undefined };
}
