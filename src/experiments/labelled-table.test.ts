import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../tests/noisecheck.ts';
import { explained } from '../report/experiments/reading.ts';
import { readLabelledTable } from './labelled-table.ts';

const read = (content, options = {}) =>
  explained(() => readLabelledTable(join(folderWith({ 't.csv': content }), 't.csv'), options));

const PLAIN = 'a,b,label\n0.5,-2,0\n1.25,3,1\n7,1e-3,1\n';

describe('the same table, saved in different ways', () => {
  test.each([
    ['plain', PLAIN],
    ['no last line break', PLAIN.trim()],
    ['gzipped', gzipSync(PLAIN)],
    ['BOM and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
    ['UTF-16 with tabs', Buffer.from(`\ufeff${PLAIN.replaceAll(',', '\t')}`, 'utf16le')],
    ['semicolons and decimal commas', 'a;b;label\n0,5;-2;0\n1,25;3;1\n7;1e-3;1\n'],
    ['quoted decimal commas', 'a,b,label\n"0,5",-2,0\n"1,25",3,1\n7,"0,001",1\n'],
    ['title rows', `My data\nsaved today, by me\n\n${PLAIN}`],
    ['padded title rows', `My data,,\n,,\n${PLAIN},,\n`],
    ['a separator hint', `sep=;\n${PLAIN.replaceAll(',', ';')}`],
    ['spaces and a trailing delimiter', 'a, b, label,\n0.5 , −2, 0,\n1.25, "3", 1,\n7, .001, 1,\n'],
    ['a column of remarks', 'a,b,label,Notes\n０.５,-2,0,checked\n1.25,3,1,\n7,1e-3,1,\n'],
    ['no header', '0.5,-2,0\n1.25,3,1\n7,1e-3,1\n', { labelColumn: '3' }],
    ['no header, words first', 'cat,0.5,-2\ndog,1.25,3\ndog,7,1e-3\n', { labelColumn: '1' }],
    ['row numbers', ',a,b,label\n0,0.5,-2,-1\n1,1.25,3,+1\n2,7,1e-3,1.0\n'],
    ['numbered columns', '0,1,2\n0.5,-2,False\n1.25,3,True\n7,1e-3,TRUE\n', { headerLine: 1, labelColumn: '3' }],
  ])('%s', (_, content, options) => {
    const { features, labels } = read(content, options);
    expect(features).toEqual([
      [0.5, -2],
      [1.25, 3],
      [7, 0.001],
    ]);
    expect(labels).toEqual([0, 1, 1]);
  });
});

test('a test column marks rows and is not a feature', () => {
  const table = read('test,digit,p0\n0,7,1\n1,6,2\n0,6,3\n');
  expect(table).toMatchObject({ test: [false, true, false], classes: ['6', '7'], featureNames: ['p0'] });
});

test('options state the reading', () => {
  const table = read('x,y,z,w\nsize,kind,a,b\n1,p,5,6\n0,q,7,8\n', {
    headerLine: 2,
    labelColumn: 'kind',
    positive: 'P',
    ignore: '4',
  });
  expect(table).toMatchObject({ labels: [1, 0], featureNames: ['size', 'a'] });
});

describe('features', () => {
  const table = (header, row) =>
    [header, ...Array.from({ length: 12 }, (_, i) => row(i, i % 2, (i * i) % 7))].join('\n');

  test('are named, and are never ids or labels', () => {
    const content = table('patient_id,lipid,label,true_label,noisy label,visitId', (i, y, x) => [i, x, y, y, y, i]);
    const { featureNames, understood } = read(content);
    expect(featureNames).toEqual(['lipid']);
    expect(understood).toContain('features: "lipid" (--feature-columns)');
  });

  test.each([
    ['count the rows', (i) => i],
    ['number them in another order', (i) => (5 * i) % 12],
    ['are record numbers', (i) => 7654321 - ((i * 7919) % 1000)],
    ['repeat the labels', (_, y) => 1 - y],
  ])('that %s stop, with a flag for each meaning', (_, cell) => {
    const content = table('odd,x,label', (i, y, x) => [cell(i, y), x, y]);
    expect(() => read(content)).toThrow(/"odd" may hold ids or labels.*--ignore.*--feature-columns/s);
    expect(read(content, { ignore: 'odd' }).featureNames).toEqual(['x']);
    expect(read(content, { featureColumns: '1-2' }).featureNames).toEqual(['odd', 'x']);
  });

  test('that hold words are refused, with the flag that leaves them out', () => {
    expect(() => read(table('site,x,label', (_, y, x) => ['north', x, y]))).toThrow(
      /"north" in column "site".*--ignore/,
    );
  });

  test('are not taken for the labels, even if only one has two values', () => {
    expect(() => read(table('smoker,x,stage', (i, y, x) => [y, x, i % 3]))).toThrow('--label-column');
  });
});

test('thousands are plain when both marks are there', () => {
  expect(read('a;label\n1.234,5;0\n0,5;1\n').features).toEqual([[1234.5], [0.5]]);
  expect(read('a;label\n1\u00a0234,5;0\n0,5;1\n').features).toEqual([[1234.5], [0.5]]);
  expect(read('a;label\n1,234,567.5;0\n0.5;1\n').features).toEqual([[1234567.5], [0.5]]);
});

test('1,234 is read only once the decimal mark is known', () => {
  const content = 'a;label\n1,234;0\n2;1\n';
  expect(() => read(content)).toThrow(/line 2: "1,234" in column "a" may have decimals or thousands/);
  expect(read(content, { decimal: 'comma' }).features[0]).toEqual([1.234]);
  expect(read(content, { decimal: 'point' }).features[0]).toEqual([1234]);
});

test.each([
  [`${PLAIN}1,2,2\n1,2,0\n`, /by line 5, "label" has three labels/],
  [`${PLAIN}1,2,NA\n`, /line 5: the label in column "label" is missing/],
  [`${PLAIN}1,,1\n`, /line 5: column "b" is empty/],
  [`${PLAIN}1,NA,1\n`, /line 5: column "b" is empty. Fill it in/],
  [`${PLAIN}0x10,2,1\n`, /line 5: "0x10" in column "a" is not a finite number/],
  [`${PLAIN}1e999,2,1\n`, /line 5: "1e999"/],
  [`${PLAIN}1,2,1,4\n`, /line 5: more cells than the table's 3 columns/],
  [`${PLAIN}"1,5",2,1\n`, /line 5: "1,5" in column "a" does not have the decimal point of the other numbers/],
  [`${PLAIN}"1,2,1\n3,4,0\n`, /line 5: a quoted cell does not end/],
  ['a,label\n1,0\n2,0\n', /every label in column "label" is "0"/],
  ['a,b\n1,2\n3,4\n5,6\n', /do not say which column holds the labels/],
  ['a,label\n', /has no rows of data/],
  ['', /has no table/],
  [Buffer.from('a,label\n1,é\n2,è\n', 'latin1'), /is not UTF-8 text/],
  [gzipSync(PLAIN).subarray(0, 20), /cannot unpack/],
])('bad input %# is refused with its cause', (content, message) => {
  expect(() => read(content)).toThrow(message);
});
