import { normalCdf, normalDensity } from './gaussian.ts';
import { sigmoid } from './sigmoid.ts';

/** How one labeller answers: P(positive vote) = σ(score). σ does not fall, and σ(−x) = 1 − σ(x). */
export interface Link {
  /** σ(x), with full relative accuracy for x < 0. For 1 − σ(x), call it at −x. */
  probability(x: number): number;
  /** σ′(x). */
  slope(x: number): number;
  /** The x > 0 at which σ is not smooth. */
  readonly kinks?: readonly number[];
}

/** s(scale·x). */
export function logisticLink(scale: number): Link {
  return {
    probability: (x) => sigmoid(scale * x),
    slope: (x) => scale * sigmoid(scale * x) * sigmoid(-scale * x),
  };
}

/** Each vote comes from a labeller drawn at random: of the kind `link` with chance `share`, else of the kind `other`. */
export function mixedLink(link: Link, other: Link, share: number): Link {
  return {
    probability: (x) => share * link.probability(x) + (1 - share) * other.probability(x),
    slope: (x) => share * link.slope(x) + (1 - share) * other.slope(x),
    kinks: [...(link.kinks ?? []), ...(other.kinks ?? [])],
  };
}

export type LinkName = 'logistic' | 'probit' | 'scaledLogistic' | 'clippedLinear' | 'lapse' | 'mixture';

export const links: Readonly<Record<LinkName, Link>> = {
  logistic: logisticLink(1),
  probit: { probability: normalCdf, slope: normalDensity },
  scaledLogistic: logisticLink(3),
  clippedLinear: {
    probability: (x) => Math.min(1, Math.max(0, 0.5 + x / 4)),
    slope: (x) => (Math.abs(x) < 2 ? 0.25 : 0),
    kinks: [2],
  },
  // One vote in five is a coin toss: 0.1 + 0.8·s(x).
  lapse: mixedLink(logisticLink(1), logisticLink(0), 0.8),
  mixture: mixedLink(logisticLink(0.5), logisticLink(3), 0.5),
};
