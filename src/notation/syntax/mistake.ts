import type { Place } from './tree.ts';

/** What is wrong with a text, and where. `quoting` turns it into the error that a user sees. */
export class Mistake extends Error {
  readonly place: Place;

  constructor(place: Place, reason: string) {
    super(reason);
    this.place = place;
  }
}

/** A mistake in a file of claims. Its message gives file:line:column and the reason, then the line and a caret. */
export class NotationError extends Error {
  override readonly name = 'NotationError';
  readonly place: Place;
  readonly reason: string;

  constructor(place: Place, reason: string, line: string) {
    super(`${placeText(place)}: ${reason}\n${excerpt(line, place.column)}`);
    this.place = place;
    this.reason = reason;
  }
}

export function placeText({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}

/** Characters shown on each side of the caret. */
const CONTEXT = 100;

function excerpt(line: string, column: number): string {
  const plain = line.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, ' ');
  const start = Math.max(0, column - 1 - CONTEXT);
  const width = [...plain.slice(start, column - 1).replace(/\p{M}/gu, '')].length;
  return `  ${plain.slice(start, column + CONTEXT).trimEnd()}\n  ${' '.repeat(width)}^`;
}

/** Runs `read` on the lines of a text, however they end, and quotes the line of any mistake. */
export function quoting<T>(text: string, read: (rows: readonly string[]) => T): T {
  const rows = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  try {
    return read(rows);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    throw new NotationError(error.place, error.message, rows[error.place.line - 1] ?? '');
  }
}
