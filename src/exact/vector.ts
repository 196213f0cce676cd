import { Rational, type RationalLike, ZERO } from './rational.ts';
import { refuseSurplus } from './surplus.ts';

export type Vector = readonly Rational[];

export const ONE_LIST = 'put all the values in one list, as in [...values, x]';

export function sum(values: Vector): Rational {
  if (arguments.length > 1) refuseSurplus(arguments, 1, 'sum', ONE_LIST);
  return Rational.sum(values);
}

export function dot(a: Vector, b: Vector): Rational {
  if (arguments.length > 2) refuseSurplus(arguments, 2, 'dot', 'multiply the entries first, with map');
  requireSameLength(a, b);
  return sum(a.map((value, i) => value.mul(b[i])));
}

export function scale(vector: Vector, factor: RationalLike): Rational[] {
  if (arguments.length > 2) refuseSurplus(arguments, 2, 'scale', 'multiply the factors first');
  return vector.map((value) => value.mul(factor));
}

export function subtract(a: Vector, b: Vector): Rational[] {
  if (arguments.length > 2) refuseSurplus(arguments, 2, 'subtract', 'write subtract(subtract(a, b), c)');
  requireSameLength(a, b);
  return a.map((value, i) => value.sub(b[i]));
}

/** Σ weights[i]·vectors[i], for at least one vector. */
export function combine(weights: Vector, vectors: readonly Vector[]): Rational[] {
  return vectors[0].map((_, j) =>
    dot(
      weights,
      vectors.map((vector) => vector[j]),
    ),
  );
}

export function least(values: Vector): Rational {
  if (arguments.length > 1) refuseSurplus(arguments, 1, 'least', ONE_LIST);
  return values.reduce((a, b) => a.min(b));
}

export function greatest(values: Vector): Rational {
  if (arguments.length > 1) refuseSurplus(arguments, 1, 'greatest', ONE_LIST);
  return values.reduce((a, b) => a.max(b));
}

/** For each key, the sum of the values whose keys are lower, and of those whose keys equal it, its own included. */
export function sumsByRank(keys: Vector, values: Vector): { below: Rational; level: Rational }[] {
  const order = [...keys.keys()].sort((a, b) => keys[a].compare(keys[b]));
  const sums = Array<{ below: Rational; level: Rational }>(keys.length);
  let group = { below: ZERO, level: ZERO };
  for (const [rank, i] of order.entries()) {
    if (rank > 0 && keys[i].gt(keys[order[rank - 1]]))
      group = { below: group.below.add(group.level), level: values[i] };
    else group.level = group.level.add(values[i]);
    sums[i] = group;
  }
  return sums;
}

function requireSameLength(a: Vector, b: Vector): void {
  if (a.length !== b.length) throw new RangeError(`the vectors have unequal lengths, ${a.length} and ${b.length}`);
}
