// Linear scorers and their minimisers, each against its definition or its condition of optimality.
import {
  atMost,
  type Check,
  type Claim,
  centroids,
  claim,
  type Distribution,
  type Domain,
  dot,
  equal,
  expectation,
  family,
  features,
  hingeMinimisers,
  integers,
  linearProblems,
  linearScorer,
  meanOperator,
  multiply,
  ONE,
  type Problem,
  problems,
  type Rational,
  rational,
  sameSet,
  scale,
  secondMoment,
  squareMinimiser,
  sum,
  svmMinimiser,
  tuples,
  unhingedMinimiser,
  type Vector,
  ZERO,
} from 'noisecheck';
import { hasInvertibleMoment, penalties } from '../menon/conditions.ts';
import { labelMean } from '../menon/notation.ts';

/** Halves and quarters: they put many points on the margin, and keep an exact solver quick. */
const halves = integers(-8, 8)
  .map((count) => rational(count, 2))
  .shownAs(String);
const quarters = integers(0, 4).map((count) => rational(count, 4));

/** Each shape is a dimension, and the least and most atoms. Large cases are costly, so few are run, and none is left to luck. */
function shaped(shapes: readonly (readonly [dimension: number, min: number, max: number])[]): Domain<Problem> {
  return family('shape', [...shapes.keys()], (index) => {
    const [dimension, min, max] = shapes[index];
    return problems({ atoms: { min, max }, eta: quarters, each: { x: tuples(halves, dimension) } });
  });
}

/** The pairs (x, y) that occur, as z = yx. */
const examples = (on: Distribution): { z: Vector; mass: Rational }[] =>
  features(on)
    .flatMap((x, i) => [
      { z: x, mass: on.joint[i].plus },
      { z: scale(x, -1), mass: on.joint[i].minus },
    ])
    .filter(({ mass }) => mass.gt(0));

/** In up to three dimensions, the lines in which the planes ⟨z, d⟩ = 0 and the planes of the axes meet. */
function edges(normals: readonly Vector[], dimension: number): Vector[] {
  const axes = [0, 1, 2].map((i) => [0, 1, 2].map((j) => (i === j ? ONE : ZERO)));
  const planes = [...axes, ...normals.map((z) => [...z, ZERO, ZERO])];
  const cross = (a: Vector, b: Vector): Vector =>
    [1, 2, 0].map((i) => a[i].mul(b[(i + 1) % 3]).sub(a[(i + 1) % 3].mul(b[i])));
  const lines = planes.flatMap((a) => planes.map((b) => cross(a, b).slice(0, dimension)));
  return [...new Map(lines.map((line) => [line.join(), line])).values()];
}

/** The slopes of λ‖w‖²/2 + hinge risk at w, along those lines. Between them the slope is linear, so if none is negative, w is optimal. */
function slopesAt(w: Vector, on: Distribution, lambda: Rational): Rational[] {
  const short = examples(on).filter(({ z }) => dot(w, z).lt(1));
  const onMargin = examples(on).filter(({ z }) => dot(w, z).eq(1));
  const gradient = w.map((entry, j) => lambda.mul(entry).sub(sum(short.map(({ z, mass }) => mass.mul(z[j])))));
  return edges(
    onMargin.map(({ z }) => z),
    w.length,
  ).map((d) => dot(gradient, d).add(sum(onMargin.map(({ z, mass }) => mass.mul(dot(z, d).neg().max(0))))));
}

const isOptimal = (w: Vector, on: Distribution, lambda: Rational): Check =>
  slopesAt(w, on, lambda).map((slope) => atMost(0, slope, '0 ≤ the slope along an edge'));

export const linear: Claim[] = [
  claim({
    id: 'linear-moments',
    statement: 'for s = ⟨w, x⟩: ⟨w, μ⟩ is E[Ys], ⟨w, μ₊⟩ and ⟨w, μ₋⟩ are the class means of s, and Σw is E[sX]',
    forAll: { problem: linearProblems({ bothClasses: true }) },
    check: ({ problem: { clean, w } }) => {
      const s = features(clean).map((x) => dot(w, x));
      const weighted = (weights: Vector): Rational =>
        expectation(
          s.map((score, i) => score.mul(weights[i])),
          clean,
        );
      const { plus, minus } = centroids(clean);
      return [
        equal(linearScorer(w, clean), s, 's = ⟨w, x⟩'),
        equal(dot(w, meanOperator(clean)), weighted(clean.eta.map(labelMean)), '⟨w, μ⟩ = E[Ys]'),
        equal(dot(w, plus), weighted(clean.eta).div(clean.prior), '⟨w, μ₊⟩ = E[s | +1]'),
        equal(
          dot(w, minus),
          weighted(clean.eta.map((eta) => eta.complement())).div(clean.prior.complement()),
          '⟨w, μ₋⟩ = E[s | −1]',
        ),
        equal(
          multiply(secondMoment(clean), w),
          w.map((_, j) => weighted(features(clean).map((x) => x[j]))),
          'Σw = E[sX]',
        ),
      ];
    },
  }),

  claim({
    id: 'linear-stationary',
    statement: 'the unhinged and the square minimiser make their gradients 0: λw = E[YX], and E[(⟨w, X⟩ − Y)X] = 0',
    forAll: {
      problem: shaped([
        [1, 1, 8],
        [2, 2, 8],
        [3, 3, 8],
        [2, 17, 40],
        [3, 62, 64],
      ]).filter(hasInvertibleMoment),
      lambda: penalties,
    },
    check: ({ problem: { clean }, lambda }) => {
      const [pairs, w] = [examples(clean), squareMinimiser(clean)];
      const moment = (weight: (z: Vector) => Rational): Vector =>
        w.map((_, j) => sum(pairs.map(({ z, mass }) => mass.mul(weight(z)).mul(z[j]))));
      return [
        equal(
          scale(unhingedMinimiser(clean, lambda), lambda),
          moment(() => ONE),
          'λw = E[YX]',
        ),
        equal(
          moment((z) => dot(w, z).sub(1)),
          w.map(() => 0),
          'E[(⟨w, X⟩ − Y)X] = 0',
        ),
      ];
    },
    runs: 100,
  }),

  claim({
    id: 'svm-optimality',
    statement: 'at the SVM’s weights, λ‖w‖²/2 + hinge risk falls in no direction',
    forAll: {
      problem: shaped([
        [1, 1, 8],
        [2, 1, 8],
        [3, 1, 8],
        [2, 17, 40],
        [3, 62, 64],
      ]),
      lambda: penalties,
    },
    check: ({ problem: { clean }, lambda }) => isOptimal(svmMinimiser(clean, lambda), clean, lambda),
    runs: 100,
  }),

  claim({
    id: 'hinge-optimality',
    statement: 'at each listed vertex the hinge risk falls in no direction, and on a line every such vertex is listed',
    forAll: {
      problem: shaped([
        [1, 1, 8],
        [2, 2, 8],
        [3, 3, 4],
        [2, 17, 20],
        [1, 62, 64],
      ]).filter(hasInvertibleMoment),
    },
    check: ({ problem: { clean } }) => {
      const listed = hingeMinimisers(clean);
      if (features(clean)[0].length > 1) return [listed.length > 0, listed.map((w) => isOptimal(w, clean, ZERO))];
      const kinks = new Set(examples(clean).map(({ z }) => `${z[0]}`));
      const vertices = [...kinks].filter((z) => z !== '0').map((z) => [rational(z).pow(-1)]);
      const optimal = vertices.filter((w) => slopesAt(w, clean, ZERO).every((slope) => slope.ge(0)));
      return sameSet(listed, optimal, 'listed vertices = optimal vertices');
    },
    runs: 100,
  }),
];
