// Domains and quantities that the K-class topics share.
import {
  type Domain,
  family,
  integers,
  type Matrix,
  multiclassRisk,
  type Rational,
  rational,
  simplex,
  sum,
  type Vector,
} from 'noisecheck';

/** A domain for each K from 2 to 5. */
export const forEachK = <T>(member: (classes: number) => Domain<T>): Domain<T> =>
  family('classes', [2, 3, 4, 5], member);

/** Probabilities that have logarithms. */
export const positiveSimplex = (classes: number): Domain<Vector> => simplex(classes, { positive: true });

/** L(f) − L(g) on the clean and on the noisy labels, for two tables of losses by atom and label. */
export function riskGaps(
  { clean, noisy }: Record<'clean' | 'noisy', { readonly joint: Matrix }>,
  f: Matrix,
  g: Matrix,
): Rational[] {
  return [clean, noisy].map((on) => multiclassRisk(f, on).sub(multiclassRisk(g, on)));
}

/** The distribution that is certain of one class. */
export const certain = (label: number, classes: number): Vector =>
  Array.from({ length: classes }, (_, k) => rational(Number(k === label)));

export const certainRows = (classes: number): Domain<Vector> =>
  integers(0, classes - 1).map((label) => certain(label, classes));

/** Values with a positive sum, scaled to sum to 1. */
export const normalised = (values: Vector): Vector => values.map((value) => value.div(sum(values)));

/** The positions of the greatest value. */
export const modes = (values: Vector): number[] =>
  [...values.keys()].filter((k) => values.every((other) => other.le(values[k])));
