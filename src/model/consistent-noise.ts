import { HALF, type Rational, type RationalLike } from '../exact/rational.ts';
import type { Distribution } from './distribution.ts';
import { iln, type Noise, requireRatesFor } from './noise.ts';
import type { ByLabel } from './pointwise.ts';

/** The conditions that make noise probabilistically consistent. Only the values of η that occur matter. */
export interface Consistency {
  /** ρ± = f±(η): atoms with equal η have equal rates. */
  readonly functionOfEta: boolean;
  /** Each f± does not fall below η = ½, and does not rise above it. */
  readonly unimodal: boolean;
  /** f₊ − f₋ does not rise. */
  readonly differenceFalls: boolean;
  /** f₊ + f₋ < 1. */
  readonly totalBelowOne: boolean;
}

const FAULTS: Readonly<Record<keyof Consistency, string>> = {
  functionOfEta: 'fPlus and fMinus must depend on η alone',
  unimodal: 'fPlus and fMinus must not fall below η = 1/2, nor rise above it',
  differenceFalls: 'fPlus − fMinus must not rise with η',
  totalBelowOne: 'fPlus + fMinus must be below 1',
};

type RatesAtEta = ByLabel & { readonly eta: Rational };

const noGreater = (a: ByLabel, b: ByLabel): boolean => a.plus.le(b.plus) && a.minus.le(b.minus);

/** Three of the conditions, on a step from one atom to another whose η is no lower. */
export const STEP_CONDITIONS = {
  functionOfEta: (from, to) => from.eta.lt(to.eta) || (from.plus.eq(to.plus) && from.minus.eq(to.minus)),
  unimodal: (from, to) =>
    from.eta.eq(to.eta) || ((to.eta.ge(HALF) || noGreater(from, to)) && (from.eta.le(HALF) || noGreater(to, from))),
  differenceFalls: (from, to) => from.eta.eq(to.eta) || to.plus.sub(to.minus).le(from.plus.sub(from.minus)),
} satisfies Record<string, (from: RatesAtEta, to: RatesAtEta) => boolean>;

export function consistency(clean: Distribution, noise: Noise): Consistency {
  requireRatesFor(clean, noise);
  const points = clean.eta.map((eta, i) => ({ eta, ...noise.at(i) })).sort((a, b) => a.eta.compare(b.eta));
  const always = (condition: keyof typeof STEP_CONDITIONS): boolean =>
    points.slice(1).every((to, i) => STEP_CONDITIONS[condition](points[i], to));
  return {
    functionOfEta: always('functionOfEta'),
    unimodal: always('unimodal'),
    differenceFalls: always('differenceFalls'),
    totalBelowOne: noise.maxRate.lt(HALF),
  };
}

export type FlipFunction = (eta: Rational) => RationalLike;

/** Probabilistically consistent noise, ρ± = f±(η). Refuses functions that break a condition on this distribution. */
export function pcn(clean: Distribution, fPlus: FlipFunction, fMinus: FlipFunction = fPlus): Noise {
  const noise = iln(
    clean.eta.map((eta) => fPlus(eta)),
    clean.eta.map((eta) => fMinus(eta)),
  );
  const broken = Object.entries(consistency(clean, noise)).find(([, met]) => !met);
  if (broken) throw new RangeError(FAULTS[broken[0] as keyof Consistency]);
  return noise;
}
