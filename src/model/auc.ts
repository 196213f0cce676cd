import { HALF, type Rational, ZERO } from '../exact/rational.ts';
import { sum, sumsByRank } from '../exact/vector.ts';
import { classMasses, type Distribution } from './distribution.ts';
import { rankCredit } from './pointwise.ts';
import { type Scorer, scoresOf } from './risk.ts';

export interface TieRule {
  /** Ties earn nothing, instead of ½. */
  readonly strict?: boolean;
}

/** A mass of pairs, as a share of those with one positive and one negative. Dividing once keeps the terms small. */
function shareOfPairs(mass: Rational, on: Distribution): Rational {
  const { plus, minus } = classMasses(on);
  return mass.div(plus).div(minus);
}

/** P(s(X) > s(X′)) + ½·P(s(X) = s(X′)), for independent X positive and X′ negative. They may be the same atom. */
export function auc(scorer: Scorer, on: Distribution, { strict }: TieRule = {}): Rational {
  const scores = scoresOf(scorer, on);
  const negatives = on.joint.map(({ minus }) => minus);
  const credits = sumsByRank(scores, negatives).map(({ below, level }, i) =>
    rankCredit({ plus: on.joint[i].plus, minus: level }, below, strict ? ZERO : HALF),
  );
  return shareOfPairs(sum(credits), on);
}

/**
 * The best AUC of any scorer, minus this one's. The best orders the atoms by η and splits its ties, so all that strict
 * AUC takes from it is the credit of each atom against itself: the claim auc-optimal-scorers checks that against every
 * ordering.
 */
export function aucRegret(scorer: Scorer, on: Distribution, ties: TieRule = {}): Rational {
  const lost = ties.strict ? shareOfPairs(sum(on.joint.map(({ plus, minus }) => plus.mul(minus))), on).div(2) : ZERO;
  return auc(on.eta, on)
    .sub(lost)
    .sub(auc(scorer, on, ties));
}
