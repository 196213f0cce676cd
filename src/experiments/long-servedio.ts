import { flipLabels, type LinearModel, linearScores, linearSvm, unhingedClassifier } from '../estimators/index.ts';
import { dot, norm } from '../estimators/vectors.ts';
import { type Random, seeded } from '../numeric/random.ts';
import { summariseTrials, type TrialSummary } from './trial-summary.ts';

export interface LongServedioSettings {
  readonly gamma: number;
  readonly rates: readonly number[];
  readonly samples: number;
  readonly trials: number;
  readonly seed: number;
}

type Printed = Pick<TrialSummary, 'mean' | 'deviation'>;

/** Clean errors, over the whole population, of the classifiers fitted to noisy samples. */
export interface LongServedioRow {
  readonly rho: number;
  readonly hinge: TrialSummary;
  /** Hinge loss again, by a solver stopped long before it converges. */
  readonly truncatedHinge: TrialSummary;
  readonly unhinged: TrialSummary;
  /** How many of the `hinge` fits did not close their duality gap. */
  readonly unconverged: number;
  readonly talk?: { readonly hinge: Printed; readonly unhinged: Printed };
}

export interface Boundary {
  readonly coefficients: readonly number[];
  readonly error: number;
}

export interface LongServedioResult extends Omit<LongServedioSettings, 'rates'> {
  readonly points: readonly { readonly name: string; readonly x: readonly number[]; readonly mass: number }[];
  readonly rows: readonly LongServedioRow[];
  /** The two minimisers on the noisy population itself, at the middle one of the rates. */
  readonly population: { readonly rho: number; readonly hinge: Boundary; readonly unhinged: Boundary };
}

/** The penalty of van Rooyen, Menon and Williamson (2015). */
const LAMBDA = 1e-16;
const TRUNCATED_PASSES = 100;
const MASSES = [1 / 4, 1 / 4, 1 / 2];

/** ρ, then the mean and deviation for hinge and for unhinged, as Menon's talk prints them for 800 samples. */
const TALK = [
  [0, 0, 0, 0, 0],
  [0.1, 0.15, 0.27, 0, 0],
  [0.2, 0.21, 0.3, 0, 0],
  [0.3, 0.38, 0.37, 0, 0],
  [0.4, 0.42, 0.36, 0, 0],
  [0.49, 0.47, 0.38, 0.34, 0.48],
];

/** Hinge against unhinged on Long and Servedio's three points, all of class 1, with labels flipped at each rate. */
export function longServedio(
  { rates, ...settings }: LongServedioSettings,
  onProgress: (done: number, total: number) => void = () => {},
): LongServedioResult {
  const { gamma, samples, trials, seed } = settings;
  const atoms = [
    [1, 0],
    [gamma, 5 * gamma],
    [gamma, -gamma],
  ];
  const rows = rates.map((rho, row): LongServedioRow => {
    const fits = Array.from({ length: trials }, (_, trial) => {
      const random = seeded(seed, 'long-servedio', rho, trial);
      const drawn = Array.from({ length: samples }, () => Math.min(2, Math.floor(4 * random())));
      const noisy = flipLabels(Array(samples).fill(1), { rho }, random());
      // Equal rows are pooled: one row for each atom and label, weighted by its count.
      const weights = [0, 0, 0, 0, 0, 0];
      for (const [i, atom] of drawn.entries()) weights[3 * noisy[i] + atom]++;
      const pooled = [
        [...atoms, ...atoms],
        [0, 0, 0, 1, 1, 1],
      ] as const;
      const signed = drawn.map((atom, i) => atoms[atom].map((entry) => (2 * noisy[i] - 1) * entry));
      onProgress(row * trials + trial, rates.length * trials);
      return {
        hinge: linearSvm(...pooled, { weights, lambda: LAMBDA }),
        truncatedHinge: truncatedHinge(signed, random),
        unhinged: unhingedClassifier(...pooled, { weights }),
      };
    });
    const errors = (learner: keyof (typeof fits)[number]): TrialSummary =>
      summariseTrials(fits.map((fit) => cleanError(fit[learner], atoms)));
    const talk = samples === 800 ? TALK.find(([rate]) => rate === rho) : undefined;
    return {
      rho,
      hinge: errors('hinge'),
      truncatedHinge: errors('truncatedHinge'),
      unhinged: errors('unhinged'),
      unconverged: fits.filter(({ hinge }) => !hinge.converged).length,
      talk: talk && { hinge: { mean: talk[1], deviation: talk[2] }, unhinged: { mean: talk[3], deviation: talk[4] } },
    };
  });

  const rho = rates.toSorted((a, b) => a - b)[rates.length >> 1];
  const noisyEta = MASSES.map(() => 1 - rho);
  const boundary = (model: LinearModel): Boundary => ({
    coefficients: model.coefficients,
    error: cleanError(model, atoms),
  });
  return {
    ...settings,
    points: atoms.map((x, atom) => ({ name: 'ABH'[atom], x, mass: MASSES[atom] })),
    rows,
    population: {
      rho,
      hinge: boundary(linearSvm(atoms, noisyEta, { weights: MASSES, lambda: LAMBDA })),
      unhinged: boundary(unhingedClassifier(atoms, noisyEta, { weights: MASSES })),
    },
  };
}

/** The 0-1 risk on the clean population. A score that is 0 but for rounding counts ½, as a score of 0 does. */
function cleanError(model: LinearModel, atoms: readonly number[][]): number {
  const losses = linearScores(model, atoms).map((score, atom) => {
    if (Math.abs(score) <= 1e-12 * norm(atoms[atom]) * Math.max(1, norm(model.coefficients))) return 0.5;
    return score < 0 ? 1 : 0;
  });
  return dot(MASSES, losses);
}

/** Dual coordinate ascent on the examples y·x, cut off after a fixed number of shuffled passes. */
function truncatedHinge(signed: readonly number[][], random: Random): LinearModel {
  const [first, second] = [0, 1].map((j) => Float64Array.from(signed, (x) => x[j]));
  const duals = new Float64Array(signed.length);
  const order = Int32Array.from(signed.keys());
  let [w1, w2] = [0, 0];
  for (let pass = 0; pass < TRUNCATED_PASSES; pass++) {
    for (let left = order.length; left > 0; left--) {
      const pick = Math.floor(random() * left);
      const i = order[pick];
      order[pick] = order[left - 1];
      order[left - 1] = i;
      // The duals' upper limit, 1/(nλ), is never reached.
      const rise = Math.max((1 - w1 * first[i] - w2 * second[i]) / (first[i] ** 2 + second[i] ** 2), -duals[i]);
      duals[i] += rise;
      w1 += rise * first[i];
      w2 += rise * second[i];
    }
  }
  return { coefficients: [w1, w2], intercept: 0 };
}
