// One symbolic atom, built and scored by the model's own pointwise formulas.
import { atMost, type ByLabel, type Check, HALF, lessThan, pointwise, type Term, type zeroOne } from 'noisecheck';

export type Pair = ByLabel<Term>;

export const pair = (plus: Term, minus: Term = plus): Pair => ({ plus, minus });
export const both = ({ plus, minus }: Pair): Term[] => [plus, minus];

export const inUnit = (...values: readonly Term[]): Check =>
  values.map((value) => [atMost(0, value), atMost(value, 1)]);
export const isAtom = (mass: Term, eta: Term): Check => [lessThan(0, mass), inUnit(eta)];
export const isBelowHalf = (rho: Term): Check => [atMost(0, rho), lessThan(rho, HALF)];
export const hasPositiveKappa = ({ plus, minus }: Pair): Check => [inUnit(plus, minus), lessThan(plus.add(minus), 1)];

/** An atom's joint masses before and after noise. */
export function atom(mass: Term, eta: Term, rates: Pair): { clean: Pair; noisy: Pair } {
  const clean = pointwise.jointMass(mass, eta);
  return { clean, noisy: pointwise.flip(clean, rates) };
}

/** An atom's share of the regret: its share of the risk, minus its mass times the least conditional risk. */
export function regretAt(joint: Pair, loss: typeof zeroOne, score: Term): Term {
  return pointwise
    .weigh(joint, loss.at(score))
    .sub(pointwise.massOf(joint).mul(loss.leastRisk(pointwise.etaOf(joint))));
}

export const SUM_OVER_ATOMS = 'sum over the atoms.';
export const EACH_ATOM = 'apply it to each atom.';
export const AFFINE_KEEPS_MINIMISERS = 'sum over the atoms; an increasing affine map keeps minimisers.';
