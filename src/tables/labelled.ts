import { FreeColumns, listed } from './columns.ts';
import { numericRows } from './features.ts';
import { LabelIndex, labelKey, polarity, positiveIndex } from './labels.ts';
import { isNumeric } from './numbers.ts';
import { openTable, type Table, type TableOptions } from './table.ts';

export interface LabelledOptions extends TableOptions {
  /** The label column, by name or by position from 1. */
  readonly labelColumn?: string;
  readonly positive?: string;
  /** Columns that are not features. */
  readonly ignore?: readonly string[];
}

export interface LabelledTable {
  readonly featureNames: readonly string[];
  readonly features: number[][];
  /** 1 for `classes[1]`. */
  readonly labels: (0 | 1)[];
  /** The negative and the positive label, as the file spells them. */
  readonly classes: readonly [string, string];
  /** Which rows a column named `test` marks, if there is one. It is not a feature. */
  readonly test?: boolean[];
  /** What was guessed, a line each, with the flag that overrides it. */
  readonly understood: readonly string[];
}

/** Reads a table of numeric features with a two-class label column. */
export function readLabelledTable(path: string, options: LabelledOptions = {}): LabelledTable {
  const table: Table = openTable(path, options);
  const free = new FreeColumns(table, options.ignore);
  const label = free.takeNamed(options.labelColumn) ?? free.takeUsual('label') ?? free.take(guessLabel(table, free));
  if (label === undefined) throw new Error(`${path}: cannot tell which column holds the labels. Give --label-column`);
  const testColumn = free.takeUsual('test');
  const names = [free.takeRowNumbers(), free.takeUsual('item'), ...free.takeRemarks()].filter(
    (column) => column !== undefined,
  );
  const featureColumns = free.rest;
  const readFeatures = numericRows(table, featureColumns);

  const index = new LabelIndex();
  const features: number[][] = [];
  const codes: number[] = [];
  const test: boolean[] = [];
  table.forEachRow((cells, line) => {
    const code = index.add(cells[label], line, table.columns[label]);
    codes.push(code ?? table.fail(line, `the label in column "${table.columns[label]}" is missing`));
    features.push(readFeatures(cells, line));
    if (testColumn === undefined) return;
    const mark = polarity(labelKey(cells[testColumn]));
    if (mark === undefined) table.fail(line, `"${cells[testColumn]}" in the test column is neither 0 nor 1`);
    test.push(mark === 1);
  });
  const third = index.third();
  if (third) table.fail(third.line, `${third.problem}. If the labels are elsewhere, give --label-column`);
  const texts = index.seen.map(({ text }) => text);
  if (texts.length < 2) throw new Error(`${path}: every label in column "${table.columns[label]}" is "${texts[0]}"`);
  const positive = positiveIndex(path, texts, options.positive);
  const classes = [texts[1 - positive], texts[positive]] as const;

  return {
    featureNames: featureColumns.map((column) => table.columns[column]),
    features,
    labels: codes.map((code) => (code === positive ? 1 : 0)),
    classes,
    test: testColumn === undefined ? undefined : test,
    understood: [
      ...table.understood(),
      `labels in column "${table.columns[label]}" (--label-column): "${classes[1]}" is positive, ` +
        `"${classes[0]}" negative (--positive)`,
      `${features.length} rows of ${featureColumns.length} features (--ignore)`,
      ...(testColumn === undefined ? [] : [`column "${table.columns[testColumn]}" marks the test rows`]),
      ...(names.length > 0
        ? [`names and remarks, not features: ${listed(names.map((column) => table.columns[column]))}`]
        : []),
    ],
  };
}

/** A column of at most two values: one of words, else the last or the first, else the only one. */
function guessLabel({ sample }: Table, { rest }: FreeColumns): number | undefined {
  const distinct = (column: number): number => new Set(sample.map(({ cells }) => labelKey(cells[column]))).size;
  const candidates = rest.filter((column) => distinct(column) <= 2);
  const varying = candidates.filter((column) => distinct(column) === 2);
  const atEdge = (columns: number[]): number | undefined =>
    [rest[rest.length - 1], rest[0]].find((column) => columns.includes(column));
  return (
    candidates.find((column) => !isNumeric(sample[0].cells[column])) ??
    atEdge(varying) ??
    (varying.length === 1 ? varying[0] : atEdge(candidates))
  );
}
