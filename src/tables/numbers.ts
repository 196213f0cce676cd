export type DecimalMark = 'point' | 'comma';

const WHOLE = /^[+-]?\d+(e[+-]?\d+)?$/i;
const FRACTIONAL = /^[+-]?(\d+[.,]\d*|[.,]\d+)(e[+-]?\d+)?$/i;
/** 1,234 is either a thousand and more, or one and a bit. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const GROUPED = { point: /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, comma: /^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };

/** The value of a cell with either decimal mark, or NaN. For guesses and labels, where a thousand does not occur. */
export function looseNumber(cell: string): number {
  const text = cell.replace('−', '-');
  return WHOLE.test(text) || FRACTIONAL.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
}

export function isNumeric(cell: string): boolean {
  return !Number.isNaN(looseNumber(cell));
}

/** Reads the numbers of one table, which must all use the same decimal mark. */
export class NumberReader {
  private readonly declared: DecimalMark | undefined;
  private readonly fail: (line: number, problem: string) => never;
  private first: { mark: DecimalMark; cell: string; line: number } | undefined;
  private settled = false;

  constructor(declared: DecimalMark | undefined, fail: (line: number, problem: string) => never) {
    this.declared = declared;
    this.fail = fail;
  }

  read(cell: string, line: number, column: string): number {
    const value = WHOLE.test(cell) ? Number(cell) : this.fractional(cell.replace('−', '-'), line);
    if (Number.isFinite(value)) return value;
    if (cell === '') this.fail(line, `column "${column}" is empty, and needs a number`);
    const hint = /^[+-]?[\d.,]+$/.test(cell) ? '. Set the decimal mark with --decimal' : '';
    return this.fail(line, `"${cell}" in column "${column}" is not a finite number${hint}`);
  }

  /** What was understood. Call it after the last cell. */
  finish(): string[] {
    if (this.first?.mark !== 'comma') return [];
    if (!this.settled) {
      this.fail(
        this.first.line,
        `the comma in "${this.first.cell}" may mark decimals or thousands. Give --decimal comma or --decimal point`,
      );
    }
    return ['numbers have decimal commas (--decimal)'];
  }

  private fractional(cell: string, line: number): number {
    if (this.declared) {
      const thousands = this.declared === 'point' ? ',' : '.';
      if (GROUPED[this.declared].test(cell)) return looseNumber(cell.replaceAll(thousands, ''));
      return cell.includes(thousands) ? Number.NaN : looseNumber(cell);
    }
    // With both marks, the first can only group thousands.
    const hasBoth = cell.includes(',') && cell.includes('.') && (GROUPED.point.test(cell) || GROUPED.comma.test(cell));
    if (hasBoth) return this.fractional(cell.replace(/[.,](?=.*[.,])/g, ''), line);
    const value = looseNumber(cell);
    if (Number.isNaN(value) || WHOLE.test(cell)) return value;
    const mark = cell.includes(',') ? 'comma' : 'point';
    this.first ??= { mark, cell, line };
    if (mark !== this.first.mark) {
      this.fail(
        line,
        `"${cell}" has a ${mark}, but "${this.first.cell}" on line ${this.first.line} has a ${this.first.mark}. ` +
          'Say which marks decimals with --decimal',
      );
    }
    this.settled ||= !AMBIGUOUS.test(cell);
    return value;
  }
}
