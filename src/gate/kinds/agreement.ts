import { type Rational, rational } from '../../exact/rational.ts';
import { sum } from '../../exact/vector.ts';
import { columnsOf, sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { classCounts, FEW_CLASSES } from '../contract/classes.ts';
import { MIN_LABELLERS, MISSING, meant, required } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import type { Variants } from '../contract/rules.ts';
import { weightOf } from '../contract/samples.ts';
import { ballots, ballotTraits, cast, tallyOf, type Vote, type VoteTable, votes } from '../inputs/ballots.ts';

/** The votes cast on an item, and how many items have them. */
interface Item {
  readonly votes: readonly number[];
  readonly count: number;
}

/** How many of an item's ordered pairs of votes agree, and how many pairs it has. */
type Pairs = readonly [agreeing: number, all: number];

const itemsOf = ({ rows }: VoteTable): Item[] => rows.map((row) => ({ votes: cast(row.votes), count: weightOf(row) }));
const pairable = (items: readonly Item[]): Item[] => items.filter((item) => item.votes.length > 1);
const beyondChance = (observed: Rational, chance: Rational): Rational => observed.sub(chance).div(chance.complement());

/** Pairs drawn with replacement, from classes of these sizes. */
function anyPairs(sizes: readonly number[]): Pairs {
  return [sumOf(sizes.map((size) => size ** 2)), sumOf(sizes) ** 2];
}

function distinctPairs(sizes: readonly number[]): Pairs {
  const [agreeing, all] = anyPairs(sizes);
  return [agreeing - sumOf(sizes), all - sumOf(sizes)];
}

const ratio = ([part, whole]: Pairs): Rational => rational(part).div(whole);

/** The mean share of an item's pairs that agree. An item weighs as much as its votes, unless `weight` says otherwise. */
function observed(items: readonly Item[], pairs = distinctPairs, weight = (item: Item) => item.votes.length): Rational {
  const weights = items.map((item) => item.count * weight(item));
  return sum(items.map((item, i) => ratio(pairs([...tallyOf(item.votes).values()])).mul(weights[i]))).div(
    sumOf(weights),
  );
}

const evenly = (items: readonly Item[]): Rational => observed(items, distinctPairs, () => 1);

/** How many votes each class has in all. */
function pooled(items: readonly Item[]): number[] {
  const counts = items.flatMap((item) => item.votes.map(() => item.count));
  return [
    ...tallyOf(
      items.flatMap((item) => item.votes),
      (i) => counts[i],
    ).values(),
  ];
}

type Distance = (a: number, b: number) => number;

/** The mean distance between a vote of each of two labellers, each with their own shares of the classes. */
function chanceDistance(items: readonly Item[], distance: Distance): Rational {
  const [first, second] = [0, 1].map((j) => [
    ...tallyOf(
      items.map((item) => item.votes[j]),
      (i) => items[i].count,
    ),
  ]);
  const total = sumOf(first.flatMap(([a, m]) => second.map(([b, n]) => m * n * distance(a, b))));
  return ratio([total, sumOf(items.map(({ count }) => count)) ** 2]);
}

function weightedKappa(items: readonly Item[], distance: Distance): Rational {
  const seen = sumOf(items.map(({ votes: [a, b], count }) => count * distance(a, b)));
  return ratio([seen, sumOf(items.map(({ count }) => count))])
    .div(chanceDistance(items, distance))
    .complement();
}

/** Each metric's pₑ, and its formula. */
const METRICS = {
  'cohen-kappa': [
    (items) => chanceDistance(items, (a, b) => Number(a !== b)).complement(),
    '(pₒ − pₑ)/(1 − pₑ), where pₑ multiplies the two labellers’ own shares of each class',
  ],
  'fleiss-kappa': [
    (items) => ratio(anyPairs(pooled(items))),
    '(pₒ − pₑ)/(1 − pₑ), where pₑ squares each class’s share of all votes',
  ],
  'krippendorff-alpha': [
    (items) => ratio(distinctPairs(pooled(items))),
    '1 − Dₒ/Dₑ for nominal labels, over the items with two or more votes',
  ],
} satisfies Record<string, [chance: (items: readonly Item[]) => Rational, formula: string]>;

type Metric = keyof typeof METRICS;

const measure =
  (metric: Metric) =>
  (items: readonly Item[]): Rational =>
    beyondChance(observed(items), METRICS[metric][0](items));

const agreementIn = (metric: Metric, sample: VoteTable): Rational => measure(metric)(pairable(itemsOf(sample)));

/** Epsilon beside 1 − pₑ, in either form of the quotient, and beside the counts that make pₒ and pₑ shares. */
function guarded(metric: Metric, sample: VoteTable, epsilon: number): number[] {
  const items = pairable(itemsOf(sample));
  const [seen, chance] = [observed(items).toNumber(), METRICS[metric][0](items).toNumber()];
  return [seen, seen / (1 + epsilon)].flatMap((o) =>
    [chance, chance / (1 + epsilon)].flatMap((e) => [
      (o - e) / (1 - e + epsilon),
      1 - (1 - o) / (1 - e + epsilon),
      (o - e) / (1 - e),
    ]),
  );
}

function variantsOf(metric: Metric): Variants<VoteTable> {
  const right = measure(metric);
  const ofItems: Record<string, (items: readonly Item[]) => Rational> = {
    'this is Scott’s π or Fleiss’s κ, which draws chance pairs from all votes, with replacement':
      measure('fleiss-kappa'),
    'this is Krippendorff’s α, which draws chance pairs from all votes, without replacement':
      measure('krippendorff-alpha'),
    'this is the share of pairs that agree, with no allowance for chance': (items) => observed(items),
    'a negative value is raised to 0': (items) => right(items).max(0),
    'a vote is paired with itself': (items) => beyondChance(observed(items, anyPairs), ratio(anyPairs(pooled(items)))),
    'classes are taken to be equally likely': (items) =>
      beyondChance(observed(items), ratio([1, pooled(items).length])),
    ...(metric === 'cohen-kappa' && {
      'classes are taken as ordered, with linear weights': (items) => weightedKappa(items, (a, b) => Math.abs(a - b)),
      'classes are taken as ordered, with quadratic weights': (items) => weightedKappa(items, (a, b) => (a - b) ** 2),
    }),
  };
  const reading =
    (change: (table: (readonly Vote[])[]) => (readonly Vote[])[]) =>
    ({ rows }: VoteTable) =>
      agreementIn(metric, { rows: change(rows.map((row) => row.votes)).map((item) => ({ votes: item })) });
  const ofAlpha: Variants<VoteTable> = {
    'this is Scott’s π or Fleiss’s κ, in which every item weighs the same': (sample) => {
      const items = pairable(itemsOf(sample));
      return beyondChance(evenly(items), ratio(anyPairs(pooled(items))));
    },
    'items with one vote count towards chance': (sample) =>
      beyondChance(observed(pairable(itemsOf(sample))), ratio(distinctPairs(pooled(itemsOf(sample))))),
    'every item weighs the same, however many votes it has': (sample) => {
      const items = pairable(itemsOf(sample));
      return beyondChance(evenly(items), ratio(distinctPairs(pooled(items))));
    },
    'a missing vote is a class of its own': reading((table) => table.map((item) => item.map((vote) => vote ?? -1))),
    'a missing vote counts for class 0': reading((table) => table.map((item) => item.map((vote) => vote ?? 0))),
    'votes for class 0 are dropped as if missing': reading((table) =>
      table.map((item) => item.map((vote) => vote || null)),
    ),
    'items with a missing vote are dropped': reading((table) => table.filter((item) => !item.includes(null))),
  };
  return {
    ...mapFields(ofItems, (wrong) => (sample: VoteTable) => wrong(pairable(itemsOf(sample)))),
    ...(metric === 'krippendorff-alpha' && ofAlpha),
    ...(metric === 'cohen-kappa' && {
      'items with one vote count towards chance': (sample: VoteTable) => {
        const [first, second] = columnsOf(sample.rows.map((row) => row.votes)).map(cast);
        const agreeing = sumOf([...tallyOf(first)].map(([k, count]) => count * (tallyOf(second).get(k) ?? 0)));
        return beyondChance(observed(pairable(itemsOf(sample))), ratio([agreeing, first.length * second.length]));
      },
    }),
    ...(metric !== 'cohen-kappa' && { 'items and labellers are swapped': reading(columnsOf) }),
  };
}

export const agreement = defineKind({
  name: 'agreement',
  inputs: { votes },
  result: ['number', 'number'],
  multiclass: true,
  weighsRows: true,
  conventions: {
    metric: required(meant(Object.keys(METRICS) as Metric[]), 'cohen-kappa'),
    ...MIN_LABELLERS,
    ...MISSING,
  },
  countsHits: true,
  implied: ({ reference, metric, minLabellers = 2 }) =>
    reference && metric === 'cohen-kappa' && minLabellers > 2 ? { metric: 'fleiss-kappa' } : {},
  refusal({ metric, minLabellers = 2, missing, reference }) {
    if (metric === 'fleiss-kappa' && missing && !reference)
      return 'fleiss-kappa needs every vote: see krippendorff-alpha';
    return metric === 'cohen-kappa' && minLabellers > 2 ? 'cohen-kappa is for two labellers' : undefined;
  },
  // Votes of one class have no agreement beyond chance, and of very many classes some are always absent.
  tiers: (conventions) =>
    conventions.reference || classCounts(conventions).some((classes) => classes > 2 && classes <= FEW_CLASSES)
      ? ['ordinary', 'edge']
      : ['ordinary'],
  meaning: 'the definition of the metric, for nominal labels',
  claim: ({ metric }) => ({ id: metric, statement: `${metric} = ${METRICS[metric][1]}` }),
  samples: (conventions, tier, classes) =>
    ballots(conventions, tier, classes, {
      labellers: [Math.max(2, conventions.minLabellers ?? 2), conventions.metric === 'cohen-kappa' ? 2 : Infinity],
      leastItems: 2,
      missing: conventions.missing || conventions.metric === 'krippendorff-alpha',
    }),
  traits: ballotTraits,
  right: (sample, { metric }) => agreementIn(metric, sample),
  withEpsilon: (sample, epsilon, { metric }) => guarded(metric, sample, epsilon),
  variants: ({ metric }) => variantsOf(metric),
  starter: {
    conventions: { metric: 'cohen-kappa' },
    typescript: `const share = (count: number) => count / votes.length;
const observed = share(votes.filter(([a, b]) => a === b).length);
let chance = 0;
for (const label of new Set(votes.flat())) {
  chance += share(votes.filter(([a]) => a === label).length) * share(votes.filter(([, b]) => b === label).length);
}
return (observed - chance) / (1 - chance);`,
    python: `first, second = zip(*votes)
observed = sum(a == b for a, b in votes) / len(votes)
chance = sum(first.count(label) * second.count(label) for label in set(first)) / len(votes) ** 2
return (observed - chance) / (1 - chance)`,
  },
});
