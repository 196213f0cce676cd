import type { Layout } from '../../tables/layout.ts';
import { listed } from '../../tables/reading-error.ts';

/** What a row is in each layout, and what its columns of votes are. */
export const LAYOUTS = {
  long: { shape: 'a row for each vote', cells: 'votes' },
  wide: { shape: 'a row for each item, a column for each labeller', cells: 'labellers' },
  transposed: { shape: 'a row for each labeller, a column for each item', cells: 'items' },
  counts: { shape: 'a row for each item, a column for each class', cells: 'classes' },
};

/** The reading, a line for each role, with the flag that would change it. */
export function layoutLines({ name, item, labeller, cells, truth, total, frequency, unused }: Layout): string[] {
  const numbered = 'numbered by row from 1';
  const several = name === 'long' && cells.length > 1 ? ', with an item for each column of votes' : '';
  return [
    `${name}: ${LAYOUTS[name].shape} (--layout)`,
    name !== 'transposed' && `items: ${listed(item) || numbered}${several} (--item-column)`,
    name === 'long' && `labellers: ${listed(labeller) || 'none'} (--labeller-column)`,
    name === 'transposed' && `labellers: ${listed(labeller) || numbered} (--labeller-column)`,
    `${LAYOUTS[name].cells}: ${listed(cells, 100)}${total ? `, out of "${total.name}"` : ''} (--vote-columns)`,
    `truth column: ${truth ? listed([truth]) : 'none'} (--truth-column)`,
    frequency && `each row occurs as often as "${frequency.name}" says (--frequency-column)`,
    unused.length > 0 && `columns not used: ${listed(unused, 40)}`,
  ].filter((line) => typeof line === 'string');
}
