import type { Domain } from '../../domains/domain.ts';
import { sumOf } from '../../numeric/shares.ts';
import type { Source } from '../../search/cases/shape.ts';
import { sizeOf } from '../contract/answer.ts';
import type { Conventions } from '../contract/conventions.ts';
import { perRow } from '../contract/input.ts';
import { roundedTo } from '../contract/precision.ts';
import { sizeTraits, type Tier, type Trait } from '../contract/tiers.ts';
import { forEachClass, lossScores, numbers, rangeOf } from './numbers.ts';
import { labels, weights } from './rows.ts';

const GREATEST_MASS = 400;
const LEAST_PROBABILITY = 1e-6;
const MASSES = [1, 3, 2, 7, 4, 9, 19, 99, 399];

/** Rows that sum to 1, but for rounding. A row with no mass has it all on class 0. */
function shares(simplest: readonly number[], { precision }: Conventions, classes: number): Domain<number[]> {
  const other = ({ int }: Source): number => int(1, int(0, 1) ? 20 : GREATEST_MASS);
  const mass = numbers('float64', { min: Math.min(...simplest), max: GREATEST_MASS, simplest, other });
  return forEachClass(mass, classes).map((masses) => {
    const total = sumOf(masses);
    return masses.map((each, k) => (total > 0 ? roundedTo(precision, each / total) : Number(k === 0)));
  });
}

const MASSES_OF_TIER: Readonly<Record<Tier, readonly number[]>> = {
  ordinary: MASSES,
  edge: MASSES.toSpliced(1, 0, 0),
  extreme: [1, 1e-10, 1e-30, 3, 1e-7, 1e-20],
};

function probabilityTraits(rows: readonly (readonly number[])[]): Trait[] {
  const has = (test: (p: number) => boolean): boolean => rows.some((row) => row.some(test));
  const zero: Trait[] = has((p) => p === 0) ? ['a zero probability'] : [];
  return has((p) => p > 0 && p < LEAST_PROBABILITY) ? [...zero, 'tiny probabilities'] : zero;
}

/** A subject gets one of the first two, and one of the next two. */
export const CLASS_INPUTS = {
  labels: { ...labels, when: (conventions: Conventions) => conventions.targets !== 'soft' },
  targets: perRow('targets', (conventions, _, classes) => shares([0, ...MASSES], conventions, classes), {
    when: ({ targets }) => targets === 'soft',
  }),
  logits: perRow('logits', (conventions, tier, classes) => forEachClass(lossScores(conventions, tier), classes), {
    when: ({ input }) => input !== 'probabilities',
    traits: (rows, _, conventions) => sizeTraits(rows.map(sizeOf), rangeOf(conventions)),
  }),
  probabilities: perRow('probabilities', (each, tier, classes) => shares(MASSES_OF_TIER[tier], each, classes), {
    when: ({ input }) => input === 'probabilities',
    traits: probabilityTraits,
  }),
  weights,
};
