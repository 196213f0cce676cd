import { HALF, type Rational, ZERO } from '../exact/rational.ts';
import { sum, sumsByRank } from '../exact/vector.ts';
import { classConditionals, type Distribution } from './distribution.ts';
import { rankCredit } from './pointwise.ts';
import { type Scorer, scoresOf } from './risk.ts';

export interface TieRule {
  /** Ties earn nothing, instead of ½. */
  readonly strict?: boolean;
}

/** P(s(X) > s(X′)) + ½·P(s(X) = s(X′)), for independent X positive and X′ negative. They may be the same atom. */
export function auc(scorer: Scorer, on: Distribution, { strict }: TieRule = {}): Rational {
  const scores = scoresOf(scorer, on);
  const conditionals = classConditionals(on);
  const negatives = sumsByRank(
    scores,
    conditionals.map(({ minus }) => minus),
  );
  const tie = strict ? ZERO : HALF;
  return sum(
    negatives.map(({ below, level }, i) => rankCredit({ plus: conditionals[i].plus, minus: level }, below, tie)),
  );
}

/**
 * The best AUC of any scorer, minus this one's. The best orders the atoms by η and splits its ties, so all that strict
 * AUC takes from it is the credit of each atom against itself: the claim auc-optimal-scorers checks that against every
 * ordering.
 */
export function aucRegret(scorer: Scorer, on: Distribution, ties: TieRule = {}): Rational {
  const lost = ties.strict ? sum(classConditionals(on).map(({ plus, minus }) => plus.mul(minus))).div(2) : ZERO;
  return auc(on.eta, on)
    .sub(lost)
    .sub(auc(scorer, on, ties));
}
