import { type FeatureOptions, featureReader } from '../tables/features.ts';
import { polarity, positiveIndex, voteKey } from '../tables/labels.ts';
import { Numbering } from '../tables/numbering.ts';
import { listed } from '../tables/reading-error.ts';
import { named, Table, without } from '../tables/table.ts';
import { refuseLeaks } from './leaks.ts';

const ADVICE = 'Give the --label-column, by name or position. It must have two values.';

export interface LabelledOptions extends FeatureOptions {
  readonly labelColumn?: string;
  readonly positive?: string;
}

export interface LabelledTable {
  readonly featureNames: readonly string[];
  readonly features: number[][];
  /** 1 for `classes[1]`. */
  readonly labels: number[];
  /** The negative and the positive label, as the file spells them. */
  readonly classes: readonly string[];
  /** Whether a column named `test` marks each row. It is not a feature. */
  readonly test: boolean[];
  readonly understood: readonly string[];
}

/** Reads a table of numeric features with a two-class label column. */
export function readLabelledTable(path: string, options: LabelledOptions = {}): LabelledTable {
  const table = new Table(path, options);
  const [column, rival] = table.select(options.labelColumn) ?? named(table.open, 'label', 'truth', 'y');
  if (!column || rival) throw table.ask('its names do not say which column holds the labels', ADVICE);
  const [testColumn] = named(without(table.open, column), 'test');
  const { columns, read } = featureReader(table, without(table.open, column, testColumn), options, '--ignore');
  const numbering = new Numbering('label', voteKey, 'different');
  const texts = (): string[] => numbering.seen.map(({ text }) => text);
  const [features, codes, test]: [number[][], number[], boolean[]] = [[], [], []];
  for (const row of table.rows()) {
    const { cells, line } = row;
    const code = numbering.numberOf(cells[column.index], table, line);
    if (code < 0) throw table.error(line, `the label in column "${column.name}" is missing`);
    if (code > 1)
      throw table.ask(`by ${table.at(line)}, "${column.name}" has three labels: ${listed(texts())}`, ADVICE);
    const cell = testColumn ? cells[testColumn.index] : '0';
    if (polarity(cell) === undefined) throw table.error(line, `"${cell}" in the test column is neither 0 nor 1`);
    codes.push(code);
    features.push(read(row));
    test.push(polarity(cell) === 1);
  }
  if (texts().length < 2) throw new Error(`${path}: every label in column "${column.name}" is "${texts()[0]}"`);
  if (!options.featureColumns) refuseLeaks(table, columns, features, '--ignore', codes);
  const positive = positiveIndex(path, texts(), options.positive);
  const classes = [texts()[1 - positive], texts()[positive]];
  table.understood.push(
    `labels in column "${column.name}" (--label-column): "${classes[1]}" is positive, "${classes[0]}" negative (--positive)`,
    ...(testColumn ? [`column "${testColumn.name}" marks the test rows`] : []),
  );
  const labels = codes.map((code) => Number(code === positive));
  return {
    featureNames: columns.map(({ name }) => name),
    features,
    labels,
    classes,
    test,
    understood: table.understood,
  };
}
