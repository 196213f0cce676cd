// What a transition matrix T does to K-class labels, how a loss undoes it, and how the noisy labels reveal it.
import {
  atMost,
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
  oneOf,
  probabilities,
  product,
  record,
  simplex,
  subtract,
  sum,
  topic,
  transitionMatrices,
  transpose,
  type Vector,
  ZERO,
} from 'noisecheck';
import { groups } from '../groups.ts';
import { add, normSquared } from '../menon/notation.ts';
import {
  certain,
  certainRows,
  distance,
  forEachK,
  logLoss,
  modes,
  normalised,
  positiveSimplex,
  ROUNDED_LOGS,
} from './classes.ts';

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
    id: 'multiclass-noise',
    statement: 'a label i becomes j at the rate T[i][j]: η̄ⱼ = Σᵢ ηᵢ·T[i][j], and the masses do not change',
    forAll: { problem: multiclassProblems({ predictors: 0 }) },
    check: ({ problem: { mass, eta, transition } }) => {
      const { joint } = corruptMulticlass(multiclassDistribution({ mass, eta }), transition);
      const arriving = (row: Vector): Vector =>
        row.map((_, j) => sum(row.map((share, i) => share.mul(transition[i][j]))));
      return [
        equal(joint.map(sum), mass, 'noisy masses = masses'),
        equal(joint.map(normalised), eta.map(arriving), 'η̄ = ηT'),
      ];
    },
  }),

  claim({
    id: 'multiclass-forward',
    statement: 'the noisy mean of −ln (pT)_y is least at p = η, and any p exceeds that by ‖(p − η)T‖₁²/2 or more',
    forAll: { point: points(false, positiveSimplex) },
    nonTrivial: ({ point: { eta, p, T } }) => distance(through(p, T), through(eta, T)).gt(0),
    check: ({ point: { eta, p, T } }) => {
      const [seen] = noisyEta([eta], T);
      const excess = logLoss(seen, through(p, T)) - logLoss(seen, through(eta, T));
      return atMost(
        sum(through(subtract(p, eta), T).map((gap) => gap.abs()))
          .pow(2)
          .div(2),
        excess,
        '‖(p − η)T‖₁²/2 ≤ excess',
      );
    },
    numeric: ROUNDED_LOGS,
    runs: 300,
  }),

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
    id: 'anchors-identify',
    statement: 'row i of T is η̄ at any atom where η̄ᵢ is greatest',
    remark: 'one atom is added for each class, and is certain of it but for the share `blur`',
    forAll: { problem: multiclassProblems({ predictors: 0, transition: { dominant: true } }), blur: oneOf([ZERO]) },
    assuming: {
      'each class has an anchor': { holds: ({ blur }) => blur.eq(0), without: { blur: probabilities } },
      'T[i][i] leads its column': {
        holds: ({ problem }) => leadsRows(transpose(problem.transition)),
        without: { problem: multiclassProblems({ predictors: 0 }) },
      },
    },
    check: ({ problem: { classes, eta, transition }, blur }) => {
      const anchors = transition.map((_, i) =>
        certain(i, classes).map((share) => share.mul(blur.complement()).add(blur.div(classes))),
      );
      const seen = noisyEta([...eta, ...anchors], transition);
      return transpose(seen).map((column, i) =>
        modes(column).map((atom) => equal(seen[atom], transition[i], 'η̄ there = row i of T')),
      );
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
