// The model's formulas at one point.
import type { Rational } from '../exact/rational.ts';

/** One value for each label: joint masses, flip rates or losses. */
export interface ByLabel<T = Rational> {
  readonly plus: T;
  readonly minus: T;
}

/** P(x, +1) and P(x, −1). */
export function jointMass(mass: Rational, eta: Rational): ByLabel {
  return { plus: mass.mul(eta), minus: mass.mul(eta.complement()) };
}

/** P(x). */
export function massOf(joint: ByLabel): Rational {
  return joint.plus.add(joint.minus);
}

/** P(+1 | x). */
export function etaOf(joint: ByLabel): Rational {
  return joint.plus.div(massOf(joint));
}

/** Label noise: the share `rates.plus` of the positive mass turns negative, and `rates.minus` goes the other way. */
export function flip(joint: ByLabel, rates: ByLabel): ByLabel {
  const gained = joint.minus.mulAdd(rates.minus, joint.plus.neg(), rates.plus);
  return { plus: joint.plus.add(gained), minus: joint.minus.sub(gained) };
}

/** Σ over labels of weight × value. With joint masses and losses, it is one atom's share of the risk. */
export function weigh(weights: ByLabel, values: ByLabel): Rational {
  return weights.plus.mulAdd(values.plus, weights.minus, values.minus);
}

/** η·ℓ₊ + (1 − η)·ℓ₋. */
export function conditionalRisk(eta: Rational, loss: ByLabel): Rational {
  return weigh({ plus: eta, minus: eta.complement() }, loss);
}

/** A loss weighted by 1 − c on positives and by c on negatives. */
export function withCosts(loss: ByLabel, cost: Rational): ByLabel {
  return { plus: loss.plus.mul(cost.complement()), minus: loss.minus.mul(cost) };
}

/** P(x | +1) and P(x | −1), from the joint masses and the prior π. */
export function givenLabel(joint: ByLabel, prior: Rational): ByLabel {
  return { plus: joint.plus.div(prior), minus: joint.minus.div(prior.complement()) };
}

/** The map ℓ ↦ T⁻¹ℓ, where T = [[1 − ρ₊, ρ₊], [ρ₋, 1 − ρ₋]]. */
export function correction(rates: ByLabel): (loss: ByLabel) => ByLabel {
  const determinant = rates.plus.complement().sub(rates.minus);
  const plus = { plus: rates.minus.complement().div(determinant), minus: rates.plus.neg().div(determinant) };
  const minus = { plus: rates.minus.neg().div(determinant), minus: rates.plus.complement().div(determinant) };
  return (loss) => ({ plus: weigh(plus, loss), minus: weigh(minus, loss) });
}

/** Mutual contamination of the class-conditional masses P and Q: (1 − α)P + αQ and βP + (1 − β)Q. */
export function blend(conditional: ByLabel, alpha: Rational, beta: Rational): ByLabel {
  return {
    plus: conditionalRisk(alpha.complement(), conditional),
    minus: conditionalRisk(beta, conditional),
  };
}

/** The mass of rightly ordered pairs whose positive is in one group of equal scores. A tie earns the share `tie`. */
export function rankCredit(group: ByLabel, negativesBelow: Rational, tie: Rational | number): Rational {
  return group.plus.mul(negativesBelow.add(group.minus.mul(tie)));
}
