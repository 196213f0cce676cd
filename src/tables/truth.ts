import { voteKey } from './labels.ts';
import type { Table } from './table.ts';

export type Words = Parameters<typeof voteKey>[1];
type Cell = Readonly<{ key: string; text: string; line: number }>;
/** The truth cell of each item that has one, and the table that they are in. */
export type TruthCells = Readonly<{ table: Table; words: Words; cells: Map<number, Cell> }>;

/** Records the truth of an item, which may be repeated but not changed. */
export function recordTruth({ table, words, cells }: TruthCells, item: number, text: string, line: number): void {
  const earlier = cells.get(item);
  const key = earlier?.text === text ? earlier.key : voteKey(text, words);
  if (key === '' || key === earlier?.key) return;
  const problem = earlier && `the truth "${text}" contradicts "${earlier.text}" on ${table.at(earlier.line)}`;
  if (problem) throw table.error(line, `${problem}. Mend it, or check --item-column and --truth-column`);
  cells.set(item, { key, text, line });
}
