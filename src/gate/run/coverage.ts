// What a run has tried, so that a pass can say how much it means.
import type { Raw, RawRecord } from '../../search/cases/shape.ts';
import { rowCount } from '../contract/call.ts';
import type { Conventions } from '../contract/conventions.ts';
import type { Probe } from '../contract/probe.ts';

export const withCommas = (count: number): string => `${count}`.replace(/\B(?=(\d{3})+$)/g, ',');

/** "2 to 4 and 100". */
function rangesText(numbers: readonly number[]): string {
  const starts = numbers.filter((n) => !numbers.includes(n - 1));
  const ends = numbers.filter((n) => !numbers.includes(n + 1));
  return starts.map((from, i) => [...new Set([from, ends[i]])].map(withCommas).join(' to ')).join(' and ');
}

export class Coverage {
  #rows = 0;
  readonly #classes = new Set<number>();

  add({ raw, probe }: { raw: Raw; probe: Probe }): void {
    for (const call of probe.calls) this.#rows = Math.max(this.#rows, rowCount(call));
    const { classes } = raw as RawRecord;
    if (typeof classes === 'number') this.#classes.add(classes);
  }

  /** "K 2 to 4, up to 110,000 rows, values only". */
  text({ gradient }: Conventions, decided: ReadonlySet<string>): string | undefined {
    const parts = [
      this.#classes.size > 0 && `K ${rangesText([...this.#classes].sort((a, b) => a - b))}`,
      this.#rows > 0 && `up to ${withCommas(this.#rows)} rows`,
      gradient !== undefined && (decided.has('gradient') ? 'values and gradients' : 'values only'),
    ];
    return parts.filter(Boolean).join(', ') || undefined;
  }
}
