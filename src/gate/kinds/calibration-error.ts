import type { Domain } from '../../domains/domain.ts';
import { sumOf } from '../../numeric/shares.ts';
import { type Conventions, wholeFrom } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perRow } from '../contract/input.ts';
import { PRECISIONS, roundedTo } from '../contract/precision.ts';
import type { Variants } from '../contract/rules.ts';
import type { RowSample } from '../contract/weighted-rows.ts';
import { doubles } from '../inputs/numbers.ts';
import { labels } from '../inputs/rows.ts';

type Forecasts = RowSample<Readonly<Record<'label' | 'probability', number>>>;
type Forecast = Forecasts['rows'][number];
/** A bin's share of the rows, and its mean of p − y. */
type Bin = Readonly<Record<'share' | 'gap', number>>;

/** No probability is nearer to an inner edge than this share of a bin, so that no rounding moves it across. */
const CLEARANCE = 1 / 256;

function probabilitiesFor({ precision, bins }: Conventions): Domain<number> {
  const count = bins as number;
  const round = (value: number): number => roundedTo(precision, value);
  const clearance = Math.max(CLEARANCE, count * PRECISIONS[precision].spacing);
  const onEdge = (p: number): boolean => {
    const edge = Math.round(p * count);
    return edge > 0 && edge < count && Math.abs(p * count - edge) < clearance;
  };
  // 0 and 1 show most beside others of their own bins.
  const simplest = [0, 1, 1 - 0.5 / count, 0.5 / count, 0.25, 0.75, 0.5, 0.125, 0.875].map(round);
  return doubles(precision, 0, 1, simplest).map((p) => (onEdge(p) ? round((Math.round(p * count) + 0.25) / count) : p));
}

/** Rows whose bin is undefined count only in the divisor. */
function binsOf(rows: readonly Forecast[], binOf: (probability: number) => number | undefined): Bin[] {
  const gaps = new Map<number | undefined, number[]>();
  for (const { label, probability } of rows) {
    const bin = binOf(probability);
    if (!gaps.has(bin)) gaps.set(bin, []);
    gaps.get(bin)?.push(probability - label);
  }
  gaps.delete(undefined);
  return [...gaps.values()].map((each) => ({ share: each.length / rows.length, gap: sumOf(each) / each.length }));
}

const equalWidth = (count: number) => (p: number) => Math.min(count - 1, Math.floor(p * count));
const meanGap = (bins: readonly Bin[]): number => sumOf(bins.map(({ share, gap }) => share * Math.abs(gap)));

function variantsOf(count: number): Variants<Forecasts> {
  const right = equalWidth(count);
  const binnedBy = (binOf: (p: number) => number | undefined) => (all: Forecasts) => meanGap(binsOf(all.rows, binOf));
  const combinedBy = (combine: (bins: Bin[]) => number) => (all: Forecasts) => combine(binsOf(all.rows, right));
  const meanSize = (bins: Bin[], divisor: number): number => sumOf(bins.map(({ gap }) => Math.abs(gap))) / divisor;
  const ofPredicted = ({ label, probability }: Forecast): Forecast =>
    probability > 0.5 ? { label, probability } : { label: 1 - label, probability: 1 - probability };
  return {
    'a probability of 1 gets a bin of its own': binnedBy((p) => (p === 1 ? count : right(p))),
    'a probability of 0 gets a bin of its own': binnedBy((p) => (p === 0 ? -1 : right(p))),
    'a probability of 1 falls in no bin': binnedBy((p) => (p === 1 ? undefined : right(p))),
    'a probability of 0 falls in no bin': binnedBy((p) => (p === 0 ? undefined : right(p))),
    'it has one bin too few, as when edges are counted for bins': binnedBy(equalWidth(count - 1)),
    'every bin weighs the same, whatever it holds': combinedBy((bins) => meanSize(bins, bins.length)),
    'the gaps are divided by the number of bins, not weighted by rows': combinedBy((bins) => meanSize(bins, count)),
    'this is the greatest gap of any bin': combinedBy((bins) => Math.max(...bins.map(({ gap }) => Math.abs(gap)))),
    'this is the root of the mean squared gap': combinedBy((bins) =>
      Math.sqrt(sumOf(bins.map(({ share, gap }) => share * gap ** 2))),
    ),
    'gaps keep their signs, and cancel': combinedBy((bins) => sumOf(bins.map(({ share, gap }) => share * gap))),
    'this is the mean of |p − y|, in which no errors cancel': ({ rows }) =>
      sumOf(rows.map(({ label, probability }) => Math.abs(probability - label))) / rows.length,
    'this is for the confidence in the predicted class, not for the probability of class 1': ({ rows }) =>
      meanGap(binsOf(rows.map(ofPredicted), right)),
  };
}

export const calibrationError = defineKind({
  name: 'calibration-error',
  inputs: { labels, probabilities: perRow('probability', probabilitiesFor) },
  result: ['number', 'a number'],
  conventions: { bins: { ...wholeFrom(1, 1000, 10), tried: [5, 9, 10, 11, 15, 20], says: 'it has other bins' } },
  refusal: ({ bins, precision }) =>
    bins * PRECISIONS[precision].spacing > 1 / 6 ? `${precision} is too coarse to tell ${bins} bins apart` : undefined,
  tiers: ['ordinary', 'edge'],
  meaning: 'the sum, over bins of equal width, of |Σ(p − y)|/n',
  claim: () => ({ id: 'calibration-error' }),
  right: ({ rows }, { bins }) => meanGap(binsOf(rows, equalWidth(bins))),
  withEpsilon({ rows }, epsilon, { bins }) {
    const guarded = (count: number): number => count / (count + epsilon);
    const exact = binsOf(rows, equalWidth(bins));
    const inBins = meanGap(exact.map(({ share, gap }) => ({ share, gap: gap * guarded(share * rows.length) })));
    return [inBins, ...[meanGap(exact), inBins].map((error) => error * guarded(rows.length))];
  },
  variants: ({ bins }) => variantsOf(bins),
  starter: {
    typescript: `const gaps = new Array(10).fill(0);
for (const [i, p] of probabilities.entries()) gaps[Math.min(9, Math.floor(10 * p))] += p - labels[i];
return gaps.reduce((total, gap) => total + Math.abs(gap), 0) / labels.length;`,
    python: `gaps = [0.0] * 10
for y, p in zip(labels, probabilities):
    gaps[min(9, int(10 * p))] += p - y
return sum(map(abs, gaps)) / len(labels)`,
  },
});
