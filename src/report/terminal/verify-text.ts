import { type ClaimHeading, type ClaimResult, isAsExpected } from '../../claims/result.ts';
import { printable } from '../escape.ts';
import { type ClaimTextOptions, claimLine, claimText } from './claim-text.ts';
import { inOrderPrinter } from './in-order.ts';
import { alignRows } from './table.ts';

/** Without `detailed`, a claim takes one line, unless its verdict is a surprise. */
export function verifyPrinter(
  claims: readonly ClaimHeading[],
  options: ClaimTextOptions & { readonly quiet?: boolean },
): (result: ClaimResult, index: number) => void {
  const idWidth = Math.max(...claims.map(({ id }) => id.length));
  return inOrderPrinter(claims.length, options.quiet ?? false, {
    doing: 'verifying',
    heading: ({ topic }) => topic,
    isDense: !options.detailed,
    text: (result) =>
      options.detailed || !isAsExpected(result) ? claimText(result, options) : claimLine(result, idWidth),
  });
}

export function listText(claims: readonly ClaimHeading[]): string {
  const rows = claims.map(({ topic, id, evidence, expected, statement }) => [topic, id, evidence, expected, statement]);
  return printable(alignRows([['topic', 'id', 'evidence', 'expected', 'statement'], ...rows]).join('\n'));
}
