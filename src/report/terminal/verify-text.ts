import type { ClaimHeading, ClaimResult } from '../../claims/result.ts';
import { printable } from '../escape.ts';
import { type ClaimTextOptions, claimText } from './claim-text.ts';
import { inOrderPrinter } from './in-order.ts';
import { alignRows } from './table.ts';

export function verifyPrinter(
  total: number,
  options: ClaimTextOptions & { readonly quiet?: boolean },
): (result: ClaimResult, index: number) => void {
  return inOrderPrinter(total, options.quiet ?? false, {
    doing: 'verifying',
    heading: ({ topic }) => topic,
    text: (result) => claimText(result, options),
  });
}

export function listText(claims: readonly ClaimHeading[]): string {
  const rows = claims.map(({ topic, id, evidence, expected, statement }) => [topic, id, evidence, expected, statement]);
  return printable(alignRows([['topic', 'id', 'evidence', 'expected', 'statement'], ...rows]).join('\n'));
}
