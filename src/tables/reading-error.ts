import type { Column, Row } from './rows.ts';

/** What helps the user to settle a reading. */
export interface Help {
  readonly view?: Readonly<{ form: string; unit: string; columns: readonly Column[]; rows: Iterable<Row> }>;
  /** The path of a table of votes whose layout must be stated. */
  readonly layoutsOf?: string;
  /** Each meaning that the file may have, with its flag and that flag's value. */
  readonly choices?: readonly (readonly [meaning: string, flag: string, value: string])[];
  readonly advice?: readonly (string | undefined)[];
}

/** A stop that flags can settle. */
export class ReadingError extends Error {
  readonly help: Help;

  constructor(problem: string, help: Help) {
    super(problem);
    this.help = help;
  }
}

/** A few names, quoted. */
export function listed(names: readonly (string | Column)[], most = 12): string {
  const quoted = (each: string | Column): string =>
    typeof each === 'string' ? `"${each}"` : each.name ? `"${each.name}"` : `column ${each.index + 1}`;
  const shown = names.slice(0, most).map(quoted);
  return shown.join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
