import { lists, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { format } from '../../domains/shown.ts';
import { type Matrix, trySolve } from '../../exact/matrix.ts';
import { type Rational, rational } from '../../exact/rational.ts';
import { dot, type Vector } from '../../exact/vector.ts';
import { indices, sumOf } from '../../numeric/shares.ts';
import { toDouble } from '../contract/answer.ts';
import type { Call } from '../contract/call.ts';
import { miss } from '../contract/compare.ts';
import { type Conventions, coded, wholeFrom } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { exactProbe, type Probe, searchOf } from '../contract/probe.ts';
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

/** For each number of labellers, the dimensions. Each pair has a search of its own, since few draws suit the larger ones. */
const DIMENSIONS = { 3: [1, 2], 4: [1, 3], 5: [2], 6: [1] };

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
  const weights = slopes.map((slope, i) => slope.mul(items[i]));
  const w = design[0].map((_, j) => rational(steps[j] ?? 0));
  const shift = trySolve(gram(design, weights), w);
  const effect = (x: Vector, i: number, by: Vector) => dot(x, by).mul(slopes[i]).abs().toNumber() * Math.log(base);
  return !shift || design.some((x, i) => effect(x, i, shift) > PENALTY_EFFECT);
}

/** Every pattern of votes at every point, each as often as independent votes would give it. */
function populationCall(crowd: Crowd, chances: Vector, items: readonly number[], conventions: Conventions): Call {
  const patterns = indices(2 ** crowd.labellers).map((bits) => indices(crowd.labellers).map((j) => (bits >> j) & 1));
  const count = (votes: readonly number[], p: Rational, items: number): number =>
    votes.reduce((total, vote) => total.mul(vote ? p : p.complement()), rational(items)).toNumber();
  const values = {
    features: crowd.points.flatMap((x) => patterns.map(() => x)),
    votes: crowd.points.flatMap(() => patterns.map((votes) => votes.map((vote) => coded(vote, conventions)))),
    queries: crowd.points,
  };
  const counts = crowd.points.flatMap((_, i) => patterns.map((votes) => count(votes, chances[i], items[i])));
  return callOf(INPUTS, conventions, values, counts);
}

const logit = (p: number): number => Math.log(p / (1 - p));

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
  if (sumOf(items) > MOST_ITEMS || steps.every((step) => step === 0)) return undefined;
  const design = withIntercept(points);
  if ([design, design.map((x) => x.slice(0, -1))].some((each) => feelsPenalty(each, crowd, chances, items)))
    return undefined;

  const atoms = points.map((x, i) => ({ features: format(x), items: `${items[i]}`, 'σ(w·x)': `${chances[i]}` }));
  const shown = { atoms, parameters: { labellers: `${labellers}`, w: `${format(steps)}·ln ${base}` } };
  const call = populationCall(crowd, chances, items, conventions);
  return {
    ...exactProbe(call, chances, conventions, () => ({ message: 'wrong probability', shown })),
    variants([result]) {
      const [got, right] = [result as number[], chances.map(toDouble)];
      const fits = (wrong: (p: number) => number) => () => !miss(got, right.map(wrong), conventions.tolerance);
      // For a fit with the penalty λ‖w‖²/2, Σ items·logit(got)·(p − got) equals λ‖w‖².
      const along = (from: number[]) => sumOf(got.map((q, i) => items[i] * logit(q) * (right[i] - from[i])));
      /** Right, or on the right side of ½ as a whole and too near it (+1) or too far (−1). */
      const leans = (side: number) => () =>
        fits((p) => p)() || (along(got.map(() => 0.5)) > 0 && side * along(got) > 0);
      return {
        'this is P(−1), not P(+1)': fits((p) => 1 - p),
        'these are logits, not probabilities': fits(logit),
        'these are predictions, not probabilities': () => got.every(Number.isInteger),
        'overconfident, as when the majority vote is fitted in place of the votes': leans(-1),
        'underconfident, as with a strong penalty or too few steps': leans(1),
      };
    },
  };
}

export const crowdLearner = kindWithoutFormula({
  name: 'crowd-learner',
  inputs: INPUTS,
  result: ['list', 'P(+1) for each query'],
  conventions: { minLabellers: wholeFrom(1, 6) },
  tolerance: 1e-2,
  runs: 24,
  shrinks: 20,
  meaning: 'from independent votes drawn from σ(w·x), it learns σ(w·x)',
  claim: () => ({ id: 'margin-loss-fisher-consistent' }),
  searches(conventions, runs) {
    const sizes = Object.entries(DIMENSIONS)
      .flatMap(([labellers, dimensions]) => dimensions.map((dimension) => [Number(labellers), dimension]))
      .filter(([labellers]) => labellers >= (conventions.minLabellers ?? 1));
    const [probe, cases] = [(crowd: Crowd) => probeOf(crowd, conventions), Math.ceil(runs / sizes.length)];
    return sizes.map(([m, d]) => searchOf(`${m} labellers, ${d}-dimensional`, crowds(m, d), probe, { cases }));
  },
  starter: {
    typescript: 'return crowdProbabilities(allLabelsRegression(features, votes), queries);',
    imports: 'allLabelsRegression, crowdProbabilities',
    python: `# The share of positive votes at each query. A fitted model goes here.
cast = [[vote for x, item in zip(features, votes) if x == query for vote in item] for query in queries]
return [sum(each) / len(each) for each in cast]`,
  },
});
