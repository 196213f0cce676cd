import { Arbitrary, type Random, type Stream, stream, Value } from 'fast-check';
import { drawCase } from './draw.ts';
import { singleMoves } from './moves.ts';
import { compareCases } from './order.ts';
import type { Raw, Shape } from './shape.ts';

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
