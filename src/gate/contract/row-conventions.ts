// Conventions that change the rows of any kind. Each is a change to what the subject gets, and to what the formula sees.
import type { Domain } from '../../domains/domain.ts';
import { choiceLeaf, leafDomain } from '../../domains/scalars.ts';
import { type Conventions, coded, declares } from './conventions.ts';
import { roundedTo } from './precision.ts';
import { countOf, type RowSample, totalWeight, type WeightedRow, weightOf, withRows } from './weighted-rows.ts';

type Row = WeightedRow & { readonly label?: number | null } & Partial<Record<'logits' | 'targets', readonly number[]>>;
type Change = (row: Row, conventions: Conventions, sample: RowSample) => Row;

interface RowConvention {
  /** Fields that are drawn for each row. Saved cases name them. */
  readonly drawn?: Readonly<Record<string, Domain<unknown>>>;
  readonly given?: Change;
  readonly seen?: Change;
}

/** What the sum of the rows' weighted losses is divided by. */
export const divisorOf = (rows: readonly WeightedRow[], { reduction }: Conventions): number =>
  reduction === 'mean' ? totalWeight(rows) : reduction === 'rows' ? countOf(rows) : 1;

/** `ignoreLabel` may be one of the classes, as a padding token is. */
export function isIgnored(row: Row, conventions: Conventions): boolean {
  return row.ignored === true || coded(row.label ?? Number.NaN, conventions) === conventions.ignoreLabel;
}

const mask: Change = (row, { precision, maskedLogit = 0 }) => {
  const { masked, logits = [], targets } = row;
  const label = row.label ?? 0;
  const isMasked = (k: number): boolean =>
    (targets ? targets[k] === 0 : k !== label) &&
    ((k - label - 1 + logits.length) % logits.length) % (masked as number) === 0;
  return masked ? { ...row, logits: logits.map((z, k) => (isMasked(k) ? roundedTo(precision, maskedLogit) : z)) } : row;
};

const ROW_CONVENTIONS: Readonly<Record<string, RowConvention>> = {
  maskedLogit: { drawn: { masked: leafDomain(choiceLeaf([0, 1000, 1, 2])) }, given: mask, seen: mask },
  // As in PyTorch, the weights of soft targets leave the divisor alone.
  classWeights: {
    seen: (row, _, { classWeights = [] }) =>
      row.targets
        ? { ...row, targets: row.targets.map((q, k) => q * classWeights[k]) }
        : { ...row, weight: weightOf(row) * classWeights[row.label as number] },
  },
  ignoreLabel: {
    drawn: { ignored: leafDomain(choiceLeaf([false, true], [3, 1])) },
    given: (row) => (row.ignored ? { ...row, label: null } : row),
    seen: (row, conventions) => (isIgnored(row, conventions) ? { ...row, weight: 0 } : row),
  },
};

export const rowConventions = (conventions: Conventions): RowConvention[] =>
  Object.entries(ROW_CONVENTIONS).flatMap(([name, each]) => (declares(conventions, name) ? each : []));

/** The sample as the subject is `given` it, or as it is `seen` by the formula. */
export function changed(sample: RowSample, side: 'given' | 'seen', conventions: Conventions): RowSample {
  const changes = rowConventions(conventions).flatMap((each) => each[side] ?? []);
  const change = (row: Row): Row => changes.reduce((result, next) => next(result, conventions, sample), row);
  return changes.length > 0 ? { ...sample, rows: sample.rows.map(change) } : sample;
}

/** A batch that has the value `whenEmpty`. With no label to ignore, its rows are left out by their weights. */
export function emptied<S extends RowSample>(sample: S, { ignoreLabel }: Conventions): S {
  return withRows(sample, () => (ignoreLabel === undefined ? { weight: 0 } : { ignored: true }));
}

export function isEmpty({ rows }: RowSample, conventions: Conventions): boolean {
  const isLeft = (row: Row): boolean =>
    conventions.ignoreLabel === undefined ? row.weight === 0 : isIgnored(row, conventions);
  return conventions.whenEmpty !== undefined && rows.every(isLeft);
}
