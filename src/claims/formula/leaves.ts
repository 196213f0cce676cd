// The numbers from which a formula's variables are made, and how they are drawn.
import { fractions, readFraction } from '../../domains/fractions.ts';
import { integers } from '../../domains/scalars.ts';
import { weights } from '../../domains/weights.ts';
import { ONE, type Rational, rational, ZERO } from '../../exact/rational.ts';
import type { Bound } from '../../notation/evaluate/compile.ts';
import type { Leaf, Scalar, Source } from '../../search/cases/shape.ts';
import { DRAWS } from './tuning.ts';

export interface Ends {
  readonly low?: Bound;
  readonly high?: Bound;
}

export function isWithin({ low, high }: Ends, value: Rational): boolean {
  const clears = (end: Bound | undefined, side: number): boolean =>
    !end || side * value.compare(end.value) >= (end.isIncluded ? 0 : 1);
  return clears(low, 1) && clears(high, -1);
}

export const isChosen = (percent: number, source: Source): boolean => source.int(0, 99) < percent;

export const wantsOnlySimple = ({ grain }: Source): boolean => grain === 'coarse' || grain === 'small';

/** In some cases a whole column has one value, or two, as an even law has. */
function withLevels<V extends Scalar>(leaf: Leaf<V>): Leaf<V> {
  const levels = (source: Source): V[] | undefined =>
    isChosen(DRAWS.level, source) ? Array.from({ length: source.int(1, 2) }, () => leaf.draw(source)) : undefined;
  return {
    ...leaf,
    draw(source) {
      const values = source.once(levels);
      return values ? values[source.int(0, values.length - 1)] : leaf.draw(source);
    },
  };
}

/** The powers of ten that a kind of number is drawn on. */
interface Decades {
  readonly least: number;
  /** A logarithm grows so slowly that a bound on it fails only far beyond the usual scales. */
  readonly hasExtremes: boolean;
}

/** In some cases a column's values are on another scale: all on one, or each on its own. */
function withScales<V extends Scalar>(
  leaf: Leaf<V>,
  { least, hasExtremes }: Decades,
  at: (size: Rational, source: Source) => V | undefined,
): Leaf<V> {
  const usual = (source: Source): number => source.int(least, isChosen(50, source) ? DRAWS.nearDecades : DRAWS.decades);
  const extreme = (source: Source): number =>
    source.int(DRAWS.decades + 2, DRAWS.extremeDecades) * (least < 0 && isChosen(75, source) ? -1 : 1);
  /** Gives the decade of each value, or none for one that is drawn as usual. */
  function plan(source: Source): (() => number | undefined) | undefined {
    const mixed = (decade: typeof usual) => (): number | undefined =>
      isChosen(50, source) ? decade(source) : undefined;
    // Only short lists have complicated values.
    if (hasExtremes && !wantsOnlySimple(source) && isChosen(DRAWS.extreme, source)) return mixed(extreme);
    if (!isChosen(DRAWS.scaled, source)) return undefined;
    const common = usual(source);
    return isChosen(50, source) ? () => common : mixed(usual);
  }
  return withLevels({
    ...leaf,
    draw(source) {
      const decade = source.once(plan)?.();
      if (decade === undefined) return leaf.draw(source);
      return (
        at(
          rational(10)
            .pow(decade)
            .mul(rational(source.int(1, 20), 20)),
          source,
        ) ?? leaf.draw(source)
      );
    },
  });
}

/** Ends for a search: a missing one lies this far from the other, or from 0. */
function closed({ low, high }: Ends, reach: Rational): { low: Bound; high: Bound } {
  const from = low ?? { value: (high?.value.min(0) ?? ZERO).sub(reach), isIncluded: true };
  return { low: from, high: high ?? { value: from.value.max(0).add(reach), isIncluded: true } };
}

const FAR = rational(10).pow(DRAWS.decades);

function fractionsIn({ low, high }: Required<Ends>): Leaf<Rational> {
  const interval = { [low.isIncluded ? 'min' : 'above']: low.value, [high.isIncluded ? 'max' : 'below']: high.value };
  return fractions(interval).shape as Leaf<Rational>;
}

export function realLeaf(ends: Ends, hasExtremes: boolean): Leaf<Rational> {
  const [usual, wide] = [rational(DRAWS.usualReach), FAR].map((reach) => fractionsIn(closed(ends, reach)));
  const read = (data: unknown): Rational | undefined => {
    const value = readFraction(data);
    return value && isWithin(ends, value) ? value : undefined;
  };
  const origins = [ends.low?.value, ends.high?.value, ZERO].filter((each) => each !== undefined);
  return withScales(
    { ...usual, range: wide.range, near: wide.near, read },
    { least: -DRAWS.decades, hasExtremes },
    (size, source) => {
      const [origin, side] = [origins[source.int(0, origins.length - 1)], isChosen(50, source) ? 1 : -1];
      return read(origin.add(size.mul(side))) ?? read(origin.sub(size.mul(side)));
    },
  );
}

export function wholeLeaf(ends: Ends): Leaf<number> {
  const within = (reach: Rational): Leaf<number> => {
    const { low, high } = closed(ends, reach);
    const [min, max] = [low, high].map(({ value }) => value.min(FAR.mul(1000)).max(FAR.mul(-1000)).toNumber());
    return integers(min, max).shape as Leaf<number>;
  };
  const [usual, wide] = [within(rational(DRAWS.usualReach)), within(FAR)];
  return withScales({ ...wide, draw: usual.draw }, { least: 1, hasExtremes: false }, (size, source) => {
    const step = Math.ceil(size.toNumber()) * (isChosen(50, source) ? 1 : -1);
    return wide.read(wide.simplest[0] + step) ?? wide.read(wide.simplest[0] - step);
  });
}

/** Whole numbers that their sum divides into shares of 1. They keep the fractions of a long list short. */
export function weightLeaf(isPositive: boolean, hasExtremes: boolean): Leaf<number | Rational> {
  const positive = weights.shape as Leaf<number | Rational>;
  const withZero = integers(0, Number(positive.range?.high.numerator)).shape as Leaf<number>;
  const leaf: Leaf<number | Rational> = isPositive
    ? positive
    : {
        ...positive,
        ...withZero,
        rank: (value) => (value === 0 ? 0 : 1 + positive.rank(value)),
        near: positive.near,
        draw: (source) => (isChosen(DRAWS.zero, source) ? 0 : positive.draw(source)),
      };
  return withScales(leaf, { least: 1, hasExtremes }, (size) =>
    size.gt(FAR) ? size : Math.ceil(size.max(ONE).toNumber()),
  );
}
