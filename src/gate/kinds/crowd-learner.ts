import { lists, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { format } from '../../domains/shown.ts';
import { type Matrix, trySolve } from '../../exact/matrix.ts';
import { type Rational, rational, ZERO } from '../../exact/rational.ts';
import { dot, type Vector } from '../../exact/vector.ts';
import { miss, plainAnswer, type Value } from '../contract/answer.ts';
import type { Call } from '../contract/call.ts';
import { type Conventions, coded, MIN_ROWS, wholeFrom } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import type { Case, Probe } from '../contract/probe.ts';
import { areDistinct, gram, withIntercept } from '../inputs/populations.ts';

/** w = steps·ln(base), and the points are whole, so that every σ(w·x) is a fraction. */
interface Crowd {
  readonly labellers: number;
  readonly base: number;
  readonly steps: readonly number[];
  readonly points: readonly number[][];
}

const INPUTS = {
  features: input<number[][]>({ perRow: true }),
  votes: input<number[][]>({ perRow: true, whole: true }),
  queries: input<number[][]>(),
};
const LEAST_ITEMS = 2000;
const MOST_ITEMS = 10_000;
/** The most that a penalty of ½‖w‖² on the summed loss may move a probability. */
const PENALTY_EFFECT = 0.002;

/** Labellers and dimensions. Each pair has a search of its own, since few draws suit the larger ones. */
const SIZES = [
  [3, 1],
  [4, 1],
  [3, 2],
  [5, 2],
  [4, 3],
  [6, 1],
];

function crowds(labellers: number, dimension: number): Domain<Crowd> {
  return record({
    base: oneOf([2, 3]),
    steps: tuples(oneOf([1, -1, 0, 2]), dimension),
    points: lists(tuples(oneOf([1, 0, -1, 2, -2]), dimension), { min: dimension + 1, max: dimension + 3 }),
  })
    .map((crowd) => ({ ...crowd, labellers }))
    .filter(({ points }) => areDistinct(points));
}

/** To first order the penalty moves w by H⁻¹w, where H is the Hessian of the summed loss. */
function feelsPenalty(design: Matrix, { base, steps }: Crowd, chances: Vector, items: readonly number[]): boolean {
  const slopes = chances.map((p) => p.mul(p.complement()));
  const hessian = gram(
    design,
    slopes.map((slope, i) => slope.mul(items[i])),
  );
  const shift = trySolve(
    hessian,
    design[0].map((_, j) => (j < steps.length ? rational(steps[j]) : ZERO)),
  );
  const effect = (x: Vector, i: number, by: Vector): number =>
    dot(x, by).mul(slopes[i]).abs().toNumber() * Math.log(base);
  return !shift || design.some((x, i) => effect(x, i, shift) > PENALTY_EFFECT);
}

/** Every pattern of votes at every point, each as often as independent votes would give it. */
function populationCall(crowd: Crowd, chances: Vector, items: readonly number[], conventions: Conventions): Call {
  const patterns = Array.from({ length: 2 ** crowd.labellers }, (_, bits) =>
    Array.from({ length: crowd.labellers }, (__, j) => (bits >> j) & 1),
  );
  const count = (votes: readonly number[], i: number): number =>
    votes
      .reduce((total, vote) => total.mul(vote ? chances[i] : chances[i].complement()), rational(items[i]))
      .toNumber();
  const values = {
    features: crowd.points.flatMap((x) => patterns.map(() => x)),
    votes: crowd.points.flatMap(() => patterns.map((votes) => votes.map((vote) => coded(vote, conventions)))),
    queries: crowd.points,
  };
  const counts = crowd.points.flatMap((_, i) => patterns.map((votes) => count(votes, i)));
  return callOf(INPUTS, conventions, values, counts);
}

function probeOf(crowd: Crowd, conventions: Conventions): Probe | undefined {
  const { labellers, base, steps, points } = crowd;
  const chances = points.map((x): Rational => {
    const odds = rational(base).pow(x.reduce((total, value, j) => total + value * steps[j], 0));
    return odds.div(odds.add(1));
  });
  const items = chances.map((p) => {
    const unit = Number(p.denominator) ** labellers;
    return unit * Math.ceil(LEAST_ITEMS / points.length / unit);
  });
  if (items.reduce((a, b) => a + b) > MOST_ITEMS || steps.every((step) => step === 0)) return undefined;
  const design = withIntercept(points);
  if ([design, design.map((x) => x.slice(0, -1))].some((each) => feelsPenalty(each, crowd, chances, items)))
    return undefined;

  const calls = [populationCall(crowd, chances, items, conventions)];
  const fits = (wrong: (p: number) => number) => (values: readonly Value[]) =>
    !miss(
      values[0],
      chances.map((p) => wrong(p.toNumber())),
      conventions,
    );
  /**
   * Right, or on the right side of ½ as a whole and too near it (+1) or too far (−1). The measure is
   * Σ items·logit(got)·(p − got), which for a fit with the penalty λ‖w‖²/2 equals λ‖w‖².
   */
  const leans = (side: number) => (values: readonly Value[]) => {
    const got = values[0] as number[];
    const along = (from: (i: number) => number): number =>
      got.reduce((total, q, i) => total + items[i] * Math.log(q / (1 - q)) * (chances[i].toNumber() - from(i)), 0);
    return fits((p) => p)(values) || (along(() => 0.5) > 0 && side * along((i) => got[i]) > 0);
  };
  return {
    calls,
    shapeOf: () => [points.length],
    expectedOf: () => plainAnswer(chances),
    judge([got]) {
      const assertion = miss(got, chances, conventions);
      if (!assertion) return undefined;
      const atoms = points.map((x, i) => ({ features: format(x), items: `${items[i]}`, 'σ(w·x)': `${chances[i]}` }));
      const shown = { atoms, parameters: { labellers: `${labellers}`, w: `${format(steps)}·ln ${base}` } };
      return {
        check: 'value',
        message: 'wrong probability',
        calls,
        shown,
        got,
        expected: plainAnswer(chances),
        assertion,
      };
    },
    variants: () => ({
      'this is P(−1), not P(+1)': fits((p) => 1 - p),
      'these are logits, not probabilities': fits((p) => Math.log(p / (1 - p))),
      'these are predictions, not probabilities': ([got]) => (got as number[]).every(Number.isInteger),
      'overconfident, as when the majority vote is fitted in place of the votes': leans(-1),
      'underconfident, as with a strong penalty or too few steps': leans(1),
    }),
  };
}

export const crowdLearner = kindWithoutFormula({
  name: 'crowd-learner',
  inputs: INPUTS,
  result: ['list', 'P(+1) for each query'],
  conventions: { minLabellers: wholeFrom(1, 6) },
  common: MIN_ROWS,
  tolerance: 1e-2,
  runs: 24,
  shrinks: 20,
  meaning: 'from independent votes drawn from σ(w·x), it learns σ(w·x)',
  claim: () => ({ id: 'margin-loss-fisher-consistent' }),
  searches: (conventions, runs) =>
    SIZES.filter(([labellers]) => labellers >= (conventions.minLabellers ?? 1)).map(
      ([labellers, dimension], _, sizes) => ({
        name: `${labellers} labellers, ${dimension}-dimensional`,
        tier: 'ordinary',
        domain: crowds(labellers, dimension).map(
          (crowd): Case => ({ traits: [], probe: () => probeOf(crowd, conventions) }),
        ),
        cases: Math.ceil(runs / sizes.length),
        small: 0,
      }),
    ),
  starter: {
    typescript: `// The share of positive votes at each query. A fitted model goes here.
return queries.map((query) => {
  const cast = votes.filter((_, i) => features[i].every((value, j) => value === query[j])).flat();
  return cast.filter((vote) => vote === 1).length / cast.length;
});`,
    python: `# The share of positive votes at each query. A fitted model goes here.
cast = [[vote for x, item in zip(features, votes) if x == query for vote in item] for query in queries]
return [sum(each) / len(each) for each in cast]`,
  },
});
