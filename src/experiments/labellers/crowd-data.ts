import { labelKey } from '../../tables/labels.ts';
import { type Account, type BinaryOptions, type BinaryVotes, readBinaryVotes } from './binary-votes.ts';
import { type ItemFeatureOptions, type ItemFeatures, readFeatures } from './item-features.ts';
import { standardise } from './pools.ts';

/** Newton's method takes d³ steps, and the experiment makes thousands of fits. */
const MAX_FEATURES = 1000;
/** Two votes become features, and one must be left to learn from. */
const LEAST_VOTES = 3;

export interface CrowdFiles extends BinaryOptions {
  readonly votes: string;
  readonly features?: string;
  readonly featureOptions?: ItemFeatureOptions;
  /** Keep per-class scores as they are, instead of taking their contrasts. */
  readonly rawFeatures?: boolean;
}

export interface CrowdData {
  readonly votes: BinaryVotes;
  /** The items of `votes` that the experiment can use. */
  readonly items: readonly number[];
  /** Their standardised features after a constant 1, if a file gave any. */
  readonly features?: readonly number[][];
  readonly featureNames?: readonly string[];
  /** For each file, how it was read and what was left out. */
  readonly understood: readonly Account[];
}

export function readCrowdData(files: CrowdFiles): CrowdData {
  const votes = readBinaryVotes(files.votes, files);
  const all = [...votes.items.keys()];
  if (files.features === undefined) {
    const hasEnough = (item: number): boolean => votes.start[item + 1] - votes.start[item] >= LEAST_VOTES;
    const items = all.filter(hasEnough);
    const [own, ...others] = votes.understood;
    const lines = [...own.lines, "features: the means of two held-out parts of each item's votes (--features)"];
    if (items.length < all.length) {
      const first = votes.items[all.findIndex((item) => !hasEnough(item))];
      const problem = `under ${LEAST_VOTES} votes, too few to hold some out as features`;
      const advice = 'Give --features, or more votes on each item. If it has more, this reading is wrong';
      if (items.length === 0)
        throw new Error(
          `${files.votes}: there is nothing to compare, as every item has ${problem}. ${advice}:\n  ${own.lines.join('\n  ')}`,
        );
      lines.push(`items left out, with ${problem}: ${all.length - items.length}, first "${first}"`);
    }
    return { votes, items, understood: [{ path: files.votes, lines }, ...others] };
  }
  const read = readFeatures(files.features, votes, files.featureOptions);
  if (read.names.length > MAX_FEATURES) {
    throw new Error(`${files.features} has ${read.names.length} features; the limit is ${MAX_FEATURES}`);
  }
  const { rows, understood } = files.classes && !files.rawFeatures ? contrasts(read, votes.classes) : read;
  // In place, so that a large table is not held twice.
  for (const [i, row] of rows.entries()) rows[i] = [1].concat(row);
  standardise(rows);
  return {
    votes,
    items: all,
    features: rows,
    featureNames: read.names,
    understood: [...votes.understood, { path: files.features, lines: understood }],
  };
}

/** If there is a score ℓ for each class, the pair's features are ℓ₊ − ℓ₋ and each other ℓ − (ℓ₊ + ℓ₋)/2. */
function contrasts(features: ItemFeatures, classes: readonly string[]): Pick<ItemFeatures, 'rows' | 'understood'> {
  const [a, b] = classes.map((name) => features.names.findIndex((column) => labelKey(column) === labelKey(name)));
  if (a < 0 || b < 0) return features;
  return {
    rows: features.rows.map((row) => [
      row[b] - row[a],
      ...row.filter((_, j) => j !== a && j !== b).map((score) => score - (row[a] + row[b]) / 2),
    ]),
    understood: [
      ...features.understood,
      `scores for each class: using "${classes[1]}" minus "${classes[0]}", and each other minus their mean (--raw-features)`,
    ],
  };
}
