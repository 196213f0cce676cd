import { acceptedCounts, detectableBias, POWER } from '../../numeric/rate-test.ts';
import { indices, sharesOf, sumOf } from '../../numeric/shares.ts';
import { deriveSeed } from '../../search/cases/cases.ts';
import { mapFields } from '../../search/cases/shape.ts';
import type { Value } from '../contract/answer.ts';
import type { Assertion } from '../contract/assertion.ts';
import { spread } from '../contract/call.ts';
import { FEW_CLASSES, greatestClasses, matrixCost } from '../contract/classes.ts';
import type { Conventions } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { type Fault, type Probe, searchOf } from '../contract/probe.ts';
import { classTraits } from '../contract/tiers.ts';
import { type Injection, injectionPlans, sampleFor, shownInjection } from '../inputs/injections.ts';
import { oriented, transposedDiagnosis } from '../inputs/transitions.ts';

/** The rates at which class i gets each label. */
type Rates = (i: number) => readonly number[];

/** How often each class got each label, over this many calls. */
interface Tally {
  readonly seen: readonly (readonly number[])[];
  readonly samples: number;
}

/** A count that the rates do not allow. */
interface Stray {
  readonly assertion: Assertion & { readonly form: 'count' };
  readonly count: number;
  readonly rows: number;
  readonly rate: number;
}

const INPUTS = {
  labels: input<number[]>({ perRow: true, whole: true }),
  transition: input<number[][]>(),
  seed: input<number>({ whole: true }),
};

/** With fewer flips, two unseeded results may agree by chance, and a snippet would then show nothing. */
const LEAST_FLIPS_TO_COMPARE = 30;

/** The chance that the test of one rate raises a false alarm. Many classes share what a few have in all. */
const levelAt = (classes: number): number => 1e-14 * Math.min(1, FEW_CLASSES / classes) ** 2;

/** Wrong ways to flip, each as the rates that it really applies. */
function wrongRates({ transition, sizes }: Injection, conventions: Conventions): Record<string, Rates> {
  const classes = transition.length;
  const entries = (entry: (kept: number, rate: number, own: number) => number) => (i: number) =>
    transition[i].map((rate, j) => entry(transition[i][i], rate, Number(i === j)));
  const column: Rates = (i) => transition.map((row) => row[i]);
  const transposed = transposedDiagnosis(conventions);
  return {
    'no label is flipped': entries((_, __, own) => own),
    'the count for each pair of classes is rounded down': (i) => {
      const flipped = transition[i].map((rate, j) => (i === j ? 0 : Math.floor(rate * sizes[i]) / sizes[i]));
      return flipped.with(i, 1 - sumOf(flipped));
    },
    'the new label is drawn from all classes, so it may equal the old one': entries(
      (kept, _, own) => own * kept + (1 - kept) / classes,
    ),
    'only the diagonal of T is used: flips are spread evenly over the other classes': entries((kept, _, own) =>
      own ? kept : (1 - kept) / (classes - 1),
    ),
    'a label is picked at its flip rate, and then drawn from its whole row, so it may equal the old one': entries(
      (kept, rate, own) => own * kept + (1 - kept) * rate,
    ),
    // A draw walks along the rates until they reach 1, and the last class takes what is left.
    [transposed]: (i) => {
      let left = 1;
      return column(i).map((rate, j) => {
        const taken = j === classes - 1 ? left : Math.min(left, rate);
        left -= taken;
        return taken;
      });
    },
    [`${transposed}, with its rows scaled to sum to 1`]: (i) => sharesOf(column(i)),
    'T is applied twice': (i) =>
      transition.map((_, j) => sumOf(transition[i].map((rate, k) => rate * transition[k][j]))),
  };
}

/** The first cell of T that is off, flips before the diagonal, or else the overall rate if it is. */
function strayIn({ seen, samples }: Tally, sizes: readonly number[], ratesOf: Rates): Stray | undefined {
  const level = levelAt(sizes.length);
  const slack = Math.min(sizes.length, FEW_CLASSES) * samples;
  let [flips, due] = [0, 0];
  let diagonal: Stray | undefined;
  for (const [from, size] of sizes.entries()) {
    if (size === 0) continue;
    const [rows, rates] = [size * samples, ratesOf(from)];
    const ranges = new Map([...new Set(rates)].map((rate) => [rate, acceptedCounts(rows, rate, level, slack)]));
    for (let to = 0; to < rates.length; to++) {
      const [count, rate] = [seen[from][to], rates[to]];
      const range = ranges.get(rate) as { low: number; high: number };
      if (count >= range.low && count <= range.high) continue;
      const stray: Stray = {
        assertion: { form: 'count', calls: samples, cell: [from, to], ...range },
        count,
        rows,
        rate,
      };
      if (from !== to) return stray;
      diagonal ??= stray;
    }
    flips += rows - seen[from][from];
    due += rows * (1 - rates[from]);
  }
  // An exact count of flips for each class may be rounded either way.
  const rows = sumOf(sizes) * samples;
  const range = acceptedCounts(rows, due / rows, level, sizes.length * samples);
  if (flips >= range.low && flips <= range.high) return diagonal;
  return { assertion: { form: 'count', calls: samples, ...range }, count: flips, rows, rate: due / rows };
}

const presentIn = (sizes: readonly number[]): number[] => indices(sizes.length).filter((label) => sizes[label] > 0);

function probeOf(injection: Injection, conventions: Conventions): Probe {
  const { transition, sizes, seed } = injection;
  const classes = sizes.length;
  const present = presentIn(sizes);
  const counts = present.map((label) => sizes[label]);
  const labels = spread(counts).map((row) => present[row]);
  const given = { labels: present, transition: oriented(transition, conventions) };
  const pooled = Array.from({ length: injection.pooled }, (_, i) =>
    callOf(INPUTS, conventions, { ...given, seed: i ? deriveSeed(seed, i) : seed }, counts),
  );
  const calls = [pooled[0], ...pooled];
  const expected = classes <= FEW_CLASSES ? transition : 'a label for each row';
  const flips = sumOf(sizes.map((size, i) => size * (1 - transition[i][i])));

  /** A result equal to the first is no new evidence, so it counts once. */
  function tally(values: readonly Value[]): Tally {
    const [first, ...rest] = values.slice(1) as number[][];
    const samples = rest.every((result) => result.every((label, i) => label === first[i])) ? [first] : [first, ...rest];
    const seen = sizes.map(() => sizes.map(() => 0));
    for (const result of samples) for (let i = 0; i < labels.length; i++) seen[labels[i]][result[i]]++;
    return { seen, samples: samples.length };
  }

  function rateFault({ seen, samples }: Tally, { assertion, count, rows, rate }: Stray): Fault {
    const rounded = (share: number): number => Number(share.toPrecision(4));
    const { low, high, cell } = assertion;
    const what = cell ? `of class ${cell[0]} came back as ${cell[1]}` : 'were flipped';
    const rates = (): unknown =>
      seen.map((row, i) => row.map((each) => (sizes[i] ? rounded(each / sizes[i] / samples) : null)));
    return {
      check: 'flip-rates',
      message: `${count} of ${rows} labels ${what}; the rate ${rounded(rate)} allows ${low === high ? low : `${low} to ${high}`}`,
      calls: pooled.slice(0, samples),
      ...(classes <= FEW_CLASSES
        ? { got: rates(), expected, captions: ['rates seen', 'T, by rows'] }
        : { got: rounded(count / rows), expected: rounded(rate), captions: ['rate seen', 'rate due'] }),
      shown: classes > FEW_CLASSES ? shownInjection(injection) : undefined,
      assertion,
    };
  }

  function judge(values: readonly Value[]): Fault | undefined {
    const results = values as number[][];
    const isLabel = (label: number): boolean => Number.isInteger(label) && label >= 0 && label < classes;
    const invalid = results.findIndex((result) => !result.every(isLabel));
    if (invalid !== -1) {
      const [got, row] = [results[invalid], results[invalid].findIndex((label) => !isLabel(label))];
      const assertion = { form: 'among', path: [row], allowed: indices(classes) } as const;
      const message = `it returned ${got[row]}, which is not a class`;
      return { check: 'value', message, calls: calls.slice(0, invalid + 1), got, expected, assertion };
    }
    if (flips >= LEAST_FLIPS_TO_COMPARE && results[0].some((label, i) => label !== results[1][i])) {
      const outcome = { got: results[1], expected: results[0], captions: ['second call', 'first call'] } as const;
      const message = 'the same seed gave other labels';
      return { check: 'same-seed', message, calls: calls.slice(0, 2), ...outcome, assertion: { form: 'same' } };
    }
    const tallied = tally(values);
    const stray = strayIn(tallied, sizes, (i) => transition[i]);
    return stray && rateFault(tallied, stray);
  }

  const variants = (values: readonly Value[]) =>
    mapFields(wrongRates(injection, conventions), (rates) => () => !strayIn(tally(values), sizes, rates));
  return { calls, shapeOf: () => [labels.length], expectedOf: () => expected, judge, variants };
}

export const noiseInjector = kindWithoutFormula({
  name: 'noise-injector',
  inputs: INPUTS,
  result: ['per-row', 'labels'],
  multiclass: true,
  runs: 40,
  shrinks: 60,
  meaning: 'a label i becomes j at the rate T[i][j], and one seed gives one result',
  claim: () => ({ id: 'multiclass-noise' }),
  searches: (conventions, runs) =>
    injectionPlans(conventions, runs).map(({ name, domain, ...plan }) =>
      searchOf(name, domain, (injection) => probeOf(injection, conventions), {
        ...plan,
        traits: ({ sizes }) => classTraits(presentIn(sizes), sizes.length),
        cost: ({ sizes }) => matrixCost(sizes.length),
      }),
    ),
  power(conventions, runs) {
    const classes = greatestClasses(conventions);
    const [rows, slack] = sampleFor(classes);
    const bias = Math.ceil(1000 * detectableBias(rows, levelAt(classes), slack)) / 1000;
    return {
      // Twice `runs` covers all the searches, the last look for hidden state, and saved cases up to that number.
      falseAlarm: Number((levelAt(classes) * (classes ** 2 + 1) * (2 * runs + 20)).toPrecision(1)),
      detectableBias: bias,
      power: POWER,
      ...(classes > FEW_CLASSES && { detects: `An overall flip rate that is off by ${bias}` }),
    };
  },
  starter: {
    typescript: 'return transitionLabels(labels, transition, seed);',
    imports: 'transitionLabels',
    python: `generator = random.Random(seed)
classes = range(len(transition))
return [generator.choices(classes, transition[label])[0] for label in labels]`,
  },
});
