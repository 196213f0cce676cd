export const TIERS = ['ordinary', 'edge', 'extreme'] as const;
export type Tier = (typeof TIERS)[number];

/** What can take an input out of the ordinary tier. */
const TIER_OF_TRAIT = {
  'one class present': 'edge',
  'an absent class': 'edge',
  'a zero weight': 'edge',
  'a zero probability': 'edge',
  'a sparse panel': 'edge',
  'tiny probabilities': 'extreme',
  'large values': 'extreme',
  'close values': 'extreme',
  'very unequal weights': 'extreme',
  'nearly singular noise': 'extreme',
  'a rare rate': 'extreme',
  'a near-perfect judge': 'extreme',
  'scarce anchors': 'extreme',
} as const;

export type Trait = keyof typeof TIER_OF_TRAIT;
export const TRAITS = Object.keys(TIER_OF_TRAIT) as Trait[];

export const GREATEST_POSITION = 30;
export const LEAST_DETERMINANT = 0.2;
const LEAST_GAP = 1e-3;
const GREATEST_WEIGHT_RATIO = 1000;

export function tierOf(traits: readonly Trait[]): Tier {
  return TIERS.findLast((tier) => traits.some((trait) => TIER_OF_TRAIT[trait] === tier)) ?? 'ordinary';
}

/** Whether every trait belongs to this tier. A warning about an extreme input then has no edge to blame. */
export function isPurely(tier: Tier, traits: readonly Trait[]): boolean {
  return tierOf(traits) === tier && traits.every((trait) => TIER_OF_TRAIT[trait] === tier);
}

export function classTraits(labels: readonly number[], classes: number): Trait[] {
  const present = new Set(labels).size;
  if (present === 1) return ['one class present'];
  return present < classes ? ['an absent class'] : [];
}

export function weightTraits(weights: readonly number[]): Trait[] {
  const positive = weights.filter((weight) => weight > 0);
  const traits: Trait[] = positive.length < weights.length ? ['a zero weight'] : [];
  const [least, greatest] = [Math.min(1, ...positive), Math.max(1, ...positive)];
  return greatest > GREATEST_WEIGHT_RATIO * least ? [...traits, 'very unequal weights'] : traits;
}

export function sizeTraits(values: readonly number[], limit: number): Trait[] {
  return values.some((value) => Math.abs(value) > limit) ? ['large values'] : [];
}

/** For values whose order matters: AUC scores and isotonic x. */
export function positionTraits(values: readonly number[]): Trait[] {
  const sorted = Float64Array.from(values).sort();
  const close = sorted.some((value, i) => i > 0 && value !== sorted[i - 1] && value - sorted[i - 1] < LEAST_GAP);
  return [...sizeTraits(values, GREATEST_POSITION), ...(close ? (['close values'] as const) : [])];
}

/** For the scores of a loss, where only the distance from the step at 0 can be too small. */
export function scoreTraits(scores: readonly number[], range: number): Trait[] {
  const close = scores.some((score) => score !== 0 && Math.abs(score) < 1e-6);
  return [...sizeTraits(scores, range), ...(close ? (['close values'] as const) : [])];
}
