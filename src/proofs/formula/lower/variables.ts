// A formula's sets and variables, as unknowns with the facts that their types give.
import { Rational, rational, ZERO } from '../../../exact/rational.ts';
import type { Loss } from '../../../model/losses.ts';
import type { NamedSet, Term } from '../../../notation/core.ts';
import type { End, Variable } from '../../../notation/formula.ts';
import { and, type Formula, literal, NEGATIVE, POSITIVE, TRUE } from '../../algebra/formula.ts';
import { type Atom, constant, type Point, type Polynomial } from '../../algebra/polynomial.ts';
import { unknown } from '../../algebra/variables.ts';
import type { CasePoint } from '../samples.ts';
import { AT_LEAST, AT_MOST } from '../terms/evident.ts';
import { complement, type Named, sizeOf, sumOf } from '../terms/named.ts';
import { step } from '../terms/steps.ts';

/** An atom of a set of any size; or a position in a set that is written out, or a number of a range. */
export type Member = Atom | number;

/** What one attempt fixes. Y = {+1, −1} is always written out, in that order. */
export interface Scope {
  /** The sets that are written out. */
  readonly sizes: Readonly<Record<string, number>>;
  /** Whole variables that are given one value. */
  readonly wholes: Readonly<Record<string, number>>;
}

export const isAtom = (member: Member): member is Atom => typeof member === 'string';
export const writtenSize = ({ isSigns, name }: NamedSet, { sizes }: Scope): number | undefined =>
  isSigns ? 2 : Object.hasOwn(sizes, name) ? sizes[name] : undefined;

const isEnd = (end: End | undefined, number: number): boolean =>
  end?.value.kind === 'number' && end.value.value.eq(number);
const caseAt = (point: Point): CasePoint['sample'] => (point as CasePoint).sample;

export function sizeIn(set: NamedSet, scope: Scope): Polynomial {
  const { name, least, isFixed } = set;
  const size: Named = {
    name: `size ${name}`,
    sizeOf: name,
    text: () => (name === 'Y' ? 'K' : `size(${name})`),
    facts: (self) => literal(self.sub(constant(least)), AT_LEAST),
    value: (point) => rational(caseAt(point).sizes[name]),
  };
  return sizeOf(name, () =>
    isFixed || Object.hasOwn(scope.sizes, name) ? constant(writtenSize(set, scope) ?? least) : unknown(size),
  );
}

const entryOf = (table: unknown, positions: readonly number[]): unknown =>
  positions.reduce((part, position) => (part as readonly unknown[])[position], table);

/** A table of numbers, of which a proof sees single entries. */
interface Table {
  readonly name: string;
  readonly sets: readonly NamedSet[];
  text(members: readonly string[]): string;
  read(point: Point, positions: readonly number[]): Rational;
}

export class Unknowns {
  readonly #scope: Scope;
  readonly #end: (term: Term) => Polynomial;

  constructor(scope: Scope, end: (term: Term) => Polynomial) {
    [this.#scope, this.#end] = [scope, end];
  }

  at({ name, sets, type }: Variable, members: readonly Member[]): Polynomial {
    if (Object.hasOwn(this.#scope.wholes, name)) return constant(this.#scope.wholes[name]);
    const entry = (point: Point, positions: readonly number[]): unknown =>
      entryOf(caseAt(point).values[name], positions);
    const text = (at: readonly string[]): string => (at.length > 0 ? `${name}(${at.join(', ')})` : name);
    const table: Table = { name, sets, text, read: (point, positions) => entry(point, positions) as Rational };
    if (type.kind === 'simplex') return this.#share(table, members, type.isPositive);
    if (type.kind === 'real' || type.kind === 'whole') {
      const beyond = (self: Polynomial, end: End | undefined, weak: number, strict: number): Formula =>
        end ? literal(self.sub(this.#end(end.value)), end.isIncluded ? weak : strict) : TRUE;
      const facts: Named['facts'] = (self) =>
        and([beyond(self, type.low, AT_LEAST, POSITIVE), beyond(self, type.high, AT_MOST, NEGATIVE)]);
      const value = this.#entry(table, members, { facts, isWhole: type.kind === 'whole' });
      // As a step, a variable in 0..1 is its own square.
      const isBit = type.kind === 'whole' && isEnd(type.low, 0) && isEnd(type.high, 1);
      return isBit ? step(value, POSITIVE) : value;
    }
    // D(x, y) = mass(x)·η(x, y), where the masses are positive.
    const massAt = (point: Point, [x]: readonly number[]): Rational => Rational.sum(entry(point, [x]) as Rational[]);
    const mass: Table = {
      name: `mass of ${name}`,
      sets: [sets[0]],
      text: ([x]) => `mass(${name}, ${x})`,
      read: massAt,
    };
    const eta: Table = {
      name: `eta of ${name}`,
      sets,
      text: ([x, y]) => `eta(${name}, ${sets[1].isSigns ? x : `${x}, ${y}`})`,
      read: (point, positions) => table.read(point, positions).div(massAt(point, positions)),
    };
    return this.#share(mass, [members[0]], true).mul(this.#share(eta, members, false));
  }

  /** A symmetric loss has l(−1, v) = C − l(1, v). */
  loss({ name, type }: Variable, position: number, score: Polynomial): Polynomial {
    const at = (point: Point, label: number, v: Rational): Rational =>
      (caseAt(point).values[name] as Loss).at(v)[label === 1 ? 'plus' : 'minus'];
    if (position === 1 && type.kind === 'loss' && type.isSymmetric) {
      const total: Named = {
        name: `total of ${name}`,
        text: () => `(${name}(1, 0) + ${name}(-1, 0))`,
        value: (point) => at(point, 1, ZERO).add(at(point, -1, ZERO)),
      };
      return unknown(total).sub(this.loss({ name, type } as Variable, 0, score));
    }
    const label = position === 0 ? 1 : -1;
    const loss: Named = {
      name: `${name} ${label}`,
      text: (_, [v]) => `${name}(${label}, ${v})`,
      value: (point, _, [v]) => at(point, label, v),
    };
    return unknown(loss, [], [score]);
  }

  /** An entry of a simplex. In a set that is written out, the last is what the others leave. */
  #share(table: Table, members: readonly Member[], isPositive: boolean): Polynomial {
    const set = table.sets[table.sets.length - 1];
    const size = writtenSize(set, this.#scope);
    const least = isPositive ? POSITIVE : AT_LEAST;
    const isBelowOne = isPositive && (size ?? set.least) > 1;
    const own = (self: Polynomial): Formula[] => [
      literal(self, least),
      literal(complement(self), isBelowOne ? POSITIVE : AT_LEAST),
    ];
    if (size === undefined) return this.#entry(table, members, { facts: (self) => and(own(self)), isWeight: true });
    const row = (atoms: readonly Atom[]): Polynomial[] =>
      Array.from({ length: size - 1 }, (_, position) =>
        this.#entry(table, [...filled(members.slice(0, -1), atoms), position], {
          facts: (self, at) => and([...own(self), literal(complement(sumOf(row(at))), least)]),
        }),
      );
    const free = row(members.filter(isAtom));
    return free[members[members.length - 1] as number] ?? complement(sumOf(free));
  }

  #entry({ name, sets, text, read }: Table, members: readonly Member[], more: Partial<Named>): Polynomial {
    const shown = members.map((member, i) => (isAtom(member) ? member : sets[i].isSigns ? 1 - 2 * member : member + 1));
    const definition: Named = {
      name: `${name}[${members.map((member) => (isAtom(member) ? '' : member))}]`,
      text: (at) => text(filled(shown, at).map(String)),
      value: (point, positions) => read(point, filled(members, positions) as number[]),
      ...more,
    };
    return unknown(definition, members.filter(isAtom));
  }
}

/** The members, with the atoms among them replaced in turn. */
export function filled<T>(members: readonly Member[], atoms: readonly T[]): (T | number)[] {
  let next = 0;
  return members.map((member) => (isAtom(member) ? atoms[next++] : member));
}
