import { family, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { classNoise, consistentNoise, instanceNoise, type NoiseDomain, symmetricNoise } from '../../domains/noises.ts';
import { choiceLeaf, leafDomain, oneOf } from '../../domains/scalars.ts';
import { format, type Shown } from '../../domains/shown.ts';
import { HALF, ONE, type Rational, rational, ZERO } from '../../exact/rational.ts';
import { Distribution, hasBothClasses } from '../../model/distribution.ts';
import { corrupt, type Noise, sln } from '../../model/noise.ts';
import { jointMass } from '../../model/pointwise.ts';
import { mapFields } from '../../search/cases/shape.ts';
import type { Value } from '../contract/answer.ts';
import { type Call, type Data, inputOf } from '../contract/call.ts';
import { allowance, type Conventions, choice, coded, required } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { type Fault, type Probe, searchOf } from '../contract/probe.ts';
import { listsOf } from '../contract/samples.ts';
import { areDistinct, commonDenominator, spanTheSpace } from '../inputs/populations.ts';
import { labels, weights } from '../inputs/rows.ts';

interface Population {
  readonly points: readonly number[][];
  readonly clean: Distribution;
  readonly noise: Noise;
}

const ratesVary = ({ robustTo }: Conventions): boolean => robustTo === 'instance' || robustTo === 'consistent';
const knownRate = input<number>({ perRow: ratesVary, when: ({ knowsRates }) => knowsRates === true });
const INPUTS = {
  features: input<number[][]>({ perRow: true }),
  labels,
  queries: input<number[][]>(),
  weights,
  rhoPlus: knownRate,
  rhoMinus: knownRate,
};

const NOISES: Readonly<Record<string, readonly [noise: NoiseDomain<Noise>, sign: string, ranking: string]>> = {
  symmetric: [symmetricNoise, 'sln-zero-one', 'auc-affine'],
  'class-conditional': [classNoise, 'threshold-correction', 'auc-affine'],
  instance: [instanceNoise, 'idn-bayes-classifier', 'known-rates'],
  consistent: [consistentNoise, 'known-rates', 'auc-minimisers'],
};

// Small denominators keep an exact population to a few hundred rows. The rarer values bring η̄ within 0.02 of ½.
const fractionsOf = (texts: readonly string[], odds?: readonly number[]): Domain<Rational> =>
  leafDomain(choiceLeaf(texts, odds)).map((text) => rational(text));
const RATES = {
  float64: fractionsOf(['0', '1/5', '2/5', '1/10', '3/10', '9/20'], [2, 2, 4, 1, 2, 1]),
  float32: fractionsOf(['0', '1/4', '3/8', '1/8', '7/16']),
};
const etas = fractionsOf(['0', '1', '1/2', '1/4', '3/4', '2/5', '3/5'], [3, 3, 2, 2, 2, 1, 1]);
const masses = oneOf([1, 2, 3, 4]);
const coordinates = oneOf([1, -1, 0, 2, -2, 3, -3, 0.5, -0.5, 0.25, -0.25]);
/** It keeps 1 − ρ₊ − ρ₋ at 0.2 or more. */
const GREATEST_MEAN_RATE = rational(2, 5);
const SCORES = 'a score for each query';
const MOST_POINTS = 8;
const MOST_ROWS = 1000;
const SEPARATED_ROWS = rational(100);

function populations(kind: NoiseDomain<Noise>, rates: Domain<Rational>): Domain<Population> {
  const member = (dimension: number): Domain<Population> => {
    const x = tuples(coordinates, dimension);
    const point = record({ x, mass: masses, eta: etas, rates: record(mapFields(kind.perAtom, () => rates)) });
    const atoms = listsOf(point, dimension + 1, MOST_POINTS, ({ int }) => int(dimension + 1, MOST_POINTS));
    return record({ atoms, rates: record(mapFields(kind.shared, () => rates)) }).map((drawn) => {
      const total = drawn.atoms.reduce((sum, { mass }) => sum + mass, 0);
      const clean = new Distribution(drawn.atoms.map(({ mass, eta }) => jointMass(rational(mass, total), eta)));
      const own = drawn.atoms.map((atom) => atom.rates);
      return { points: drawn.atoms.map((atom) => atom.x), clean, noise: kind.make(drawn.rates, own, clean) };
    });
  };
  return family('dimension', [1, 2, 3], member, [2, 2, 1]).filter(
    ({ points, clean, noise }) =>
      noise.maxRate.le(GREATEST_MEAN_RATE) && hasBothClasses(clean) && areDistinct(points) && spanTheSpace(points),
  );
}

type Fitted = [points: Population['points'], on: Distribution, madeBy: Noise];

/** The call that fits a distribution, as `total` rows or weight. */
function fitCall([points, on, noise]: Fitted, total: Rational, conventions: Conventions): Call {
  const cells = on.joint
    .flatMap(({ plus, minus }, atom) => [minus, plus].map((mass, label) => ({ atom, label, mass })))
    .filter(({ mass }) => mass.sign > 0);
  const counts = cells.map(({ mass }) => mass.mul(total).toNumber());
  // Under `minRows`, a weight is shared among copies of its row. A power of 2 divides it exactly.
  const copies = 2 ** Math.ceil(Math.log2(Math.max(1, (conventions.minRows ?? 0) / cells.length)));
  const rate = (side: 'plus' | 'minus'): Data =>
    ratesVary(conventions) ? cells.map(({ atom }) => noise.at(atom)[side].toNumber()) : noise.at(0)[side].toNumber();
  const values = {
    features: cells.map(({ atom }) => points[atom]),
    labels: cells.map(({ label }) => coded(label, conventions)),
    queries: points,
    weights: counts.map((count) => count / copies),
    rhoPlus: rate('plus'),
    rhoMinus: rate('minus'),
  };
  const repeats = copies > 1 ? cells.map(() => copies) : undefined;
  return callOf(INPUTS, conventions, values, conventions.weights ? repeats : counts);
}

/** The least multiple of `rows` that `minRows` allows. */
const enoughOf = (rows: Rational, { minRows = 1 }: Conventions): Rational =>
  rows.mul(Math.ceil(minRows / rows.toNumber()));

/** +1 or −1 where a score, or the gap between two, is beyond the tolerance; otherwise 0. */
function sideOf(scores: readonly number[], [i, j]: readonly number[], conventions: Conventions): number {
  const [a, b] = [scores[i], j === undefined ? 0 : scores[j]];
  const size = Math.max(0, ...[a, b].filter(Number.isFinite).map(Math.abs));
  return Math.abs(a - b) > allowance(size, conventions) ? Math.sign(a - b) : 0;
}

function shownOf({ points, clean, noise }: Population, noisy: Distribution, total: Rational): Shown {
  const atoms = points.map((x, i) => ({
    features: format(x),
    count: format(clean.mass[i].mul(total)),
    η: format(clean.eta[i]),
    'ρ₊': format(noise.at(i).plus),
    'ρ₋': format(noise.at(i).minus),
    'noisy η': format(noisy.eta[i]),
  }));
  return { atoms, parameters: {} };
}

function probeOf(population: Population, conventions: Conventions): Probe | undefined {
  const { points, clean, noise } = population;
  const noisy = corrupt(clean, noise);
  if (!hasBothClasses(noisy) || noisy.eta.every((eta, i) => eta.eq(clean.eta[i]))) return undefined;
  const least = commonDenominator([...clean.joint, ...noisy.joint].flatMap(({ plus, minus }) => [plus, minus]));
  if (least.gt(MOST_ROWS)) return undefined;
  const total = enoughOf(least, conventions);
  const calls = [
    fitCall([points, clean, sln(0)], total, conventions),
    fitCall([points, noisy, noise], total, conventions),
  ];
  const ranking = conventions.preserves === 'ranking';
  const comparisons = points.flatMap((_, i) => (ranking ? points.slice(0, i).map((__, j) => [j, i]) : [[i]]));
  const sides = (values: readonly Value[], at: readonly number[]): number[] =>
    values.map((scores) => sideOf(scores as number[], at, conventions));

  function judge(values: readonly Value[]): Fault | undefined {
    const fits = values as readonly number[][];
    const broken = fits.findIndex((scores) => scores.some(Number.isNaN));
    if (broken !== -1) {
      const entry = fits[broken].findIndex(Number.isNaN);
      const assertion = { form: 'between', path: [entry], low: -Infinity, high: Infinity } as const;
      const [got, made] = [fits[broken], calls.slice(0, broken + 1)];
      return { check: 'value', message: 'a score is NaN', calls: made, got, expected: SCORES, assertion };
    }
    const at = comparisons.find((each) => sides(values, each).reduce((a, b) => a * b) < 0);
    if (!at) return undefined;
    const where = at.map((i) => format(points[i])).join(' and ');
    return {
      check: ranking ? 'preserves-ranking' : 'preserves-sign',
      message: `noise reverses the ${ranking ? 'order of the scores' : 'sign of the score'} at ${where}`,
      calls,
      input: { ...inputOf(calls[1]), clean: inputOf(calls[0]) },
      shown: shownOf(population, noisy, total),
      got: fits[1],
      expected: fits[0],
      captions: ['noisy fit', 'clean fit'],
      assertion: { form: 'order', clean: at.map((i) => [-2, i]), noisy: at.map((i) => [-1, i]) },
    };
  }

  const kept = ([before, after]: number[]) => (before * after > 0 ? (before > 0 ? 'positive' : 'negative') : []);
  const decided = (values: readonly Value[]): string[] =>
    comparisons.flatMap((at) => kept(sides(values, at))).map((sign) => (ranking ? 'order' : sign));
  return { calls, shapeOf: () => [points.length], expectedOf: () => SCORES, judge, decided };
}

/** Two points, x and −x, each with one label and no noise. Whatever else it does, a learner must not rank them backwards. */
function separatedProbe(x: number, conventions: Conventions): Probe {
  const points = [[-x], [x]];
  const clean = new Distribution([ZERO, ONE].map((eta) => jointMass(HALF, eta)));
  const total = enoughOf(SEPARATED_ROWS, conventions);
  const calls = [fitCall([points, clean, sln(0)], total, conventions)];
  const count = format(total.div(2));
  const atoms = points.map((point, i) => ({ features: format(point), count, label: `${coded(i, conventions)}` }));
  const fault = {
    check: 'learns',
    message: 'with no noise at all, it scores the negative point above the positive one',
    calls,
    shown: { atoms, parameters: {} },
    expected: 'a higher score for the second point',
    assertion: { form: 'less', lower: [-1, 0], higher: [-1, 1] },
  } as const;
  const judge = ([got]: readonly Value[]) =>
    sideOf(got as number[], [1, 0], conventions) < 0 ? { ...fault, got } : undefined;
  return { calls, shapeOf: () => [points.length], expectedOf: () => SCORES, judge };
}

export const learner = kindWithoutFormula({
  name: 'learner',
  inputs: INPUTS,
  result: ['list', 'a score for each query, positive for class +1'],
  conventions: {
    robustTo: required(choice(['symmetric', 'class-conditional', 'instance', 'consistent'])),
    preserves: choice(['sign', 'ranking']),
    knowsRates: choice([false, true]),
  },
  meaning: 'it ranks two separated points rightly, and exact noise keeps the sign or the order of its fit',
  tolerance: 1e-3,
  runs: 300,
  shrinks: 150,
  claim: ({ robustTo, preserves, knowsRates }) => ({
    id: knowsRates ? 'known-rates' : NOISES[robustTo][preserves === 'sign' ? 1 : 2],
    statement: `the fit to a population under ${robustTo} noise has the ${preserves} of the fit to the clean one, which ranks two separated points rightly`,
  }),
  searches(conventions, runs) {
    const drawn = populations(NOISES[conventions.robustTo][0], RATES[conventions.precision as keyof typeof RATES]);
    const separated = record({ x: oneOf([1, -1, 3, -3]) });
    return [
      searchOf('ordinary', drawn, (population) => probeOf(population, conventions), { cases: runs }),
      searchOf('separated', separated, ({ x }) => separatedProbe(x, conventions), { cases: 4, small: 4 }),
    ];
  },
  decisive: ({ preserves }): Record<string, string> =>
    preserves === 'ranking'
      ? { order: 'no two scores were beyond the tolerance apart in both fits' }
      : {
          positive: 'no score was positive beyond the tolerance in both fits',
          negative: 'no score was negative beyond the tolerance in both fits (a score is not a probability)',
        },
  starter: {
    conventions: { robustTo: 'symmetric' },
    typescript: 'return linearScores(unhingedClassifier(features, labels), queries);',
    imports: 'linearScores, unhingedClassifier',
    python: `# The minimiser of the unhinged loss: w = E[(2y - 1) x].
w = [sum((2 * y - 1) * value for y, value in zip(labels, column)) / len(labels) for column in zip(*features)]
return [sum(a * b for a, b in zip(w, x)) for x in queries]`,
  },
});
