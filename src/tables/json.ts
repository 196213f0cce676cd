import { cleanCell } from './labels.ts';
import type { Row, Source } from './rows.ts';

type Fields = Record<string, unknown>;

/** A string, or else a token that `JSON.parse` would spoil: an id too long for a double, or Python's NaN. */
const FRAGILE = /"[^"\\]*(?:\\.[^"\\]*)*"|((?<![\d.])-?\d{16,}(?![\d.eE])|NaN)/g;

/** JSON under a comment or a code fence is still JSON, and is refused as such. */
export const isJson = (text: string): boolean => /^\s*((```|\/\/|#).*\n\s*)?(\{\s*"|\[\s*[{["\d\]])/.test(text);

/** The records of one object: its only list, or else its values, each with its key. */
function recordsIn(object: Fields): unknown[] {
  const lists = Object.values(object).filter(Array.isArray);
  if (lists.length === 1) return lists[0];
  return Object.entries(object).map(([key, value]) => ({ key, value }));
}

/** Reads JSON Lines, or records in JSON. Each field is a column, named by its path, as in `meta.votes.0`. */
export function jsonSource(path: string, text: string): Source {
  const isLines = /^\s*\{.*\}[ \t]*\n\s*\S/.test(text);
  const isFragile = /\d{16}|NaN/.test(text);
  const parse = (json: string, place = ''): unknown => {
    try {
      return JSON.parse(isFragile ? json.replace(FRAGILE, (match, bare) => (bare ? `"${bare}"` : match)) : json);
    } catch (error) {
      throw new Error(`${path}${place} is not valid JSON: ${(error as Error).message}`);
    }
  };
  const whole = isLines
    ? text.split('\n').map((line, i) => line.trim() && parse(line, `, line ${i + 1}`))
    : parse(text);
  const entries = Array.isArray(whole) ? whole : recordsIn(whole as Fields);
  const paths = new Set<string>();
  const flatten = (entry: Fields, prefix: string, flat: Fields): void => {
    for (const key in entry) {
      const value = entry[key];
      if (value !== null && typeof value === 'object') flatten(value as Fields, `${prefix}${key}.`, flat);
      else paths.add(prefix ? prefix + key : key);
      if (prefix) flat[prefix + key] = value;
    }
  };
  for (const entry of entries) if (typeof entry === 'object') flatten(entry, '', entry);
  const [fields, names] = [[...paths], [...paths].map(cleanCell)];
  const clean = /[^\t\n -~]|\\u/.test(text) ? cleanCell : (cell: string) => cell.trim();
  const cellOf = (value: unknown): string => {
    if (typeof value === 'string') return clean(value);
    return typeof value === 'number' || typeof value === 'boolean' ? `${value}` : '';
  };
  function* rows(): Iterable<Row> {
    for (let i = 0; i < entries.length; i++)
      if (entries[i]) yield { cells: fields.map((field) => cellOf((entries[i] as Fields)[field])), line: i + 1 };
  }
  return { names, rows, unit: isLines ? 'line' : 'record', form: isLines ? 'JSON Lines' : 'JSON' };
}
