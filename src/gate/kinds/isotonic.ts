import type { Domain } from '../../domains/domain.ts';
import type { Rational } from '../../exact/rational.ts';
import type { Conventions } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perRow } from '../contract/input.ts';
import type { Variants } from '../contract/rules.ts';
import { positionTraits } from '../contract/tiers.ts';
import { type RowSample, weightOf, withRows } from '../contract/weighted-rows.ts';
import { exactly, numbers, positions } from '../inputs/numbers.ts';
import { carryingWeight, weights } from '../inputs/rows.ts';

type Points = RowSample<Readonly<Record<'x' | 'y', number>>>;

/** Rows that share a fitted value, from the least of their x. */
type Block = { readonly from: number; readonly weight: Rational; readonly total: Rational };

const meanOf = ({ total, weight }: Block): Rational => total.div(weight);
const pooled = (a: Block, b: Block): Block => ({ ...a, weight: a.weight.add(b.weight), total: a.total.add(b.total) });

/** Pool adjacent violators, in exact arithmetic. An x without weight has no fitted value. */
function fit({ rows }: Points): (Rational | null)[] {
  const ties = new Map<number, Block>();
  for (const row of carryingWeight(rows)) {
    const [weight, before] = [exactly(weightOf(row)), ties.get(row.x)];
    const own = { from: row.x, weight, total: weight.mul(exactly(row.y)) };
    ties.set(row.x, before ? pooled(before, own) : own);
  }
  const blocks: Block[] = [];
  for (let block of [...ties.values()].sort((a, b) => a.from - b.from)) {
    while (blocks.length > 0 && meanOf(blocks[blocks.length - 1]).gt(meanOf(block)))
      block = pooled(blocks.pop() as Block, block);
    blocks.push(block);
  }
  const means = blocks.map(meanOf);
  return rows.map(({ x }) => (ties.has(x) ? means[blocks.findLastIndex(({ from }) => from <= x)] : null));
}

function targets({ precision }: Conventions): Domain<number> {
  // Running sums of larger targets would lose more digits than the tolerance allows.
  const limit = precision !== 'float64' ? 4 : 200;
  return numbers(precision, {
    min: -limit,
    max: limit,
    simplest: [0, 1, -1, 2, precision !== 'float64' ? 2 ** -11 : 1e-6, 0.5, 3, -2, 4, 0.25, 10, -10, 0.1, 100, -100],
    steps: [precision !== 'float64' ? 2 ** -11 : 2 ** -26, 2 ** -14, 1 / 16],
    other({ grain, int }) {
      // Targets that nearly agree show a pooling test that has a tolerance.
      if (grain === 'fine') return int(0, 1) + int(-9, 9) / 100 ** int(1, 3);
      return int(-1000, 1000) / (grain === 'large' ? 1000 / limit : 1000);
    },
  });
}

const moved = (change: (point: Points['rows'][number], row: number) => number) => (points: Points) =>
  fit(withRows(points, (point, i) => ({ x: change(point, i) })));

const VARIANTS: Variants<Points> = {
  'equal x are not pooled first': moved(({ x }, row) => x + row * 1e-6),
  'equal x are not pooled first, but sorted by y': moved(({ x, y }) => x + y * 1e-6),
  'x is ignored: the rows are fitted in the order given': moved((_, row) => row),
  'the fit is non-increasing': moved(({ x }) => -x),
  'the values come back in order of x, not in the order given': (points) =>
    fit({ ...points, rows: points.rows.toSorted((a, b) => a.x - b.x) }),
  'the fit is clipped to [0, 1]': (points) => fit(points).map((value) => value?.max(0).min(1) ?? null),
  'close x are treated as equal': moved(({ x }) => Math.round(x * 1e6)),
};

export const isotonic = defineKind({
  name: 'isotonic',
  inputs: { x: perRow('x', positions, { traits: positionTraits }), y: perRow('y', targets), weights },
  result: ['per-row', 'a fitted value for each row'],
  tiers: ['ordinary', 'extreme'],
  meaning: 'the non-decreasing least-squares fit, in which equal x share a value',
  claim: () => ({ id: 'isotonic-fit' }),
  right: fit,
  variants: () => VARIANTS,
  starter: {
    typescript: 'return interpolate(isotonicRegression(x, y), x);',
    imports: 'interpolate, isotonicRegression',
    python: `blocks = []
for at in sorted(set(x)):
    xs, ys = [at], [b for a, b in zip(x, y) if a == at]
    while blocks and sum(blocks[-1][1]) / len(blocks[-1][1]) > sum(ys) / len(ys):
        last_xs, last_ys = blocks.pop()
        xs, ys = last_xs + xs, last_ys + ys
    blocks.append((xs, ys))
fitted = {at: sum(ys) / len(ys) for xs, ys in blocks for at in xs}
return [fitted[at] for at in x]`,
  },
});
