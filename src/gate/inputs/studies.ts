// A study estimates a rate from a noisy judge's verdicts, and from two samples of known class that calibrate the judge.
import { record } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { binomialTail } from '../../numeric/majority.ts';
import { seeded } from '../../numeric/random.ts';
import { indices } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { LEAST_DETERMINANT, type Trait } from '../contract/tiers.ts';
import { drawnBy, seeds } from './numbers.ts';

type Sizes = 'actualPositives' | 'actualNegatives';
export type JudgedStudy = Readonly<Record<'rate' | 'tpr' | 'tnr' | 'total' | Sizes, number>>;
export type Repeated = JudgedStudy & { readonly repeats: number; readonly seed: number };
/** One outcome of a study. */
type Counts = Readonly<Record<'positives' | 'truePositives' | 'trueNegatives' | Sizes, number>>;

/** How often a study may be repeated. Each is a cube: see `outcomesOf`. */
export const REPEATS = [4 ** 3, 6 ** 3, 12 ** 3];

const ACCURACIES = [0.9, 0.8, 0.7, 0.95, 0.85, 0.75];
const SIZES = [100, 50, 200, 500, 1000, 2000];
const ORDINARY = {
  rate: [0.5, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6],
  tpr: ACCURACIES,
  tnr: ACCURACIES,
  total: SIZES,
  actualPositives: SIZES,
  actualNegatives: SIZES,
};
const EXTREME: Partial<Record<string, number[]>> = { rate: [0.02, 0.98], tpr: [1, 0.99], tnr: [1, 0.99] };

/** Ordinary studies at random, or `planned` alone. Either shrinks through all studies. */
export function studies(planned?: JudgedStudy): Domain<Repeated> {
  const fields = mapFields(ORDINARY, (values, name) =>
    drawnBy(
      oneOf([...values, ...(EXTREME[name] ?? [])]),
      ({ int }) => planned?.[name as keyof JudgedStudy] ?? values[int(0, values.length - 1)],
    ),
  ) as Record<keyof JudgedStudy, Domain<number>>;
  return record({
    repeats: drawnBy(oneOf(REPEATS), () => REPEATS[0]),
    ...fields,
    seed: drawnBy(seeds, ({ int }) => int(0, 2 ** 30)),
  });
}

export function studyTraits({ rate, tpr, tnr }: JudgedStudy): Trait[] {
  return [
    ...(ORDINARY.rate.includes(rate) ? [] : (['a rare rate'] as const)),
    ...(Math.max(tpr, tnr) > Math.max(...ACCURACIES) ? (['a near-perfect judge'] as const) : []),
  ];
}

/** The greatest k with P(Bin(n, p) ≥ k) > u, which is binomial if u is uniform. */
function binomialAt(n: number, p: number, u: number): number {
  let [low, high] = [0, n];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (p === 1 || binomialTail(n, middle, p) > u) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Independent outcomes, one from each cell of a cube of the three counts' quantiles. A share of them has the same mean
 * as in a plain sample, and varies less. Those in which the judge looks almost useless are left out.
 * With `isSampled`, the items that calibrate the judge are drawn from the population, so their classes vary too.
 */
export function outcomesOf(study: Repeated, isSampled: boolean): Counts[] {
  const { rate, tpr, tnr, total, repeats, seed } = study;
  const known = study.actualPositives + study.actualNegatives;
  const [random, side] = [seeded(seed, repeats), Math.round(Math.cbrt(repeats))];
  const within = (cell: number, axis: number): number => ((Math.floor(cell / side ** axis) % side) + random()) / side;
  const outcomes = indices(repeats).map((cell) => {
    const actualPositives = isSampled ? binomialAt(known, rate, random()) : study.actualPositives;
    const positives = binomialAt(total, rate * tpr + (1 - rate) * (1 - tnr), within(cell, 0));
    const truePositives = binomialAt(actualPositives, tpr, within(cell, 1));
    const trueNegatives = binomialAt(known - actualPositives, tnr, within(cell, 2));
    return { positives, truePositives, trueNegatives, actualPositives, actualNegatives: known - actualPositives };
  });
  const isUseful = ({ tpr, tnr }: JudgedStudy): boolean => tpr + tnr >= 1 + LEAST_DETERMINANT;
  return outcomes.filter((counts) => isUseful(estimated(study, counts)));
}

/** The study that these counts suggest: the judge's rates as seen, and the rate corrected for them. */
export function estimated(study: JudgedStudy, { positives, truePositives, trueNegatives, ...sizes }: Counts) {
  const [tpr, tnr] = [truePositives / sizes.actualPositives, trueNegatives / sizes.actualNegatives];
  return { ...study, ...sizes, tpr, tnr, rate: (positives / study.total + tnr - 1) / (tpr + tnr - 1) };
}

/** What the judged sample, tpr and tnr each add to the corrected rate's error, as standard deviations, to first order. */
export function errorsOf({ rate, tpr, tnr, total, actualPositives, actualNegatives }: JudgedStudy): number[] {
  const error = (p: number, n: number): number => Math.sqrt(Math.max(0, p * (1 - p)) / n) / (tpr + tnr - 1);
  const judged = rate * tpr + (1 - rate) * (1 - tnr);
  return [error(judged, total), rate * error(tpr, actualPositives), (1 - rate) * error(tnr, actualNegatives)];
}
