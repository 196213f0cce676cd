const WHOLE = /^[+-]?\d+(e[+-]?\d+)?$/i;
const FRACTIONAL = /^[+-]?(\d+[.,]\d*|[.,]\d+)(e[+-]?\d+)?$/i;
const GROUPED = { point: /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, comma: /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };

export type DecimalMark = keyof typeof GROUPED;

/** The value of a cell with either decimal mark, or NaN. For labels and names, where a thousand does not occur. */
export function looseNumber(cell: string): number {
  const text = cell.replace('−', '-');
  return WHOLE.test(text) || FRACTIONAL.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

export function isNumeric(cell: string): boolean {
  return !Number.isNaN(looseNumber(cell));
}

/** The value of a cell, or NaN. The other mark may group thousands, if this one is sure. True and false are 1 and 0. */
export function readNumber(cell: string, mark: DecimalMark | undefined): number {
  if (WHOLE.test(cell)) return Number(cell);
  if (/^(true|false)$/i.test(cell)) return Number(/^t/i.test(cell));
  const other = mark === 'comma' ? '.' : ',';
  if (!cell.includes(other)) return looseNumber(cell);
  return mark && GROUPED[mark].test(cell.replace('−', '-')) ? looseNumber(cell.replaceAll(other, '')) : Number.NaN;
}

/** The mark that these cells prove. 1,234 proves neither: it is a thousand and more, or one and a bit. */
export function decimalMarkOf(cells: readonly string[]): DecimalMark | undefined {
  const reads = (cell: string, mark: DecimalMark): boolean => !Number.isNaN(readNumber(cell, mark));
  const telling = cells.find((cell) => reads(cell, 'point') !== reads(cell, 'comma'));
  return telling === undefined ? undefined : reads(telling, 'point') ? 'point' : 'comma';
}
