import type { Role } from './column-names.ts';

/** `line` is where the row starts, or its place in a JSON array. */
export type Row = Readonly<{ cells: readonly string[]; line: number }>;
export type Column = Readonly<{ index: number; name: string; roles: readonly Role[] }>;
/** What each format is read into. `unsure` is the line that was taken for the header, if it could as well be data. */
export type Source = Readonly<{ names: string[]; unit: string; form: string; unsure?: number; rows(): Iterable<Row> }>;
