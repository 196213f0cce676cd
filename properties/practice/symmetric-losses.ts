// Losses whose sum over the K labels is a constant, under three kinds of noise.
import {
  atMost,
  type Claim,
  claim,
  type Domain,
  equal,
  fractions,
  greatest,
  least,
  type Matrix,
  type MulticlassProblem,
  multiclassProblems,
  multiclassRisk,
  probabilities,
  type Rational,
  scale,
  simplex,
  sum,
  topic,
  tuples,
  type Vector,
} from 'noisecheck';
import { lossValues } from '../menon/conditions.ts';
import { add } from '../menon/notation.ts';
import {
  belowChance,
  certain,
  certainRows,
  evenFlips,
  flipRate,
  keepsOrder,
  modes,
  normalised,
  riskGaps,
  unspoilt,
} from './classes.ts';

type Rows = (classes: number) => Domain<Vector>;

/** Losses by label. A constant sum is taken to be 1, which loses only a shift or a factor. */
const nonNegative: Rows = (classes) => tuples(probabilities, classes);
const anySign: Rows = (classes) => tuples(lossValues, classes - 1).map((rest) => [sum(rest).complement(), ...rest]);

/** A failure needs few classes and atoms, and a search for one is quicker among those. */
const FEW = { classes: 2, atoms: { min: 2, max: 2 } };

/** Two scorers f and g, as their losses at each atom. */
const pairs = (rows: Rows, options: Parameters<typeof multiclassProblems>[0] = {}) =>
  multiclassProblems({ predictors: 0, transition: evenFlips, ...options, each: (K) => ({ f: rows(K), g: rows(K) }) });

/** An atom meets the even flips with the chance `exposure`, so ρ(x) = exposure·ρ. */
const exposedPairs = (rows: Rows, size: Partial<typeof FEW> = {}) =>
  multiclassProblems({
    predictors: 0,
    transition: evenFlips,
    ...size,
    each: (K) => ({ f: rows(K), g: rows(K), exposure: probabilities }),
  });

type Pair = { readonly problem: MulticlassProblem & Record<'f' | 'g', Matrix> };
const sumsToOne = ({ problem: { f, g } }: Pair): boolean => [f, g].every((rows) => rows.every((row) => sum(row).eq(1)));

function exposedGaps({ clean, noisy, f, g, exposure }: Pair['problem'] & { readonly exposure: Vector }): Rational[] {
  const joint = exposure.map((share, i) =>
    add(scale(noisy.joint[i], share), scale(clean.joint[i], share.complement())),
  );
  return riskGaps({ clean, noisy: { joint } }, f, g);
}

/** The least of T[i][i] − T[i][j] over j ≠ i. */
const dominance = (T: Matrix): Rational =>
  least(T.flatMap((row, i) => row.filter((_, j) => j !== i).map((rate) => row[i].sub(rate))));

const meanAbsolute = (p: Vector): Vector => p.map((share) => share.complement());

export const symmetricLossClaims: Claim[] = topic('symmetric-losses', [
  claim({
    id: 'symmetric-uniform',
    statement: 'under even flips, a loss with a constant sum over the K labels keeps the order of any two scorers',
    forAll: { problem: pairs(anySign) },
    assuming: { 'Σℓ is constant': { holds: sumsToOne, without: { problem: pairs(nonNegative) } }, ...belowChance },
    check: ({ problem }) => {
      const [clean, noisy] = riskGaps(problem, problem.f, problem.g);
      return [
        equal(noisy.sign, clean.sign, 'sign of the noisy gap = sign of the clean gap'),
        equal(noisy, unspoilt(problem).mul(clean), 'noisy gap = (1 − ρK/(K − 1))·clean gap'),
      ];
    },
    runs: 400,
  }),

  claim({
    id: 'symmetric-instance',
    statement: 'with a(x) = 1 − ρ(x)K/(K − 1): min a·L(f) − max a·L(g) ≤ L̄(f) − L̄(g)',
    remark: 'so a noisy minimiser f has at most max a/min a times the least clean risk in its class',
    forAll: { problem: exposedPairs(simplex) },
    assuming: {
      'Σℓ is constant': { holds: sumsToOne, without: { problem: exposedPairs(nonNegative, FEW) } },
      'ℓ ≥ 0': {
        holds: ({ problem: { f, g } }) => [f, g].every((rows) => rows.every((row) => least(row).ge(0))),
        without: { problem: exposedPairs(anySign, FEW) },
      },
    },
    reaches: { 'unequal rates': ({ problem: { exposure } }) => least(exposure).lt(greatest(exposure)) },
    check: ({ problem }) => {
      const a = problem.exposure.map((share) => share.mul(unspoilt(problem).complement()).complement());
      const [ofF, ofG] = [problem.f, problem.g].map((losses) => multiclassRisk(losses, problem.clean));
      return atMost(
        least(a).mul(ofF).sub(greatest(a).mul(ofG)),
        exposedGaps(problem)[1],
        'min a·L(f) − max a·L(g) ≤ L̄(f) − L̄(g)',
      );
    },
    tight: true,
    runs: 400,
  }),

  claim({
    id: 'symmetric-instance-order',
    statement: 'with a rate for each atom, a symmetric loss never reverses two scorers: 0 ≤ clean gap × noisy gap',
    expected: 'refuted',
    remark: 'noise reweights the atoms: see symmetric-instance',
    forAll: { problem: exposedPairs(simplex, FEW) },
    assuming: belowChance,
    check: ({ problem }) => keepsOrder(exposedGaps(problem)),
  }),

  claim({
    id: 'symmetric-class-conditional',
    statement:
      'under any dominant T, the true labels minimise the noisy risk of 1 − p_y, and any p trails by δ times its clean risk',
    remark: 'δ is the least lead of a diagonal entry of T over another entry of its row',
    forAll: { problem: multiclassProblems({ eta: certainRows, transition: { dominant: true } }) },
    assuming: {
      'labels are certain': {
        holds: ({ problem }) => problem.eta.every((row) => greatest(row).eq(1)),
        without: { problem: multiclassProblems({ transition: { dominant: true } }) },
      },
      'δ > 0': {
        holds: ({ problem }) => dominance(problem.transition).gt(0),
        without: { problem: multiclassProblems({ eta: certainRows }) },
      },
    },
    check: ({ problem }) => {
      const bayes = problem.eta.map((row) => certain(modes(row)[0], problem.classes));
      const [clean, noisy] = riskGaps(problem, problem.predictor.map(meanAbsolute), bayes.map(meanAbsolute));
      return [
        atMost(0, noisy, '0 ≤ noisy excess'),
        atMost(dominance(problem.transition).mul(clean), noisy, 'δ·clean excess ≤ noisy excess'),
      ];
    },
    tight: true,
    runs: 400,
  }),

  claim({
    id: 'symmetric-class-conditional-order',
    statement: 'under a dominant T, a symmetric loss never reverses two scorers: 0 ≤ clean gap × noisy gap',
    expected: 'refuted',
    remark: 'only a scorer with no clean risk is safe: see symmetric-class-conditional',
    forAll: { problem: pairs(simplex, { classes: 2, transition: { dominant: true } }) },
    check: ({ problem }) => keepsOrder(riskGaps(problem, problem.f, problem.g)),
  }),

  claim({
    id: 'normalised-loss',
    statement:
      'dividing any positive loss by its sum over labels makes it symmetric: L̄ = (1 − ρK/(K − 1))·L + ρ/(K − 1)',
    forAll: {
      problem: multiclassProblems({
        predictors: 0,
        transition: evenFlips,
        each: (K) => ({ loss: tuples(fractions({ above: 0, max: 10 }), K) }),
      }),
    },
    check: ({ problem }) => {
      const [before, after] = [problem.clean, problem.noisy].map((on) =>
        multiclassRisk(problem.loss.map(normalised), on),
      );
      return equal(
        after,
        unspoilt(problem)
          .mul(before)
          .add(flipRate(problem).div(problem.classes - 1)),
        'L̄ = (1 − ρK/(K − 1))·L + ρ/(K − 1)',
      );
    },
    runs: 400,
  }),
]);
