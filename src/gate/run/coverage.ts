// What a run has tried, so that a pass can say how much it means.
import { withCommas } from './assess.ts';
import type { Exploration } from './explore.ts';

/** "2 to 4 and 100". */
function rangesText(numbers: readonly number[]): string {
  const starts = numbers.filter((n) => !numbers.includes(n - 1));
  const ends = numbers.filter((n) => !numbers.includes(n + 1));
  return starts.map((from, i) => [...new Set([from, ends[i]])].map(withCommas).join(' to ')).join(' and ');
}

/** "K 2 to 4, up to 110,000 rows, values only". */
export function coverageOf({ tried: { rows, classes }, decided, running }: Exploration): string | undefined {
  const parts = [
    classes.size > 0 && `K ${rangesText([...classes].sort((a, b) => a - b))}`,
    rows > 0 && `up to ${withCommas(rows)} rows`,
    running.subject.conventions.gradient !== undefined &&
      (decided.has('gradient') ? 'values and gradients' : 'values only'),
  ];
  return parts.filter(Boolean).join(', ') || undefined;
}
