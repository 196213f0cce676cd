import type { Rational, RationalLike } from '../exact/rational.ts';
import { refuseSurplus } from '../exact/surplus.ts';
import { least, sum, type Vector } from '../exact/vector.ts';
import { classMasses, type Distribution, expectation } from './distribution.ts';
import { readList, readNumber } from './fields.ts';
import { type Loss, leastRisk, zeroOne } from './losses.ts';
import { type ByLabel, weigh } from './pointwise.ts';

/** A score for each atom. */
export type Scorer = readonly RationalLike[];

const NO_NOISE = 'for noise, pass corrupt(clean, noise) as the distribution';
const SIGNS_ONLY = 'it has no loss, and for a threshold other than 0, subtract that from the scores';

export function scoresOf(scorer: Scorer, on: Distribution): Vector {
  return readList(scorer, 'scorer', readNumber, on.size);
}

/** L(s; D, ℓ) = E[ℓ(Y, s(X))]. */
export function risk(scorer: Scorer, on: Distribution, loss: Loss): Rational {
  refuseSurplus(arguments, 3, 'risk', NO_NOISE);
  return sum(scoresOf(scorer, on).map((score, i) => weigh(on.joint[i], loss.at(score))));
}

/** B(s; D, ℓ) = E[ℓ₊ | Y = +1] + E[ℓ₋ | Y = −1]. It is a sum: twice the usual balanced error. */
export function balancedRisk(scorer: Scorer, on: Distribution, loss: Loss): Rational {
  refuseSurplus(arguments, 3, 'balancedRisk', NO_NOISE);
  const [scores, classes] = [scoresOf(scorer, on), classMasses(on)];
  const values = scores.map((score) => loss.at(score));
  const within = (label: keyof ByLabel): Rational =>
    sum(values.map((value, i) => value[label].mul(on.joint[i][label]))).div(classes[label]);
  return within('plus').add(within('minus'));
}

/** The infimum of the risk over all scorers. */
export function bayesRisk(on: Distribution, loss: Loss): Rational {
  refuseSurplus(arguments, 2, 'bayesRisk', 'write bayesRisk(on, loss), without a scorer or noise');
  return expectation(
    on.eta.map((eta) => leastRisk(eta, loss)),
    on,
  );
}

export function regret(scorer: Scorer, on: Distribution, loss: Loss): Rational {
  refuseSurplus(arguments, 3, 'regret', NO_NOISE);
  return risk(scorer, on, loss).sub(bayesRisk(on, loss));
}

/** The positions, in a finite class, of all members at which `objective` is least. */
export function minimisers<S>(members: readonly S[], objective: (member: S) => Rational): number[] {
  refuseSurplus(arguments, 2, 'minimisers', 'write minimisers(members, (member) => …)');
  const values = readList(members, 'members', (member) => member).map((member) => objective(member));
  const best = least(values);
  return values.flatMap((value, i) => (value.eq(best) ? [i] : []));
}

export interface Confusion {
  readonly truePositives: Rational;
  readonly falsePositives: Rational;
  readonly falseNegatives: Rational;
  readonly trueNegatives: Rational;
}

/** The four masses of the confusion matrix. A score of 0 predicts each label half the time. */
export function confusion(scorer: Scorer, on: Distribution): Confusion {
  refuseSurplus(arguments, 2, 'confusion', SIGNS_ONLY);
  const errors = scoresOf(scorer, on).map((score) => zeroOne.at(score));
  const falseNegatives = sum(errors.map(({ plus }, i) => plus.mul(on.joint[i].plus)));
  const falsePositives = sum(errors.map(({ minus }, i) => minus.mul(on.joint[i].minus)));
  return {
    truePositives: on.prior.sub(falseNegatives),
    falsePositives,
    falseNegatives,
    trueNegatives: on.prior.complement().sub(falsePositives),
  };
}

/** P(prediction −1 | Y = +1). */
export function fnr(scorer: Scorer, on: Distribution): Rational {
  refuseSurplus(arguments, 2, 'fnr', SIGNS_ONLY);
  return confusion(scorer, on).falseNegatives.div(on.prior);
}

/** P(prediction +1 | Y = −1). */
export function fpr(scorer: Scorer, on: Distribution): Rational {
  refuseSurplus(arguments, 2, 'fpr', SIGNS_ONLY);
  return confusion(scorer, on).falsePositives.div(on.prior.complement());
}
