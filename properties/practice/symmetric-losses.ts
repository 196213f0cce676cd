// Losses whose sum over the K labels is a constant, under three kinds of noise.
import {
  atMost,
  type Claim,
  claim,
  greatest,
  least,
  type Matrix,
  multiclassProblems,
  type Rational,
  topic,
  type Vector,
} from 'noisecheck';
import { certain, certainRows, modes, riskGaps } from './classes.ts';

/** The least of T[i][i] − T[i][j] over j ≠ i. */
const dominance = (T: Matrix): Rational =>
  least(T.flatMap((row, i) => row.filter((_, j) => j !== i).map((rate) => row[i].sub(rate))));

const meanAbsolute = (p: Vector): Vector => p.map((share) => share.complement());

export const symmetricLossClaims: Claim[] = topic('symmetric-losses', [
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
]);
