import type { TableColumn } from './columns.ts';
import type { TableOptions } from './table.ts';

export interface LayoutOptions extends TableOptions {
  /** A row for each vote; for each item; for each labeller; or for each item, with a column for each class. */
  readonly layout?: 'long' | 'wide' | 'transposed' | 'counts';
  readonly itemColumn?: string;
  /** "none" if no column names the labellers. */
  readonly labellerColumn?: string;
  readonly labelColumn?: string;
  /** "none" if no column holds the truth. */
  readonly truthColumn?: string;
  /** The number of all votes on an item, beside the counts. */
  readonly totalColumn?: string;
  /** The two classes to keep, the positive one second. */
  readonly classes?: readonly string[];
}

export type Roles = Readonly<Partial<Record<'item' | 'labeller' | 'vote' | 'truth' | 'total', TableColumn>>>;

/** One reading of a table of votes: which columns hold what. It has a total only if just one class is counted. */
export interface Layout extends Roles {
  readonly name: NonNullable<LayoutOptions['layout']>;
  /** The columns of votes, or of counts. */
  readonly cells: readonly TableColumn[];
  /** Set if only the default order told items from labellers: the flags for the opposite reading. */
  readonly swapped?: string;
  /** Set if the cells are counts only by default: why they may not be, and the flags for that. */
  readonly doubt?: string;
}
