import { transpose } from '../exact/matrix.ts';
import type { Rational } from '../exact/rational.ts';
import type { Vector } from '../exact/vector.ts';
import { Distribution, hasBothClasses } from '../model/distribution.ts';
import { corrupt, type Noise, type SymmetricNoise } from '../model/noise.ts';
import { type ByLabel, jointMass } from '../model/pointwise.ts';
import { byDefault, mapFields, type Raw } from '../search/cases/shape.ts';
import {
  atomsOf,
  type Domains,
  family,
  type Lengths,
  record,
  tuples,
  type ValuesOf,
  withBound,
  withOptionalChoices,
} from './compose.ts';
import { Domain } from './domain.ts';
import { anyFractions, probabilities, scores } from './fractions.ts';
import { type NoiseDomain, noNoise } from './noises.ts';
import { refuseStrayOptions } from './options.ts';
import { format, type Shown } from './shown.ts';
import { massesOf, type Weight, weights } from './weights.ts';

/** A clean distribution, a noise process, and the noisy distribution that they make. */
export class Problem<N extends Noise = Noise> {
  readonly clean: Distribution;
  readonly noise: N;
  /** `corrupt(clean, noise)`. */
  readonly noisy: Distribution;

  constructor(clean: Distribution, noise: N) {
    this.clean = clean;
    this.noise = noise;
    this.noisy = corrupt(clean, noise);
  }
}

export interface ProblemOptions<N extends Noise> {
  /** Without it there is no noise. */
  readonly noise?: NoiseDomain<N>;
  /** The number of atoms: 1 to 64 by default. */
  readonly atoms?: Lengths;
  /** Leave out clean distributions with one class, where balanced risk and AUC are undefined. */
  readonly bothClasses?: boolean;
  /** The values of η: all of [0, 1] by default. */
  readonly eta?: Domain<Rational>;
}

export interface Extras<Each extends Domains, Shared extends Domains> {
  /** Further values for each atom, which arrive as lists. Those named `x` become the features. */
  readonly each?: Each;
  /** Further values for the whole problem. */
  readonly shared?: Shared;
}

type None = Record<never, never>;
type Columns<Each extends Domains> = { readonly [K in keyof Each]: ValuesOf<Each>[K][] };
type Row = Readonly<Record<string, Rational>> & { readonly weight: Weight; readonly x?: Vector };

const OPTIONS = ['noise', 'atoms', 'bothClasses', 'eta', 'each', 'shared'];

function checkOptions(options: ProblemOptions<Noise>): void {
  refuseStrayOptions(options, OPTIONS, 'a problem domain');
  if (options.noise && typeof options.noise.make !== 'function') {
    throw new TypeError('noise must be a kind of noise, such as symmetricNoise, classNoise or instanceNoise');
  }
  if (options.atoms !== undefined && (typeof options.atoms !== 'object' || (options.atoms.min ?? 1) < 1)) {
    throw new RangeError('atoms must be { min, max }, with min at least 1');
  }
}

/** A further value must not take the place of a built-in one, in the case or in the problem, nor of another. */
function refuseClashes(noise: NoiseDomain<Noise>, each: Domains, shared: Domains): void {
  const inProblem = ['clean', 'noise', 'noisy'];
  const taken = {
    each: [...inProblem, 'weight', 'mass', 'eta', ...Object.keys(noise.perAtom)],
    shared: [...inProblem, 'atoms', ...Object.keys({ ...noise.shared, ...each })],
  };
  for (const [option, domains] of [
    ['each', each],
    ['shared', shared],
  ] as const) {
    const clash = Object.keys(domains).find((name) => taken[option].includes(name));
    if (clash) throw new TypeError(`a problem already has a "${clash}": give the one in ${option} another name`);
  }
}

export function isNoiseless({ clean, noise }: Problem): boolean {
  return clean.joint.every((_, i) => noise.at(i).plus.sign === 0 && noise.at(i).minus.sign === 0);
}

/** Finite distributions under a kind of noise. A case whose flip rates are all 0 counts as trivial. */
export function problems<N extends Noise = SymmetricNoise, Each extends Domains = None, Shared extends Domains = None>(
  options: ProblemOptions<N> & Extras<Each, Shared> = {},
): Domain<Problem<N> & Columns<Each> & ValuesOf<Shared>> {
  checkOptions(options);
  type Value = Problem<N> & Columns<Each> & ValuesOf<Shared>;
  const { noise = noNoise, eta = probabilities, each = {}, shared = {} } = options;
  refuseClashes(noise, each, shared);
  const row = record({ weight: weights, eta, ...noise.perAtom, ...each });
  const atoms = atomsOf(row, options.atoms);
  const parts = record({ atoms, ...noise.shared, ...shared });

  const build: Domain<Value>['build'] = (raw, remarks) => {
    const values = parts.build(raw, remarks) as unknown as Row & { readonly atoms: readonly Row[] };
    const rows = values.atoms;
    const clean = new Distribution(
      massesOf(rows.map(({ weight }) => weight)).map((mass, i) => jointMass(mass, rows[i].eta)),
      'x' in each ? rows.map(({ x }) => x as Vector) : undefined,
    );
    const problem = new Problem(clean, noise.make(values, rows, clean));
    if (noise !== noNoise && isNoiseless(problem)) remarks.trivial = true;
    const columns = mapFields(each, (_, name) => rows.map((atom) => atom[name]));
    return Object.assign(
      problem,
      columns,
      mapFields(shared, (_, name) => values[name]),
    ) as Value;
  };

  const show = (raw: Raw): Shown => {
    const value = build(raw, { trivial: false });
    const named = value as Readonly<Record<string, readonly unknown[]>>;
    const rates = (names: Domains, { plus, minus }: ByLabel): Record<string, string> =>
      mapFields(names, (_, name) => format(name === 'rhoMinus' ? minus : plus));
    return {
      atoms: value.clean.mass.map((mass, i) => ({
        mass: format(mass),
        eta: format(value.clean.eta[i]),
        ...rates(noise.perAtom, value.noise.at(i)),
        ...mapFields(each, (_, name) => format(named[name][i])),
      })),
      parameters: { ...rates(noise.shared, value.noise.at(0)), ...mapFields(shared, (_, name) => format(named[name])) },
    };
  };

  const domain = new Domain(parts.shape, build, show);
  return options.bothClasses ? domain.filter(({ clean }) => hasBothClasses(clean)) : domain;
}

export type ScoredProblem<N extends Noise = Noise> = Problem<N> & { readonly scorer: Vector };
export type ClassProblem<N extends Noise = Noise> = Problem<N> & { readonly scorers: readonly Vector[] };
export type LinearProblem<N extends Noise = Noise> = Problem<N> & { readonly w: Vector };

interface ScoreOptions {
  /** The scores: fractions in [−100, 100] by default. */
  readonly scores?: Domain<Rational>;
}

/** Problems with one scorer. */
export function scoredProblems<N extends Noise = SymmetricNoise>(
  options: ProblemOptions<N> & ScoreOptions = {},
): Domain<ScoredProblem<N>> {
  const { scores: scorer = scores, ...rest } = options;
  return problems({ ...rest, each: { scorer } });
}

export const FEW_SCORERS = byDefault('2 to 4 scorers');

/** Problems with a class of 2 to 4 scorers. */
export function classProblems<N extends Noise = SymmetricNoise>(
  options: ProblemOptions<N> & ScoreOptions = {},
): Domain<ClassProblem<N>> {
  const { scores: score = scores, ...rest } = options;
  const bySize = family('classSize', [2, 3, 4], (size) =>
    problems({ ...rest, each: { scores: withBound(tuples(score, size), FEW_SCORERS) } }).map((problem) =>
      Object.assign(problem, { scorers: transpose(problem.scores) }),
    ),
  );
  return withBound(withOptionalChoices(bySize), FEW_SCORERS);
}

const coordinates = anyFractions('coordinates', 4);

/** Problems with features in 1 to 3 dimensions, and a weight vector w. Coordinates lie in [−4, 4]. */
export function linearProblems<N extends Noise = SymmetricNoise>(
  options: ProblemOptions<N> = {},
): Domain<LinearProblem<N>> {
  const byDimension = family('dimension', [1, 2, 3], (dimension) => {
    const vectors = tuples(coordinates, dimension);
    return problems({ ...options, each: { x: vectors }, shared: { w: vectors } });
  });
  return withBound(withOptionalChoices(byDimension), byDefault('1 to 3 dimensions'));
}
