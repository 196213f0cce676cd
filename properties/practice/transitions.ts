// What a transition matrix T does to K-class labels, how a loss undoes it, and how the noisy labels reveal it.
import {
  type Claim,
  claim,
  corruptMulticlass,
  type Domain,
  determinant,
  dot,
  equal,
  greatest,
  iff,
  type Matrix,
  multiclassDistribution,
  multiclassProblems,
  product,
  record,
  simplex,
  subtract,
  topic,
  transitionMatrices,
  type Vector,
} from 'noisecheck';
import { groups } from '../groups.ts';
import { add, normSquared } from '../menon/notation.ts';
import { certain, certainRows, forEachK, modes, normalised } from './classes.ts';

/** One atom, with η, a prediction p and T. */
const points = (invertible: boolean, prediction: (classes: number) => Domain<Vector>) =>
  forEachK((K) => record({ eta: simplex(K), p: prediction(K), T: transitionMatrices(K, { invertible }) }));

const through = (p: Vector, T: Matrix): Vector => product([p], T)[0];

/** η̄ at each of these atoms. */
function noisyEta(eta: Matrix, T: Matrix): Matrix {
  const clean = multiclassDistribution({ mass: eta.map(() => `1/${eta.length}`), eta });
  return corruptMulticlass(clean, T).joint.map(normalised);
}

/** Each entry off the diagonal is below the diagonal entry of its row. */
const leadsRows = (T: Matrix): boolean => T.every((row, i) => row.every((rate, j) => j === i || rate.lt(row[i])));

export const transitions: Claim[] = topic('transitions', [
  claim({
    id: 'multiclass-forward-unique',
    statement: 'the noisy Brier loss of pT exceeds that of ηT by ‖(p − η)T‖², which is 0 only at p = η',
    forAll: { point: points(true, simplex) },
    assuming: {
      'T is invertible': {
        holds: ({ point }) => !determinant(point.T).eq(0),
        without: { point: points(false, simplex) },
      },
    },
    check: ({ point: { eta, p, T } }) => {
      const [seen] = noisyEta([eta], T);
      const brier = (q: Vector) =>
        dot(
          seen,
          q.map((_, y) => normSquared(subtract(q, certain(y, q.length)))),
        );
      const excess = brier(through(p, T)).sub(brier(through(eta, T)));
      return [
        equal(excess, normSquared(through(subtract(p, eta), T)), 'excess = ‖(p − η)T‖²'),
        iff(equal(excess, 0), equal(p, eta), 'the excess is 0 ⇔ p is η'),
      ];
    },
    runs: 300,
  }),

  claim({
    id: 'anchors-identify-counts',
    statement: 'among the atoms whose likeliest noisy label is i, the noisy labels occur at the rates of row i of T',
    forAll: { problem: multiclassProblems({ predictors: 0, eta: certainRows, transition: { dominant: true } }) },
    assuming: {
      'labels are certain': {
        holds: ({ problem }) => problem.eta.every((row) => greatest(row).eq(1)),
        without: { problem: multiclassProblems({ predictors: 0, transition: { dominant: true } }) },
      },
      'T[i][i] leads its row': {
        holds: ({ problem }) => leadsRows(problem.transition),
        without: { problem: multiclassProblems({ predictors: 0, eta: certainRows }) },
      },
    },
    check: ({ problem: { noisy, transition } }) =>
      groups(noisy.joint, (row) => modes(row)[0]).map((rows) =>
        equal(normalised(rows.reduce(add)), transition[modes(rows[0])[0]], 'rates among them = row i of T'),
      ),
    runs: 400,
  }),
]);
