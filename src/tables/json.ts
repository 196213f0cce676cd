import { cleanCell, type Rows } from './rows.ts';

/** A string, or else a token that `JSON.parse` would spoil: an id too long for a double, or Python's NaN. */
const FRAGILE = /"[^"\\]*(?:\\.[^"\\]*)*"|((?<![\d.])-?\d{16,}(?![\d.eE])|NaN)/g;
const FLATTEN =
  'Give flat records, such as {"item": 1, "labeller": "ann", "label": "cat"}, one a line or in one array. ' +
  'pandas.json_normalize makes them, and Label Studio exports them as CSV or JSON-MIN';

/** JSON under a comment or a code fence is still JSON, and is refused as such. */
export function isJson(text: string): boolean {
  return /^\s*((```|\/\/|#).*\n\s*)?(\{\s*"|\[\s*[{[\]])/.test(text);
}

/** Reads JSON Lines, or a JSON array of flat records. Each key is a column. */
export function jsonRows(path: string, text: string): Rows {
  const isLines = /^\s*\{.*\}[ \t]*(\n|$)/.test(text);
  const unit = isLines ? 'line' : 'record';
  const isFragile = /\d{16}|NaN/.test(text);
  const parse = (json: string, place: string): unknown => {
    try {
      return JSON.parse(isFragile ? json.replace(FRAGILE, (match, bare) => (bare ? `"${bare}"` : match)) : json);
    } catch (error) {
      throw new Error(`${place} is not valid JSON: ${(error as Error).message}`);
    }
  };
  const entries = isLines
    ? text.split('\n').map((line, i) => (line.trim() ? parse(line, `${path}, line ${i + 1}`) : undefined))
    : parse(text, path);
  if (!Array.isArray(entries)) throw new Error(`${path} is nested JSON, not a list of records. ${FLATTEN}`);

  const keys = new Set<string>();
  for (const [i, entry] of entries.entries()) {
    if (entry === undefined) continue;
    const refuse = (why: string): Error => new Error(`${path}, ${unit} ${i + 1}: ${why}. ${FLATTEN}`);
    if (Array.isArray(entry) || Object(entry) !== entry) throw refuse('this is nested JSON, with no field names');
    for (const [key, value] of Object.entries(entry)) {
      if (Object(value) === value) throw refuse(`this is nested JSON, as "${key}" holds a list or an object`);
      keys.add(key);
    }
  }
  const fields = [...keys];
  return {
    names: fields.map(cleanCell),
    unit,
    form: isLines ? 'JSON Lines' : 'a JSON array of records',
    *rows() {
      for (const [i, entry] of entries.entries()) {
        if (entry) yield { cells: fields.map((key) => cleanCell(String(entry[key] ?? ''))), line: i + 1 };
      }
    },
  };
}
