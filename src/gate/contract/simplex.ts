// Formulas that agree wherever probabilities sum to 1 may differ elsewhere. So a gradient with respect to probabilities
// is fixed only up to a constant in each row, and only the differences within a row are compared.
import { argmax } from '../../numeric/shares.ts';
import { boundsOf, miss, partAt, type Span } from './answer.ts';
import { type Call, inputOf } from './call.ts';
import { type Conventions, roundingAt } from './conventions.ts';

type Row = readonly (number | Span | null)[];

/** A difference that no constant explains, if any. `slack` is the error that each entry may have. */
function missInRow(got: readonly number[], right: Row, slack: (k: number, size: number) => number) {
  const bounds = right.flatMap((entry, k) => {
    if (entry === null) return [];
    const [low, high] = boundsOf(entry);
    return [{ k, low: low - slack(k, low), high: high + slack(k, high) }];
  });
  if (bounds.length < 2) return undefined;
  const over = bounds.find(({ k }) => !Number.isFinite(got[k])) ?? bounds[argmax(bounds.map((b) => got[b.k] - b.high))];
  const others = bounds.filter((each) => each !== over);
  const under = others[argmax(others.map(({ k, low }) => low - got[k]))];
  const [low, high, gap] = [over.low - under.high, over.high - under.low, got[over.k] - got[under.k]];
  return gap >= low && gap <= high ? undefined : { over: over.k, under: under.k, low, high };
}

/** For the end of a message about a wrong gradient. */
export const gradientCaveat = ({ input }: Conventions): string =>
  input === 'probabilities' ? ', whatever constant is added to each row' : '';

/** `miss`, for the result of this call of a loss. */
export function missFor(call: Call, conventions: Conventions): typeof miss {
  if (!conventions.gradient || conventions.input !== 'probabilities') return miss;
  return (got, right, { tolerance }, rounding = 0, unit = 1) => {
    const rows = partAt(right, ['gradient']) as Row[] | null;
    const ofValue = miss(got, rows ? { value: partAt(right, ['value']) } : right, { tolerance }, rounding, unit);
    if (ofValue || !rows) return ofValue;
    const probabilities = inputOf(call).probabilities as number[][];
    const gradient = partAt(got, ['gradient']) as number[][];
    // The rounding of a derivative in ln p is divided by p.
    const inLogs = Math.max(rounding, roundingAt(unit, conventions));
    for (const [i, row] of rows.entries()) {
      // The subject's constant may be as large as the greatest entry, and rounds the others with it.
      const greatest = Math.max(0, ...row.flatMap((entry) => (entry === null ? [] : boundsOf(entry).map(Math.abs))));
      const slack = (k: number, size: number): number =>
        tolerance * Math.max(unit, Math.abs(size)) + inLogs / probabilities[i][k] + roundingAt(greatest, conventions);
      const broken = missInRow(gradient[i], row, slack);
      if (!broken) continue;
      const { over, under, low, high } = broken;
      return { form: 'between', path: ['gradient', i, over], minus: ['gradient', i, under], low, high };
    }
    return undefined;
  };
}
