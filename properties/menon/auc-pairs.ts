// The AUC against its definition, on up to 64 atoms. The model sorts; this goes through every pair.
import {
  auc,
  aucRegret,
  type Claim,
  claim,
  type Distribution,
  equal,
  HALF,
  type Rational,
  rational,
  scoredProblems,
  sum,
  topic,
  type Vector,
  ZERO,
} from 'noisecheck';
import { tieRules } from './conditions.ts';
import { spread } from './notation.ts';

/** P(s(X) > s(X′)) + tie·P(s(X) = s(X′)), for X positive and X′ negative. */
function inOrder(scorer: Vector, { joint, prior }: Distribution, tie: Rational): Rational {
  const negatives = (counts: (other: Rational) => boolean): Rational =>
    sum(joint.map(({ minus }, j) => (counts(scorer[j]) ? minus : ZERO)));
  const beaten = scorer.map((score) =>
    negatives((other) => other.lt(score)).add(tie.mul(negatives((other) => other.eq(score)))),
  );
  return sum(joint.map(({ plus }, i) => plus.mul(beaten[i]))).div(spread(prior));
}

export const aucPairs: Claim[] = topic('ranking', [
  claim({
    id: 'auc-pairs',
    statement:
      'the AUC is the share of (positive, negative) pairs in order, where a tie counts ½, or for strict AUC nothing',
    forAll: { problem: scoredProblems({ bothClasses: true }), strict: tieRules },
    reaches: { 'a tie between atoms': ({ problem: { scorer } }) => new Set(scorer.map(String)).size < scorer.length },
    check: ({ problem: { clean, scorer }, strict }) => {
      const tie = strict ? ZERO : HALF;
      // By η, and where that is equal, by position.
      const ranks = clean.eta.map((eta, i) =>
        rational(clean.eta.filter((other, j) => (other.compare(eta) || j - i) < 0).length),
      );
      const share = inOrder(scorer, clean, tie);
      return [
        equal(auc(scorer, clean, { strict }), share, 'AUC = the share of pairs in order'),
        equal(
          aucRegret(scorer, clean, { strict }),
          inOrder(ranks, clean, tie).sub(share),
          'regret = its shortfall from ranking by η',
        ),
      ];
    },
  }),
]);
