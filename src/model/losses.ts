import { HALF, ONE, Rational, type RationalLike, ZERO } from '../exact/rational.ts';
import { noted } from '../exact/rounding.ts';
import { refuseSurplus } from '../exact/surplus.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { least } from '../exact/vector.ts';
import { readList, readNumber } from './fields.ts';
import type { ClassNoise } from './noise.ts';
import { type ByLabel, conditionalRisk, correction, withCosts } from './pointwise.ts';

export interface Loss {
  readonly name: string;
  /** ℓ(+1, v) and ℓ(−1, v). */
  at(score: Rational): ByLabel;
  /** The infimum of the conditional risk over all scores. Bayes risk and regret need it. */
  leastRisk?(eta: Rational): Rational;
}

/** A loss that has a Bayes risk. */
type BoundedLoss = Required<Loss>;

type Formula = (value: Rational) => Rational;

/** ℓ(y, v) = φ(yv), whose conditional risk is least at the score `best(η)`. */
function marginLoss(name: string, phi: Formula, best: Formula): BoundedLoss {
  const at = (score: Rational): ByLabel => ({ plus: phi(score), minus: phi(score.neg()) });
  return { name, at, leastRisk: (eta) => conditionalRisk(eta, at(best(eta))) };
}

const likelierLabel: Formula = (eta) => eta.ifLess(eta.complement(), -1, 1);

/** 1 for a wrong sign, and ½ for a score of 0. */
export const zeroOne: BoundedLoss = marginLoss(
  'zero-one',
  (z) => z.ifLess(0, 1, z.neg().ifLess(0, 0, HALF)),
  likelierLabel,
);

export const hinge: BoundedLoss = marginLoss('hinge', (z) => z.complement().max(0), likelierLabel);

/** The centred ramp, (1 − yv)/2 clipped to [0, 1]. */
export const ramp: BoundedLoss = marginLoss('ramp', (z) => z.complement().div(2).max(0).min(1), likelierLabel);

export const square: BoundedLoss = marginLoss(
  'square',
  (z) => z.complement().mul(z.complement()),
  (eta) => eta.sub(eta.complement()),
);

/** 1 − yv. It is unbounded below, so it has no Bayes risk. */
export const unhinged: Loss = {
  name: 'unhinged',
  at: (score: Rational): ByLabel => ({ plus: score.complement(), minus: score.neg().complement() }),
};

/** A loss whose values are irrational, each rounded to a double. An identity for every loss holds for it exactly. */
function roundedLoss(name: string, phi: (margin: number) => number, leastRisk: (p: number, q: number) => number): Loss {
  const rounded = (value: number): Rational => {
    if (!Number.isFinite(value)) throw new RangeError(`${name}: ${value} is not a finite number`);
    return Rational.ofDouble(noted(value, true, 'losses'));
  };
  return {
    name,
    at(score) {
      const value = Rational.nearestDouble(score);
      return { plus: rounded(phi(value)), minus: rounded(phi(-value)) };
    },
    leastRisk: (eta) => rounded(leastRisk(Rational.nearestDouble(eta), Rational.nearestDouble(eta.complement()))),
  };
}

const entropyTerm = (p: number): number => (p === 0 ? 0 : -p * Math.log(p));

/** ln(1 + e^(−yv)). */
export const logistic: Loss = roundedLoss(
  'logistic',
  (z) => Math.max(-z, 0) + Math.log1p(Math.exp(-Math.abs(z))),
  (p, q) => entropyTerm(p) + entropyTerm(q),
);

/** e^(−yv). It overflows, and is refused, beyond |v| = 709. */
export const exponential: Loss = roundedLoss(
  'exponential',
  (z) => Math.exp(-z),
  (p, q) => 2 * Math.sqrt(p * q),
);

/** The 0-1 loss, weighted by 1 − c on positives and by c on negatives. Outside [0, 1], one cost is negative. */
export function costSensitive(cost: RationalLike): Loss {
  refuseSurplus(arguments, 1, 'costSensitive', 'a cost c weighs negatives by c, and positives by 1 − c');
  const c = readNumber(cost, 'cost');
  const at = (score: Rational): ByLabel => withCosts(zeroOne.at(score), c);
  return { name: `cost-sensitive(${c})`, at, leastRisk: leastOver([at(ONE), at(ONE.neg())]) };
}

export interface LossRow {
  readonly score: RationalLike;
  readonly plus: RationalLike;
  readonly minus: RationalLike;
}

/**
 * An arbitrary loss, as a step function. A score takes the row with the greatest listed score that does not exceed
 * it, and a score below them all takes the lowest row.
 */
export function lossTable(rows: readonly LossRow[]): Loss {
  const table = readList(rows, 'rows', (row, field) => ({
    score: readNumber(row.score, `${field}.score`),
    plus: readNumber(row.plus, `${field}.plus`),
    minus: readNumber(row.minus, `${field}.minus`),
  })).sort((a, b) => a.score.compare(b.score));
  const repeated = table.slice(1).find((row, i) => row.score.eq(table[i].score));
  if (repeated) throw new RangeError(`rows list the score ${repeated.score} twice`);
  const values = table.map(({ plus, minus }) => ({ plus, minus }));
  const steps = table.map(({ score, plus, minus }, i) => `(${plus}, ${minus})${i === 0 ? '' : ` from ${score}`}`);
  return {
    name: `table of (ℓ₊, ℓ₋): ${steps.join(', ')}`,
    at: (score) =>
      values[
        Math.max(
          0,
          table.findLastIndex((row) => row.score.le(score)),
        )
      ],
    leastRisk: leastOver(values),
  };
}

function leastOver(values: readonly ByLabel[]): (eta: Rational) => Rational {
  return (eta) => least(values.map((value) => conditionalRisk(eta, value)));
}

/** The noise-corrected loss ℓ̄ = T⁻¹ℓ. Throws `UndefinedError` if ρ₊ + ρ₋ = 1. */
export function corrected(loss: Loss, noise: ClassNoise): Loss {
  refuseSurplus(arguments, 2, 'corrected', 'for two rates, write corrected(loss, ccn(rhoPlus, rhoMinus))');
  if (!('plus' in noise.rates)) throw new RangeError('noise must be symmetric or class-conditional to be corrected');
  if (noise.kappa.eq(0)) throw new UndefinedError('rhoPlus + rhoMinus is 1, so the correction is singular');
  const correct = correction(noise.rates);
  const name = `corrected ${loss.name}`;
  return {
    name,
    at: (score) => correct(loss.at(score)),
    leastRisk(eta) {
      // The corrected conditional risk is the plain one with this weight on ℓ₊.
      const weight = conditionalRisk(eta, correct({ plus: ONE, minus: ZERO }));
      if (weight.lt(0) || weight.gt(1)) {
        throw new UndefinedError(`${name} has no least risk at η = ${eta}, which this noise cannot produce`);
      }
      return leastRisk(weight, loss);
    },
  };
}

/** The least conditional risk of a loss at η. */
export function leastRisk(eta: Rational, loss: Loss): Rational {
  refuseSurplus(arguments, 2, 'leastRisk', 'write leastRisk(eta, loss)');
  if (!loss.leastRisk) throw new UndefinedError(`${loss.name} loss has no least risk: minimise over a finite class`);
  return loss.leastRisk(eta);
}
