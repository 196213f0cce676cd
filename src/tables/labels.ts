const NUMBER = /^[+−-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', '\\n', '?']);
/** What programs write in place of a name. Taken as a name, it would merge strangers. */
const NO_NAME = /^(NaN|nan|n\/a|N\/A|<NA>|null|NULL|#[A-Z/\d]+[!?]|#N\/A)$/;
const POSITIVE = /^(1|\+|true|t|yes|y|pos|positives?|success(es)?)$/;
const NEGATIVE = /^(0|-1|-|false|f|no|n|neg|negatives?|failures?)$/;

export const isNumeric = (cell: string): boolean => NUMBER.test(cell);
/** What people type in a cell that they leave out. It is not taken as missing unasked, since "-" may be a label. */
export const isFiller = (cell: string): boolean => /^[-*_.]+$/.test(cell);

/** The value of a cell with either decimal mark, or NaN. For labels and names, where a thousand does not occur. */
export function looseNumber(cell: string): number {
  return isNumeric(cell) ? Number(cell.replace('−', '-').replace(',', '.')) : Number.NaN;
}

/** One spelling for each label: Yes and yes are the same, and so are 1, +1 and 1.0. */
export function labelKey(cell: string): string {
  const value = looseNumber(cell);
  return Number.isNaN(value) || /^\d{16,}$/.test(cell) ? cell.toLowerCase() : String(value);
}

/** A cell's label, or '' if it is missing. `missing` are the user's own spellings of that. */
export function voteKey(cell: string, missing: readonly string[] = []): string {
  const key = labelKey(cell);
  return MISSING.has(key) || missing.some((word) => labelKey(word) === key) ? '' : key;
}

/** One spelling for each name, or ''. A whole number that was saved as 101.0 or 1.01e+02 is 101, but 007 is not 7. */
export function nameKey(cell: string): string {
  const value = /^\d+[.,](0|00|0{4,})$|^\d([.,]\d+)?e\+\d+$/i.test(cell) ? looseNumber(cell) : Number.NaN;
  return Number.isSafeInteger(value) ? String(value) : cell.replace(NO_NAME, '');
}

/** 1 for a word such as yes, true or n_yes, and 0 for its opposite. */
export function polarity(key: string): 0 | 1 | undefined {
  const word = key.replace(/^(n|num)[_ .]?(?=yes|no|pos|neg)|[_ .](votes|count)$/, '');
  if (POSITIVE.test(word)) return 1;
  return NEGATIVE.test(word) ? 0 : undefined;
}
