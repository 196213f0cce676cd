// Domains and quantities that the K-class topics share.
import {
  atMost,
  type Check,
  type Domain,
  family,
  integers,
  type Matrix,
  type MulticlassProblem,
  multiclassProblems,
  multiclassRisk,
  probabilities,
  type Rational,
  rational,
  record,
  simplex,
  sum,
  uniformTransition,
  type Vector,
} from 'noisecheck';

export const ROUNDED_LOGS = { tolerance: 1e-12, reason: 'each logarithm and power is rounded to a double' };

/** A domain for each K from 2 to 5. */
export const forEachK = <T>(member: (classes: number) => Domain<T>): Domain<T> =>
  family('classes', [2, 3, 4, 5], member);

/** Probabilities that have logarithms. */
export const positiveSimplex = (classes: number): Domain<Vector> => simplex(classes, { positive: true });

/** Each label flips with probability ρ, to each other class alike. */
export const evenFlips = (classes: number): Domain<Matrix> =>
  probabilities.map((rho) => uniformTransition(classes, rho));

export const predictions = forEachK((K) => record({ p: positiveSimplex(K) }));

/** Two predictors, under even flips. */
export const evenPairs = multiclassProblems({ predictors: 2, prediction: positiveSimplex, transition: evenFlips });

/** ρ, for even flips. */
export const flipRate = ({ transition }: MulticlassProblem): Rational => transition[0][0].complement();

/** 1 − ρK/(K − 1): the share of labels that even flips do not replace by a uniform draw. */
export const unspoilt = (problem: MulticlassProblem): Rational =>
  flipRate(problem)
    .mul(problem.classes)
    .div(problem.classes - 1)
    .complement();

export const belowChance = {
  'ρ < (K − 1)/K': ({ problem }: { readonly problem: MulticlassProblem }): boolean => unspoilt(problem).gt(0),
};

/** L(f) − L(g) on the clean and on the noisy labels, for two tables of losses by atom and label. */
export function riskGaps(
  { clean, noisy }: Record<'clean' | 'noisy', { readonly joint: Matrix }>,
  f: Matrix,
  g: Matrix,
): Rational[] {
  return [clean, noisy].map((on) => multiclassRisk(f, on).sub(multiclassRisk(g, on)));
}

export const keepsOrder = ([clean, noisy]: Vector): Check => atMost(0, clean.mul(noisy), '0 ≤ clean gap × noisy gap');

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

/** −ln pₖ for each label k. */
export const crossEntropy = (p: Vector): Vector => p.map((share) => rational(-Math.log(share.toNumber())));

/** −Σ qₖ·ln pₖ. A label that never occurs costs nothing. */
export const logLoss = (q: Vector, p: Vector): number =>
  q.reduce((total, share, k) => (share.eq(0) ? total : total - share.toNumber() * Math.log(p[k].toNumber())), 0);

/** ‖a − b‖₁. */
export const distance = (a: Vector, b: Vector): Rational => sum(a.map((value, k) => value.sub(b[k]).abs()));
