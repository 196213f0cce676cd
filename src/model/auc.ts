import { type Rational, ZERO } from '../exact/rational.ts';
import { sum, type Vector } from '../exact/vector.ts';
import { classConditionals, type Distribution } from './distribution.ts';
import { rankCredit } from './pointwise.ts';
import { type Scorer, scoresOf } from './risk.ts';

export interface TieRule {
  /** Ties earn nothing, instead of ½. */
  readonly strict?: boolean;
}

/** The atoms in groups of equal score, lowest score first. */
function groupByScore(scores: Vector): number[][] {
  const groups: number[][] = [];
  for (const atom of [...scores.keys()].sort((a, b) => scores[a].compare(scores[b]))) {
    const last = groups.at(-1);
    if (last && scores[last[0]].eq(scores[atom])) last.push(atom);
    else groups.push([atom]);
  }
  return groups;
}

function aucOfRanking(groups: readonly (readonly number[])[], on: Distribution, { strict }: TieRule): Rational {
  const conditionals = classConditionals(on);
  let negativesBelow = ZERO;
  const credits = groups.map((atoms) => {
    const group = {
      plus: sum(atoms.map((atom) => conditionals[atom].plus)),
      minus: sum(atoms.map((atom) => conditionals[atom].minus)),
    };
    const credit = rankCredit(group, negativesBelow, strict ? 0 : 0.5);
    negativesBelow = negativesBelow.add(group.minus);
    return credit;
  });
  return sum(credits);
}

/** P(s(X) > s(X′)) + ½·P(s(X) = s(X′)), for independent X positive and X′ negative. They may be the same atom. */
export function auc(scorer: Scorer, on: Distribution, ties: TieRule = {}): Rational {
  return aucOfRanking(groupByScore(scoresOf(scorer, on)), on, ties);
}

/**
 * The best AUC of any scorer, minus this one's. The best orders the atoms by η and splits its ties:
 * the claim auc-optimal checks that against every ordering.
 */
export function aucRegret(scorer: Scorer, on: Distribution, ties: TieRule = {}): Rational {
  const best = groupByScore(on.eta).flatMap((atoms) => atoms.map((atom) => [atom]));
  return aucOfRanking(best, on, ties).sub(auc(scorer, on, ties));
}
