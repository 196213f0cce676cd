import { ONE, type Rational, type RationalLike, ZERO } from '../exact/rational.ts';
import { refuseSurplus } from '../exact/surplus.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import { dot, sum, type Vector } from '../exact/vector.ts';
import { readList, readNumber, readPositive, readProbability, readRows, requireTotalOne } from './fields.ts';
import { type ByLabel, etaOf, givenLabel, jointMass, massOf } from './pointwise.ts';

/** A distribution over (x, y) with finitely many atoms x and y = ±1. */
export class Distribution {
  /** P(x, +1) and P(x, −1) for each atom. Everything else follows from these. */
  readonly joint: readonly ByLabel[];
  /** A feature vector for each atom, if it has features. */
  readonly x: readonly Vector[] | undefined;
  #mass: Vector | undefined;
  #eta: Vector | undefined;
  #prior: Rational | undefined;

  constructor(joint: readonly ByLabel[], x?: readonly Vector[]) {
    this.joint = joint;
    this.x = x;
  }

  /** The number of atoms. */
  get size(): number {
    return this.joint.length;
  }

  get mass(): Vector {
    this.#mass ??= this.joint.map(massOf);
    return this.#mass;
  }

  /** η(x) = P(Y = +1 | x). */
  get eta(): Vector {
    this.#eta ??= this.joint.map(etaOf);
    return this.#eta;
  }

  /** π = P(Y = +1). */
  get prior(): Rational {
    this.#prior ??= sum(this.joint.map(({ plus }) => plus));
    return this.#prior;
  }

  toString(): string {
    const features = this.x ? `, x: ${JSON.stringify(this.x)}` : '';
    return `distribution({ mass: ${JSON.stringify(this.mass)}, eta: ${JSON.stringify(this.eta)}${features} })`;
  }
}

export interface Atoms {
  /** Positive, with sum 1. */
  readonly mass: readonly RationalLike[];
  readonly eta: readonly RationalLike[];
  readonly x?: readonly (readonly RationalLike[])[];
}

export function distribution({ mass, eta, x }: Atoms): Distribution {
  const masses = readList(mass, 'mass', readPositive);
  const etas = readList(eta, 'eta', readProbability, masses.length);
  requireTotalOne(masses, 'mass');
  return new Distribution(
    masses.map((each, i) => jointMass(each, etas[i])),
    x && readRows(x, 'x', readNumber, masses.length),
  );
}

export interface Sample {
  /** +1 and −1, or 1 and 0. */
  readonly labels: readonly number[];
  readonly x?: readonly (readonly RationalLike[])[];
  /** Positive, in any unit. Rows weigh the same without them. */
  readonly weights?: readonly RationalLike[];
}

/** The empirical distribution. Rows with equal features make one atom; without features, each row is an atom. */
export function empirical({ labels, x, weights }: Sample): Distribution {
  const etas = readList(labels, 'labels', readLabel);
  if (labels.includes(0) && labels.includes(-1)) throw new RangeError('labels must not mix 0 and -1');
  const sizes = weights ? readList(weights, 'weights', readPositive, etas.length) : etas.map(() => ONE);
  const features = x && readRows(x, 'x', readNumber, etas.length);
  const total = sum(sizes);
  const atoms = new Map<string | number, { row: number; joint: ByLabel }>();
  for (const [row, eta] of etas.entries()) {
    const key = features ? features[row].join() : row;
    const seen = atoms.get(key)?.joint ?? { plus: ZERO, minus: ZERO };
    const { plus, minus } = jointMass(sizes[row].div(total), eta);
    atoms.set(key, { row, joint: { plus: seen.plus.add(plus), minus: seen.minus.add(minus) } });
  }
  const merged = [...atoms.values()];
  return new Distribution(
    merged.map(({ joint }) => joint),
    features && merged.map(({ row }) => features[row]),
  );
}

function readLabel(label: number, field: string): Rational {
  if (label !== 1 && label !== 0 && label !== -1) throw new RangeError(`${field} must be 1, 0 or -1, not ${label}`);
  return label === 1 ? ONE : ZERO;
}

/** E[value(X)], for one value an atom. */
export function expectation(values: Vector, of: Distribution): Rational {
  refuseSurplus(arguments, 2, 'expectation', 'it has no condition, so multiply the values by one');
  return dot(of.mass, values);
}

export function hasBothClasses({ prior }: Distribution): boolean {
  return prior.gt(0) && prior.lt(1);
}

/** π and 1 − π, neither of which may be 0. */
export function classMasses(of: Distribution): ByLabel {
  if (!hasBothClasses(of)) throw new UndefinedError(`this needs both classes, but the prior is ${of.prior}`);
  return { plus: of.prior, minus: of.prior.complement() };
}

/** P(x | +1) and P(x | −1) for each atom. */
export function classConditionals(of: Distribution): ByLabel[] {
  const prior = classMasses(of).plus;
  return of.joint.map((joint) => givenLabel(joint, prior));
}
