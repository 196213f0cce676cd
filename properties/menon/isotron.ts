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
  subtract,
  sum,
  topic,
  tuples,
  type Vector,
} from 'noisecheck';
import { isotronPath, type Targets } from './exact-isotron.ts';

const STEPS = 4;

interface Atom {
  readonly weight: number;
  readonly x: Vector;
  /** The link's slope, as a share of G, on the way up to this atom's ⟨w*, x⟩. */
  readonly slope: Rational;
}

function atoms(leastSlope: number): Domain<Atom[]> {
  const x = tuples(fractions({ min: -1, max: 1 }), 2);
  const slope = fractions({ min: leastSlope, max: 1 });
  return lists(record({ weight: integers(1, 1000), x, slope }), { max: 5, unordered: true });
}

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
  atoms: atoms(0),
  /** A factor on every x. */
  stretch: integers(1, 1),
  wStar: tuples(fractions({ min: -2, max: 2 }), 2),
  G: fractions({ above: 0, max: 2 }),
  lowest: probabilities,
  start: oneOf([ONE, HALF]),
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
    without: { atoms: atoms(-1) },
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
});

const coding = claim({
  id: 'isotron-labels',
  statement: 'With labels ±1 in place of 0 and 1, each wₜ doubles and uₜ becomes 2uₜ − 1',
  forAll: { problem: linearProblems({ noise: instanceLabelNoise, atoms: { max: 5 } }), start: oneOf<Rational>([ONE]) },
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

export const isotron: Claim[] = topic('isotron', [convergence, descent, coding]);
