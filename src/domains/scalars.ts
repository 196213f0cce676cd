import { rational } from '../exact/rational.ts';
import type { Leaf, Scalar, Source } from '../search/cases/shape.ts';
import { Domain } from './domain.ts';

const LISTED_INTEGERS = 1024;
const COARSE_VALUES = 5;

export function leafDomain<V extends Scalar>(leaf: Leaf<V>): Domain<V> {
  return new Domain(leaf, (raw) => raw as V);
}

/** Even a complicated case has some simple values, so that it mixes scales and has ties. */
export function wantsSimple(source: Source): boolean {
  return source.grain === 'coarse' || source.grain === 'small' || source.int(0, 2) === 0;
}

/** One of the simplest values: of the first five in a coarse case, and otherwise of all, the early ones more often. */
export function drawSimple<V>(simplest: readonly V[], source: Source): V {
  if (source.grain === 'coarse') return simplest[source.int(0, Math.min(COARSE_VALUES, simplest.length) - 1)];
  return simplest[Math.floor(simplest.length * (source.int(0, 1023) / 1024) ** 2)];
}

/** Whole numbers from `min` to `max`. Those nearest 0 are the simplest. */
export function integers(min: number, max: number): Domain<number> {
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || min > max) {
    throw new RangeError(`integers needs whole numbers with min ≤ max, not ${min} and ${max}`);
  }
  const origin = Math.min(max, Math.max(min, 0));
  const [below, above] = [origin - min, max - origin];
  const simplest = [origin];
  for (let step = 1; step <= Math.max(below, above) && simplest.length < LISTED_INTEGERS; step++) {
    if (step <= above) simplest.push(origin + step);
    if (step <= below) simplest.push(origin - step);
  }
  const few = simplest.slice(0, 12);
  return leafDomain<number>({
    kind: 'leaf',
    description: `a whole number from ${min} to ${max}`,
    simplest,
    complete: simplest.length > max - min,
    range: { low: rational(min), high: rational(max), openLow: false, openHigh: false, whole: true },
    rank(value) {
      const distance = Math.abs(value - origin);
      if (distance === 0) return 0;
      return distance + (value > origin ? Math.min(distance - 1, below) : Math.min(distance, above));
    },
    draw(source) {
      return max - min >= few.length && wantsSimple(source) ? drawSimple(few, source) : source.int(min, max);
    },
    near(value) {
      const closer: number[] = [];
      for (let step = value - origin; step !== 0; step = Math.trunc(step / 2)) closer.push(value - step);
      return closer;
    },
    read: (data) =>
      typeof data === 'number' && Number.isInteger(data) && data >= min && data <= max ? data : undefined,
  });
}

/** A leaf that holds one of the listed values, the first being the simplest. `odds` are whole numbers. */
export function choiceLeaf<V extends Scalar>(options: readonly V[], odds: readonly number[] = []): Leaf<V> {
  if (options.length === 0) throw new RangeError('a choice needs at least one option');
  if (new Set(options).size < options.length) throw new RangeError(`a choice repeats an option: ${options.join(', ')}`);
  const urn = options.flatMap((option, i) => Array<V>(odds[i] ?? 1).fill(option));
  return {
    kind: 'leaf',
    description: `one of ${options.join(', ')}`,
    simplest: options,
    complete: true,
    rank: (value) => options.indexOf(value),
    draw: (source) => urn[source.int(0, urn.length - 1)],
    near: (value) => options.slice(0, options.indexOf(value)),
    read: (data) => options.find((option) => option === data),
  };
}

function nameOf(option: unknown): string | number | boolean {
  if (typeof option === 'number' || typeof option === 'boolean') return option;
  const { name } = Object(option) as { name?: unknown };
  return typeof name === 'string' && name !== '' ? name : String(option);
}

/** One of the listed values, the first being the simplest. A saved case knows each by its `name` or its text. */
export function oneOf<const V>(options: readonly V[]): Domain<V> {
  const names = options.map(nameOf);
  const byName = new Map(names.map((name, i) => [name, options[i]]));
  return new Domain(choiceLeaf(names), (name) => byName.get(name as string) as V);
}
