import type { ClaimHeading, ClaimResult } from '../claims/result.ts';
import { type ClaimTextOptions, claimText } from './claim-text.ts';
import { printable } from './escape.ts';
import { progressBar } from './progress.ts';
import { alignRows } from './table.ts';

/** Takes results in any order, and prints each as soon as those before it are in. `quiet` leaves only the progress bar. */
export function verifyPrinter(
  total: number,
  options: ClaimTextOptions & { readonly quiet?: boolean },
): (result: ClaimResult, index: number) => void {
  const bar = progressBar('verifying');
  const arrived: ClaimResult[] = [];
  let [done, printed] = [0, 0];
  bar.update(0, total);
  return (result, index) => {
    arrived[index] = result;
    bar.clear();
    for (; arrived[printed] && !options.quiet; printed++) {
      const { topic } = arrived[printed];
      if (topic !== arrived[printed - 1]?.topic) console.log(`${printed > 0 ? '\n' : ''}── ${printable(topic)} ──\n`);
      console.log(claimText(arrived[printed], options));
    }
    if (++done < total) bar.update(done, total);
  };
}

export function listText(claims: readonly ClaimHeading[]): string {
  const rows = claims.map(({ topic, id, evidence, expected, statement }) => [topic, id, evidence, expected, statement]);
  return printable(alignRows([['topic', 'id', 'evidence', 'expected', 'statement'], ...rows]).join('\n'));
}
