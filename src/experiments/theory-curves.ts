// The curves of the HTML report, computed by the same model and quadrature that the claims use.
import { allLabelsLimit, voteLimit } from '../asymptotics/limits.ts';
import { type Rational, rational } from '../exact/rational.ts';
import { pcn } from '../model/consistent-noise.ts';
import { distribution } from '../model/distribution.ts';
import { corrected, hinge, type Loss, logistic, unhinged, zeroOne } from '../model/losses.ts';
import { ccn, corrupt, type Noise, sln } from '../model/noise.ts';
import { links } from '../numeric/links.ts';

export interface Curve {
  readonly label: string;
  readonly points: readonly { readonly x: number; readonly y: number }[];
}

export interface TheoryCurves {
  /** The rate of symmetric noise that the losses are corrected for. */
  readonly rho: string;
  readonly losses: readonly { readonly plain: Curve; readonly corrected: Curve }[];
  /** η̄ against η, without noise and then with each kind. */
  readonly noisyEta: readonly Curve[];
  /** The length of the limit fit against m, for all labels and then for majority vote. */
  readonly norms: readonly Curve[];
}

const STEPS = 120;
const LABELLERS = [1, 3, 5, 7, 11, 15, 21, 31, 51, 101, 201, 501, 1001];

function grid(from: number, to: number): Rational[] {
  return Array.from({ length: STEPS + 1 }, (_, i) => rational(i * (to - from), STEPS).add(from));
}

function curve(label: string, x: readonly Rational[], y: readonly Rational[]): Curve {
  return { label, points: x.map((value, i) => ({ x: value.toNumber(), y: y[i].toNumber() })) };
}

export function theoryCurves(): TheoryCurves {
  const symmetric = sln('1/5');
  const scores = grid(-3, 3);
  const lossCurve = (loss: Loss): Curve =>
    curve(
      loss.name,
      scores,
      scores.map((score) => loss.at(score).plus),
    );

  const etas = grid(0, 1);
  const clean = distribution({ mass: etas.map(() => rational(1, etas.length)), eta: etas });
  const noises: Record<string, Noise> = {
    'no noise': sln(0),
    [`symmetric, ρ = ${symmetric.rho}`]: symmetric,
    'ρ₊ = 2/5, ρ₋ = 1/10': ccn('2/5', '1/10'),
    'consistent, ρ = 8η(1 − η)/5': pcn(clean, (eta) => eta.mul(eta.complement()).mul('8/5')),
  };

  const crowd = { link: links.logistic, norm: 1 };
  const limits = { 'all labels': allLabelsLimit, 'majority vote': voteLimit };
  return {
    rho: `${symmetric.rho}`,
    losses: [zeroOne, hinge, logistic, unhinged].map((loss) => ({
      plain: lossCurve(loss),
      corrected: lossCurve(corrected(loss, symmetric)),
    })),
    noisyEta: Object.entries(noises).map(([label, noise]) => curve(label, etas, corrupt(clean, noise).eta)),
    norms: Object.entries(limits).map(([label, limit]) => ({
      label,
      points: LABELLERS.map((m) => ({ x: m, y: limit(crowd, m).norm })),
    })),
  };
}
