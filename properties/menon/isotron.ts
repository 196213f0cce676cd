// The Isotron learns a noisy single-index model without knowing its link.
import {
  atMost,
  type Claim,
  claim,
  type Domain,
  dot,
  equal,
  features,
  fractions,
  HALF,
  instanceLabelNoise,
  integers,
  least,
  linearProblems,
  lists,
  multiply,
  ONE,
  oneOf,
  probabilities,
  type Rational,
  rational,
  record,
  scale,
  scoredProblems,
  subtract,
  sum,
  topic,
  tuples,
  type Vector,
  ZERO,
} from 'noisecheck';
import { isotonic, isotronPath, type Targets } from './exact-isotron.ts';

const STEPS = 4;

interface Atom {
  readonly weight: number;
  readonly x: Vector;
  /** The link's slope, as a share of G, on the way up to this atom's ⟨w*, x⟩. */
  readonly slope: Rational;
}

/** A point outside the unit disc is pulled into it. Otherwise few long lists would meet ‖x‖ ≤ 1. */
const points = tuples(fractions({ min: -1, max: 1 }), 2).map((x) => scale(x, dot(x, x).gt(1) ? '2/3' : 1));
const risingAtoms: Domain<Atom[]> = lists(record({ weight: integers(1, 1000), x: points, slope: probabilities }), {
  max: 64,
  unordered: true,
});

/** A falling link breaks the bound only if w₁ lands near G·w*. On a few points of one axis, it often does. */
const onAxis = (values: readonly number[]): Domain<Rational[]> => oneOf(values).map((first) => [rational(first), ZERO]);
const fallingAtoms: Domain<Atom[]> = lists(
  record({ weight: integers(1, 3), x: onAxis([0, -1]), slope: fractions({ min: -1, below: 0 }) }),
  { min: 2, max: 3 },
);

/** η̄ = ū(⟨w*, x⟩), where ū starts at `lowest` and stays in [0, 1]. Every G-Lipschitz link can be drawn. */
function singleIndex(drawn: readonly Atom[], wStar: Vector, G: Rational, lowest: Rational): Targets {
  const sorted = drawn.toSorted((a, b) => dot(wStar, a.x).compare(dot(wStar, b.x)));
  const x = sorted.map((atom) => atom.x);
  const z = multiply(x, wStar);
  const y = [lowest];
  for (let i = 1; i < z.length; i++)
    y.push(
      y[i - 1]
        .add(
          z[i]
            .sub(z[i - 1])
            .mul(G)
            .mul(sorted[i].slope),
        )
        .max(0)
        .min(1),
    );
  const total = drawn.reduce((count, { weight }) => count + weight, 0);
  return { mass: sorted.map(({ weight }) => rational(weight, total)), x, y };
}

function plusOrMinusOne(values: Vector): Vector {
  return values.map((value) => value.mul(2).sub(1));
}

const forAll = {
  atoms: risingAtoms,
  /** A factor on every x. */
  stretch: integers(1, 1),
  wStar: tuples(fractions({ min: -2, max: 2 }), 2),
  G: fractions({ above: 0, max: 2 }),
  lowest: probabilities,
  start: oneOf([ONE, HALF, 'none']),
  labels: oneOf<string>(['0/1']),
};

type Case = { readonly [Name in keyof typeof forAll]: (typeof forAll)[Name] extends Domain<infer T> ? T : never };

const assuming = {
  '‖x‖ ≤ 1': {
    holds: ({ atoms, stretch }: Case) =>
      atoms.every(({ x }) =>
        dot(x, x)
          .mul(stretch ** 2)
          .le(1),
      ),
    without: { stretch: integers(2, 10) },
  },
  'ū is non-decreasing': {
    holds: ({ atoms }: Case) => atoms.every(({ slope }) => slope.ge(0)),
    without: { atoms: fallingAtoms, wStar: onAxis([1]), G: fractions({ above: 0, max: 1 }) },
  },
  'labels are 0 and 1': { holds: ({ labels }: Case) => labels === '0/1', without: { labels: oneOf<string>(['±1']) } },
};

/** E(uₜ − η̄)² and ‖wₜ − G·w*‖² at each step. */
function progress(
  { atoms, stretch, wStar, G, lowest, start, labels }: Case,
  steps: number,
): Record<'errors' | 'distances', Vector> {
  const stretched = atoms.map((atom) => ({ ...atom, x: scale(atom.x, stretch) }));
  const noisy = singleIndex(stretched, wStar, G, lowest);
  const path = isotronPath(labels === '±1' ? { ...noisy, y: plusOrMinusOne(noisy.y) } : noisy, start, steps);
  const squares = (values: Vector): Vector => values.map((value) => value.pow(2));
  return {
    errors: path.map(({ u }) => dot(noisy.mass, squares(subtract(u, noisy.y)))),
    distances: path.map(({ w }) => sum(squares(subtract(w, scale(wStar, G))))),
  };
}

const nonTrivial = (values: Case): boolean => progress(values, 1).errors[0].gt(0);

const tight = {
  along: 'η̄ differs less and less between x = ±1, whose masses make the printed start give w₁ = 0',
  at: (n: number) => ({
    atoms: [
      { weight: n - 2, x: [-1, 0], slope: 1 },
      { weight: n, x: [1, 0], slope: 1 },
    ],
    ...{ stretch: 1, wStar: [1, 0], G: `1/${n}`, lowest: 0, start: '1', labels: '0/1' },
  }),
};

const fit = claim({
  id: 'isotonic-fit',
  statement: 'the isotonic fit u is the non-decreasing function of the score with the least squared error',
  remark: 'the conditions that are checked determine it',
  forAll: { problem: scoredProblems() },
  nonTrivial: ({ problem: { clean } }) => clean.size > 1,
  check: ({ problem: { clean, scorer } }) => {
    const u = isotonic(scorer, { mass: clean.mass, y: clean.eta });
    const residuals = subtract(clean.eta, u).map((residual, i) => residual.mul(clean.mass[i]));
    const from = (score: Rational) => (_: Rational, i: number) => scorer[i].ge(score);
    return [
      scorer.map((score, i) => [
        atMost(u[i], least(u.filter(from(score))), 'u ≤ u at any score as high'),
        atMost(sum(residuals.filter(from(score))), 0, 'E[η − u; from this score up] ≤ 0'),
      ]),
      equal([sum(residuals), dot(residuals, u)], [0, 0], '(E[η − u], E[(η − u)·u]) = (0, 0)'),
    ];
  },
});

const convergence = claim({
  id: 'isotron',
  statement: 'Σₜ E(uₜ − η̄)² ≤ ‖w₁ − G·w*‖²',
  erratum: { condition: 'The labels are 0 and 1, and equal scores are pooled' },
  remark: 'η̄ = ū(⟨w*, x⟩), and ū is G-Lipschitz',
  forAll,
  assuming,
  nonTrivial,
  check: (values) => {
    const { errors, distances } = progress(values, STEPS);
    return atMost(sum(errors), distances[0]);
  },
  tight,
});

const descent = claim({
  id: 'isotron-step',
  statement: 'E(uₜ − η̄)² ≤ ‖wₜ − G·w*‖² − ‖wₜ₊₁ − G·w*‖²',
  remark: 'summed over t, this gives the bound of isotron for any number of steps',
  forAll,
  assuming,
  nonTrivial,
  check: (values) => {
    const { errors, distances } = progress(values, STEPS);
    return distances
      .slice(1)
      .map((next, t) => atMost(errors[t], distances[t].sub(next), 'error at t ≤ fall in distance'));
  },
  tight,
});

const coding = claim({
  id: 'isotron-labels',
  statement: 'With labels ±1 in place of 0 and 1, each wₜ doubles and uₜ becomes 2uₜ − 1',
  forAll: { problem: linearProblems({ noise: instanceLabelNoise }), start: oneOf<Rational>([ONE]) },
  assuming: { 'u₀(0) = 1, as printed': { holds: ({ start }) => start.eq(1), without: { start: probabilities } } },
  check: ({ problem: { noisy }, start }) => {
    const [binary, signed] = [noisy.eta, plusOrMinusOne(noisy.eta)].map((y) =>
      isotronPath({ mass: noisy.mass, x: features(noisy), y }, start, STEPS),
    );
    return binary.flatMap(({ w, u }, t) => [
      equal(signed[t].w, scale(w, 2), 'wₜ on ±1 = 2wₜ'),
      equal(signed[t].u, plusOrMinusOne(u), 'uₜ on ±1 = 2uₜ − 1'),
    ]);
  },
});

export const isotron: Claim[] = topic('isotron', [fit, convergence, descent, coding]);
