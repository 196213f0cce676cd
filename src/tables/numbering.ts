import type { TableColumn } from './columns.ts';
import { isFiller, labelKey, looseNumber, polarity } from './labels.ts';
import type { Table } from './table.ts';

type Seen = { key: string; text: string; line: number; column?: TableColumn; count: number };

/** Numbers the distinct names or labels of a table in order of appearance, and remembers where each was first seen. */
export class Numbering {
  readonly seen: Seen[] = [];
  private readonly numbers = new Map([['', -1]]);
  private readonly keyOf: (cell: string) => string;

  constructor(keyOf: (cell: string) => string) {
    this.keyOf = keyOf;
  }

  /** The number of `text`, or −1 if its key is ''. */
  add(text: string, line: number, column?: TableColumn): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      const key = this.keyOf(text);
      number = this.numbers.get(key) ?? this.seen.push({ key, text, line, column, count: 0 }) - 1;
      this.numbers.set(text, number).set(key, number);
    }
    if (number >= 0) this.seen[number].count++;
    return number;
  }
}

/** Stops at the likeliest slip among three labels: a mere dash or dot, or else the rarest. `advice` gets the other two. */
export function refuseThird(table: Table, { seen }: Numbering, advice: (third: Seen, pair: string[]) => string): void {
  if (seen.length < 3) return;
  const hasPlus = seen.some(({ key }) => key === '+');
  const weight = ({ key, count }: Seen): number => (isFiller(key) && !hasPlus ? 0 : count);
  const [a, b, third] = seen.toSorted((x, y) => weight(y) - weight(x));
  const problem = `"${third.text}" in column "${third.column?.name}" is a third label, after "${a.text}" and "${b.text}"`;
  throw table.error(third.line, `${problem}. ${advice(third, [a.text, b.text].sort())}`);
}

/** Which of two labels is positive: the one named, else the larger number, the word for yes, or the later word. */
export function positiveIndex(path: string, labels: readonly string[], named: string | undefined): number {
  const [a, b] = labels.map(labelKey);
  if (named !== undefined) {
    if ([a, b].includes(labelKey(named))) return Number(labelKey(named) === b);
    throw new Error(`${path} has no label "${named}". Its labels are "${labels[0]}" and "${labels[1]}"`);
  }
  const leaning = looseNumber(b) - looseNumber(a) || (polarity(b) ?? 0.5) - (polarity(a) ?? 0.5);
  return Number(leaning === 0 ? b > a : leaning > 0);
}
