import { ONE, Rational, type RationalLike, ZERO } from '../exact/rational.ts';
import { sum, type Vector } from '../exact/vector.ts';

/** Reads one input of a constructor. A refusal names the field. */
export type Reader<T, From = RationalLike> = (value: From, field: string) => T;

export const readNumber: Reader<Rational> = (value, field) => {
  try {
    return Rational.from(value);
  } catch (error) {
    throw new RangeError(`${field}: ${(error as Error).message}`);
  }
};

function restricted(requirement: string, accepts: (value: Rational) => boolean): Reader<Rational> {
  return (value, field) => {
    const number = readNumber(value, field);
    if (!accepts(number)) throw new RangeError(`${field} must be ${requirement}, not ${value}`);
    return number;
  };
}

export const readProbability = restricted('in [0, 1]', (value) => value.ge(ZERO) && value.le(ONE));
export const readPositive = restricted('positive', (value) => value.gt(ZERO));

/** A list that is not empty and, if `length` is given, has that many entries. */
export function readList<T, From>(values: readonly From[], field: string, read: Reader<T, From>, length?: number): T[] {
  if (!Array.isArray(values) || values.length === 0) throw new RangeError(`${field} must be a list that is not empty`);
  if (length !== undefined && values.length !== length) {
    throw new RangeError(`${field} must have length ${length}, not ${values.length}`);
  }
  try {
    return [...values].map((value) => read(value, field));
  } catch {
    // Naming every entry costs more than reading it, so they are named only once one has been refused.
    return [...values].map((value, i) => read(value, `${field}[${i}]`));
  }
}

/** Rows of equal length. */
export function readRows(
  rows: readonly (readonly RationalLike[])[],
  field: string,
  read: Reader<Rational>,
  length?: number,
): Rational[][] {
  return readList(rows, field, (row, name) => readList(row, name, read, rows[0]?.length), length);
}

export function requireTotalOne(values: Vector, field: string): void {
  const total = sum(values);
  if (total.eq(1)) return;
  const hint = total.sub(1).abs().lt(1e-9) ? '. A double such as 1 / 3 is rounded: write "1/3"' : '';
  throw new RangeError(`${field} must sum to 1, not ${total}${hint}`);
}
