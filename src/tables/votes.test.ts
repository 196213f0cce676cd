import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../tests/noisecheck.ts';
import { readFeatures } from './features.ts';
import { readVotes } from './votes.ts';

const saved = (content) => join(folderWith({ 't.csv': content }), 't.csv');
const read = (content, options = {}) => readVotes(saved(content), options);

/** [positive votes, all votes] of each item. */
const tally = ({ items, start, vote }) =>
  items.map((_, i) => [vote.subarray(start[i], start[i + 1]).reduce((a, b) => a + b, 0), start[i + 1] - start[i]]);

const VOTES = [
  ['a', 'ann', 1],
  ['b', 'ann', 0],
  ['a', 'bob', 1],
  ['a', 'cy', 0],
  ['c', 'bob', 1],
  ['b', 'cy', 0],
  ['c', 'cy', 1],
  ['c', 'ann', 1],
];
const long = (header, row) => `${[header, ...VOTES.map(row)].filter(Boolean).join('\n')}\n`;
const LONG = long('task,worker,label', (vote) => vote.join());
const WIDE = 'item,truth,ann,bob,cy\na,1,1,1,0\nb,0,0,,0\nc,NA,1,1,1\n';

describe('the same votes, saved in different ways', () => {
  test.each([
    ['long', LONG],
    ['long, in another order', long('Answer;Annotator ID;image_id', ([i, w, y]) => `${y ? 'Yes' : 'no'};${w};${i}`)],
    ['long, ±1 and tabs', long('rater\titem\tvote', ([i, w, y]) => `${w}\t${i}\t${y ? '+1' : '-1'}`)],
    ['long, unknown names', long('foto,wer,art', ([i, w, y]) => `${i},${w},${y ? 'dog' : 'cat'}`)],
    ['long, no header', long('', ([i, w, y]) => `${i},${w},${y === 1}`)],
    ['long, no labellers', long('task,label', ([i, , y]) => `${i},${y}`)],
    ['long, more columns', long(',HITId,WorkerId,secs,label', ([i, w, y], n) => `${n},${i},${w},${n}.5,${y}.0`)],
    ['long, title and CRLF', `\ufeffBatch 3,,\r\n\r\n${LONG.replaceAll('\n', '\r\n')}`],
    ['long, under a comment', `# made by hand, in March, twice, quickly\n${LONG}`],
    ['long, in a code fence', `\`\`\`csv\n${LONG}\`\`\`\n`],
    ['wide', WIDE],
    ['wide, decimal commas', 'id;1;2;3\na;1,0;1,0;0,0\nb;0,0;NA;0,0\nc;1,0;1,0;1,0\n'],
    ['wide, no item names', 'ann,bob,cy\nT,T,F\nF,NaN,F\nT,T,T\n'],
    ['wide, row names from R', '"","ann","bob","cy"\n"a",1,1,0\n"b",0,NA,0\n"c",1,1,1\n'],
    ['wide, a row for each labeller', 'worker,a,b,c\nann,1,0,1\nbob,1,,1\ncy,0,0,1\n'],
    ['wide, numbered votes', 'item,label,label.1,label.2\na,1,1,0\nb,0,0\nc,1,1,1\n'],
    ['counts with remarks', 'item,cat,dog,Remarks\na,1,2,checked\nb,2,0,\nc,0,3,\n'],
    ['counts of y and n', 'item,y,n\na,2,1\nb,0,2\nc,3,0\n'],
    ['counts', 'image,cat,dog\na,1,2\nb,2,0\nc,0,3\n'],
    ['counts, yes first, with a total', 'photo,yes,no,total\na,2,1,3\nb,,2,2\nc,3,0,3\n'],
    ['counts, no item names', 'neg,pos\n1,2\n2,0\n0,3\n'],
  ])('%s', (_, content) => {
    expect(tally(read(content))).toEqual([
      [2, 3],
      [0, 2],
      [3, 3],
    ]);
  });
});

test('unanimous counts are still counts', () => {
  expect(tally(read('item,cat,dog\na,0,9\nb,9,0\n'))[0]).toEqual([9, 9]);
  expect(tally(read('item,yes,no\na,1,0\nb,1,1\n'))[0]).toEqual([1, 1]);
});

test('a labeller who alone gives one of the two labels is kept', () => {
  expect(read('image,ann,bob,cy\na,no,yes,yes\nb,no,yes,yes\nc,yes,yes,yes\n').labellers).toHaveLength(3);
});

test('three columns keep their default order when all labellers agree', () => {
  const content = [0, 1, 2, 3].map((i) => `p${i},w0,${i % 2}\np${i},w1,${i % 2}\n`).join('');
  expect(read(content)).toMatchObject({ labellers: ['w0', 'w1'], warnings: [] });
});

test('a country is no labeller, even if each gave one vote on each item', () => {
  expect(read(long('task,country,label', (vote) => vote.join())).labellers).toEqual([]);
});

test('votes keep their labellers', () => {
  const { labeller, labellers } = read(LONG);
  expect([...labeller].map((index) => labellers[index]).join(' ')).toBe('ann bob cy ann cy bob cy ann');
});

test.each([
  ['as the votes', WIDE],
  ['as another yes and no', 'item,gold,ann,bob\na,true,1,1\nb,false,-1,1\nc,,1,-1\n'],
  ['as a class', 'item,label,cat,dog\na,Dog,1,2\nb,cat,2,0\nc,,0,3\n'],
  ['as the position of a class', 'item,truth,cat,dog\na,1,1,2\nb,0,2,0\nc,,0,3\n'],
  ['as yes and no beside a count and its total', 'item,truth,seal,total\na,yes,1,2\nb,no,2,3\nc,,0,3\n'],
  ['as 0 and 1 beside yes and no', 'item,truth,yes,no\na,1,1,2\nb,0,2,0\nc,,0,3\n'],
])('the truth may be spelled %s', (_, content) => {
  expect(read(content).truth).toEqual([1, 0, undefined]);
});

test('the truth is a position if only the second class is called "no"', () => {
  expect(read('item,truth,spam,no\na,0,7,2\nb,1,2,30\n').truth).toEqual([1, 0]);
});

test('the truth may have a file of its own', () => {
  expect(read(LONG, { truth: saved('task,truth\nb,0\na,1\nz,1\n') }).truth).toEqual([1, 0, undefined]);
});

test('choosing two classes says what it leaves out', () => {
  const content = 'image,truth,cat,dog,fox\na,0,5,1,2\nb,2,1,1,6\nc,1,0,1,7\nd,1,2,6,0\n';
  const votes = read(content, { classes: ['dog', 'cat'] });
  expect(votes.items).toEqual(['a', 'd']);
  expect(tally(votes)).toEqual([
    [5, 6],
    [2, 8],
  ]);
  expect(votes.understood.slice(-3)).toEqual([
    'items left out, as their truth is another class: 1, first on line 3',
    'items left out, with under 4 votes (--min-votes): 1, first on line 4',
    'votes left out, as they are for other classes: 2',
  ]);
});

test('columns named after the classes do not make a long table one of counts', () => {
  const content = long('task,worker,label,cat,dog', ([i, w, y]) => `${i},${w},${y ? 'dog' : 'cat'},4,7`);
  expect(tally(read(content, { classes: ['cat', 'dog'] }))[0]).toEqual([2, 3]);
});

test('labels that are sorted, and so constant in the first rows, do not lose their role to another column', () => {
  const rows = Array.from({ length: 5200 }, (_, n) => `${n >> 2},w${n % 4},${+(n > 5100)},${+(n % 3 === 0)}`);
  expect(() => read(['task,worker,label,sure', ...rows].join('\n'))).toThrow(/--label-column label\n.*column sure/);
});

test('a labeller who casts all the first votes is still a labeller', () => {
  const rows = Array.from({ length: 10_400 }, (_, n) => `${n % 5200},${n < 5200 ? 'ann' : 'bob'},${n % 2}`);
  expect(read(['task,wer,label', ...rows].join('\n')).labellers).toEqual(['ann', 'bob']);
});

test('votes in many classes are found under an unknown name', () => {
  const rows = Array.from({ length: 300 }, (_, n) => `${Math.floor(n / 3)},w${n % 3},c${Math.floor(n / 10)}`);
  expect(read(['task,worker,art', ...rows].join('\n'), { classes: ['c0', 'c1'] }).items).toHaveLength(7);
});

test('a row without a vote is reported', () => {
  expect(read(`${LONG}b,bob,NA\n`).understood).toContain('rows without a vote: 1, first on line 10');
  expect(read('id,cat,dog\na,5,1\nb,NA,3\n').understood).toContain('missing counts, read as 0: 1, first on line 3');
});

test.each([
  [{ itemColumn: 'task', labelColumn: '1' }, 'column "task" is given two uses'],
  [{ itemColumn: 'task', ignore: ['task'] }, 'column "task" is given two uses'],
  [{ ignore: ['worker', 'label'] }, 'found no votes'],
])('the flags %j are refused', (options, message) => {
  expect(() => read(LONG, options)).toThrow(message);
});

test('flags silence the doubts that they settle', () => {
  const content = long('task,worker,label,sure', ([i, w, y]) => `${i},${w},${y},${+(i === 'a')}`);
  expect(read(content).warnings).toHaveLength(1);
  expect(read(content, { truthColumn: 'none' }).warnings).toEqual([]);
});

test('--total-column needs counts that fit it', () => {
  const content = 'id,all votes,flagged,secs2\na,5,2,9\nb,4,4,1\n';
  expect(() => read(content, { totalColumn: '2' })).toThrow('--ignore secs2');
  expect(tally(read(content, { totalColumn: '2', ignore: ['secs2'], positive: 'flagged' })).join(' ')).toBe('2,5 4,4');
  expect(() => read(content, { totalColumn: '2', layout: 'wide' })).toThrow('is for counts, not the wide layout');
  expect(() => read('id,n,ann\na,5,cat\nb,4,dog\n', { totalColumn: 'n' })).toThrow('has no column of counts');
});

test('options override the guesses', () => {
  const swapped = read(LONG, { itemColumn: 'worker', labellerColumn: '1', positive: '0' });
  expect(swapped.items).toEqual(['ann', 'bob', 'cy']);
  expect(tally(swapped)[2]).toEqual([2, 3]);
  expect(tally(read('id,x,y\na,1,0\nb,1,1\n', { layout: 'counts' }))[0]).toEqual([0, 1]);
  expect(tally(read('id,w1,w2,w3\na,1,0,-1\n', { missing: ['0'] }))).toEqual([[1, 2]]);
});

test.each([
  [`${LONG}b,bob,maybe\n`, /line 10: "maybe" in column "label" is a third label/],
  [`${WIDE}d,1,1,2,0\n`, /line 5: "2" in column "bob" is a third label/],
  [`${LONG}a,bob,1\n`, /line 10: repeated vote: labeller "bob" already voted on item "a" on line 4/],
  [`${WIDE}a,1,1,1,0\n`, /line 5: repeated vote: labeller "ann" already voted on item "a" on line 2/],
  ['id,yes,no\na,1,2\nb,2,1\nc,0,3\na,3,0\n', /line 5: item "a" is repeated from line 2/],
  [
    `${long('task,sure,label', (vote) => vote.join())}d,ann,0\nd,bob,1\na,bob,1\n`,
    /if "sure" names no labellers, give --labeller-column none/,
  ],
  [
    'id,ann,bob,cy\na,-,yes,-\nb,no,-,-\nc,-,-,no\nd,yes,no,yes\n',
    /"-" in column "ann" is a third label.*--missing -$/,
  ],
  ['id,x,y,z\na,1,-1,0\nb,0,1,1\nc,1,0,-1\nd,-1,1,0\n', /"-1" in column "y" is a third label.*--ignore y/],
  ['id,seen,seal,truth\na,15,10,yes\nb,9,2,no\n', /none of the labels.*\nwarning: .*--total-column seen/],
  ['pid,x,y,z\n1,0,.,1\n2,.,0,0\n3,1,1,.\n4,1,0,1\n', /"." in column "y" is a third label.*--missing/],
  ['item,ann,ann\na,1,0\n', /two columns are named "ann"/],
  [`${LONG}NaN,bob,1\n`, /line 10: the item has no name, only "NaN"/],
  [`${LONG}ａ,bob,1\n`, /line 10: repeated vote/],
  [`${LONG},bob,1\n`, /line 10: the item has no name/],
  [`${WIDE}d,2,1,1,0\n`, /line 5: the truth "2" is none of the labels.*--truth-column none/],
  [`${WIDE}d,-1,1,1,0\n`, /line 5: the truth "-1" is none of the labels/],
  [
    'task,worker,label,truth\na,x,1,1\na,y,0,0\n',
    /line 3: the truth "0" contradicts "1" on line 2.*--truth-column none/,
  ],
  ['id,cat,dog,fox\na,5,1,2\nb,0,3,4\nc,1,0,0\n', /has counts for 3 classes/],
  ['id,cat,dog\na,5,1\nb,0,3\nc,-1,7\nd,4,4\n', /line 4: "-1" in column "cat" is not a count/],
  ['id,cat,dog,fox\na,15,1,2\nb,0,3,4\nc,1,7,-1\nd,6,2,9\n', /line 4: "-1" in column "fox" is not a count/],
  ['id,cat,dog\na,5,1\nb,0,3\nc,2.5,1\n', /line 4: "2.5" in column "cat" is not a count/],
  ['id,cat,dog\na,5,1\nb,0,3\nTotal,5,4\n', /line 4: "Total" is a row of totals/],
  ['Bild,Katze,Hund\na,5,1\nb,0,3\nc,2,2\nSumme,7,6\n', /line 5: this row is the sum of those above/],
  ['id,ann,bob\na,0.2,0.8\nb,0.8,0.2\nc,0.4,0.6\n', /A cell must hold one vote, or a count/],
  ['task,worker,label\na,x,1\nb,x,1\n', /every vote is "1"/],
])('bad votes %# are refused with their line', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('--repeats keeps the first or the last vote', () => {
  const content = `${LONG}a,bob,0\n`;
  expect(() => read(content)).toThrow('--repeats first or --repeats last');
  expect(['first', 'last'].map((repeats) => tally(read(content, { repeats }))[0].join())).toEqual(['2,3', '1,3']);
  expect(read(content, { repeats: 'last' }).understood).toContain(
    'repeated votes left out (--repeats): 1, first on line 4',
  );
});

test.each(['\n', '\r\n'])('lines are counted through quoted line breaks and long files, with %j', (end) => {
  const rows = Array.from({ length: 6000 }, (_, i) => `${i},ann,${i % 2},"one${end}two${end}three"`);
  const content = ['task,worker,label,text', ...rows, '', '0,bob,maybe,"x', 'y"'].join(end);
  expect(() => read(content)).toThrow('line 18003: "maybe"');
});

test('a stray quotation mark that joins rows gets a warning', () => {
  const content = 'task\tworker\ttext\tlabel\na\tann\t"Hi\t1\na\tbob\ta "b\t0\nb\tann\tc\t1\n';
  expect(read(content).warnings).toEqual([expect.stringContaining('a quotation mark on line 2')]);
});

test('a quotation inside a quoted cell of two lines gets none', () => {
  const content = 'task,worker,text,label\na,ann,"""Hi"",\nshe said, once",1\na,bob,b,0\nb,ann,c,0\n';
  expect(read(content).warnings).toEqual([]);
});

test.each(['Bob', 'bob.', 'b ob', '_bob', '<b>bob</b>'])('a labeller "%s" beside "bob" gets a warning', (name) => {
  const warning = `labeller "${name}" on line 10 differs from "bob"`;
  expect(read(`${LONG}b,${name},1\n`).warnings).toEqual([expect.stringContaining(warning)]);
});

test('punctuation between digits tells names apart', () => {
  expect(read('task,worker,label\n1-11,a,1\n11-1,a,0\n111,a,0\n').warnings).toEqual([]);
});

test('101, 101.0 and 1.01e+02 are one item, in every file, but 0101 is another', () => {
  const votes = read('task,worker,label\n101,a,1\n101.0,b,0\n0101,a,0\n', { truth: saved('task,truth\n101.0,1\n') });
  expect(votes).toMatchObject({ items: ['101', '0101'], truth: [1, undefined] });
  expect(readFeatures(saved('task,x\n1.01e+02,3\n0101,4\n'), votes).rows).toEqual([[3], [4]]);
});

test.each([
  [Buffer.from('PK\x03\x04\0'), /is an Excel workbook.*Save the sheet as "CSV UTF-8"/],
  [Buffer.from('PAR1\x15\x04'), /is a Parquet file\. Save it as CSV/],
  ['[{"id": 1, "annotations": [{"result": []}]}]', /record 1: this is nested JSON, as "annotations" holds/],
  ['{"task": {"0": 1}, "label": {"0": 1}}', /nested JSON, as "task" holds/],
  ['{\n  "votes": []\n}', /is nested JSON, not a list of records/],
  ['[[1, 2, 0]]', /record 1: this is nested JSON, with no field names/],
  ['{"task": 1}\n\n{"task": \n', /line 3 is not valid JSON/],
  ['[{"task": 1, "label": 0}, {"label": 1}, {"task": 2}]', /record 2: the item has no name/],
  ['// Batch 3\n{"task": 1, "label": 0}\n{"task": 2, "label": 1}\n', /is not valid JSON/],
  ['[]', /has no rows of data/],
  ['item,label,count\na,1,4\na,0,2\nb,1,3\nb,0,3\n', /column "count" seems to count votes/],
  ['item,yes,total\na,4,3\n', /line 2: "yes" is more than "total"/],
])('other files %# are refused by name', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

describe('features', () => {
  test('are matched to items by name, and never include the truth', () => {
    const { names, rows } = readFeatures(saved('x;y;task;truth\n3;0,5;c;1\n1;2;a;1\n2;4;b;0\n0;0;z;0\n'), read(LONG));
    expect(names).toEqual(['x', 'y']);
    expect(rows.flat()).toEqual([1, 2, 2, 4, 3, 0.5]);
  });

  test('must be there for every item, once', () => {
    expect(() => readFeatures(saved('task,x\na,1\nb,2\n'), read(LONG))).toThrow(/item "c" has no features/);
    expect(() => readFeatures(saved('task,x\na,1\na,2\n'), read(LONG))).toThrow(/line 3: item "a" already has/);
  });
});
