import { hasFewBits } from '../exact/doubles.ts';
import { gcd } from '../exact/gcd.ts';
import { Rational, type RationalLike, rational } from '../exact/rational.ts';
import { noted } from '../exact/rounding.ts';
import { bitLength } from '../exact/words.ts';
import { byDefault, type Leaf, type Raw, type Source } from '../search/cases/shape.ts';
import { Domain } from './domain.ts';
import { drawSimple, leafDomain, wantsSimple } from './scalars.ts';

/** An interval: give `min` or `above`, and `max` or `below`. */
export interface Interval {
  readonly min?: RationalLike;
  readonly above?: RationalLike;
  readonly max?: RationalLike;
  readonly below?: RationalLike;
}

const LISTED = 48;
const GREATEST_LISTED_HEIGHT = 64;

/** 0, 1, −1, 2, −2, ½, −½, 3, …: by height, which is the greater of |numerator| and denominator. */
function* byHeight(): Generator<Rational> {
  yield* [0, 1, -1].map((value) => rational(value));
  for (let height = 2; height <= GREATEST_LISTED_HEIGHT; height++) {
    const coprime = [...Array(height).keys()].filter((k) => gcd(k, height) === 1);
    for (const value of [...coprime.map((d) => rational(height, d)), ...coprime.map((n) => rational(n, height))]) {
      yield* [value, value.neg()];
    }
  }
}

/** The convergents of a continued fraction, and their neighbours: the best approximations with smaller terms. */
function approximations(value: Rational): Rational[] {
  const found: Rational[] = [];
  let [n, d] = [value.abs().numerator, value.denominator];
  let [p, q, lastP, lastQ] = [1n, 0n, 0n, 1n];
  while (d !== 0n) {
    const term = n / d;
    const shorter: bigint[] = [];
    for (let cut = (term + 1n) / 2n; cut > 0n; cut /= 2n) shorter.push(term - cut);
    for (const k of [...shorter, term, term + 1n]) {
      if (k > 0n) found.push(rational(k * p + lastP, k * q + lastQ).mul(value.sign));
    }
    [p, q, lastP, lastQ, n, d] = [term * p + lastP, term * q + lastQ, p, q, d, n % d];
  }
  return found;
}

/** Fractions in an interval. Simple ones come first; random cases add large denominators and values near the ends. */
export function fractions(interval: Interval): Domain<Rational> {
  const [from, to] = [interval.min ?? interval.above, interval.max ?? interval.below];
  if (from === undefined || to === undefined) throw new RangeError('fractions needs min or above, and max or below');
  const [low, high] = [rational(from), rational(to)];
  if (low.ge(high)) throw new RangeError(`fractions needs a lower end below its upper end, not ${low} and ${high}`);
  const [openLow, openHigh] = [interval.min === undefined, interval.max === undefined];
  const contains = (value: Rational): boolean =>
    (openLow ? value.gt(low) : value.ge(low)) && (openHigh ? value.lt(high) : value.le(high));
  const between = (share: Rational): Rational => low.add(high.sub(low).mul(share));

  const ranks = new Map<string, number>();
  const simplest: Rational[] = [];
  // A narrow interval may hold few simple fractions. Simple shares of its width then fill the list.
  for (const convert of [(value: Rational): Rational => value, between]) {
    for (const value of byHeight()) {
      if (simplest.length === LISTED) break;
      const candidate = convert(value);
      if (contains(candidate) && !ranks.has(`${candidate}`)) ranks.set(`${candidate}`, simplest.push(candidate) - 1);
    }
  }

  function drawComplicated(source: Source): Rational {
    const denominator = source.int(2, source.grain === 'fine' ? 100 : 10 ** source.int(3, 9));
    const kind = source.int(0, 7);
    if (kind === 0) return between(rational(1, denominator));
    if (kind === 1) return between(rational(denominator - 1, denominator));
    const share = rational(source.int(1, denominator - 1), denominator);
    if (kind < 5) return between(share);
    // In a wide interval a uniform draw is seldom of size 1, where losses bend.
    const [a, b] = [drawSimple(simplest, source), drawSimple(simplest, source)];
    return a.add(b.sub(a).mul(share));
  }

  return leafDomain<Rational>({
    kind: 'leaf',
    description: `a fraction in ${openLow ? '(' : '['}${low}, ${high}${openHigh ? ')' : ']'}`,
    simplest,
    complete: false,
    range: { low, high, openLow, openHigh, whole: false },
    rank(value) {
      const height = value.abs().numerator + value.denominator;
      return ranks.get(`${value}`) ?? LISTED + Math.min(Math.log2(Number(height)), bitLength(height));
    },
    draw: (source) => (wantsSimple(source) ? drawSimple(simplest, source) : drawComplicated(source)),
    near: (value) => approximations(value).filter(contains),
    read(data) {
      const value = readFraction(data);
      return value && contains(value) ? value : undefined;
    },
  });
}

export function readFraction(data: unknown): Rational | undefined {
  try {
    return Rational.from(data as RationalLike);
  } catch {
    return undefined;
  }
}

/** Any fractions. Tests draw them from [−size, size], which is a default bound. */
export function anyFractions(name: string, size: number): Domain<Rational> {
  return leafDomain<Rational>({
    ...(fractions({ min: -size, max: size }).shape as Leaf<Rational>),
    bound: byDefault(`${name} in [−${size}, ${size}]`),
    near: (value) => approximations(value).filter((each) => each.abs().le(value.abs().max(size))),
    readBeyond: readFraction,
  });
}

export const probabilities: Domain<Rational> = fractions({ min: 0, max: 1 });
export const scores: Domain<Rational> = anyFractions('scores', 100);

/** Doubles from `min` to `max`, for numeric claims. Each is the nearest double to a fraction, which is what is shown. */
export function reals(min: number, max: number): Domain<number> {
  const { shape, show } = fractions({ min: String(min), max: String(max) });
  const build = (raw: Raw): number => {
    const value = Rational.nearestDouble(raw as Rational);
    return noted(value, !hasFewBits(value));
  };
  return new Domain(shape, build, show);
}
