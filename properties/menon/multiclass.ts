import {
  backwardCorrected,
  type Claim,
  claim,
  corruptMulticlass,
  type Domain,
  equal,
  family,
  integers,
  lists,
  type Matrix,
  type MulticlassDistribution,
  minimisers,
  multiclassDistribution,
  multiclassRisk,
  probabilities,
  rational,
  record,
  sameSet,
  sum,
  topic,
  tuples,
  uniformTransition,
  type Vector,
} from 'noisecheck';
import { isDefined, lossValues } from './conditions.ts';

/** Shares that sum to 1. Counts that are all 0 put everything on `otherwise`. */
function sharesOf(counts: readonly number[], otherwise: number): Vector {
  const total = counts.reduce((a, b) => a + b);
  return counts.map((count, k) => (total === 0 ? rational(Number(k === otherwise)) : rational(count, total)));
}

interface CountedProblem {
  readonly classes: number;
  readonly clean: MulticlassDistribution;
  readonly transition: Matrix;
  /** Two scorers, as their losses by atom and label. */
  readonly first: Matrix;
  readonly second: Matrix;
}

/**
 * The package’s K-class domains cannot read this one’s saved cases. `multiclassProblems` needs fields that they lack, and
 * `simplex` refuses a count above 100 and makes counts that are all 0 uniform.
 */
const countedProblems: Domain<CountedProblem> = family('classes', [2, 3, 4, 5], (classes) => {
  const [counts, values] = [tuples(integers(0, 1000), classes), tuples(lossValues, classes)];
  const atoms = lists(record({ weight: integers(1, 1000), counts, first: values, second: values }), {
    max: 64,
    unordered: true,
  });
  return record({ atoms, flips: tuples(counts, classes) }).map(({ atoms, flips }) => ({
    classes,
    clean: multiclassDistribution({
      mass: sharesOf(
        atoms.map(({ weight }) => weight),
        0,
      ),
      eta: atoms.map((atom) => sharesOf(atom.counts, 0)),
    }),
    transition: flips.map(sharesOf),
    first: atoms.map(({ first }) => first),
    second: atoms.map(({ second }) => second),
  }));
});

const hasInvertibleTransition = ({ transition }: CountedProblem): boolean =>
  isDefined(() => backwardCorrected(transition[0], transition));

export const multiclass: Claim[] = topic('multiclass', [
  claim({
    id: 'multiclass-backward',
    statement: 'with K classes, the noisy mean of T⁻¹ℓ = the clean mean of ℓ',
    forAll: { problem: countedProblems.filter(hasInvertibleTransition) },
    nonTrivial: ({ problem: { transition } }) =>
      transition.some((row, i) => row.some((rate, j) => !rate.eq(transition[j][i]))),
    check: ({ problem: { clean, transition, first } }) =>
      equal(
        multiclassRisk(
          first.map((row) => backwardCorrected(row, transition)),
          corruptMulticlass(clean, transition),
        ),
        multiclassRisk(first, clean),
      ),
  }),

  claim({
    id: 'multiclass-backward-symmetric',
    statement:
      'under even flips, a loss with Σℓ = C has noisy risk (1 − ρK/(K − 1))·clean risk + ρC/(K − 1), and keeps its minimisers',
    forAll: { problem: countedProblems, rho: probabilities, C: lossValues },
    assuming: { 'ρ < (K − 1)/K': ({ problem: { classes }, rho }) => rho.lt(rational(classes - 1, classes)) },
    nonTrivial: ({ rho }) => rho.gt(0),
    check: ({ problem: { classes, clean, first, second }, rho, C }) => {
      const scorers = [first, second].map((rows) => rows.map((row) => [C.sub(sum(row.slice(1))), ...row.slice(1)]));
      const noisy = corruptMulticlass(clean, uniformTransition(classes, rho));
      const [before, after] = [clean, noisy].map((on) => scorers.map((scorer) => multiclassRisk(scorer, on)));
      const toEach = rho.div(classes - 1);
      return [
        equal(
          after,
          before.map((value) => toEach.mul(classes).complement().mul(value).add(toEach.mul(C))),
          'noisy risks = the affine image of the clean ones',
        ),
        sameSet(
          minimisers(before, (value) => value),
          minimisers(after, (value) => value),
          'argmin on D = argmin on D̄',
        ),
      ];
    },
  }),
]);
