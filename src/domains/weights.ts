// An atom's weight, which the weights of all atoms divide into its mass.
import { Rational, rational } from '../exact/rational.ts';
import { sum } from '../exact/vector.ts';
import { bitLength } from '../exact/words.ts';
import { byDefault, type Leaf } from '../search/cases/shape.ts';
import type { Domain } from './domain.ts';
import { readFraction } from './fractions.ts';
import { integers, leafDomain } from './scalars.ts';

/** A whole number. One that doubles could not add up exactly is a `Rational`, and is saved as text. */
export type Weight = number | Rational;

const GREATEST_DRAWN = 1_000_000;
/** 1,024 of them have a sum that is a safe integer. */
const GREATEST_NUMBER = 2 ** 42;

/** A proof takes any masses, so it never rests on this. */
export const DRAWN_MASSES = byDefault('masses in ratios of up to 10⁶');

const drawn = integers(1, GREATEST_DRAWN).shape as Leaf<number>;
export const weightOf = (whole: Rational): Weight => (whole.le(GREATEST_NUMBER) ? Number(whole.numerator) : whole);

/** Powers of ten, and then ever smaller steps down. */
function lighter({ numerator }: Rational): Weight[] {
  const found = Array.from(`${numerator}`, (_, power) => 10n ** BigInt(power));
  for (let step = numerator / 2n; step > 0n; step /= 2n) found.push(numerator - step);
  return found.map((each) => weightOf(rational(each)));
}

export const weights: Domain<Weight> = leafDomain<Weight>({
  ...drawn,
  bound: DRAWN_MASSES,
  rank: (value) => (value instanceof Rational ? GREATEST_NUMBER + bitLength(value.numerator) : drawn.rank(value)),
  near: (value) => (value instanceof Rational ? lighter(value) : drawn.near(value)),
  readBeyond(data) {
    const value = readFraction(data);
    if (value?.denominator !== 1n || value.le(GREATEST_DRAWN)) return undefined;
    return weightOf(value);
  },
});

export function massesOf(of: readonly Weight[]): Rational[] {
  if (of.every((weight) => typeof weight === 'number')) {
    const total = of.reduce((a, b) => a + b, 0);
    return of.map((weight) => rational(weight, total));
  }
  const total = sum(of.map((weight) => rational(weight)));
  return of.map((weight) => rational(weight).div(total));
}
