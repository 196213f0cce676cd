// Any function of the usual inputs. It has no formula, so its reference says what is right.
import { record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { choiceLeaf, leafDomain, oneOf } from '../../domains/scalars.ts';
import { argmax, indices, sharesOf } from '../../numeric/shares.ts';
import { mapFields } from '../../search/cases/shape.ts';
import { greatestClasses } from '../contract/classes.ts';
import { type Conventions, choice, declares, listOf } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perRow } from '../contract/input.ts';
import { PRECISIONS, roundedTo } from '../contract/precision.ts';
import { drawnSamples, type SampleOf } from '../contract/samples.ts';
import { positionTraits, type Tier } from '../contract/tiers.ts';
import { withRows } from '../contract/weighted-rows.ts';
import type { Vote } from '../inputs/ballots.ts';
import { CLASS_INPUTS } from '../inputs/class-rows.ts';
import { positions } from '../inputs/numbers.ts';
import { classWeights, labels, predictions, weights } from '../inputs/rows.ts';
import { transition } from '../inputs/transitions.ts';
import { logitMagnitude } from '../losses/class-loss.ts';

const takes = (conventions: Conventions, ...names: string[]): boolean =>
  names.some((name) => (conventions.inputs as string[] | undefined)?.includes(name));
const labellersIn = ({ minLabellers = 2 }: Conventions): number[] => [0, 1, 2, 5].map((more) => minLabellers + more);

function ballot(conventions: Conventions, _: Tier, classes: number): Domain<Vote[]> {
  const vote = leafDomain(choiceLeaf<Vote>([...indices(classes), ...(conventions.missing ? [null] : [])]));
  return tuples(vote, Math.max(...labellersIn(conventions)));
}

const votes = perRow('votes', ballot, { whole: true });
const { logits, probabilities } = CLASS_INPUTS;
const scores = perRow('score', positions, { traits: positionTraits });
const ALL = { labels, predictions, logits, probabilities, scores, weights, votes, transition, classWeights };
const NAMES = Object.keys(ALL).join(', ');
const INPUTS = mapFields(ALL, (input, name) => ({
  ...input,
  when: (each: Conventions) => takes(each, name),
})) as typeof ALL;

export const anyFunction = defineKind({
  name: 'function',
  inputs: INPUTS,
  result: ['any', 'what its reference gives'],
  conventions: {
    inputs: listOf<keyof typeof ALL>(`a list of some of ${NAMES}`, (name) => Object.hasOwn(ALL, name as string)),
    missing: choice([false, true]),
  },
  multiclass: (conventions) => greatestClasses(conventions) > 2,
  implied: (conventions) => ({
    weights: takes(conventions, 'weights'),
    classWeights: takes(conventions, 'classWeights'),
    // One score tells two classes apart.
    ...(!takes(conventions, 'logits', 'probabilities', 'transition', 'votes') &&
      takes(conventions, 'scores') && { maxClasses: conventions.maxClasses ?? 2 }),
  }),
  refusal(conventions) {
    if (!conventions.reference) return 'function has no formula, so it needs a reference';
    if (!conventions.inputs?.length)
      return `name its parameters after its inputs, or list those as "inputs": choose from ${NAMES}`;
    const needs = Object.entries({ ignoreLabel: 'labels', maskedLogit: 'logits', missing: 'votes' });
    const unmet = needs.find(([name, input]) => declares(conventions, name) && !takes(conventions, input));
    return unmet && `"${unmet[0]}" needs the input ${unmet[1]}`;
  },
  meaning: 'what its reference gives',
  weighsRows: true,
  countsHits: true,
  tiers: (conventions): Tier[] => [
    'ordinary',
    ...(takes(conventions, 'labels', 'probabilities') ? (['edge'] as const) : []),
    ...(takes(conventions, 'logits', 'probabilities', 'scores', 'transition') ? (['extreme'] as const) : []),
  ],
  samples(conventions, tier, classes) {
    const drawn = drawnSamples(INPUTS, conventions, tier, classes) as Domain<SampleOf<typeof ALL>>;
    if (!takes(conventions, 'votes')) return drawn;
    // Every item has a vote.
    const cut = (all: Vote[], size: number): Vote[] =>
      all.slice(0, size).map((vote, j, own) => (j === 0 && own.every((each) => each === null) ? 0 : vote));
    return record({ labellers: oneOf(labellersIn(conventions)), table: drawn }).map(({ labellers, table }) =>
      withRows(table, (row) => ({ votes: cut(row.votes, labellers) })),
    );
  },
  regimes(conventions, tier) {
    // A trained model gives many probabilities near 1, and some that have rounded to it.
    const sharp = (p: readonly number[], peak = Math.max(...p)): number[] =>
      sharesOf(p.map((each) => (each > peak / 8 ? each ** 3 : 0))).map((each) =>
        roundedTo(conventions.precision, each),
      );
    const saturated = (sample: SampleOf<typeof ALL>) =>
      withRows(sample, (row) => ({ probabilities: sharp(row.probabilities) }));
    return { ...(tier === 'edge' && takes(conventions, 'probabilities') && { saturated }) };
  },
  // 0.6 may lie on either side of a bin's edge at 0.6, and ½ may not. Three logits that tie give a probability of ⅓.
  nudged(sample, conventions) {
    const { precision } = conventions;
    if (!takes(conventions, 'logits', 'probabilities', 'scores')) return sample;
    const hair = 64 * PRECISIONS[precision].spacing;
    const moved = (value: number): number =>
      Number.isInteger(value * 64) || hair > 1e-3 ? value : roundedTo(precision, value * (1 - hair));
    const parted = (row: number[]): number[] => {
      const peak = row[argmax(row)];
      const isTie = row.filter((z) => z === peak).length > 2 && hair < 1e-3;
      return isTie ? row.with(argmax(row), roundedTo(precision, peak + hair * Math.max(1, Math.abs(peak)))) : row;
    };
    return withRows(sample, (row) => ({
      score: row.score && moved(row.score),
      probabilities: row.probabilities?.map(moved),
      logits: row.logits && parted(row.logits),
    }));
  },
  right: () => null,
  magnitude: (sample, conventions) =>
    takes(conventions, 'logits') ? logitMagnitude(sample, { ...conventions, reduction: 'none' }) : 0,
  starter: {
    conventions: { inputs: ['labels', 'predictions'] },
    typescript: 'return 1 - labels.filter((y, i) => y !== predictions[i]).length / labels.length;',
    python: 'return 1 - sum(y != p for y, p in zip(labels, predictions)) / len(labels)',
    reference: {
      typescript: 'labels.filter((y, i) => y === predictions[i]).length / labels.length',
      python: 'sum(y == p for y, p in zip(labels, predictions)) / len(labels)',
    },
  },
});
