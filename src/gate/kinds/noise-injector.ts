import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { integers, leafDomain, oneOf } from '../../domains/scalars.ts';
import type { Matrix } from '../../exact/matrix.ts';
import { acceptedCounts, detectableBias, LEVEL, POWER } from '../../numeric/rate-test.ts';
import { deriveSeed } from '../../search/cases.ts';
import type { Leaf } from '../../search/shape.ts';
import { doubleMatrix, transitionInput, transitions, transposedDiagnosis } from '../inputs/transitions.ts';
import type { Value } from '../kind/answer.ts';
import { type Call, spread } from '../kind/call.ts';
import type { Conventions } from '../kind/conventions.ts';
import { callOf, input } from '../kind/input.ts';
import { kindWithoutFormula } from '../kind/kind.ts';
import type { Case, Fault, Probe, Search } from '../kind/probe.ts';
import { byClasses } from '../kind/samples.ts';
import { classTraits, type Tier } from '../kind/tiers.ts';

interface Design {
  readonly classes: number;
  readonly transition: Matrix;
  /** The relative sizes of the classes. */
  readonly shares: readonly number[];
  /** About how many labels there are, over all calls. */
  readonly size: number;
  readonly seed: number;
}

const INPUTS = {
  labels: input<number[]>({ perRow: true, whole: true }),
  transition: input<number[][]>(),
  seed: input<number>({ whole: true }),
};

/** Slow Python still answers a call of this size in time. Larger samples are pooled over calls with other seeds. */
const ROWS_A_CALL = 12_000;
const DEEP_SIZE = 240_000;
const SIZES = [8, 200, 1000, 4000, ROWS_A_CALL, 4 * ROWS_A_CALL, DEEP_SIZE];
/** With fewer flips, two unseeded results may agree by chance, and a snippet would then show nothing. */
const LEAST_FLIPS_TO_COMPARE = 30;
const MOST_SEED = 2 ** 31 - 1;

/** A leaf that shrinks through `options`, but is drawn by `draw`. */
function drawnBy(domain: Domain<number>, draw: Leaf<number>['draw']): Domain<number> {
  return leafDomain({ ...(domain.shape as Leaf<number>), draw });
}

// A seed of 0 is drawn often: `if (seed)` treats it as none.
const seeds = drawnBy(integers(0, MOST_SEED), ({ int }) => [0, MOST_SEED, int(0, MOST_SEED)][Math.min(2, int(0, 4))]);

function designs(conventions: Conventions, tier: Tier, deep: boolean): Domain<Design> {
  const share = deep ? oneOf([1]) : oneOf(tier === 'edge' ? [1, 0, 2] : [1, 2, 5]);
  const size = drawnBy(oneOf(SIZES), ({ int }) => (deep ? DEEP_SIZE : SIZES[[0, 1, 3, 3, 4, 4][int(0, 5)]]));
  return byClasses(conventions, (classes) =>
    record({ size, transition: transitions(conventions, tier, classes), shares: tuples(share, classes), seed: seeds }),
  );
}

/** The largest samples go to noisy matrices, where a rate that is off by a factor is off the most. */
function deepDesigns(conventions: Conventions, count: number): Domain<Design> {
  return designs(conventions, 'ordinary', true).filter(
    ({ classes, transition }) => classes === count && transition.every((row, i) => row[i].le('3/4') || i > 1),
  );
}

/** Wrong ways to flip, each as the matrix that it really applies. */
function wrongMatrices(matrix: number[][], conventions: Conventions): Record<string, number[][]> {
  const classes = matrix.length;
  const entries = (entry: (i: number, j: number) => number): number[][] =>
    matrix.map((row, i) => row.map((_, j) => entry(i, j)));
  const column = (i: number): number => matrix.reduce((total, row) => total + row[i], 0);
  const cumulative = (i: number, j: number): number =>
    j === classes - 1
      ? 1
      : Math.min(
          1,
          matrix.slice(0, j + 1).reduce((total, row) => total + row[i], 0),
        );
  const transposed = transposedDiagnosis(conventions);
  return {
    'no label is flipped': entries((i, j) => Number(i === j)),
    'the new label is drawn from all classes, so it may equal the old one': entries(
      (i, j) => (i === j ? matrix[i][i] : 0) + (1 - matrix[i][i]) / classes,
    ),
    'only the diagonal of T is used: flips are spread evenly over the other classes': entries((i, j) =>
      i === j ? matrix[i][i] : (1 - matrix[i][i]) / (classes - 1),
    ),
    'a label is picked at its flip rate, and then drawn from its whole row, so it may equal the old one': entries(
      (i, j) => (i === j ? matrix[i][i] : 0) + (1 - matrix[i][i]) * matrix[i][j],
    ),
    [transposed]: entries((i, j) => cumulative(i, j) - cumulative(i, j - 1)),
    [`${transposed}, with its rows scaled to sum to 1`]: entries((i, j) => matrix[j][i] / column(i)),
    'T is applied twice': entries((i, j) => matrix.reduce((total, row, k) => total + matrix[i][k] * row[j], 0)),
  };
}

function probeOf({ classes, transition, shares, size, seed }: Design, conventions: Conventions): Probe | undefined {
  const total = shares.reduce((a, b) => a + b);
  if (total === 0) return undefined;
  const sizes = shares.map((share) => Math.ceil((Math.min(size, ROWS_A_CALL) * share) / total));
  const present = [...sizes.keys()].filter((label) => sizes[label] > 0);
  const counts = present.map((label) => sizes[label]);
  const labels = spread(counts).map((row) => present[row]);
  const given = { labels: present, transition: transitionInput(transition, conventions) };
  const callWith = (each: number): Call => callOf(INPUTS, conventions, { ...given, seed: each }, counts);
  const pooled = Array.from({ length: Math.ceil(size / ROWS_A_CALL) }, (_, i) =>
    callWith(i ? deriveSeed(seed, i) : seed),
  );
  const calls = [pooled[0], ...pooled];
  const expected = doubleMatrix(transition);
  const flips = sizes.reduce((sum, count, i) => sum + count * (1 - expected[i][i]), 0);

  /** How often each class got each label. A result equal to the first is no new evidence, so it counts once. */
  function tally(values: readonly Value[]): { seen: number[][]; samples: number } {
    const [first, ...rest] = values.slice(1) as number[][];
    const samples = rest.every((result) => result.every((label, i) => label === first[i])) ? [first] : [first, ...rest];
    const seen = sizes.map(() => sizes.map(() => 0));
    for (const result of samples) for (let i = 0; i < labels.length; i++) seen[labels[i]][result[i]]++;
    return { seen, samples: samples.length };
  }

  function strayCell(matrix: number[][], { seen, samples }: ReturnType<typeof tally>) {
    const cells = present.flatMap((from) =>
      matrix[from].map((p, to) => ({ from, to, ...acceptedCounts(sizes[from] * samples, p, classes * samples) })),
    );
    const strays = cells.filter(({ from, to, low, high }) => seen[from][to] < low || seen[from][to] > high);
    return strays.find(({ from, to }) => from !== to) ?? strays.at(0);
  }

  function judge(values: readonly Value[]): Fault | undefined {
    const results = values as number[][];
    const isLabel = (label: number): boolean => Number.isInteger(label) && label >= 0 && label < classes;
    const invalid = results.findIndex((result) => !result.every(isLabel));
    if (invalid !== -1) {
      const message = `it returned ${results[invalid].find((label) => !isLabel(label))}, which is not a class`;
      const assertion = { form: 'labels', classes } as const;
      return {
        check: 'value',
        message,
        calls: calls.slice(0, invalid + 1),
        got: results[invalid],
        expected,
        assertion,
      };
    }
    if (flips >= LEAST_FLIPS_TO_COMPARE && results[0].some((label, i) => label !== results[1][i])) {
      const outcome = { got: results[1], expected: results[0], assertion: { form: 'same' } as const };
      return { check: 'same-seed', message: 'the same seed gave other labels', calls: calls.slice(0, 2), ...outcome };
    }
    const tallied = tally(values);
    const cell = strayCell(expected, tallied);
    if (!cell) return undefined;
    const { from, to, low, high } = cell;
    const { seen, samples } = tallied;
    return {
      check: 'flip-rates',
      message: `${seen[from][to]} of ${sizes[from] * samples} labels of class ${from} came back as ${to}; the rate ${expected[from][to]} allows ${low === high ? low : `${low} to ${high}`}`,
      calls: pooled.slice(0, samples),
      got: seen.map((row, i) =>
        row.map((count) => (sizes[i] ? Number((count / sizes[i] / samples).toFixed(4)) : null)),
      ),
      expected,
      assertion: { form: 'count', calls: samples, ...cell },
    };
  }

  return {
    calls,
    shapeOf: () => [labels.length],
    expectedOf: () => expected,
    judge,
    variants: () =>
      Object.fromEntries(
        Object.entries(wrongMatrices(expected, conventions)).map(([text, matrix]) => [
          text,
          (values) => !strayCell(matrix, tally(values)),
        ]),
      ),
  };
}

export const noiseInjector = kindWithoutFormula({
  name: 'noise-injector',
  inputs: INPUTS,
  result: ['per-row', 'labels'],
  multiclass: true,
  runs: 40,
  shrinks: 60,
  meaning: 'a label i becomes j at the rate T[i][j], and one seed gives one result',
  claim: () => ({ id: 'iln-eta' }),
  searches(conventions, runs) {
    const search = (name: string, tier: Tier, cases: number, drawn: Domain<Design>): Search => {
      const domain = drawn.map((design): Case => {
        const present = [...design.shares.keys()].filter((label) => design.shares[label] > 0);
        return { traits: classTraits(present, design.classes), probe: () => probeOf(design, conventions) };
      });
      return { name, tier, domain, cases, small: 0 };
    };
    const { maxClasses } = conventions;
    const deep = [...new Set([2, Math.min(3, maxClasses), maxClasses])].map((classes) =>
      search(`deep-${classes}`, 'ordinary', Math.ceil(runs / 40), deepDesigns(conventions, classes)),
    );
    return [
      search('ordinary', 'ordinary', runs, designs(conventions, 'ordinary', false)),
      ...deep,
      search('edge', 'edge', Math.ceil(runs / 3), designs(conventions, 'edge', false)),
    ];
  },
  power: ({ maxClasses }, runs) => ({
    // Twice `runs` covers all the searches, the last look for hidden state, and saved cases up to that number.
    falseAlarm: Number((LEVEL * maxClasses ** 2 * (2 * runs + 20)).toPrecision(1)),
    detectableBias:
      Math.ceil(1000 * detectableBias(DEEP_SIZE / maxClasses, (maxClasses * DEEP_SIZE) / ROWS_A_CALL)) / 1000,
    power: POWER,
  }),
  starter: {
    typescript: `let state = seed;
const random = () => {
  // Mulberry32, because Math.random takes no seed.
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), state | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
};
return labels.map((label) => {
  let left = random();
  for (const [next, rate] of transition[label].entries()) {
    left -= rate;
    if (left < 0) return next;
  }
  return label;
});`,
    python: `generator = random.Random(seed)
classes = range(len(transition))
return [generator.choices(classes, transition[label])[0] for label in labels]`,
  },
});
