// The numbers that the gate's cases are made of. They are doubles, because a subject gets doubles.

import { lists, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { choiceLeaf, drawSimple, integers, leafDomain } from '../../domains/scalars.ts';
import { Rational, rational } from '../../exact/rational.ts';
import type { Leaf, Source } from '../../search/cases/shape.ts';
import { FEW_CLASSES } from '../contract/classes.ts';
import type { Conventions } from '../contract/conventions.ts';
import { PRECISIONS, type Precision, roundedTo } from '../contract/precision.ts';
import { GREATEST_POSITION, type Tier } from '../contract/tiers.ts';
import { patternedLabels, patternedNumbers, pick } from './column-patterns.ts';

const MILLION = 1e6;

/** The number that a double stands for: 0.1 is 1/10. Order is kept, and right values stay readable. */
export function exactly(value: number): Rational {
  const millionths = Math.round(value * MILLION);
  const isDecimal = millionths / MILLION === value && !Number.isInteger(value);
  return isDecimal ? rational(millionths, MILLION) : Rational.ofDouble(value);
}

interface Numbers {
  readonly min: number;
  readonly max: number;
  /** Those that the precision cannot hold are left out. */
  readonly simplest: readonly number[];
  /** A value that is not one of the simplest. */
  readonly other: (source: Source) => number;
  /** The gaps between neighbours, for a column that sometimes runs in order. */
  readonly steps?: readonly number[];
}

export function numbers(precision: Precision, column: Numbers): Domain<number> {
  const { min, max, simplest: listed, other, steps = [] } = column;
  const round = (value: number): number => roundedTo(precision, value);
  const belongs = (value: number): boolean => value >= min && value <= max && round(value) === value;
  const simplest = [...new Set(listed.filter(belongs))];
  const ranks = new Map(simplest.map((value, rank) => [value, rank]));

  function drawFreely(source: Source): number {
    const simple = source.grain === 'coarse' || (source.grain === 'small' && source.int(0, 3) > 0);
    const value = simple ? drawSimple(simplest, source) : round(other(source)) + 0;
    return belongs(value) ? value : drawSimple(simplest, source);
  }

  return leafDomain<number>({
    kind: 'leaf',
    description: `a ${precision} from ${min} to ${max}`,
    simplest,
    complete: false,
    rank: (value) => ranks.get(value) ?? simplest.length + `${value}`.length,
    draw: patternedNumbers({ simplest, steps, belongs, drawFreely }),
    near: (value) => [1, 2, 10, 16, 100, 1000].map((parts) => Math.round(value * parts) / parts + 0).filter(belongs),
    read: (data) => (typeof data === 'number' && belongs(data) ? data : undefined),
  });
}

const signed = (sizes: readonly number[]): number[] => sizes.flatMap((size) => [size, -size]);

/** Uniform from `min` to `max`: on a grid, or with all its digits in a case of large grain. */
function uniform(min: number, max: number, precision: Precision, source: Source): number {
  if (source.grain === 'large') return min + ((max - min) * source.int(0, 2 ** 30)) / (2 ** 30 + 3);
  const parts = precision !== 'float64' ? 256 : 1000;
  return source.int(Math.ceil(min * parts), Math.floor(max * parts)) / parts;
}

export function doubles(precision: Precision, min: number, max: number, simplest: readonly number[]): Domain<number> {
  return numbers(precision, { min, max, simplest, other: (source) => uniform(min, max, precision, source) });
}

const SIMPLE = [0, ...signed([1, 2, 0.5, 3, 1.5, 0.25, 2.5, 0.75, 0.1])];

/** Values where exp overflows or a sum absorbs its terms, and values a hair apart. */
function extremes(precision: Precision, limit: number): Domain<number> {
  const tiny = precision !== 'float64' ? Math.fround(1e-10) : 1e-10;
  const epsilon = PRECISIONS[precision].spacing;
  return numbers(precision, {
    min: -limit,
    max: limit,
    simplest: [0, limit, -limit, tiny, 1, 1 + epsilon, -1, -tiny, ...signed([100, 40, 20, limit - 1, 750, 10, 5])],
    other(source) {
      const anchor = pick([0, 0.5, 1, -1, 20], source);
      const steps = source.int(-2, 2);
      return pick([anchor * (1 + steps * epsilon), anchor + steps * tiny, source.int(-limit, limit)], source);
    },
  });
}

export const rangeOf = ({ logitRange = 20, precision }: Conventions): number => roundedTo(precision, logitRange);

/** A third of the cases have a trained network's logits. In the rest they are mild, and every class still counts. */
const isTrained = (source: Source): boolean => source.int(0, 2) === 0;
const MILD = 3;

/** The scores and logits of losses. */
export function lossScores(conventions: Conventions, tier: Tier, limit = 1000): Domain<number> {
  const { precision } = conventions;
  if (tier === 'extreme') return extremes(precision, limit);
  const within = (range: number): Leaf<number> =>
    numbers(precision, {
      min: -range,
      max: range,
      simplest: [...SIMPLE, ...signed([range, 10, 5])],
      steps: [2 ** -15, 1 / 64, 1 / 4],
      // Losses bend at 0 and ±1, and clipped probabilities show first at the ends.
      other: (source) =>
        source.int(0, 3) === 0
          ? pick([0, 1, -1, range, -range], source) + source.int(-2, 2) / pick([512, 2 ** 15], source)
          : uniform(-range, range, precision, source),
    }).shape as Leaf<number>;
  const range = Math.min(limit, rangeOf(conventions));
  const [mild, trained] = [within(Math.min(MILD, range)), within(range)];
  return leafDomain({ ...trained, draw: (source) => (source.once(isTrained) ? trained : mild).draw(source) });
}

/** A value for each class. For many classes a short list is repeated, so that a case stays small enough to shrink. */
export function forEachClass(item: Domain<number>, classes: number): Domain<number[]> {
  if (classes <= FEW_CLASSES) return tuples(item, classes);
  const cycle = lists(item, { min: 1, max: FEW_CLASSES + 1 });
  return cycle.map((values) => Array.from({ length: classes }, (_, k) => values[k % values.length]));
}

/** Values whose order matters. Ordinary ones lie on a grid just wider than the least gap, often side by side. */
export function positions({ precision }: Conventions, tier: Tier): Domain<number> {
  if (tier === 'extreme') return extremes(precision, 1000);
  const parts = precision !== 'float64' ? 512 : 800;
  return numbers(precision, {
    min: -GREATEST_POSITION,
    max: GREATEST_POSITION,
    simplest: [0, 1, -1, 2, 0.5, 10, -2, 3, 20, 30, -10, -20, -30, 0.25, 0.75, -0.5, 17, 18, 0.1, 0.9],
    steps: [1 / 512, 1 / 8, 1],
    other(source) {
      if (source.grain === 'large') return source.int(-GREATEST_POSITION * parts, GREATEST_POSITION * parts) / parts;
      if (source.int(0, 1) === 0) return source.int(0, parts) / parts;
      return (pick([0, 0.5, 1, -2, 29, -29], source) * parts + source.int(-3, 3)) / parts;
    },
  });
}

export function rowWeights({ precision }: Conventions, tier: Tier): Domain<number> {
  const simple = [2, 3, 0.5, 4, 0.25, 1.5, 0.125, 10, 0.1, 0.3, 50];
  const parts = precision !== 'float64' ? 16 : 20;
  const other = (source: Source): number => source.int(2, 8 * parts) / parts;
  if (tier === 'ordinary') return numbers(precision, { min: 0.1, max: 50, simplest: [1, ...simple], other });
  if (tier === 'edge') return numbers(precision, { min: 0, max: 50, simplest: [1, 0, ...simple], other });
  const far = precision !== 'float64' ? 2 ** 12 : MILLION;
  return numbers(precision, { min: 1 / far, max: far, simplest: [1, 2, far, 1 / far, 3, 0.5], other });
}

/** Classes 0 to K − 1. */
export function classLabels(classes: number): Domain<number> {
  const leaf =
    classes > FEW_CLASSES ? (integers(0, classes - 1).shape as Leaf<number>) : choiceLeaf([...Array(classes).keys()]);
  return leafDomain({ ...leaf, draw: patternedLabels(classes) });
}

const MOST_SEED = 2 ** 31 - 1;

/** A leaf that shrinks as `domain` does, but is drawn by `draw`. */
export function drawnBy(domain: Domain<number>, draw: Leaf<number>['draw']): Domain<number> {
  return leafDomain({ ...(domain.shape as Leaf<number>), draw });
}

/** 0 is drawn often: `if (seed)` treats it as none. */
export const seeds = drawnBy(
  integers(0, MOST_SEED),
  ({ int }) => [0, MOST_SEED, int(0, MOST_SEED)][Math.min(2, int(0, 4))],
);
