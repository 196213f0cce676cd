import { labelKey, polarity } from '../../tables/labels.ts';
import { listed, ReadingError } from '../../tables/reading-error.ts';
import type { TruthCells } from '../../tables/truth.ts';
import type { VoteTable } from '../../tables/votes.ts';

/** Where only its name calls a column the truth, the share of positive votes must differ by `gap` between its classes. */
const TELLING = { gap: 0.1, items: 20 };

export interface TruthOptions {
  readonly truth?: string;
  readonly truthColumn?: string;
  /** How the truth spells the negative and the positive class. */
  readonly truthClasses?: readonly string[];
}

/** The label that each of the truth's `keys` is, or −1: by name, or as another yes and no, or for counts by position. */
function usualCodes(keys: readonly string[], { labels: { seen }, layout }: VoteTable): number[] {
  // One count out of a total is the yeses, whatever its name.
  const signs = seen.map(({ key }) => polarity(key) ?? (layout.total && layout.cells.length === 1 ? 1 : undefined));
  // Three spellings of two classes, such as −1, 0 and 1, hide a third label.
  const hasSigns = seen.length === 2 && signs.includes(0) && signs.includes(1) && keys.length <= 2;
  const byName = keys.map((key) => seen.findIndex((label) => label.key === key));
  const bySign = keys.map((key) => (hasSigns ? signs.indexOf(polarity(key)) : -1));
  const byPosition = keys.map((key) => (layout.name === 'counts' ? seen.findIndex((_, i) => `${i}` === key) : -1));
  return [byName, bySign, byPosition].find((codes) => !codes.includes(-1)) ?? byName;
}

/** The label that is true of each item, or −1 if it got no vote. Unless a flag spells the classes, the votes must bear it out. */
export function decodeTruth(
  { table, cells }: TruthCells,
  read: VoteTable,
  pair: readonly number[],
  options: TruthOptions,
): Map<number, number> {
  const { seen } = read.labels;
  const keys = [...new Set([...cells.values()].map(({ key }) => key))];
  const stated = options.truthClasses?.map(labelKey);
  const isKnown = (key: string, i: number): boolean => keys.includes(key) || key === seen[pair[i]].key;
  if (
    stated &&
    (stated.length !== 2 || stated[0] === stated[1] || !(keys[1] ? stated.every(isKnown) : stated.some(isKnown)))
  )
    throw new Error(`--truth-classes takes two of the truth's values, and it has ${listed(keys) || 'none'}`);
  const codes = stated ? keys.map((key) => pair[stated.indexOf(key)] ?? -1) : usualCodes(keys, read);
  const codeOf = new Map(keys.map((key, i) => [key, codes[i]]));
  const classes = `"${seen[pair[0]].text}" and "${seen[pair[1]].text}"`;
  const none = options.truth ? [] : [['if that column is not the truth', '--truth-column', 'none'] as const];

  // Among more than two classes, the truth may be one that nobody voted for.
  const mayBeOther =
    seen.length > 2 && (stated || (read.layout.name !== 'counts' && pair.every((code) => codes.includes(code))));
  const stray = [...cells.values()].find(({ key }) => codeOf.get(key) === -1);
  if (stray && !mayBeOther) {
    const problem = `the truth "${stray.text}" is none of the labels ${listed(seen.map(({ text }) => text))}`;
    throw table.error(stray.line, `${problem}. Its values are ${listed(keys)}`, [
      [`to say which mean ${classes}, in that order`, '--truth-classes', 'A,B'],
      ['if one means "not known"', '--missing', 'VALUE'],
      ...none,
    ]);
  }
  const truth = new Map([...cells].map(([item, { key }]) => [item, codeOf.get(key) ?? -1]));
  if (truth.size === 0) return truth;
  const [a, b] = pair.map((code) => keys[codes.indexOf(code)] ?? seen[code].key);
  const meaning = `"${a}" and "${b}" mean ${classes}`;
  const doubt = !stated && doubtAbout(truth, read, pair, !options.truth && !options.truthColumn);
  const choice = (when: string, ...values: string[]): readonly [string, string, string] => [
    when,
    '--truth-classes',
    values.map((value) => value.replaceAll(',', '\\,')).join(),
  ];
  const others = keys.length > 2 ? [choice('if two other values do', 'A', 'B')] : [];
  const choices = [choice('if they do', a, b), choice('if they mean the opposite', b, a), ...others, ...none];
  if (doubt) throw new ReadingError(`${table.path}: ${doubt}, if its ${meaning}`, { choices });
  table.understood.push(`in the truth, ${meaning} (--truth-classes)`);
  return truth;
}

function doubtAbout(
  truth: Map<number, number>,
  { votes, labels }: VoteTable,
  pair: readonly number[],
  isByName: boolean,
): string | undefined {
  // The votes for each label, where the truth is negative and where it is positive.
  const [no, yes] = pair.map(() => labels.seen.map(() => 0));
  for (const [at, item] of votes.item.entries()) {
    if (truth.get(item) === pair[0]) no[votes.label[at]]++;
    else if (truth.get(item) === pair[1]) yes[votes.label[at]]++;
  }
  const agreeing = no[pair[0]] + yes[pair[1]];
  const opposing = Math.max(...no.with(pair[0], 0)) + Math.max(...yes.with(pair[1], 0));
  if (opposing > agreeing) return `the truth mostly opposes the votes (${opposing} against ${agreeing})`;
  const [low, high] = [no, yes].map((counts) => counts[pair[1]] / (counts[pair[0]] + counts[pair[1]]));
  const isUnrelated = isByName && truth.size >= TELLING.items && !(high - low >= TELLING.gap);
  return isUnrelated ? 'the truth has little to do with the votes' : undefined;
}
