// What a noise injector is asked to do: a transition matrix, and classes of given sizes.
import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import type { Shown } from '../../domains/shown.ts';
import { indices, sumOf } from '../../numeric/shares.ts';
import { byClasses, classCounts, commonCounts, FEW_CLASSES, greatestClasses } from '../contract/classes.ts';
import type { Conventions } from '../contract/conventions.ts';
import type { Tier } from '../contract/tiers.ts';
import { drawnBy, seeds } from './numbers.ts';
import { doubleMatrix, transitions } from './transitions.ts';

export interface Injection {
  /** By rows. */
  readonly transition: readonly (readonly number[])[];
  /** The rows of each class in one call. */
  readonly sizes: readonly number[];
  /** How many calls are pooled, each with a seed of its own. */
  readonly pooled: number;
  readonly seed: number;
}

export type Plan = { name: string; tier: Tier; cases: number; domain: Domain<Injection> };

/** Slow Python still answers a call of this size in time. Larger samples are pooled over calls. */
const ROWS_A_CALL = 12_000;
const DEEP_SIZE = 240_000;
/** With many classes T itself is long, so a sample is one call. */
const WIDE_SIZE = 48_000;
const SIZES = [8, 200, 1000, 4000, ROWS_A_CALL, WIDE_SIZE, DEEP_SIZE];

function sizesOf(shares: readonly number[], rows: number, { minRows = 0 }: Conventions): number[] {
  const total = sumOf(shares);
  return shares.map((share) => Math.ceil((Math.max(rows, minRows) * share) / total));
}

/** With few classes, every entry of T is drawn. */
function free(conventions: Conventions, tier: Tier, deep = false): Domain<Injection> {
  const share = oneOf(deep ? [1] : tier === 'edge' ? [1, 0, 2] : [1, 2, 5]);
  const size = drawnBy(oneOf(SIZES), ({ int }) => (deep ? DEEP_SIZE : SIZES[[0, 1, 3, 3, 4, 4][int(0, 5)]]));
  const member = (classes: number) =>
    record({ size, transition: transitions(conventions, tier, classes), shares: tuples(share, classes), seed: seeds });
  return byClasses(conventions, member, commonCounts(conventions))
    .filter(({ shares }) => sumOf(shares) > 0)
    .map(({ size, transition, shares, seed }) => ({
      transition: doubleMatrix(transition),
      sizes: sizesOf(shares, Math.min(size, ROWS_A_CALL), conventions),
      pooled: Math.ceil(size / ROWS_A_CALL),
      seed,
    }));
}

/** Each class flips at about `rate`, shared evenly among the next `reach` classes. */
function patterned(classes: number, rate: number, reach: number, { precision }: Conventions): number[][] {
  const each =
    precision === 'float32' ? Math.round((rate / reach) * 2 ** 18) / 2 ** 18 : Number((rate / reach).toPrecision(2));
  const row = indices(classes).map((step) => (step === 0 ? 1 - reach * each : step <= reach ? each : 0));
  return indices(classes).map((i) => [...row.slice(classes - i), ...row.slice(0, classes - i)]);
}

/** With many, T has one rate and a pattern. At the edge, every other class is absent. */
function wide(conventions: Conventions, tier: Tier, to: 'next' | 'all', rows: number): Domain<Injection> {
  function member(classes: number): Domain<Injection> {
    const shares = indices(classes).map((label) => (tier === 'edge' ? 1 - (label % 2) : 1));
    return record({ size: drawnBy(oneOf(SIZES.slice(0, -1)), () => rows), seed: seeds }).map(({ size, seed }) => {
      const transition = patterned(classes, to === 'next' ? 0.375 : 0.2, to === 'next' ? 1 : classes - 1, conventions);
      return { transition, sizes: sizesOf(shares, size, conventions), pooled: 1, seed };
    });
  }
  return byClasses(conventions, member, [greatestClasses(conventions)]);
}

/** The labels on which a rate is tested, and how far exact counts may be rounded. */
export const sampleFor = (classes: number): [rows: number, slack: number] =>
  classes <= FEW_CLASSES ? [DEEP_SIZE / classes, (classes * DEEP_SIZE) / ROWS_A_CALL] : [WIDE_SIZE, classes];

/** An injection of many classes, for a reader. Each row of its T is the one before, moved along by one. */
export function shownInjection({ transition, sizes, seed }: Injection): Shown {
  const start = `${transition[0].slice(0, 4).join(', ')}, …`;
  const atom = { classes: `${sizes.length}`, labels: `${sumOf(sizes)}`, 'row 0 of T': start, seed: `${seed}` };
  return { atoms: [atom], parameters: {} };
}

function freePlans(conventions: Conventions, runs: number): Plan[] {
  // The largest samples go to noisy matrices, where a rate that is off by a factor is off the most.
  const deep = (classes: number): Plan => ({
    name: `deep-${classes}`,
    tier: 'ordinary',
    cases: Math.ceil(runs / 40),
    domain: free({ ...conventions, classes }, 'ordinary', true).filter(({ transition }) =>
      [0, 1].every((i) => transition[i][i] <= 0.75),
    ),
  });
  return [
    { name: 'ordinary', tier: 'ordinary', cases: runs, domain: free(conventions, 'ordinary') },
    ...classCounts(conventions)
      .filter((classes) => classes <= (conventions.maxClasses ? 3 : 4) || classes === greatestClasses(conventions))
      .map(deep),
    { name: 'edge', tier: 'edge', cases: Math.ceil(runs / 3), domain: free(conventions, 'edge') },
  ];
}

function widePlans(conventions: Conventions, runs: number): Plan[] {
  const [classes, cases] = [greatestClasses(conventions), Math.ceil(runs / 40)];
  const plan = (name: string, tier: Tier, to: 'next' | 'all', rows: number): Plan => ({
    name,
    tier,
    cases,
    domain: wide(conventions, tier, to, rows),
  });
  // Counts that are rounded down lose every flip when no cell expects a whole one.
  const thin = SIZES.findLast((size) => 0.2 * size < classes * (classes - 1)) as number;
  return [
    plan('to-next', 'ordinary', 'next', WIDE_SIZE),
    ...(thin < WIDE_SIZE ? [plan('thin', 'ordinary', 'all', thin)] : []),
    plan('to-all', 'ordinary', 'all', WIDE_SIZE),
    plan('wide-edge', 'edge', 'next', 4000),
  ];
}

export function injectionPlans(conventions: Conventions, runs: number): Plan[] {
  if (greatestClasses(conventions) <= FEW_CLASSES) return freePlans(conventions, runs);
  const few = conventions.classes ? [] : freePlans({ ...conventions, maxClasses: FEW_CLASSES }, runs);
  return [...few, ...widePlans(conventions, runs)];
}
