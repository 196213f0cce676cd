import { is, isWords, listed, mirrors, named, prefer, repeats, rivals, type TableColumn, without } from './columns.ts';
import { featureColumns, numericRows } from './features.ts';
import { labelKey, polarity, voteKey } from './labels.ts';
import { Numbering, positiveIndex, refuseThird } from './numbering.ts';
import { onlyReading } from './readings.ts';
import { type Account, Table, type TableOptions } from './table.ts';

export interface LabelledOptions extends TableOptions {
  readonly labelColumn?: string;
  readonly positive?: string;
}

export interface LabelledTable extends Account {
  readonly featureNames: readonly string[];
  readonly features: number[][];
  /** 1 for `classes[1]`. */
  readonly labels: (0 | 1)[];
  /** The negative and the positive label, as the file spells them. */
  readonly classes: readonly [string, string];
  /** Which rows a column named `test` marks, if there is one. It is not a feature. */
  readonly test?: boolean[];
}

/** Reads a table of numeric features with a two-class label column. */
export function readLabelledTable(path: string, options: LabelledOptions = {}): LabelledTable {
  const table = new Table(path, options);
  const given = table.find(options.labelColumn);
  const testColumn = named(without(table.open, given), 'test').at(0);
  const rest = without(table.open, testColumn);
  const readings = given ? [given] : labelColumns(rest);
  if (!readings[0]) throw new Error(`${path}: cannot tell which column holds the labels, as none has just two values`);
  const label = onlyReading(path, readings, (column) => [table.flag('label-column', column)]);
  const columns = featureColumns(table, without(rest, label), 'ignore');
  const copies = columns.filter((column) => column.values.size === 2 && repeats(column) && mirrors(column, label));
  if (copies[0])
    table.warn(
      `the feature ${listed(copies)} repeats the labels. To leave it out, give ${table.flag('ignore', ...copies)}`,
    );

  const labels = new Numbering(voteKey);
  const features: number[][] = [];
  const codes: number[] = [];
  const test: boolean[] = [];
  for (const [{ cells, line }, row] of numericRows(table, columns, options)) {
    const code = labels.add(cells[label.index], line, label);
    if (code < 0) throw table.error(line, `the label in column "${label.name}" is missing`);
    codes.push(code);
    features.push(row);
    const cell = testColumn ? cells[testColumn.index] : '0';
    const mark = polarity(labelKey(cell));
    if (mark === undefined) throw table.error(line, `"${cell}" in the test column is neither 0 nor 1`);
    test.push(mark === 1);
  }
  refuseThird(table, labels, () => 'If the labels are elsewhere, give --label-column');
  const texts = labels.seen.map(({ text }) => text);
  if (texts.length < 2) throw new Error(`${path}: every label in column "${label.name}" is "${texts[0]}"`);
  const positive = positiveIndex(path, texts, options.positive);
  const classes = [texts[1 - positive], texts[positive]] as const;
  table.understood.push(
    `labels in column "${label.name}" (--label-column): "${classes[1]}" is positive, "${classes[0]}" negative (--positive)`,
    ...(testColumn ? [`column "${testColumn.name}" marks the test rows`] : []),
  );
  return {
    featureNames: columns.map(({ name }) => name),
    features,
    labels: codes.map((code) => (code === positive ? 1 : 0)),
    classes,
    test: testColumn && test,
    understood: table.understood,
    warnings: table.warnings,
  };
}

/** Those with a usual name, or else with two values. In a sorted file the first rows may show only one. */
function labelColumns(rest: readonly TableColumn[]): readonly TableColumn[] {
  const binary = rest.filter(({ values }) => values.size <= 2);
  const usual = [named(binary, 'label', 'y', 'truth', 'expert'), named(rest, 'label', 'y')].find((list) => list[0]);
  const isEdge = (column: TableColumn): boolean => column.values.size === 1 && [rest[0], rest.at(-1)].includes(column);
  const isText = (column: TableColumn): boolean => isWords(column) && !/^(true|false)$/.test(column.filled[0]);
  const fitting = binary.filter((column) => column.values.size === 2 || isEdge(column));
  return rivals(usual ?? prefer(fitting, (column) => !is(column, 'remark'), isText));
}
