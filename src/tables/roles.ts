import type { Column } from './columns.ts';
import type { Advice } from './flags.ts';
import type { TableOptions } from './table.ts';

/** A row for each vote; for each item; for each labeller; or for each item, with a column for each class. */
export type LayoutName = 'long' | 'wide' | 'transposed' | 'counts';

export interface LayoutOptions extends TableOptions {
  readonly layout?: LayoutName;
  readonly itemColumn?: string;
  /** "none" if no column names the labellers. */
  readonly labellerColumn?: string;
  readonly labelColumn?: string;
  /** "none" if no column holds the truth. */
  readonly truthColumn?: string;
  /** The two classes to keep, the positive one second. */
  readonly classes?: readonly string[];
  /** More spellings of "no vote". */
  readonly missing?: readonly string[];
}

export type Roles = Readonly<Partial<Record<'item' | 'labeller' | 'vote' | 'truth', Column>>>;

/** Which columns of a table of votes hold what. */
export interface Layout extends Omit<Roles, 'vote'> {
  readonly name: LayoutName;
  /** The columns of votes, or of counts. */
  readonly cells: readonly Column[];
  /** Set if only one class is counted, out of this total. */
  readonly total?: Column;
  /** Set if only the default order told items from labellers: the options for the opposite reading. */
  readonly swapped?: Advice;
  readonly doubts?: readonly string[];
}
