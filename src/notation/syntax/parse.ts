// From the rows of a file to its lines. A line takes several rows while a bracket is open.
import { LIMITS } from '../limits.ts';
import { SyntaxError as GrammarError, parse } from './grammar.js';
import { syntaxReason } from './hints.ts';
import { Mistake } from './mistake.ts';
import { type Expression, type Line, type Place, partsOf } from './tree.ts';

const FREE_TEXT = /^\s*(remark|topic|printed|correct|condition|tight)\s/;
/** These words are in no expression, so a row that starts with one continues nothing. */
const NEW_LINE = /^\s*(claim|define|let|assume|show)\s/;

export function parseLines(rows: readonly string[], file: string): Line[] {
  const lines: Line[] = [];
  let characters = 0;
  let pending: string[] = [];
  const open: Place[] = [];
  for (const [i, row] of rows.entries()) {
    const at = (column: number): Place => ({ file, line: i + 1, column });
    characters += row.length + 1;
    if (characters > LIMITS.characters) {
      throw new Mistake(at(1), `a file may have ${LIMITS.characters} characters: split this one`);
    }
    if (row.includes('\0')) throw new Mistake(at(1), 'this is not UTF-8 text: save the file as UTF-8');
    if (open.length > 0 && NEW_LINE.test(row)) break;
    const code = row.replace(/#.*/s, '').trimEnd();
    if (open.length === 0 && code === '') continue;
    pending.push(code);
    if (open.length > 0 || !FREE_TEXT.test(code)) {
      for (const { 0: bracket, index } of code.matchAll(/[()[\]]/g)) {
        if ('(['.includes(bracket)) open.push(at(index + 1));
        else if (!open.pop()) throw new Mistake(at(index + 1), 'this bracket closes nothing');
      }
    }
    if (open.length > 0) continue;
    lines.push(parseLine(pending, file, i + 2 - pending.length));
    pending = [];
  }
  if (open.length > 0) throw new Mistake(open[open.length - 1], 'this bracket is never closed');
  return lines;
}

function parseLine(rows: readonly string[], file: string, firstRow: number): Line {
  const text = rows.join('\n');
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  let row = 0;
  const placeAt = (offset: number): Place => {
    while (starts[row] > offset) row--;
    while (starts[row + 1] <= offset) row++;
    return { file, line: firstRow + row, column: offset - starts[row] + 1 };
  };
  try {
    const line: Line = parse(text, { placeAt, nesting: LIMITS.nesting });
    for (const expression of expressionsOf(line)) requireModest(expression, 0);
    return line;
  } catch (error) {
    if (!(error instanceof GrammarError)) throw error;
    const { offset } = error.location.start;
    const reason = error.expected ? syntaxReason(text, offset, error.expected.map(described)) : error.message;
    throw new Mistake(placeAt(offset), reason);
  }
}

function described({ type, text, description }: Record<string, string>): string {
  if (type === 'end') return 'the end of the line';
  return description ?? (text ? `"${text}"` : '":"');
}

function expressionsOf(line: Line): Expression[] {
  if (line.kind === 'with') return line.values.map(({ body }) => body);
  const types = line.kind === 'for' ? [line.type] : 'parameters' in line ? line.parameters.map(({ set }) => set) : [];
  const ends = types.flatMap((type) => {
    if (type?.kind === 'range') return [type.from, type.to];
    return type?.kind === 'interval' ? [type.low, type.high] : [];
  });
  return 'body' in line ? [...ends, line.body] : ends;
}

function requireModest(expression: Expression, depth: number): void {
  const { place } = expression;
  if (depth > LIMITS.depth) throw new Mistake(place, `this is more than ${LIMITS.depth} operations deep`);
  if (expression.kind === 'number') {
    const [digits, exponent = '0'] = expression.digits.split(/e[+-]?/i);
    if (digits.length > LIMITS.digits || exponent.length > 4 || Number(exponent) > LIMITS.digits) {
      throw new Mistake(place, `a number may have ${LIMITS.digits} digits, and an exponent up to ${LIMITS.digits}`);
    }
  }
  for (const part of partsOf(expression)) requireModest(part, depth + 1);
}
