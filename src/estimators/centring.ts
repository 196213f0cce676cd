import { checkList, type Features } from './inputs.ts';
import type { LinearModel, LinearOptions } from './linear-model.ts';
import { dot } from './vectors.ts';

/** A column that varies by less than this share of its size, such as a timestamp, looks like the intercept's. */
const NARROW = 1e-2;

/** Runs `fit` with any narrow column measured from its first entry, which a free intercept then absorbs. */
export function fitCentred<Fit extends LinearModel>(
  features: Features,
  { intercept }: LinearOptions,
  fit: (features: Features) => Fit,
): Fit {
  if (!intercept) return fit(features);
  checkList('features', features);
  const rows = Array.from(features);
  // `fit` reports ragged rows.
  if (!rows.every((row) => row?.length > 0 && row.length === rows[0].length)) return fit(features);
  const origin = Array.from(rows[0], (first, j) =>
    rows.every((row) => typeof row[j] === 'number' && Math.abs(row[j] - first) < NARROW * Math.abs(first)) ? first : 0,
  );
  if (origin.every((entry) => entry === 0)) return fit(features);
  const model = fit(rows.map((row) => origin.map((entry, j) => (entry === 0 ? row[j] : row[j] - entry))));
  return { ...model, intercept: model.intercept - dot(model.coefficients, origin) };
}
