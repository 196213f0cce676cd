// Small cases of a formula. They show which goals are hopeless, and check the lowering against the evaluator.
import { Rational } from '../../exact/rational.ts';
import type { Evaluation, Sizes, Value } from '../../notation/evaluate/compile.ts';
import { spend } from '../algebra/attempt.ts';
import { type Formula, NEGATIVE, POSITIVE, signOf } from '../algebra/formula.ts';
import { type Atom, listOf, type Point, type Polynomial, unique, type Variable } from '../algebra/polynomial.ts';
import { isExponential, isLogarithm } from './terms/functions.ts';
import { sizeOf, variablesWithin } from './terms/named.ts';
import { isRoot } from './terms/steps.ts';

export interface Sample {
  readonly sizes: Sizes;
  readonly values: Readonly<Record<string, Value>>;
  readonly evaluation: Evaluation;
}

interface Valued {
  readonly exact: Rational;
  readonly double: number;
}

/** A sample, with a member for each atom. All points of one sample share the values that have been worked out. */
export class CasePoint implements Point {
  readonly raw = {};
  readonly sample: Sample;
  readonly positions: Point['positions'];
  readonly #values: Map<Variable, Map<number | string, Valued>>;
  readonly #next = new Map<Atom, CasePoint[]>();

  constructor(sample: Sample, outer?: CasePoint, positions: Point['positions'] = {}) {
    [this.sample, this.positions, this.#values] = [sample, positions, outer ? outer.#values : new Map()];
  }

  each(atom: Atom): CasePoint[] {
    if (!this.#next.has(atom)) {
      const length = sizeOf(listOf(atom)).evaluate(this).toNumber();
      spend(10 * length);
      this.#next.set(
        atom,
        Array.from({ length }, (_, i) => new CasePoint(this.sample, this, { ...this.positions, [atom]: i })),
      );
    }
    return this.#next.get(atom) as CasePoint[];
  }

  valueOf(variable: Variable): Rational {
    return this.valued(variable).exact;
  }

  valued(variable: Variable): Valued {
    const { atoms } = variable;
    let table = this.#values.get(variable);
    if (!table) {
      table = new Map();
      this.#values.set(variable, table);
    }
    const key = atoms.length < 2 ? (this.positions[atoms[0]] ?? 0) : atoms.map((atom) => this.positions[atom]).join();
    let found = table.get(key);
    if (!found) {
      spend(8);
      const exact = variable.evaluate(this);
      found = { exact, double: Rational.nearestDouble(exact) };
      table.set(key, found);
    }
    return found;
  }
}

export const pointOf = (sample: Sample): CasePoint => new CasePoint(sample);

/** Whether its value in a case is rounded. */
export const isRounded = (value: Polynomial): boolean =>
  variablesWithin(value).some((each) => isLogarithm(each) || isExponential(each) || isRoot(each));

/** A rounded value, and how far rounding may have moved it. */
export function roughly(value: Polynomial, point: CasePoint): { middle: number; radius: number } {
  let [middle, size] = [0, 0];
  for (const { coefficient, variables } of value.terms) {
    let term = Rational.nearestDouble(coefficient);
    for (const each of variables) term *= point.valued(each).double;
    middle += term;
    size += Math.abs(term);
  }
  return { middle, radius: 1e-10 * size };
}

/** Undefined where rounding leaves it open. */
export function truthAt(formula: Formula, point: CasePoint): boolean | undefined {
  if (formula.kind === 'sign') {
    spend(formula.left.terms.length);
    const { middle, radius } = roughly(formula.left, point);
    const right = Rational.nearestDouble(formula.right);
    if (Math.abs(middle - right) > radius + 1e-10 * Math.abs(right))
      return ((middle > right ? POSITIVE : NEGATIVE) & formula.signs) !== 0;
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
  readonly #points: readonly CasePoint[];
  readonly #closed = new Map<Formula, readonly CasePoint[]>();

  constructor(samples: readonly Sample[]) {
    this.#points = samples.map(pointOf);
  }

  /** Whether some sample meets all of it, with its free atoms at some members. */
  meet(known: readonly Formula[], fault: Formula): boolean {
    const [open, closed] = [true, false].map((is) => known.filter(({ atoms }) => atoms.length > 0 === is));
    const atoms = unique([fault, ...open].flatMap((each) => each.atoms));
    if (atoms.length > MOST_FREE_ATOMS) return false;
    const search = (point: CasePoint, [next, ...rest]: readonly Atom[]): boolean =>
      next
        ? point.each(next).some((each) => search(each, rest))
        : [...open, fault].every((each) => truthAt(each, point));
    const lists = closed.map((each) => this.#meeting(each));
    return this.#points.some((point) => lists.every((list) => list.includes(point)) && search(point, atoms));
  }

  #meeting(formula: Formula): readonly CasePoint[] {
    if (!this.#closed.has(formula))
      this.#closed.set(
        formula,
        this.#points.filter((point) => truthAt(formula, point)),
      );
    return this.#closed.get(formula) as readonly CasePoint[];
  }
}
