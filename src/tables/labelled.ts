import { type Column, FreeColumns, listed, prefer } from './columns.ts';
import { numericRows, takeFeatures } from './features.ts';
import { LabelIndex, labelKey, polarity, positiveIndex } from './labels.ts';
import { isNumeric } from './numbers.ts';
import { choose, settle } from './readings.ts';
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
  const { free, label, testColumn } = settle(path, options, ({ labelColumn }) => {
    const free = new FreeColumns(table, options);
    const given = free.takeGiven(labelColumn);
    const testColumn = free.take(free.named('test').at(0));
    const label = given ?? choose(free, 'the labels', labelColumns(free), (name) => ({ labelColumn: name }));
    return { free, label, testColumn };
  });
  if (!label) throw new Error(`${path}: cannot tell which column holds the labels, as none has just two values`);
  const columns = takeFeatures(free, 'ignore');
  const copies = columns.filter((column) => column.values.size === 2 && column.repeats && column.mirrors(label));
  if (copies[0])
    table.warn(`the feature ${listed(copies)} repeats the labels. To leave it out, give ${free.ignoring(copies)}`);

  const index = new LabelIndex();
  const features: number[][] = [];
  const codes: number[] = [];
  const test: boolean[] = [];
  for (const [{ cells, line }, row] of numericRows(table, columns, options)) {
    const code = index.add(cells[label.index], line, label.name);
    if (code === undefined) throw table.error(line, `the label in column "${label.name}" is missing`);
    codes.push(code);
    features.push(row);
    if (!testColumn) continue;
    const mark = polarity(labelKey(cells[testColumn.index]));
    if (mark === undefined)
      throw table.error(line, `"${cells[testColumn.index]}" in the test column is neither 0 nor 1`);
    test.push(mark === 1);
  }
  index.refuseThird(table, () => 'If the labels are elsewhere, give --label-column');
  const texts = index.seen.map(({ text }) => text);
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
function labelColumns(free: FreeColumns): readonly Column[] {
  const { rest } = free;
  const fits = ({ values }: Column): boolean => values.size <= 2;
  const named = [free.named('label', fits), free.named('truth', fits), free.named('label')].find((list) => list[0]);
  const isEdge = (column: Column): boolean => column === rest[0] || column === rest.at(-1);
  const candidates = rest.filter((column) => column.values.size === 2 || (column.values.size === 1 && isEdge(column)));
  const isWords = ({ filled }: Column): boolean => !isNumeric(filled[0]) && !/^(true|false)$/.test(filled[0]);
  return named ?? prefer(candidates, (column) => !column.is('remark'), isWords);
}
