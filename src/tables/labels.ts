// What a cell means as a label or as a name.
const NUMBER = /^[+−-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const MISSING = new Set(['', 'na', 'n/a', '#n/a', '<na>', 'nan', 'null', '\\n', '?']);
/** What programs write in place of a name. Taken as a name, it would merge strangers. */
const NO_NAME = /^(NaN|nan|n\/a|N\/A|<NA>|null|NULL|#[A-Z/\d]+[!?]|#N\/A)$/;

/** One name must not become two because an accent or a digit was typed in another form. */
export const cleanCell = (cell: string): string => (/[^ -~]/.test(cell) ? cell.normalize('NFKC') : cell).trim();
/** The parts of a flag's value. "\," is a comma within a part. */
export const partsOf = (text: string): string[] =>
  text.split(/(?<!\\),/).map((part) => cleanCell(part.replaceAll('\\,', ',')));
export const isNumeric = (cell: string): boolean => NUMBER.test(cell);

/** The value of a cell with either decimal mark, or NaN. For labels and names, where a thousand does not occur. */
export const looseNumber = (cell: string): number =>
  isNumeric(cell) ? Number(cell.replace('−', '-').replace(',', '.')) : Number.NaN;

/** One spelling for each label: Yes and yes are the same, and so are 1, +1 and 1.0. */
export function labelKey(cell: string): string {
  const value = looseNumber(cell);
  return Number.isNaN(value) || /^\d{16,}$/.test(cell) ? cell.toLowerCase() : String(value);
}

/** A cell's label, or '' if it is missing. The user may add spellings of that, and may name one, such as NA, as a class. */
export function voteKey(cell: string, words: Partial<Record<'missing' | 'classes', readonly string[]>> = {}): string {
  const key = labelKey(cell);
  const isKey = (word: string): boolean => labelKey(word) === key;
  return (MISSING.has(key) && !words.classes?.some(isKey)) || words.missing?.some(isKey) ? '' : key;
}

/** One spelling for each name, or ''. A whole number that was saved as 101.0 or 1.01e+02 is 101, but 007 is not 7. */
export function nameKey(cell: string): string {
  const value = /^\d+[.,](0|00|0{4,})$|^\d([.,]\d+)?e\+\d+$/i.test(cell) ? looseNumber(cell) : Number.NaN;
  return Number.isSafeInteger(value) ? String(value) : cell.replace(NO_NAME, '');
}

/** 1 for a word such as yes, true or n_yes, and 0 for its opposite. */
export function polarity(cell: string): 0 | 1 | undefined {
  const word = labelKey(cell).replace(/^(n|num)[_ .]?(?=yes|no|pos|neg)|[_ .](votes|count)$/, '');
  if (/^(1|\+|true|t|yes|y|pos|positives?|success(es)?)$/.test(word)) return 1;
  return /^(0|-1|-|false|f|no|n|neg|negatives?|failures?)$/.test(word) ? 0 : undefined;
}

/** Which of two labels is positive: the one named, else the larger number, the word for yes, or the later word. */
export function positiveIndex(path: string, labels: readonly string[], named: string | undefined): number {
  const [a, b] = labels.map(labelKey);
  const leaning = looseNumber(b) - looseNumber(a) || (polarity(b) ?? 0.5) - (polarity(a) ?? 0.5);
  if (named === undefined) return Number(leaning === 0 ? b > a : leaning > 0);
  if ([a, b].includes(labelKey(named))) return Number(labelKey(named) === b);
  throw new Error(`${path} has no label "${named}". Its labels are "${labels[0]}" and "${labels[1]}"`);
}
