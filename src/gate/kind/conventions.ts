import { nearest } from '../../runtime/nearest.ts';
import type { Kind } from './kind.ts';

export type Precision = 'float64' | 'float32';

/** A subject's conventions, with the defaults filled in. */
export interface Conventions {
  readonly labels: '01' | 'pm1';
  readonly weights: boolean;
  readonly transition: 'rows' | 'columns';
  readonly precision: Precision;
  readonly tolerance: number;
  readonly maxClasses: number;
  readonly [own: string]: string | number | boolean;
}

/** Conventions with listed values. The first value is the default, unless the convention is required. */
export type Options = Readonly<
  Record<string, { readonly values: readonly (string | boolean)[]; readonly required?: boolean }>
>;

const SHARED: Options = {
  labels: { values: ['01', 'pm1'] },
  weights: { values: [false, true] },
  transition: { values: ['rows', 'columns'] },
  precision: { values: ['float64', 'float32'] },
};
const TOLERANCES = { float64: 1e-9, float32: 1e-4 };
const MOST_CLASSES = 16;

/** Throws an error that names the convention at fault. */
export function readConventions(kind: Kind, declared: Readonly<Record<string, unknown>>): Conventions {
  const options = { ...kind.options, ...SHARED };
  const known = [...Object.keys(options), 'tolerance', ...(kind.multiclass ? ['maxClasses'] : [])];
  const stray = Object.keys(declared).find((name) => !known.includes(name));
  if (stray !== undefined) {
    const hint = nearest(stray, [...known, 'knownFailure']);
    const place = hint === 'knownFailure' ? ', beside the name and kind' : '';
    throw new Error(
      `${kind.name} has no convention "${stray}". Did you mean "${hint}"${place}? It has ${known.join(', ')}`,
    );
  }

  const chosen: Record<string, unknown> = {};
  for (const [name, { values, required }] of Object.entries(options)) {
    const value = declared[name] ?? (required ? undefined : values[0]);
    const choices = values.map((each) => JSON.stringify(each)).join(', ');
    if (value === undefined) throw new Error(`${kind.name} needs the convention "${name}": one of ${choices}`);
    if (!values.includes(value as string)) {
      const guess = typeof values[0] === 'string' ? `. Did you mean "${nearest(`${value}`, values as string[])}"?` : '';
      throw new Error(`"${name}" must be one of ${choices}, not ${JSON.stringify(value)}${guess}`);
    }
    chosen[name] = value;
  }
  if (chosen.weights && !kind.weighted) throw new Error(`${kind.name} takes no weights`);
  if (chosen.labels === 'pm1' && kind.multiclass) throw new Error(`${kind.name} has the labels 0 to K − 1, not "pm1"`);

  const tolerance = declared.tolerance ?? kind.tolerance ?? TOLERANCES[chosen.precision as Precision];
  if (typeof tolerance !== 'number' || !(tolerance >= 0)) {
    throw new Error(`"tolerance" must be a number that is not negative, not ${JSON.stringify(tolerance)}`);
  }
  const maxClasses = declared.maxClasses ?? 4;
  if (typeof maxClasses !== 'number' || !Number.isInteger(maxClasses) || maxClasses < 2 || maxClasses > MOST_CLASSES) {
    throw new Error(`"maxClasses" must be a whole number from 2 to ${MOST_CLASSES}, not ${JSON.stringify(maxClasses)}`);
  }
  return { ...chosen, tolerance, maxClasses } as Conventions;
}

/** A binary label, 0 or 1, in the subject's coding. */
export function coded(label: number, { labels }: Conventions): number {
  return labels === 'pm1' ? 2 * label - 1 : label;
}

/** How far a result may be from a value of this size: relative above 1, and absolute below. */
export function allowance(size: number, { tolerance }: Conventions): number {
  return tolerance * Math.max(1, Math.abs(size));
}

/** The distance from 1 to the next number. */
export function epsilonOf(precision: Precision): number {
  return precision === 'float32' ? 2 ** -23 : Number.EPSILON;
}

/** The error that correct code may make with terms of this size: sixteen roundings. Extreme inputs are allowed it. */
export function roundingAt(size: number, { precision }: Conventions): number {
  return 16 * epsilonOf(precision) * size;
}
