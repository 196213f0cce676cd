// Domains for K classes. Each is built to have its property, since rejection would leave out nearly every large K.
import { determinant, type Matrix, transpose } from '../exact/matrix.ts';
import { ONE, type Rational, rational, ZERO } from '../exact/rational.ts';
import { greatest, scale, sum, type Vector } from '../exact/vector.ts';
import { corruptMulticlass, MulticlassDistribution } from '../model/multiclass.ts';
import { byDefault, mapFields } from '../search/cases/shape.ts';
import { atomsOf, type Domains, family, type Lengths, record, tuples, type ValuesOf, withBound } from './compose.ts';
import { Domain } from './domain.ts';
import { fractions, probabilities } from './fractions.ts';
import { refuseStrayOptions } from './options.ts';
import { format, mergeShown, type Shown, showData } from './shown.ts';
import { weights } from './weights.ts';

const MOST_CLASSES = 16;

/** They are divided by their sum, so their upper end leaves nothing out. */
const portions = withBound(fractions({ min: 0, max: 100 }), { text: 'any shares of 1', isDefault: false });
const positivePortions = withBound(fractions({ above: 0, max: 100 }), {
  text: 'any positive shares of 1',
  isDefault: false,
});
const belowOne = fractions({ min: 0, below: 1 });

function labelsOf(classes: number): number[] {
  if (!Number.isInteger(classes) || classes < 2 || classes > MOST_CLASSES) {
    throw new RangeError(`the number of classes must be from 2 to ${MOST_CLASSES}, not ${classes}`);
  }
  return [...Array(classes).keys()];
}

/** The weights divided by their sum. If all are 0, those of `otherwise` are taken. */
export function shares(of: Vector, otherwise: Vector = of.map(() => ONE)): Vector {
  const total = sum(of);
  return total.eq(0) ? shares(otherwise) : of.map((weight) => weight.div(total));
}

/** K probabilities with sum 1. With `positive`, none is 0. */
export function simplex(classes: number, options: { readonly positive?: boolean } = {}): Domain<Vector> {
  refuseStrayOptions(options, ['positive'], 'simplex');
  return tuples(options.positive ? positivePortions : portions, labelsOf(classes).length).map((drawn) => shares(drawn));
}

export interface TransitionOptions {
  /** Each diagonal entry is the strict maximum of its row. */
  readonly dominant?: boolean;
  /** T = Tᵀ. */
  readonly symmetric?: boolean;
  readonly invertible?: boolean;
}

const identity = (labels: readonly number[]): Matrix => labels.map((i) => labels.map((j) => (i === j ? ONE : ZERO)));

function anyTransitions(labels: readonly number[]): Domain<Matrix> {
  const unit = identity(labels);
  return tuples(tuples(portions, labels.length), labels.length).map((rows) =>
    rows.map((row, i) => shares(row, unit[i])),
  );
}

/** Each other entry is drawn as a share of its row's diagonal entry. */
function dominantTransitions({ length }: readonly number[]): Domain<Matrix> {
  return tuples(tuples(belowOne, length - 1), length).map((rows) =>
    rows.map((row, i) => shares(row.toSpliced(i, 0, ONE))),
  );
}

/** The flips between each pair of classes are scaled until the fullest row has used the share `load` of its room. */
function symmetricTransitions(labels: readonly number[], dominant: boolean): Domain<Matrix> {
  const pairsBelow = (i: number): number => (i * (i - 1)) / 2;
  const parts = record({
    flips: tuples(portions, pairsBelow(labels.length)),
    load: dominant ? belowOne : probabilities,
  });
  return parts.map(({ flips, load }) => {
    const rows = labels.map((i) =>
      labels.map((j) => (i === j ? ZERO : flips[pairsBelow(Math.max(i, j)) + Math.min(i, j)])),
    );
    const fullest = greatest(rows.map((row) => sum(row).add(dominant ? greatest(row) : ZERO)));
    return rows
      .map((row) => (fullest.eq(0) ? row : scale(row, load.div(fullest))))
      .map((row, i) => row.with(i, sum(row).complement()));
  });
}

/** The first invertible one of T, (T + I)/2, (T + 2I)/3, …. At most K are singular, and each keeps T's other properties. */
export function madeInvertible(matrix: Matrix): Matrix {
  if (!determinant(matrix).eq(0)) return matrix;
  for (let copies = 1; ; copies++) {
    const mixed = matrix.map((row, i) => shares(row.with(i, row[i].add(copies))));
    if (!determinant(mixed).eq(0)) return mixed;
  }
}

/** Matrices with T[i][j] = P(noisy label j | true label i), and any of the given properties at once. */
export function transitionMatrices(classes: number, options: TransitionOptions = {}): Domain<Matrix> {
  refuseStrayOptions(options, ['dominant', 'symmetric', 'invertible'], 'transitionMatrices');
  const { dominant = false, symmetric, invertible } = options;
  const labels = labelsOf(classes);
  const matrices = symmetric
    ? symmetricTransitions(labels, dominant)
    : (dominant ? dominantTransitions : anyTransitions)(labels);
  return invertible ? matrices.map(madeInvertible) : matrices;
}

export interface MulticlassProblem {
  readonly classes: number;
  readonly mass: Vector;
  /** P(Y = k | atom i), at `eta[i][k]`. */
  readonly eta: Matrix;
  readonly clean: MulticlassDistribution;
  readonly transition: Matrix;
  /** `corruptMulticlass(clean, transition)`. */
  readonly noisy: MulticlassDistribution;
  /** Each gives K probabilities for each atom. */
  readonly predictors: readonly Matrix[];
  /** The first of them. */
  readonly predictor: Matrix;
}

export interface MulticlassOptions<Each extends Domains, Shared extends Domains> {
  /** K, or the values that it takes: 2, 3 and 4 by default. */
  readonly classes?: number | readonly number[];
  /** The properties of T, or its domain for each K. */
  readonly transition?: TransitionOptions | ((classes: number) => Domain<Matrix>);
  /** How many predictors: 1 by default. */
  readonly predictors?: number;
  /** The number of atoms: 1 to 64 by default. */
  readonly atoms?: Lengths;
  /** The domains of a row of η, and of a predictor's value at an atom: the whole simplex by default. */
  readonly eta?: (classes: number) => Domain<Vector>;
  readonly prediction?: (classes: number) => Domain<Vector>;
  /** Further values for each atom, which arrive as lists, and for the whole problem. */
  readonly each?: (classes: number) => Each;
  readonly shared?: (classes: number) => Shared;
}

type None = Record<never, never>;
type WithExtras<Each extends Domains, Shared extends Domains> = MulticlassProblem & {
  readonly [K in keyof Each]: ValuesOf<Each>[K][];
} & ValuesOf<Shared>;

const OPTIONS = ['classes', 'transition', 'predictors', 'atoms', 'eta', 'prediction', 'each', 'shared'];
const OWN_FIELDS = [...OPTIONS, 'weight', 'mass', 'clean', 'noisy', 'predictor', 'predictions'];

export const ONE_PREDICTOR = byDefault('one predictor');

/** The list itself. A proof puts something in its place, to learn whether a claim rests on its default length. */
export function defaultPredictors(predictors: readonly Matrix[]): readonly Matrix[] {
  return predictors;
}

function problemsOf(classes: number, options: MulticlassOptions<Domains, Domains>): Domain<MulticlassProblem> {
  const { transition = {}, predictors: count = 1, eta = simplex, prediction = simplex } = options;
  const [each, shared] = [options.each?.(classes) ?? {}, options.shared?.(classes) ?? {}];
  const taken = Object.keys({ ...each, ...shared }).find(
    (name) => OWN_FIELDS.includes(name) || (name in each && name in shared),
  );
  if (taken) throw new TypeError(`a K-class problem already has a "${taken}": give yours another name`);
  if ((options.atoms?.min ?? 1) < 1) throw new RangeError('atoms must be { min, max }, with min at least 1');
  const isOneByDefault = options.predictors === undefined;
  const predictions = withBound(tuples(prediction(classes), count), isOneByDefault ? ONE_PREDICTOR : undefined);
  const row = record({ weight: weights, eta: eta(classes), predictions, ...each });
  const parts = record({
    atoms: atomsOf(row, options.atoms),
    transition: typeof transition === 'function' ? transition(classes) : transitionMatrices(classes, transition),
    ...shared,
  });

  const build: Domain<MulticlassProblem>['build'] = (raw, remarks) => {
    const { atoms, ...rest } = parts.build(raw, remarks);
    const mass = shares(atoms.map(({ weight }) => rational(weight)));
    const clean = new MulticlassDistribution(atoms.map((atom, i) => scale(atom.eta, mass[i])));
    const predictors = transpose(atoms.map((atom) => atom.predictions));
    if (rest.transition.every((rates, i) => rates[i].eq(1))) remarks.trivial = true;
    return {
      ...mapFields(each, (_, name) => atoms.map((atom) => (atom as ValuesOf<Domains>)[name])),
      ...rest,
      classes,
      mass,
      eta: atoms.map((atom) => atom.eta),
      clean,
      noisy: corruptMulticlass(clean, rest.transition),
      predictors: isOneByDefault ? defaultPredictors(predictors) : predictors,
      predictor: predictors[0],
    };
  };

  const show: Domain<MulticlassProblem>['show'] = (raw) => {
    const problem = build(raw, { trivial: false });
    const named = problem as unknown as Readonly<Record<string, readonly unknown[]>>;
    const predictors = problem.predictors.map((rows, k) => [count === 1 ? 'predictor' : `predictor ${k + 1}`, rows]);
    const columns: Record<string, readonly unknown[]> = {
      mass: problem.mass,
      eta: problem.eta,
      ...Object.fromEntries(predictors),
      ...mapFields(each, (_, name) => named[name]),
    };
    const atoms = problem.mass.map((_: Rational, i) => mapFields(columns, (column) => format(column[i])));
    const rest = mapFields({ transition, ...shared }, (_, name): Shown => showData(named[name], name));
    return mergeShown({ atoms: { atoms, parameters: {} }, ...rest });
  };
  return new Domain(parts.shape, build, show);
}

/** Finite distributions over K classes, with a transition matrix and predictors. A case with T = I counts as trivial. */
export function multiclassProblems<Each extends Domains = None, Shared extends Domains = None>(
  options: MulticlassOptions<Each, Shared> = {},
): Domain<WithExtras<Each, Shared>> {
  refuseStrayOptions(options, OPTIONS, 'multiclassProblems');
  const choices = [options.classes ?? [2, 3, 4]].flat();
  const byClasses = family(
    'classes',
    choices,
    (classes) => problemsOf(classes, options) as Domain<WithExtras<Each, Shared>>,
  );
  return withBound(byClasses, options.classes === undefined ? byDefault('K = 2, 3 and 4') : undefined);
}
