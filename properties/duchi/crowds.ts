// The Gaussian crowd models and the finite designs that the numeric claims range over.
import { type Domain, integers, lists, oneOf, reals, record, tuples } from 'noisecheck';
import { type CrowdModel, type Link, type LinkName, links, mixedLink } from 'noisecheck/asymptotics';

export interface Crowd extends CrowdModel {
  /** The link is s(kx) for some k. */
  readonly isLogistic: boolean;
}

const NAMES = Object.keys(links) as LinkName[];
const LOGISTIC: readonly LinkName[] = ['logistic', 'scaledLogistic'];

export const norms = reals(0.25, 8);

/** One of the named links, and a signal strength. */
export function namedCrowds(names: readonly LinkName[] = NAMES, norm: Domain<number> = norms): Domain<Crowd> {
  return record({ link: oneOf(names), norm }).map(({ link, norm }) => ({
    link: links[link],
    norm,
    isLogistic: LOGISTIC.includes(link),
  }));
}

export const logisticCrowds = namedCrowds(['logistic']);
export const scaledLogisticCrowds = namedCrowds(LOGISTIC);

/** Any blend of two named links: each vote comes from the `other` kind of labeller with chance `share`. */
export const crowds: Domain<Crowd> = record({
  link: oneOf(NAMES),
  other: oneOf(NAMES),
  share: reals(0, 0.5),
  norm: norms,
}).map(({ link, other, share, norm }) =>
  share === 0 || link === other
    ? { link: links[link], norm, isLogistic: LOGISTIC.includes(link) }
    : { link: mixedLink(links[other], links[link], share), norm, isLogistic: false },
);

/** The hypothesis that the link is logistic, and where to look without it. */
export const logisticLabellers = {
  'σ(x) = s(kx)': { holds: ({ crowd }: { crowd: Crowd }) => crowd.isLogistic, without: { crowd: namedCrowds() } },
};

export const labellers = integers(1, 2001);
/** So many that every o(1) term of the theorems is below `IN_THE_LIMIT`'s tolerance. */
export const manyLabellers = integers(10_000_000, 40_000_000);

export const BY_QUADRATURE = { tolerance: 1e-9, reason: 'quadrature and root finding keep about 12 digits' };
export const IN_THE_LIMIT = { tolerance: 1e-4, reason: 'the limit is read off at m ≥ 10⁷, where O(1/m) terms remain' };
export const BY_NEWTON = { tolerance: 1e-6, reason: 'the solver stops at a gradient of 1e-10' };

export const s = links.logistic.probability;
export const sPrime = links.logistic.slope;
export const PHI_0 = 1 / Math.sqrt(2 * Math.PI);

/** g(z) = σ(t*·z), the chance of one positive vote. */
export function g({ link, norm }: CrowdModel, z: number): number {
  return link.probability(norm * z);
}

/** g′(0). */
export function slopeAtZero({ link, norm }: CrowdModel): number {
  return norm * link.slope(0);
}

/** The z at which g is not smooth. */
export function kinks({ link, norm }: CrowdModel): number[] {
  return (link.kinks ?? []).flatMap((kink) => [-kink / norm, kink / norm]);
}

export function derivative(f: (x: number) => number, x: number, step = 1e-5): number {
  return (f(x + step) - f(x - step)) / (2 * step);
}

export type Design = readonly (readonly number[])[];

/** Equally likely points of the plane with whole coordinates, and parameters under which no vote is certain. */
export const designs: Domain<Design> = lists(tuples(integers(-3, 3), 2), { max: 6, unordered: true });
export const parameters = tuples(reals(-1, 1), 2);

export function spansPlane({ design }: { design: Design }): boolean {
  return design.some(([a, b]) => design.some(([c, d]) => a * d !== b * c));
}

export function score(theta: readonly number[], x: readonly number[]): number {
  return theta[0] * x[0] + theta[1] * x[1];
}

export function chancesOn(design: Design, link: Link, theta: readonly number[]): number[] {
  return design.map((x) => link.probability(score(theta, x)));
}
