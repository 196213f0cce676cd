// A plain fast-check arbitrary as a leaf. Its values may be anything, so a case holds the way to one: a seed, and then
// the place in fast-check's list of shrinks that each step took, as in "4711:0:2".
import { Arbitrary, constant, type Random, sample, stringify, Value } from 'fast-check';
import type { Leaf } from '../search/cases/shape.ts';
import { Domain } from './domain.ts';

/** Any copy of fast-check will do, so its class is not asked for. */
export interface PlainArbitrary<T> {
  generate(random: never, bias: number | undefined): { readonly value: T };
  canShrinkWithoutContext(value: unknown): boolean;
}

const MOST_SHRINKS = 1000;
const MOST_STEPS = 10_000;
const BIASES = [undefined, 2, 3, 5];

export function isArbitrary(value: unknown): value is PlainArbitrary<unknown> {
  const { generate, shrink } = Object(value) as Partial<Arbitrary<unknown>>;
  return typeof generate === 'function' && typeof shrink === 'function';
}

/** Its one value is fast-check's own source of randomness. */
class Randoms extends Arbitrary<Random> {
  generate = (random: Random): Value<Random> => new Value(random, undefined);
  canShrinkWithoutContext = (_value: unknown): _value is Random => false;
  shrink = constant(undefined as never).shrink;
}

export function arbitraryDomain<T>(plain: PlainArbitrary<T>): Domain<T> {
  const arbitrary = plain as Arbitrary<T>;

  function shrinksOf({ value_, context }: Value<T>, most: number): Value<T>[] {
    const found: Value<T>[] = [];
    for (const shrunk of arbitrary.shrink(value_, context)) if (found.push(shrunk) === most) break;
    return found;
  }

  /** Made afresh each time, since a check may change the value that it gets. */
  function follow(way: string): Value<T> | undefined {
    const [seed, ...steps] = way.split(':').map(Number);
    const [random] = sample(new Randoms(), { seed, numRuns: 1 });
    return steps.reduce<Value<T> | undefined>(
      (value, step) => value && shrinksOf(value, step + 1)[step],
      arbitrary.generate(random, BIASES[seed % BIASES.length]),
    );
  }

  const valueAt = (way: unknown): Value<T> => follow(way as string) as Value<T>;
  let simplest = '0';
  for (let [value] = shrinksOf(valueAt('0'), 1); value && simplest.length < 200; [value] = shrinksOf(value, 1)) {
    simplest += ':0';
  }

  const leaf: Leaf<string> = {
    kind: 'leaf',
    description: 'a seed of this fast-check arbitrary, with the steps that shrank it',
    simplest: [simplest],
    complete: false,
    rank: (way) => (way === simplest ? 0 : Math.max(2, MOST_STEPS - way.split(':').length)),
    draw: (source) => `${source.int(0, 2 ** 31 - 1)}`,
    near: (way) => shrinksOf(valueAt(way), MOST_SHRINKS).map((_, step) => `${way}:${step}`),
    read: (data) => (typeof data === 'string' && /^\d{1,10}(:\d{1,3})*$/.test(data) && follow(data) ? data : undefined),
  };
  return new Domain(
    leaf,
    (way) => valueAt(way).value,
    (way, name) => ({ atoms: [], parameters: { [name]: stringify(valueAt(way).value) } }),
  );
}
