// A test that standardised errors are normal: each of several intervals must hold its share of them.
import { type Check, inBand } from 'noisecheck';
import { binomialTail, normalCdf } from 'noisecheck/asymptotics';

type Interval = readonly [low: number, high: number];
type Cdf = (x: number) => number;

/** Beyond any value that a normal law or a fit gives. */
const FAR = 1000;
/** Those about 0 show the peak and the tails. The others show skew. */
const INTERVALS: readonly Interval[] = [
  ...[0.25, 0.5, 1, 1.5, 2, 3].map((reach): Interval => [-reach, reach]),
  ...[-2, -1, 0, 1, 2].map((cut): Interval => [-FAR, cut]),
];
/** The chance of leaving one band on one side. */
const LEVEL = 1e-6;

export const SHAPE_FALSE_ALARM = 2 * LEVEL * INTERVALS.length;

/** What a finite sample may do to N(0, 1): multiply its variance by up to `variance`, and add up to `shift` to its mean. */
export interface Allowance {
  readonly variance: number;
  readonly shift: number;
}

const chanceOf = ([low, high]: Interval, cdf: Cdf): number => cdf(high) - cdf(low);

/** The least count that Bin(n, p) exceeds with a chance of at most `LEVEL`. */
function mostOf(n: number, p: number): number {
  let [low, high] = [0, n];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (binomialTail(n, middle + 1, p) <= LEVEL) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The counts, out of n, that are accepted. An interval's chance is monotone in each allowance, so the corners bound it. */
function acceptedCounts(interval: Interval, n: number, { variance, shift }: Allowance): Interval {
  const chances = [1, Math.sqrt(variance)].flatMap((scale) =>
    [0, shift].map((mean) => chanceOf(interval, (x) => normalCdf((x - mean) / scale))),
  );
  return [n - mostOf(n, 1 - Math.min(...chances)), mostOf(n, Math.max(...chances))];
}

/** It reports the worst interval. A departure is 0 at the expected count, and ±1 just outside the accepted ones. */
export function looksNormal(errors: readonly number[], allowance: Allowance, name: string): Check {
  const departures = INTERVALS.map((interval) => {
    const [[low, high], [fewest, most]] = [interval, acceptedCounts(interval, errors.length, allowance)];
    const expected = errors.length * chanceOf(interval, normalCdf);
    const excess = errors.filter((error) => low < error && error <= high).length - expected;
    const room = (excess > 0 ? most - expected : expected - fewest) + 0.5;
    return { size: excess / room, where: low === -FAR ? `below ${high}` : `within ±${high}` };
  });
  const { size, where } = departures.reduce((a, b) => (Math.abs(b.size) > Math.abs(a.size) ? b : a));
  return inBand(size, -1, 1, `${name}: worst departure from a normal shape (errors ${where})`);
}

/** The Laplace law with the variance 1, which no test of the variance can tell from the normal. */
export const laplaceCdf: Cdf = (x) => (1 - Math.sign(x) * Math.expm1(-Math.SQRT2 * Math.abs(x))) / 2;

/** A lower bound on the chance of rejecting n draws from another law: that of its most telling interval. */
export function shapePower(cdf: Cdf, n: number, allowance: Allowance): number {
  return Math.max(
    ...INTERVALS.map((interval) => {
      const [[fewest, most], p] = [acceptedCounts(interval, n, allowance), chanceOf(interval, cdf)];
      return binomialTail(n, most + 1, p) + 1 - binomialTail(n, fewest, p);
    }),
  );
}
