import type { Link } from '../numeric/links.ts';
import { normal, seeded } from '../numeric/random.ts';

/** X ~ N(0, I), and given X the votes are independent with P(positive) = σ(θ*·X). Z is X's component along θ*. */
export interface CrowdModel {
  readonly link: Link;
  /** t* = ‖θ*‖, the strength of the signal. */
  readonly norm: number;
}

export const MAX_LABELLERS = 1e9;
const MAX_VALUES = 10_000_000;

export function checkModel({ link, norm }: CrowdModel, m = 1): void {
  if (typeof link?.probability !== 'function') throw new TypeError('link must be a Link, such as links.logistic');
  if (!(norm > 0 && Number.isFinite(norm))) throw new RangeError(`norm must be a positive number, not ${norm}`);
  if (!(Number.isInteger(m) && m >= 1 && m <= MAX_LABELLERS)) {
    throw new RangeError(`the number of labellers must be a whole number from 1 to ${MAX_LABELLERS}, not ${m}`);
  }
}

/** The values of Z at which the link has a kink. */
export function kinksOf({ link, norm }: CrowdModel): number[] {
  return (link.kinks ?? []).flatMap((kink) => [-kink / norm, kink / norm]);
}

export interface CrowdSize {
  readonly items: number;
  readonly labellers: number;
  readonly dimension: number;
}

export interface CrowdSample {
  readonly features: number[][];
  readonly votes: { readonly positives: number[]; readonly totals: number[] };
}

/** Draws items and each of their votes, one by one. θ* lies along the first axis. */
export function sampleCrowd(
  model: CrowdModel,
  { items, labellers, dimension }: CrowdSize,
  seed: number | string,
): CrowdSample {
  checkModel(model, labellers);
  if (![items, dimension].every((size) => Number.isInteger(size) && size >= 1) || items * dimension > MAX_VALUES) {
    throw new RangeError(`items and dimension must be whole numbers from 1, with a product of at most ${MAX_VALUES}`);
  }
  const random = seeded(seed, 'crowd');
  const features: number[][] = [];
  const positives: number[] = [];
  for (let item = 0; item < items; item++) {
    const x: number[] = [];
    for (let j = 0; j < dimension; j++) x.push(normal(random));
    const eta = model.link.probability(model.norm * x[0]);
    let count = 0;
    for (let vote = 0; vote < labellers; vote++) count += random() < eta ? 1 : 0;
    features.push(x);
    positives.push(count);
  }
  return { features, votes: { positives, totals: positives.map(() => labellers) } };
}
