// A gradient for which there is no formula must match differences of values.
import { argmax, indices, sumOf } from '../../numeric/shares.ts';
import { deriveSeed } from '../../search/cases/cases.ts';
import { type Path, replaceAt } from '../../search/cases/shape.ts';
import { ANY_FINITE, type Answer, mapEntries, partAt, Span, type Value } from './answer.ts';
import { type Call, type Data, pointIn } from './call.ts';
import type { Conventions } from './conventions.ts';
import { PRECISIONS, roundedTo } from './precision.ts';

const STEPS = [-2, -1, 1, 2];
/** Each entry costs four calls. */
const MOST_ENTRIES = 4;
/** One row of a longer table moves the mean too little to measure. */
const MOST_ROWS = 16;
/** The first entry is measured with steps this many times as long, which show a small gradient above the rounding. */
const LONG_STEPS = 8;

export interface Differences {
  readonly calls: readonly Call[];
  /** What the gradient may be, given the loss at the point and at each of the calls. */
  gradient(centre: Value, losses: readonly Value[]): Answer;
}

/** A list of losses stands for their sum. */
export const totalOf = (loss: Value): number => sumOf([loss].flat() as number[]);

/** The calls that measure some entries of the gradient. With `measure` false there are none, and any finite gradient goes. */
export function differencesAt(call: Call, conventions: Conventions, measure: boolean): Differences {
  const { precision, tolerance, minRows = 0 } = conventions;
  const name = pointIn(call);
  const point = call.rows[name];
  // Values are as a rule far better than the default tolerance, but may be no better than a declared one.
  const { spacing, tolerance: usual, roundings } = PRECISIONS[precision];
  const accuracy = tolerance > usual ? tolerance : Math.max(1e-11, (roundings / 2) * spacing);
  const step = Math.min(1 / 8, 2 ** Math.round(Math.log2(16 * Math.sqrt(accuracy))));

  const measured = measure && !call.counts && point.length <= Math.max(MOST_ROWS, minRows);
  // Probabilities must still sum to 1, so the greatest of a row pays for each step. The slopes are then relative to its own.
  const payers = measured && name === 'probabilities' ? point.map((row) => argmax(row as number[])) : undefined;
  const all = (measured ? point : [])
    .flatMap((row, i) => (Array.isArray(row) ? row.map((_, k) => [i, k]) : [[i]]))
    .filter(([i, k]) => !payers || k !== payers[i]);
  const start = all.length > MOST_ENTRIES ? deriveSeed(0, `${point.flat().slice(0, 64)}`) : 0;
  // With many classes, nearly all of a row's gradient is at its label.
  const { labels, targets } = call.rows;
  const atLabel = all.filter(([i, k]) => k === (labels?.[i] ?? argmax((targets?.[i] ?? []) as number[])));
  const some = (among: number[][], count: number): number[][] =>
    indices(Math.min(among.length, count)).map((i) => among[(start + i) % among.length]);
  const paths = [...new Set([...some(atLabel, MOST_ENTRIES / 2), ...some(all, MOST_ENTRIES)])].slice(0, MOST_ENTRIES);
  const at = (path: Path): number => partAt(point, path) as number;
  const places = paths.map((path, i) => {
    const length = payers ? step * at(path) : Math.min(1 / 8, step * (i === 0 ? LONG_STEPS : 1));
    return [0, ...STEPS].map((steps) => roundedTo(precision, at(path) + steps * length));
  });

  function moved(path: readonly number[], x: number): Call {
    let rows = replaceAt(point, path, x);
    const payer = payers && [path[0], payers[path[0]]];
    if (payer) rows = replaceAt(rows, payer, roundedTo(precision, at(payer) + at(path) - x));
    return { ...call, rows: { ...call.rows, [name]: rows as Data[] } };
  }

  /** A derivative lies among the slopes beside it, give or take their spread, unless that is wide: then the loss has a kink or a jump there. */
  function slopeAmong(xs: readonly number[], ys: readonly number[]): Span | null {
    const slope = (i: number, j: number): number => (ys[j] - ys[i]) / (xs[j] - xs[i]);
    const slopes = [slope(1, 2), slope(2, 0), slope(0, 3), slope(3, 4)];
    if (!slopes.every(Number.isFinite)) return null;
    const [low, high] = [Math.min(...slopes), Math.max(...slopes)];
    const size = Math.max(1, Math.abs(ys[0]), conventions.reduction === 'mean' ? Math.abs(xs[0]) / 4 : point.length);
    const noise = (4 * accuracy * size * Math.max(1, point.length / MOST_ROWS)) / (xs[3] - xs[0]);
    if (high - low > Math.max(high, -low) / 2 + noise) return ANY_FINITE;
    const slack = high - low + noise;
    return new Span(Number(slope(2, 3).toPrecision(precision === 'float64' ? 6 : 3)), [low - slack, high + slack]);
  }

  return {
    calls: paths.flatMap((path, i) => places[i].slice(1).map((x) => moved(path, x))),
    gradient(centre, losses) {
      const open = payers
        ? point.map((row, i) => (row as number[]).map((_, k) => (k === payers[i] ? 0 : null)))
        : mapEntries(point, () => (name === 'probabilities' ? null : ANY_FINITE));
      const unmeasured = call.counts ? call.counts.flatMap((count, i) => Array(count).fill(partAt(open, [i]))) : open;
      return paths.reduce<Answer>((gradient, path, i) => {
        const ys = [centre, ...losses.slice(i * STEPS.length, (i + 1) * STEPS.length)].map(totalOf);
        return replaceAt(gradient as Data, path, slopeAmong(places[i], ys) as never) as Answer;
      }, unmeasured);
    },
  };
}
