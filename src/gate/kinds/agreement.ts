import { type Rational, rational } from '../../exact/rational.ts';
import { sum } from '../../exact/vector.ts';
import { columnsOf, sumOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { classCounts, FEW_CLASSES } from '../contract/classes.ts';
import { choice, meant, required } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import type { Variants } from '../contract/rules.ts';
import { tallyOf, weightOf } from '../contract/weighted-rows.ts';
import { ballots, ballotTraits, cast, type Vote, type VoteTable, votes } from '../inputs/ballots.ts';

/** The votes cast on an item, and how many items have them. */
type Item = { readonly votes: readonly number[]; readonly count: number };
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
  const shares = items.map((item) => ratio(pairs([...tallyOf(item.votes).values()])));
  return sum(shares.map((share, i) => share.mul(weights[i]))).div(sumOf(weights));
}

/** How many votes each class has, from these labellers or from all. */
function tally(items: readonly Item[], labeller?: number): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { votes, count } of items)
    for (const k of labeller === undefined ? votes : [votes[labeller]]) counts.set(k, (counts.get(k) ?? 0) + count);
  return counts;
}

const pooled = (items: readonly Item[]): number[] => [...tally(items).values()];

type Distance = (a: number, b: number) => number;

/** The mean distance between a vote of each of two labellers, each with their own shares of the classes. */
function chanceDistance(items: readonly Item[], distance: Distance): Rational {
  const [first, second] = [0, 1].map((j) => [...tally(items, j)]);
  const total = sumOf(first.flatMap(([a, m]) => second.map(([b, n]) => m * n * distance(a, b))));
  return ratio([total, sumOf(items.map(({ count }) => count)) ** 2]);
}

function weightedKappa(items: readonly Item[], distance: Distance): Rational {
  const seen = sumOf(items.map(({ votes: [a, b], count }) => count * distance(a, b)));
  const mean = ratio([seen, sumOf(items.map(({ count }) => count))]);
  return mean.div(chanceDistance(items, distance)).complement();
}

/** Each metric's pₑ. */
const CHANCE = {
  'cohen-kappa': (items: readonly Item[]) => chanceDistance(items, (a, b) => Number(a !== b)).complement(),
  'fleiss-kappa': (items: readonly Item[]) => ratio(anyPairs(pooled(items))),
  'krippendorff-alpha': (items: readonly Item[]) => ratio(distinctPairs(pooled(items))),
};
const FORMULAS = {
  'cohen-kappa': '(pₒ − pₑ)/(1 − pₑ), where pₑ multiplies the two labellers’ own shares of each class',
  'fleiss-kappa': '(pₒ − pₑ)/(1 − pₑ), where pₑ squares each class’s share of all votes',
  'krippendorff-alpha': '1 − Dₒ/Dₑ for nominal labels, over the items with two or more votes',
};

type Metric = keyof typeof CHANCE;

const measure = (metric: Metric) => (items: readonly Item[]) => beyondChance(observed(items), CHANCE[metric](items));
const agreementIn = (metric: Metric, sample: VoteTable): Rational => measure(metric)(pairable(itemsOf(sample)));

/** Epsilon beside 1 − pₑ, in either form of the quotient, and beside the counts that make pₒ and pₑ shares. */
function guarded(metric: Metric, sample: VoteTable, epsilon: number): number[] {
  const items = pairable(itemsOf(sample));
  const [seen, chance] = [observed(items).toNumber(), CHANCE[metric](items).toNumber()];
  const forms = (o: number, e: number): number[] => [
    (o - e) / (1 - e + epsilon),
    1 - (1 - o) / (1 - e + epsilon),
    (o - e) / (1 - e),
  ];
  return [seen, seen / (1 + epsilon)].flatMap((o) => [chance, chance / (1 + epsilon)].flatMap((e) => forms(o, e)));
}

function variantsOf(metric: Metric): Variants<VoteTable> {
  const [right, isCohen] = [measure(metric), metric === 'cohen-kappa'];
  const ofItems: Record<string, (items: readonly Item[]) => Rational> = {
    'this is Scott’s π or Fleiss’s κ, which pools all votes for chance': measure('fleiss-kappa'),
    'this is Krippendorff’s α, which draws chance pairs without replacement': measure('krippendorff-alpha'),
    'this is the share of pairs that agree, with no allowance for chance': (items) => observed(items),
    'a negative value is raised to 0': (items) => right(items).max(0),
    'a vote is paired with itself': (items) => beyondChance(observed(items, anyPairs), ratio(anyPairs(pooled(items)))),
    'classes are taken to be equally likely': (items) =>
      beyondChance(observed(items), ratio([1, pooled(items).length])),
  };
  const alike = (items: readonly Item[]): Rational => observed(items, distinctPairs, () => 1);
  const evenly = (chance: Metric) => (items: readonly Item[]) => beyondChance(alike(items), CHANCE[chance](items));
  const ofCohen: typeof ofItems = {
    'classes are taken as ordered, with linear weights': (items) => weightedKappa(items, (a, b) => Math.abs(a - b)),
    'classes are taken as ordered, with quadratic weights': (items) => weightedKappa(items, (a, b) => (a - b) ** 2),
  };
  const ofAlpha: typeof ofItems = {
    'this is Scott’s π or Fleiss’s κ, in which every item weighs the same': evenly('fleiss-kappa'),
    'every item weighs the same, however many votes it has': evenly(metric),
  };
  const reading = (change: (table: (readonly Vote[])[]) => (readonly Vote[])[]) => (sample: VoteTable) =>
    agreementIn(metric, { rows: change(sample.rows.map((row) => row.votes)).map((item) => ({ votes: item })) });
  const recoded = (code: (vote: Vote) => Vote) => reading((table) => table.map((item) => item.map(code)));
  function withLoneVotes(sample: VoteTable): Rational {
    const [first, second] = columnsOf(sample.rows.map((row) => row.votes)).map(cast);
    const agreeing = sumOf([...tallyOf(first)].map(([k, count]) => count * (tallyOf(second).get(k) ?? 0)));
    const chance = isCohen ? ratio([agreeing, first.length * second.length]) : CHANCE[metric](itemsOf(sample));
    return beyondChance(observed(pairable(itemsOf(sample))), chance);
  }
  const wrong = { ...ofItems, ...(isCohen ? ofCohen : ofAlpha) };
  return {
    ...mapFields(wrong, (of) => (sample: VoteTable) => of(pairable(itemsOf(sample)))),
    'items with one vote count towards chance': withLoneVotes,
    'a missing vote is a class of its own': recoded((vote) => vote ?? -1),
    'a missing vote counts for class 0': recoded((vote) => vote ?? 0),
    'votes for class 0 are dropped as if missing': recoded((vote) => vote || null),
    'items with a missing vote are dropped': reading((table) => table.filter((item) => !item.includes(null))),
    ...(!isCohen && { 'items and labellers are swapped': reading(columnsOf) }),
  };
}

const metric = required(meant(Object.keys(CHANCE) as Metric[]), 'cohen-kappa');

export const agreement = defineKind({
  name: 'agreement',
  inputs: { votes },
  result: ['number', 'number'],
  multiclass: true,
  weighsRows: true,
  conventions: { metric, missing: choice([false, true]) },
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
  claim: ({ metric }) => ({ id: metric, statement: `${metric} = ${FORMULAS[metric]}` }),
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
