import { looseNumber } from './numbers.ts';
import type { Table } from './table.ts';

const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', '\\n', '?']);
const POSITIVE = /^(1|\+|true|t|yes|y|pos|positives?|success(es)?)$/;
const NEGATIVE = /^(0|-1|-|false|f|no|n|neg|negatives?|failures?)$/;

/** One spelling for each label: Yes and yes are the same, and so are 1, +1 and 1.0. */
export function labelKey(cell: string): string {
  const value = looseNumber(cell);
  return Number.isNaN(value) || /^\d{16,}$/.test(cell) ? cell.toLowerCase() : String(value);
}

/** One spelling for each name. A whole number that was saved as 101.0 or 1.01e+02 is 101, but 007 is not 7. */
export function nameKey(cell: string): string {
  const value = /^\d+[.,](0|00|0{4,})$|^\d([.,]\d+)?e\+\d+$/i.test(cell) ? looseNumber(cell) : Number.NaN;
  return Number.isSafeInteger(value) ? String(value) : cell;
}

/** `more` are the user's own spellings. */
export function isMissing(key: string, more: readonly string[] = []): boolean {
  return MISSING.has(key) || more.some((word) => labelKey(word) === key);
}

/** 1 for a word such as yes, true or n_yes, and 0 for its opposite. */
export function polarity(key: string): 0 | 1 | undefined {
  const word = key.replace(/^(n|num)[_ .]?(?=yes|no|pos|neg)|[_ .](votes|count)$/, '');
  if (POSITIVE.test(word)) return 1;
  return NEGATIVE.test(word) ? 0 : undefined;
}

/** Which of two labels is positive: the one named, else the larger number, the word for yes, or the later word. */
export function positiveIndex(path: string, labels: readonly string[], named: string | undefined): 0 | 1 {
  const [a, b] = labels.map(labelKey);
  if (named !== undefined) {
    if (labelKey(named) === a) return 0;
    if (labelKey(named) === b) return 1;
    throw new Error(`${path} has no label "${named}". Its labels are "${labels[0]}" and "${labels[1]}"`);
  }
  const difference = looseNumber(b) - looseNumber(a);
  if (!Number.isNaN(difference)) return difference > 0 ? 1 : 0;
  const leaning = (polarity(b) ?? 0.5) - (polarity(a) ?? 0.5);
  return leaning > 0 || (leaning === 0 && b > a) ? 1 : 0;
}

/** Numbers the distinct labels of a table in order of appearance, and remembers where each was first seen. */
export class LabelIndex {
  readonly seen: { readonly text: string; readonly line: number; readonly column: string; count: number }[] = [];
  private readonly bySpelling = new Map<string, number | undefined>();
  private readonly byKey = new Map<string, number>();
  private readonly missing: readonly string[];

  constructor(missing: readonly string[] = []) {
    this.missing = missing;
  }

  /** Lists a class that a header names. */
  declare(text: string): void {
    this.seen.push({ text, line: 0, column: text, count: 0 });
  }

  /** The label's number, or undefined for a blank or NA. */
  add(cell: string, line: number, column: string): number | undefined {
    if (!this.bySpelling.has(cell)) {
      const key = labelKey(cell);
      if (!isMissing(key, this.missing) && !this.byKey.has(key)) {
        this.byKey.set(key, this.seen.push({ text: cell, line, column, count: 0 }) - 1);
      }
      this.bySpelling.set(cell, this.byKey.get(key));
    }
    const index = this.bySpelling.get(cell);
    if (index !== undefined) this.seen[index].count++;
    return index;
  }

  /** Stops at the rarest of the three commonest labels, which is the likeliest slip. `advice` gets the other two. */
  refuseThird(table: Table, advice: (pair: readonly string[]) => string): void {
    if (this.seen.length < 3) return;
    const [a, b, { text, line, column }] = this.seen.toSorted((x, y) => y.count - x.count);
    const problem = `"${text}" in column "${column}" is a third label, after "${a.text}" and "${b.text}"`;
    throw table.error(line, `${problem}. ${advice([a.text, b.text].sort())}`);
  }
}
