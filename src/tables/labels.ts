import { looseNumber } from './numbers.ts';

const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', '\\n', '?']);
const POSITIVE = /^(1|\+|true|t|yes|y|pos|positive)$/;
const NEGATIVE = /^(0|-1|-|false|f|no|n|neg|negative)$/;

/** One spelling for each label: Yes and yes are the same, and so are 1, +1 and 1.0. */
export function labelKey(cell: string): string {
  const value = looseNumber(cell);
  return Number.isNaN(value) ? cell.toLowerCase() : String(value);
}

export function isMissing(key: string): boolean {
  return MISSING.has(key);
}

/** 1 for a word such as yes or true, 0 for its opposite. */
export function polarity(key: string): 0 | 1 | undefined {
  if (POSITIVE.test(key)) return 1;
  return NEGATIVE.test(key) ? 0 : undefined;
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
  private readonly missing: ReadonlySet<string>;

  constructor(missing: readonly string[] = []) {
    this.missing = new Set(missing.map(labelKey));
  }

  /** Lists a class that a header names. */
  declare(text: string, line: number): void {
    this.seen.push({ text, line, column: text, count: 0 });
  }

  /** The label's number, or undefined for a blank or NA. */
  add(cell: string, line: number, column: string): number | undefined {
    if (!this.bySpelling.has(cell)) {
      const key = labelKey(cell);
      if (!isMissing(key) && !this.missing.has(key) && !this.byKey.has(key)) {
        this.byKey.set(key, this.seen.push({ text: cell, line, column, count: 0 }) - 1);
      }
      this.bySpelling.set(cell, this.byKey.get(key));
    }
    const index = this.bySpelling.get(cell);
    if (index !== undefined) this.seen[index].count++;
    return index;
  }

  /** The rarest of the three commonest labels, which is the likeliest slip, and the other two. */
  third(): { line: number; problem: string } | undefined {
    if (this.seen.length < 3) return undefined;
    const [a, b, { text, line, column }] = this.seen.toSorted((x, y) => y.count - x.count);
    return { line, problem: `"${text}" in column "${column}" is a third label, after "${a.text}" and "${b.text}"` };
  }
}
