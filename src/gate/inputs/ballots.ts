// Tables of votes, with a row for each item and a column for each labeller.
import { family, record, tuples } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import { choiceLeaf, integers, leafDomain } from '../../domains/scalars.ts';
import { indices } from '../../numeric/shares.ts';
import type { Source } from '../../search/cases/shape.ts';
import { FEW_CLASSES } from '../contract/classes.ts';
import type { Conventions } from '../contract/conventions.ts';
import type { perRow } from '../contract/input.ts';
import { tableOf } from '../contract/samples.ts';
import { classTraits, type Tier, type Trait } from '../contract/tiers.ts';
import type { RowSample } from '../contract/weighted-rows.ts';
import { pick } from './column-patterns.ts';
import { drawnBy } from './numbers.ts';

/** Null if it is missing. */
export type Vote = number | null;

export type VoteTable = Pick<RowSample<{ readonly votes: readonly Vote[] }>, 'rows'>;

interface Layout {
  readonly labellers: readonly [least: number, most: number];
  readonly leastItems: number;
  readonly missing: boolean;
}

/** Numbers of labellers, each with its odds. */
const LABELLERS: Record<number, number> = { 1: 2, 2: 4, 3: 6, 4: 4, 5: 5, 6: 3, 7: 3, 12: 2, 35: 1 };
/** How many votes in ten are missing, in a case of each grain. */
const MISSING = { coarse: 0, small: 2, fine: 7, large: 1 };
/** Of many classes, a case's votes go to this many, or no two votes would agree. */
const IN_USE = 5;

/** A kind draws them with `ballots`. */
export const votes: ReturnType<typeof perRow<'votes', readonly Vote[]>> = { perRow: true, field: 'votes', whole: true };

export const cast = (item: readonly Vote[]): number[] => item.filter((vote) => vote !== null);

function tables(classes: number, layout: Layout, tier: Tier, conventions: Conventions): Domain<Vote[][]> {
  const [{ leastItems, missing }, [least, most]] = [layout, layout.labellers];
  // By chance alone, a long table would never lack a class.
  const someClasses = ({ int }: Source): number[] =>
    int(0, 2) === 0 ? [int(0, classes - 1)] : indices(classes).toSpliced(int(0, classes - 2), 1);
  const vote = leafDomain<Vote>({
    ...choiceLeaf<Vote>([...indices(classes), ...(missing ? [null] : [])]),
    draw(source) {
      if (missing && source.int(0, 9) < MISSING[source.grain]) return null;
      return tier === 'edge' ? pick(source.once(someClasses), source) : source.int(0, classes - 1);
    },
  });
  const sizes = [least, ...indices(36).filter((size) => LABELLERS[size] && size > least && size <= most)];
  const odds = sizes.map((size) => LABELLERS[size] ?? 2);
  const member = (size: number): Domain<Vote[][]> =>
    record({ items: tableOf(tuples(vote, size), tier, leastItems, conventions) }).map(({ items }) => items);
  // An item with no votes would excuse an exception, and so hide the other items.
  return family('labellers', sizes, member, odds)
    .map((items) => items.filter((item) => cast(item).length > 0))
    .filter((items) => items.length > 0);
}

export function ballots(conventions: Conventions, tier: Tier, classes: number, layout: Layout): Domain<VoteTable> {
  if (classes <= FEW_CLASSES) {
    const table = tables(classes, layout, tier, conventions);
    return record({ table }).map(({ table }) => ({ rows: table.map((item) => ({ votes: item })) }));
  }
  const label = drawnBy(integers(0, classes - 1), ({ int }) => (int(0, 4) === 0 ? classes - 1 : int(0, classes - 1)));
  return record({ table: tables(IN_USE, layout, tier, conventions), inUse: tuples(label, IN_USE) }).map(
    ({ table, inUse }) => ({
      rows: table.map((item) => ({ votes: item.map((vote) => (vote === null ? null : inUse[vote])) })),
    }),
  );
}

/** The subject is not told K, so the classes are those up to the greatest vote. Of very many, some are always absent. */
export function ballotTraits({ rows, classes }: VoteTable & { readonly classes: number }): Trait[] {
  const seen = [...new Set(rows.flatMap((row) => cast(row.votes)))];
  return classTraits(seen, classes > FEW_CLASSES ? 2 : Math.max(...seen) + 1);
}
