import { nameKey } from './labels.ts';
import type { Column, Row } from './rows.ts';
import type { Table } from './table.ts';

const MAX_NAMES = 2_000_000;

/** Whether names that differ only in case, spaces or punctuation are one. Without an answer, meeting two is an error. */
export type SimilarNames = 'same' | 'different';

/** A sign stays, and so does punctuation between digits: 1-11 is not 11-1. */
const bare = (key: string): string =>
  key.toLowerCase().replace(/<\/?\w+>|(?!^-\d)(?<!\d)[\s\p{P}]|[\s\p{P}](?!\d)/gu, '') || key;

/** The name that `columns` give a row, or without them its `number`. */
export function rowName(columns: readonly Column[], { cells }: Row, number: number): string {
  if (columns.length > 1) return columns.map(({ index }) => nameKey(cells[index])).join('|');
  return columns[0] ? cells[columns[0].index] : `${number}`;
}

/** Numbers the distinct items, labellers or labels of a table in order of appearance. */
export class Numbering {
  /** Each as it was first spelled, and where. */
  readonly seen: Readonly<{ key: string; text: string; line: number }>[] = [];
  private readonly byText = new Map<string, number>();
  private readonly byKey = new Map<string, number>();
  private readonly rules: { noun: string; keyOf: (cell: string) => string; similar?: SimilarNames };

  constructor(noun: string, keyOf: (cell: string) => string, similar?: SimilarNames) {
    this.rules = { noun, keyOf, similar };
  }

  /** The number of `text`, or −1 if it is missing. A new one is given the next number, or −1 unless `mayAdd`. */
  numberOf(text: string, table: Table, line: number, mayAdd = true): number {
    const known = this.byText.get(text);
    if (known !== undefined) return known;
    const { noun, keyOf, similar } = this.rules;
    const key = keyOf(text);
    const form = similar === 'different' ? key : bare(key);
    let number = this.byKey.get(form) ?? -1;
    if (number >= 0 && !similar && this.seen[number].key !== key) {
      const pair = `the ${noun}s "${text}" and "${this.seen[number].text}" differ only in case, spaces or punctuation`;
      throw table.error(line, `${pair}. Give --similar-names same or --similar-names different`);
    }
    if (!mayAdd) return number;
    if (number < 0 && key !== '') number = this.seen.push({ key, text, line }) - 1;
    if (number === MAX_NAMES) throw new Error(`${table.path} has over ${MAX_NAMES} ${noun}s, which is the limit`);
    this.byKey.set(form, number);
    this.byText.set(text, number);
    return number;
  }

  /** The number of the name that `columns` give a row, which must have one. */
  numberOfRow(columns: readonly Column[], table: Table, row: Row, suffix = ''): number {
    const name = rowName(columns, row, this.seen.length + 1);
    const number = this.numberOf(name && columns[0] ? name + suffix : name, table, row.line);
    if (number >= 0) return number;
    const [{ noun }, [column]] = [this.rules, columns];
    throw table.error(row.line, `the ${noun} has no name in column "${column.name}"`, [
      ['to leave out such rows', '--where', `${column.name || column.index + 1}!=${name}`],
      [`if no ${noun} has two rows`, `--${noun}-column`, 'none'],
    ]);
  }
}
