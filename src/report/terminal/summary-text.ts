import type { SummaryRow } from '../../claims/summary.ts';
import { alignRows } from './table.ts';

/** The table of what survives which noise, header first. A row that the verdicts do not support is left open. */
export function summaryCells(rows: readonly SummaryRow[]): string[][] {
  return [
    ['Noise', 'Loss', 'Scorers', 'Keeps', 'Breaks', 'Verdicts'],
    ...rows.map(({ noise, loss, scorers, keeps, breaks, because, refutedIn, unsupported }) =>
      unsupported.length === 0
        ? [noise, loss, scorers, keeps, breaks, `✓ ${because.length + refutedIn.length} claims`]
        : [noise, '?', '?', '?', '?', `not confirmed: ${unsupported.join(', ')}`],
    ),
  ];
}

export function summaryText(rows: readonly SummaryRow[]): string {
  return ['What survives which noise', '', ...alignRows(summaryCells(rows))].join('\n');
}
