import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { oneOf } from '../../domains/scalars.ts';
import { format } from '../../domains/shown.ts';
import { gcd } from '../../exact/gcd.ts';
import { argmax, columnsOf, indices, sharesOf, sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { byClasses, classCounts, FEW_CLASSES, greatestClasses, matrixCost } from '../contract/classes.ts';
import { miss } from '../contract/compare.ts';
import { type Conventions, choice, wholeFrom } from '../contract/conventions.ts';
import { callOf, input } from '../contract/input.ts';
import { kindWithoutFormula } from '../contract/kind.ts';
import { exactProbe, type Probe, type Search, searchOf } from '../contract/probe.ts';
import { type Trait, tierOf } from '../contract/tiers.ts';
import { drawnBy } from '../inputs/numbers.ts';
import { oriented, transposedDiagnosis } from '../inputs/transitions.ts';

type Table<T = number> = readonly (readonly T[])[];

/** Items that share a noisy posterior, and have their labels in exactly those proportions. */
interface Group {
  readonly posterior: readonly number[];
  readonly size: number;
}

interface Population {
  readonly transition: Table;
  /** The anchors of each class, and then any items whose class is uncertain. */
  readonly groups: readonly Group[];
}

const INPUTS = {
  labels: input<number[]>({ perRow: true, whole: true }),
  probabilities: input<number[][]>({ perRow: true }),
};

/** Beyond this many classes, T is a band whose rows repeat, and the further classes have only anchors. */
const FREE_CLASSES = 4;
/** Rates are in 32nds and posteriors in 128ths, so that every sum is exact, even in float32. */
const [RATE_PARTS, POSTERIOR_PARTS, MOST_FLIPS] = [32, 128, 12];
/** With this many anchors of a class for each other class, adding 1 to every count moves T by less than 10⁻³. */
const ENOUGH_ANCHORS = 1024;
/** Fewer are given if `probabilities` would hold many more numbers than this. */
const MOST_CELLS = 200_000;

function matrixOf(bands: Table, classes: number): Table {
  const halved = (flips: readonly number[]): readonly number[] =>
    sumOf(flips) > MOST_FLIPS ? halved(flips.map((parts) => parts >> 1)) : flips;
  const rows = bands.map(halved).map((flips) => [RATE_PARTS - sumOf(flips), ...flips]);
  return indices(classes).map((i) =>
    indices(classes).map((j) => (rows[i % rows.length][(j - i + classes) % classes] ?? 0) / RATE_PARTS),
  );
}

/** The smallest exact group with this posterior and at least `least` items. */
function groupOf(posterior: readonly number[], least: number): Group {
  const unit = POSTERIOR_PARTS / posterior.reduce((common, p) => gcd(common, p * POSTERIOR_PARTS), POSTERIOR_PARTS);
  return { posterior, size: unit * Math.ceil(least / unit) };
}

/** Each anchor has `uncertain` other items. Each class gets flips, or its anchors lie on the confident joint's threshold. */
function populations(classes: number, uncertain: number, { minRows = 0 }: Conventions): Domain<Population> {
  const free = Math.min(classes, FREE_CLASSES);
  // With many classes the rates are coarser, so that few items make an exact population.
  const flip = oneOf(classes <= FEW_CLASSES ? [0, 8, 4, 2, 1, 3, 6, 12, 5] : [0, 8, 4]);
  const enough = Math.min(ENOUGH_ANCHORS * (classes - 1), MOST_CELLS / classes ** 2) / Math.max(1, uncertain);
  return record({
    anchors: drawnBy(oneOf([1, enough]), () => enough),
    flips: tuples(tuples(flip, free - 1), free),
    shares: tuples(oneOf([1, 2, 1.5]), free),
    doubts: tuples(oneOf([0.25, 0.5]), uncertain > 0 ? free : 0),
  })
    .map(({ anchors, flips, shares, doubts }): Population => {
      const transition = matrixOf(flips, classes);
      const certain = transition.map((row, i) => groupOf(row, Math.max(anchors, minRows / classes) * (shares[i] ?? 1)));
      const others = doubts.map((doubt, i) => {
        const mixed = transition[i].map((rate, j) => (1 - doubt) * rate + doubt * transition[(i + 1) % classes][j]);
        return groupOf(mixed, uncertain * certain[i].size);
      });
      return { transition, groups: [...certain, ...others] };
    })
    .filter(({ transition }) => columnsOf(transition).every((column, j) => column.some((p, i) => i !== j && p > 0)));
}

/** What wrong estimators make of a population, by rows. */
function wrongEstimates({ transition, groups }: Population, conventions: Conventions) {
  const classes = indices(transition.length);
  /** For each class, the sum of the posteriors, which is the count of labels, over the share of each group that it takes. */
  const counted = (share: (group: Group, k: number) => number): Table =>
    classes.map((k) => {
      const taken = groups.filter((group) => share(group, k) > 0);
      return classes.map((label) => sumOf(taken.map((each) => each.size * share(each, k) * each.posterior[label])));
    });
  const counts = (): Table => {
    const likeliest = new Map(groups.map((group) => [group, argmax(group.posterior)]));
    return counted((group, k) => Number(likeliest.get(group) === k));
  };
  const items = sumOf(groups.map(({ size }) => size));
  /** Uncertain items may tie in P(label k), and differ in the rest. */
  function atPercentile(k: number): readonly (number | null)[] {
    const sorted = groups.toSorted((a, b) => b.posterior[k] - a.posterior[k]);
    const { posterior } = sorted.find(
      (_, i) => sumOf(sorted.slice(0, i + 1).map(({ size }) => size)) >= 0.03 * items,
    ) as Group;
    return posterior === transition[k] ? posterior : posterior.map((p, label) => (label === k ? p : null));
  }
  return {
    [transposedDiagnosis(conventions)]: () => columnsOf(transition),
    'counts are divided along the wrong axis': () => columnsOf(columnsOf(counts()).map(sharesOf)),
    'this is P(true class given the label), not P(label given the true class)': () => columnsOf(counts()).map(sharesOf),
    'this is the joint distribution, whose rows are not scaled to sum to 1': () =>
      counts().map((row) => row.map((count) => count / items)),
    'this is the mean posterior of the items with each label': () =>
      counted(({ posterior }, k) => posterior[k]).map(sharesOf),
    'every item is taken as an anchor of its likeliest class (if all are, declare anchors: "all")': () =>
      counts().map(sharesOf),
    'an item at a high percentile is taken as the anchor, and there are fewer anchors than that': () =>
      classes.map(atPercentile),
    'only the diagonal is estimated: flips are spread evenly over the other classes': () =>
      transition.map((row, i) => row.map((rate, j) => (i === j ? rate : (1 - row[i]) / (row.length - 1)))),
    'the probabilities go through a softmax, as if they were logits': () =>
      transition.map((row) => sharesOf(row.map(Math.exp))),
  };
}

function probeOf(population: Population, conventions: Conventions): Probe {
  const { transition, groups } = population;
  const cells = groups.flatMap(({ posterior, size }) =>
    posterior.flatMap((p, label) => (p > 0 ? [{ posterior, label, count: p * size }] : [])),
  );
  const rows = { labels: cells.map(({ label }) => label), probabilities: cells.map(({ posterior }) => posterior) };
  const counts = cells.map(({ count }) => count);
  const atom = ({ posterior, size }: Group, i: number) => ({
    'true class': i < transition.length ? `${i}` : 'uncertain',
    probabilities: format(posterior),
    'items with each label': format(posterior.map((p) => p * size)),
  });
  return {
    ...exactProbe(
      callOf(INPUTS, conventions, rows, counts),
      oriented(transition, conventions),
      conventions,
      (place) => ({
        message: `wrong value in row ${place[0]}, column ${place[1]}`,
        shown: transition.length <= FEW_CLASSES ? { atoms: groups.map(atom), parameters: {} } : undefined,
      }),
    ),
    variants: ([got]) =>
      mapFields(
        wrongEstimates(population, conventions),
        (wrong: () => Table<number | null>) => () => !miss(got, oriented(wrong(), conventions), conventions.tolerance),
      ),
  };
}

export const transitionEstimator = kindWithoutFormula({
  name: 'transition-estimator',
  inputs: INPUTS,
  result: ['matrix', 'T'],
  multiclass: true,
  conventions: { anchors: choice(['all', 'some']), maxClasses: wholeFrom(2, 1000, 4) },
  tolerance: 1e-3,
  meaning: 'on an exact population, with its exact noisy posteriors, it returns T',
  claim: () => ({ id: 'anchors-identify' }),
  runs: 12,
  shrinks: 60,
  searches(conventions, runs) {
    function search(name: string, cases: number, counts: number[], uncertain: number, traits: Trait[] = []): Search {
      const drawn = byClasses(conventions, (classes) => populations(classes, uncertain, conventions), counts);
      const [tier, cost] = [tierOf(traits), ({ classes }: { classes: number }) => matrixCost(classes)];
      return searchOf(name, drawn, (each) => probeOf(each, conventions), {
        tier,
        cases: Math.ceil(cases),
        traits: () => traits,
        cost,
      });
    }
    const few = classCounts(conventions).filter((classes) => classes <= FEW_CLASSES);
    const uncertain = conventions.anchors === 'all' ? 0 : 1 / 2;
    const greatest = search('most-classes', runs / 8, [greatestClasses(conventions)], uncertain);
    if (few.length === 0) return [greatest];
    const scarce = uncertain > 0 ? [search('scarce', runs / 4, few, 64, ['scarce anchors'])] : [];
    return [search('ordinary', runs, few, uncertain), greatest, ...scarce];
  },
  starter: {
    conventions: { anchors: 'some' },
    typescript: `// Row k of T is the posterior of the item most likely to be labelled k.
return probabilities[0].map((_, k) => probabilities.reduce((best, row) => (row[k] > best[k] ? row : best)));`,
    python: `# Row k of T is the posterior of the item most likely to be labelled k.
return [max(probabilities, key=lambda row: row[k]) for k in range(len(probabilities[0]))]`,
  },
});
