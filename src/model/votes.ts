import { HALF, ONE, type Rational, type RationalLike, ZERO } from '../exact/rational.ts';
import type { Distribution } from './distribution.ts';
import { readList, readProbability } from './fields.ts';
import { iln, type Noise } from './noise.ts';

const MAX_VOTES = 2001;

/** The chance that an item gets the label +1 when `positives` of its `votes` votes are positive. */
export type VoteRule = (positives: number, votes: number) => Rational;

/** The more frequent vote. A fair coin breaks a tie. */
export const majority: VoteRule = (positives, votes) => {
  if (2 * positives === votes) return HALF;
  return 2 * positives > votes ? ONE : ZERO;
};

/** Positive if at least this share of the votes is. ImageNet's rule is `atLeastShare('7/10')`. */
export function atLeastShare(share: RationalLike): VoteRule {
  const needed = readProbability(share, 'share');
  return (positives, votes) => (needed.mul(votes).le(positives) ? ONE : ZERO);
}

/** E[value(number of positive votes)] for independent votes, in whole numbers over one denominator. */
export function meanOverVotes(chances: readonly Rational[], value: (positives: number) => Rational): Rational {
  let ways = [1n];
  let outOf = 1n;
  for (const { numerator, denominator } of chances) {
    const before = ways;
    ways = [...before, 0n].map((way, k) => way * (denominator - numerator) + (before[k - 1] ?? 0n) * numerator);
    outOf *= denominator;
  }
  return ways.reduce((total, way, positives) => total.add(value(positives).mul(way)), ZERO).div(outOf);
}

function requireVotes(votes: number): void {
  if (!Number.isInteger(votes) || votes < 1 || votes > MAX_VOTES) {
    throw new RangeError(`the number of votes must be a whole number from 1 to ${MAX_VOTES}, not ${votes}`);
  }
}

/** The chance of the label +1 from independent labellers, each of whom votes +1 with their own chance. */
export function voteChance(chances: readonly RationalLike[], rule: VoteRule = majority): Rational {
  const panel = readList(chances, 'chances', readProbability);
  requireVotes(panel.length);
  return meanOverVotes(panel, (positives) => rule(positives, panel.length));
}

/**
 * Aggregating m independent labels of each atom, as label noise. The clean label is the first vote, and it is flipped
 * when the others make the rule disagree with it.
 */
export function voteNoise(clean: Distribution, m: number, rule: VoteRule = majority): Noise {
  requireVotes(m);
  const given = (first: 0 | 1): Rational[] =>
    clean.eta.map((eta) => meanOverVotes(Array(m - 1).fill(eta), (others) => rule(first + others, m)));
  return iln(
    given(1).map((positive) => positive.complement()),
    given(0),
  );
}
