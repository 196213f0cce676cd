import { Arbitrary, type Random, type Stream, stream, Value } from 'fast-check';
import { drawCase } from './draw.ts';
import { singleMoves } from './moves.ts';
import { compareCases } from './order.ts';
import type { Raw, Shape } from './shape.ts';

/** An arbitrary to the types of fast-check 4 and 5 alike, which differ in what `shrink` returns. */
export interface PortableArbitrary<T> {
  generate(random: unknown, bias: number | undefined): Value<T>;
  canShrinkWithoutContext(value: unknown): value is T;
  shrink(value: T, context: unknown): Stream<Value<T>> & IteratorObject<Value<T>>;
  filter<U extends T>(keep: (value: T) => value is U): PortableArbitrary<U>;
  filter(keep: (value: T) => boolean): PortableArbitrary<T>;
  map<U>(convert: (value: T) => U, invert?: (value: unknown) => T): PortableArbitrary<U>;
  chain<U>(next: (value: T) => { generate(...inputs: never[]): { value: U } }): PortableArbitrary<U>;
}

/** The cases of a shape as a fast-check arbitrary. */
export class CaseArbitrary extends Arbitrary<Raw> {
  readonly #shape: Shape;

  constructor(shape: Shape) {
    super();
    this.#shape = shape;
  }

  generate(random: Random): Value<Raw> {
    return new Value(
      drawCase(this.#shape, (min, max) => random.nextInt(min, max)),
      undefined,
    );
  }

  canShrinkWithoutContext(_value: unknown): _value is Raw {
    return false;
  }

  shrink(raw: Raw): Stream<Value<Raw>> {
    return stream(singleMoves(this.#shape, raw).values())
      .flatMap((move) => stream(move()[Symbol.iterator]() as IterableIterator<Raw>))
      .filter((candidate) => compareCases(this.#shape, candidate, raw) < 0)
      .map((candidate) => new Value(candidate, undefined));
  }
}
