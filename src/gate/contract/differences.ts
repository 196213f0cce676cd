// A gradient for which there is no formula must match differences of values.
import { argmax } from '../../numeric/shares.ts';
import { deriveSeed } from '../../search/cases/cases.ts';
import { type Path, replaceAt } from '../../search/cases/shape.ts';
import { type Answer, mapEntries, partAt, Span, type Value } from './answer.ts';
import type { Call, Data } from './call.ts';
import { type Conventions, roundedTo, spacingOf, TOLERANCES } from './conventions.ts';

const STEPS = [-2, -1, 1, 2];
/** Each entry costs four calls. */
const MOST_ENTRIES = 4;
/** One row of a longer table moves the mean too little to measure. */
const MOST_ROWS = 16;

export interface Differences {
  readonly calls: readonly Call[];
  /** What the gradient may be, given the loss at the point and at each of the calls. */
  gradient(centre: Value, losses: readonly Value[]): Answer;
}

/** A list of losses stands for their sum. */
export const totalOf = (loss: Value): number => ([loss].flat() as number[]).reduce((a, b) => a + b, 0);

/** The calls that measure some entries of the gradient. With `measure` false there are none, and anything goes. */
export function differencesAt(call: Call, conventions: Conventions, measure: boolean): Differences {
  const { precision, tolerance, minRows = 0 } = conventions;
  const name = ['logits', 'probabilities'].find((each) => each in call.rows) ?? 'scores';
  const point = call.rows[name];
  // Values are as a rule far better than the default tolerance, but may be no better than a declared one.
  const accuracy = tolerance > TOLERANCES[precision] ? tolerance : Math.max(1e-11, 8 * spacingOf(precision));
  const step = 2 ** Math.round(Math.log2(4 * Math.sqrt(accuracy)));

  const measured = measure && !call.counts && point.length <= Math.max(MOST_ROWS, minRows);
  // Probabilities must still sum to 1, so the greatest of a row pays for each step. The slopes are then relative to its own.
  const payers = measured && name === 'probabilities' ? point.map((row) => argmax(row as number[])) : undefined;
  const all = (measured ? point : [])
    .flatMap((row, i) => (Array.isArray(row) ? row.map((_, k) => [i, k]) : [[i]]))
    .filter(([i, k]) => !payers || k !== payers[i]);
  const start = all.length > MOST_ENTRIES ? deriveSeed(0, `${point.flat().slice(0, 64)}`) : 0;
  const paths = [...Array(Math.min(all.length, MOST_ENTRIES)).keys()].map((i) => all[(start + i) % all.length]);
  const at = (path: Path): number => partAt(point, path) as number;
  const places = paths.map((path) =>
    [0, ...STEPS].map((steps) => roundedTo(precision, at(path) + steps * step * (payers ? at(path) : 1))),
  );

  function moved(path: readonly number[], x: number): Call {
    let rows = replaceAt(point, path, x);
    const payer = payers && [path[0], payers[path[0]]];
    if (payer) rows = replaceAt(rows, payer, roundedTo(precision, at(payer) + at(path) - x));
    return { ...call, rows: { ...call.rows, [name]: rows as Data[] } };
  }

  /** A derivative lies among the slopes beside it, give or take their spread. So does a one-sided one at a kink. */
  function slopeAmong(xs: readonly number[], ys: readonly number[]): Span | null {
    const slope = ([i, j]: number[]): number => (ys[j] - ys[i]) / (xs[j] - xs[i]);
    const slopes = [
      [1, 2],
      [2, 0],
      [0, 3],
      [3, 4],
    ].map(slope);
    if (!slopes.every(Number.isFinite)) return null;
    const [low, high] = [Math.min(...slopes), Math.max(...slopes)];
    const size = Math.max(1, Math.abs(ys[0]), conventions.reduction === 'mean' ? 0 : point.length);
    const slack = high - low + (4 * accuracy * size * Math.max(1, point.length / MOST_ROWS)) / (xs[3] - xs[0]);
    return new Span(Number(slope([2, 3]).toPrecision(precision === 'float32' ? 3 : 6)), [low - slack, high + slack]);
  }

  return {
    calls: paths.flatMap((path, i) => places[i].slice(1).map((x) => moved(path, x))),
    gradient(centre, losses) {
      const open = payers
        ? point.map((row, i) => (row as number[]).map((_, k) => (k === payers[i] ? 0 : null)))
        : mapEntries(point, () => null);
      const unmeasured = call.counts ? call.counts.flatMap((count, i) => Array(count).fill(partAt(open, [i]))) : open;
      return paths.reduce<Answer>((gradient, path, i) => {
        const ys = [centre, ...losses.slice(i * STEPS.length, (i + 1) * STEPS.length)].map(totalOf);
        return replaceAt(gradient as Data, path, slopeAmong(places[i], ys) as never) as Answer;
      }, unmeasured);
    },
  };
}
