// Makes the nodes of one formula's core, so that equal ones are one object.
import { type Rational, rational } from '../../exact/rational.ts';
import {
  boundBy,
  type Core,
  childrenOf,
  type Domain,
  type Index,
  type Operation,
  type Proposition,
  type PropositionShape,
  type Term,
  type TermShape,
} from '../core.ts';
import { LIMITS } from '../limits.ts';
import { Mistake } from '../syntax/mistake.ts';
import type { Place } from '../syntax/tree.ts';

/** Constants are worked out while they are this short, so that −1 and 1/2 are numbers. */
const SHORT = 10n ** 50n;

export class Nodes {
  readonly #known = new Map<string, Core>();
  readonly #depths = new Map<Core, number>();
  readonly #serials = new Map<unknown, number>();
  #indices = 0;

  /** A number that stands for an object in a key. */
  serial(thing: unknown): number {
    if (!this.#serials.has(thing)) this.#serials.set(thing, this.#serials.size);
    return this.#serials.get(thing) as number;
  }

  index(name: string, domain: Domain): Index {
    return { id: this.#indices++, name, domain };
  }

  make(shape: TermShape, place: Place): Term;
  make(shape: PropositionShape, place: Place): Proposition;
  make(shape: TermShape | PropositionShape, place: Place): Core {
    const key = Object.values(shape)
      .map((field) => this.#keyOf(field))
      .join(' ');
    const known = this.#known.get(key);
    if (known) return known;
    const [children, bound] = [childrenOf(shape), boundBy(shape)];
    const depth = 1 + children.reduce((most, child) => Math.max(most, this.#depths.get(child) as number), 0);
    if (depth > LIMITS.depth) throw tooDeep(place);
    const own = shape.kind === 'index' ? [shape.index] : shape.kind === 'drawn' ? [shape.sample] : [];
    const used = new Set([...own, ...children.flatMap((child) => child.free)]);
    const free = [...used].filter((index) => !bound.includes(index)).sort((a, b) => a.id - b.id);
    const node = { ...shape, id: this.#known.size, place, free };
    this.#known.set(key, node);
    this.#depths.set(node, depth);
    return node;
  }

  number(value: Rational | number | string, place: Place): Term {
    const exact = rational(value);
    const known = this.#known.get(`${exact}`) ?? this.make({ kind: 'number', value: exact }, place);
    this.#known.set(`${exact}`, known);
    return known as Term;
  }

  apply(operation: Operation, args: readonly Term[], place: Place): Term {
    const [a, b] = args.map((arg) => (arg.kind === 'number' && isShort(arg.value) ? arg.value : undefined));
    if (a && operation === 'neg') return this.number(a.neg(), place);
    if (a && b && operation === '+') return this.number(a.add(b), place);
    if (a && b && operation === '-') return this.number(a.sub(b), place);
    if (a && b && operation === '*') return this.number(a.mul(b), place);
    if (a && b?.sign && operation === '/') return this.number(a.div(b), place);
    return this.make({ kind: 'apply', operation, args }, place);
  }

  #keyOf(field: unknown): string {
    if (Array.isArray(field)) return `[${field.map((each) => this.#keyOf(each))}]`;
    return typeof field === 'string' ? field : `#${this.serial(field)}`;
  }
}

function isShort(value: Rational): boolean {
  return value.abs().numerator < SHORT && value.denominator < SHORT;
}

export function tooDeep(place: Place): Mistake {
  return new Mistake(place, `with its definitions inlined, this is more than ${LIMITS.depth} operations deep`);
}
