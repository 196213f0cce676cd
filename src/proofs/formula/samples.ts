// Small cases of a formula. They show which goals are hopeless, and check the lowering against the evaluator.
import { Rational, rational } from '../../exact/rational.ts';
import type { Loss } from '../../model/losses.ts';
import type { Evaluation, Sizes, Value } from '../../notation/evaluate/compile.ts';
import { spend } from '../algebra/attempt.ts';
import { type Formula, signOf } from '../algebra/formula.ts';
import { type Atom, listOf, type Point, type Polynomial, unique, type Variable } from '../algebra/polynomial.ts';
import { isExponential, isLogarithm } from './terms/functions.ts';
import { sizeOf, variablesWithin } from './terms/named.ts';
import { isRoot } from './terms/steps.ts';

export interface Sample {
  readonly sizes: Sizes;
  readonly values: Readonly<Record<string, Value>>;
  readonly evaluation: Evaluation;
}

export interface CasePoint extends Point {
  readonly sample: Sample & { loss(name: string, label: number, score: Rational): Rational };
}

export function pointOf(given: Sample): CasePoint {
  const values = new Map<string, Rational>();
  const loss: CasePoint['sample']['loss'] = (name, label, score) =>
    (given.values[name] as Loss).at(score)[label === 1 ? 'plus' : 'minus'];
  const sample = { ...given, loss };
  const at = (positions: Point['positions']): CasePoint => ({
    raw: {},
    sample,
    positions,
    each(atom) {
      return Array.from({ length: sizeOf(listOf(atom)).evaluate(this).toNumber() }, (_, i) =>
        at({ ...positions, [atom]: i }),
      );
    },
    valueOf(variable: Variable) {
      const key = `${variable.id} ${variable.atoms.map((atom) => positions[atom])}`;
      if (!values.has(key)) values.set(key, variable.evaluate(this));
      return values.get(key) as Rational;
    },
  });
  return at({});
}

/** Whether its value in a case is rounded. */
export const isRounded = (value: Polynomial): boolean =>
  variablesWithin(value).some((each) => isLogarithm(each) || isExponential(each) || isRoot(each));

/** A rounded value, and how far rounding may have moved it. */
export function roughly(value: Polynomial, point: Point): { middle: number; radius: number } {
  const terms = value.terms.map(({ coefficient, variables }) =>
    variables.reduce((a, each) => a * Rational.nearestDouble(point.valueOf(each)), Rational.nearestDouble(coefficient)),
  );
  return { middle: terms.reduce((a, b) => a + b, 0), radius: 1e-10 * terms.reduce((a, b) => a + Math.abs(b), 0) };
}

/** Undefined where rounding leaves it open. */
export function truthAt(formula: Formula, point: Point): boolean | undefined {
  if (formula.kind === 'sign') {
    spend(formula.left.terms.length);
    const { middle, radius } = roughly(formula.left, point);
    const right = Rational.nearestDouble(formula.right);
    if (Math.abs(middle - right) > radius + 1e-10 * Math.abs(right))
      return (signOf(rational(Math.sign(middle - right))) & formula.signs) !== 0;
    if (isRounded(formula.left) && radius !== 0) return undefined;
    return (signOf(formula.left.evaluate(point).sub(formula.right)) & formula.signs) !== 0;
  }
  const decisive = formula.kind === 'or' || formula.kind === 'some';
  let result: boolean | undefined = !decisive;
  const parts =
    'body' in formula
      ? point.each(formula.atom).map((next) => [formula.body, next] as const)
      : formula.parts.map((part) => [part, point] as const);
  for (const [part, at] of parts) {
    const own = truthAt(part, at);
    if (own === decisive) return decisive;
    if (own === undefined) result = undefined;
  }
  return result;
}

const MOST_FREE_ATOMS = 5;

export class Samples {
  readonly #points: readonly Point[];
  readonly #closed = new Map<Formula, readonly Point[]>();

  constructor(samples: readonly Sample[]) {
    this.#points = samples.map(pointOf);
  }

  /** Whether some sample meets all of it, with its free atoms at some members. */
  meet(known: readonly Formula[], fault: Formula): boolean {
    const [open, closed] = [true, false].map((is) => known.filter(({ atoms }) => atoms.length > 0 === is));
    const atoms = unique([fault, ...open].flatMap((each) => each.atoms));
    if (atoms.length > MOST_FREE_ATOMS) return false;
    const search = (point: Point, [next, ...rest]: readonly Atom[]): boolean =>
      next
        ? point.each(next).some((each) => search(each, rest))
        : [...open, fault].every((each) => truthAt(each, point));
    const lists = closed.map((each) => this.#meeting(each));
    return this.#points.some((point) => lists.every((list) => list.includes(point)) && search(point, atoms));
  }

  #meeting(formula: Formula): readonly Point[] {
    if (!this.#closed.has(formula))
      this.#closed.set(
        formula,
        this.#points.filter((point) => truthAt(formula, point)),
      );
    return this.#closed.get(formula) as readonly Point[];
  }
}
