import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../tests/noisecheck.ts';
import { readBinaryVotes } from '../experiments/labellers/binary-votes.ts';
import { readFeatures } from '../experiments/labellers/item-features.ts';
import { explained } from '../report/experiments/reading.ts';

const saved = (content) => join(folderWith({ 't.csv': content }), 't.csv');
const read = (content, options = {}) => explained(() => readBinaryVotes(saved(content), options));
const account = ({ understood }) => understood[0].lines;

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
const BY_POSITION = { itemColumn: '1', labellerColumn: '2', labelColumn: '3' };
const COUNTS = { layout: 'counts' };

describe('the same votes, saved in different ways', () => {
  test.each([
    ['long', LONG],
    ['long, in another order', long('Answer;Annotator ID;image_id', ([i, w, y]) => `${y ? 'Yes' : 'no'};${w};${i}`)],
    ['long, ±1 and tabs', long('rater\titem\tvote', ([i, w, y]) => `${w}\t${i}\t${y ? '+1' : '-1'}`)],
    ['long, unknown names', long('foto,wer,art', ([i, w, y]) => `${i},${w},${y ? 'dog' : 'cat'}`), BY_POSITION],
    ['long, no header', long('', ([i, w, y]) => `${i},${w},${y === 1}`), BY_POSITION],
    [
      'long, no header, a class like a usual name',
      long('', ([i, w, y]) => `${i},${w},${y ? 'question' : 'claim'}`),
      BY_POSITION,
    ],
    ['long, no labellers', long('task,label', ([i, , y]) => `${i},${y}`), { layout: 'long' }],
    ['long, more columns', long(',HITId,WorkerId,secs,label', ([i, w, y], n) => `${n},${i},${w},${n}.5,${y}.0`)],
    ['long, title and CRLF', `\ufeffBatch 3,,\r\n\r\n${LONG.replaceAll('\n', '\r\n')}`],
    ['long, under a comment', `# made by hand, in March, twice, quickly\n${LONG}`],
    ['long, in a code fence', `\`\`\`csv\n${LONG}\`\`\`\n`],
    [
      'long, spaces about quotes',
      long('task,worker,label', ([i, w, y], n) => (n % 2 ? ` "${i}" , "${w}" ,${y}` : `${i},${w},${y}`)),
    ],
    ['long, two files joined', LONG.replace('a,cy', 'task,worker,label\na,cy')],
    [
      'long, aligned by spaces',
      long('task  worker label', ([i, w, y]) => ` ${i}   ${w}\t${y} `),
      { delimiter: 'space' },
    ],
    [
      'long, with backslashes',
      long('task,worker,label,text', (vote) => `${vote},"a \\" b, c"`),
      { quotes: 'backslash' },
    ],
    ['long, in Windows-1252', Buffer.from(LONG.replaceAll('cy', 'zoë'), 'latin1'), { encoding: 'windows-1252' }],
    [
      'long, with other rows',
      `${long('task,worker,label,part', (vote) => `${vote},main`)}a,ann,0,trial\n`,
      { where: ['part=main'] },
    ],
    ['long, with rows that have no item', `${LONG},ann,0\n`, { where: ['task!='] }],
    [
      'long, in a JSON object',
      JSON.stringify({ version: 1, data: VOTES.map(([item, rater, label]) => ({ item, rater, label })) }),
    ],
    [
      'wide, in a JSON object',
      '{"a": [1, 1, 0], "b": [0, null, 0], "c": [1, 1, 1]}',
      { itemColumn: 'key', voteColumns: 'value.*' },
    ],
    ['wide', WIDE],
    ['wide, tabs, quotes and a blank', 'item\tann\tbob\tcy\n"a" \t1\t1\t0\n"b"\t0\t\t0\n"c"\t"1"\t1\t1\n'],
    ['wide, decimal commas', 'id;1;2;3\na;1,0;1,0;0,0\nb;0,0;NA;0,0\nc;1,0;1,0;1,0\n'],
    ['wide, no item names', 'ann,bob,cy\nT,T,F\nF,NaN,F\nT,T,T\n', { itemColumn: 'none' }],
    ['wide, row names from R', '"","ann","bob","cy"\n"a",1,1,0\n"b",0,NA,0\n"c",1,1,1\n', { layout: 'wide' }],
    ['wide, numbered votes', 'item,label,label.1,label.2\na,1,1,0\nb,0,0\nc,1,1,1\n', { voteColumns: 'label*' }],
    ['transposed', 'worker,a,b,c\nann,1,0,1\nbob,1,,1\ncy,0,0,1\n', { layout: 'transposed' }],
    ['counts with remarks', 'item,cat,dog,Remarks\na,1,2,checked\nb,2,0,\nc,0,3,\n', { classes: ['cat', 'dog'] }],
    ['counts of y and n', 'item,y,n\na,2,1\nb,0,2\nc,3,0\n', COUNTS],
    ['counts, yes first, with a total', 'photo,yes,no,total\na,2,1,3\nb,,2,2\nc,3,0,3\n'],
    ['counts, no item names', 'neg,pos\n1,2\n2,0\n0,3\n', COUNTS],
  ])('%s', (_, content, options) => {
    expect(tally(read(content, options)).join(' ')).toBe('2,3 0,2 3,3');
  });
});

describe('columns', () => {
  test('a stop shows each of them, and fills in no flag', () => {
    const content = long('wer,foto,art', ([i, w, y]) => `${w},${i},${y || ''}`);
    expect(() => read(content)).toThrow(/1 +wer +3 +0 +ann +ann +bob +cy\n.*\n +3 +art +1 +3 +1/);
    expect(() => read(content)).not.toThrow(/--\w+-columns? (?!COLUMN)/);
  });

  test('votes keep their labellers, who are in the order of their names', () => {
    const { labeller, labellers } = read(LONG);
    expect([...labeller].map((index) => labellers[index]).join(' ')).toBe('ann bob cy ann cy bob cy ann');
    expect(read('item,w10,w9\nb,1,0\na,1,1\n')).toMatchObject({ items: ['a', 'b'], labellers: ['w9', 'w10'] });
    expect([...read('item,yes,no,total\na,2,1,3\n').vote]).toEqual([0, 1, 1]);
  });

  test('those named after the classes do not make a long table one of counts', () => {
    const content = long('task,worker,label,cat,dog', ([i, w, y]) => `${i},${w},${y ? 'dog' : 'cat'},4,7`);
    expect(tally(read(content, { classes: ['cat', 'dog'] }))[0]).toEqual([2, 3]);
  });

  test('one that never leaves the majority is not taken for a labeller unasked', () => {
    const rows = Array.from({ length: 60 }, (_, i) => [i, ...[0, 1, 2].map((w) => (i % 2) ^ (i % 3 === w)), i % 2]);
    const content = ['item,ann,bob,cy,crowd', ...rows].join('\n');
    expect(() => read(content)).toThrow('"crowd" never varies, or never leaves the majority');
    expect(read(content, { voteColumns: '2-5' }).labellers).toHaveLength(4);
  });

  test('a row stands for as many items as its frequency says', () => {
    const content = 'r1,r2,n\n1,1,3\n0,1,0\n0,0,2\n';
    const options = { itemColumn: 'none', voteColumns: 'r*' };
    expect(() => read(content, options)).toThrow('"n" may be the --frequency-column');
    expect(tally(read(content, { ...options, frequencyColumn: 'n' })).join(' ')).toBe('2,2 2,2 2,2 0,2 0,2');
    expect(read(content, { ...options, frequencyColumn: 'none' }).items).toHaveLength(3);
    expect(read('item,a,b,n\nx,1,0,2\ny,0,0,1\n', { frequencyColumn: 'n' }).items).toEqual(['x', 'x×2', 'y']);
  });

  test('flags override the names', () => {
    const swapped = read(LONG, { itemColumn: 'worker', labellerColumn: '1', positive: '0' });
    expect(swapped.items).toEqual(['ann', 'bob', 'cy']);
    expect(tally(swapped)[2]).toEqual([2, 3]);
    expect(tally(read('id,w1,w2,w3\na,1,0,-1\n', { missing: ['0'] }))).toEqual([[1, 2]]);
    expect(tally(read('id,w1,w2\na,NA,EU\n', { classes: ['EU', 'NA'] }))).toEqual([[1, 2]]);
  });
});

describe('what is left out is counted', () => {
  test('other classes', () => {
    const content = 'image,truth,cat,dog,fox\na,0,5,1,2\nb,2,1,1,6\nc,1,0,1,2\nd,1,2,6,0\n';
    const votes = read(content, { classes: ['dog', 'cat'] });
    expect([votes.items.join(), tally(votes).join(' ')]).toEqual(['a,d', '5,6 2,8']);
    expect(account(votes).slice(-3)).toEqual([
      'items left out, as their truth is another class: 1, first on line 3',
      'items left out, with under 4 votes (--min-votes): 1, first on line 4',
      'votes left out, as they are for other classes: 2',
    ]);
  });

  test('blanks', () => {
    expect(account(read(`${LONG}b,bob,NA\n`))).toContain('blank votes: 1, first on line 10');
    expect(account(read('id,cat,total\na,5,6\nb,NA,3\n'))).toContain('missing counts, read as 0: 1, first on line 3');
  });

  test.each([
    ['AssignmentStatus', 'Approved', 'Rejected'],
    ['ASSIGNMENT:status', 'SUBMITTED', 'REJECTED'],
    ['_tainted', 'false', 'true'],
    ['Approve,Reject', 'x,', ',too quick'],
  ])('work that %s marks', (header, good, bad) => {
    const content = `${long(`task,worker,label,${header}`, (vote) => `${vote},${good}`)}b,bob,1,${bad}\n`;
    expect(tally(read(content))[1]).toEqual([0, 2]);
    expect(account(read(content)).join()).toContain('tainted work left out (--keep-rejected): 1, first on line 10');
    expect(tally(read(content, { keepRejected: true }))[1]).toEqual([1, 3]);
  });

  test('but votes of "rejected" are votes', () => {
    const content = long('task,worker,status', ([i, w, y]) => `${i},${w},${y ? 'rejected' : 'approved'}`);
    expect(tally(read(content, { labelColumn: 'status' }))).toEqual(tally(read(LONG)));
  });

  test('repeated votes, once --repeats says which', () => {
    const content = `${LONG}a,bob,0\n`;
    expect(() => read(content)).toThrow('--repeats first or --repeats last');
    expect(['first', 'last'].map((repeats) => tally(read(content, { repeats }))[0].join())).toEqual(['2,3', '1,3']);
    expect(account(read(content, { repeats: 'last' }))).toContain(
      'repeated votes left out (--repeats): 1, first on line 4',
    );
  });
});

describe('the truth', () => {
  test.each([
    ['as the votes', WIDE],
    ['as another yes and no', 'item,gold,ann,bob\na,true,1,1\nb,false,-1,1\nc,,1,-1\n'],
    ['as a class', 'item,gold,cat,dog\na,Dog,1,2\nb,cat,2,0\nc,,0,3\n', COUNTS],
    ['as the position of a class', 'item,truth,cat,dog\na,1,1,2\nb,0,2,0\nc,,0,3\n', COUNTS],
    ['as yes and no beside a count and its total', 'item,truth,seal,total\na,yes,2,2\nb,no,1,3\nc,,0,3\n'],
    ['as 0 and 1 beside yes and no', 'item,truth,yes,no\na,1,2,1\nb,0,0,2\nc,,0,3\n', COUNTS],
    ['as a flag says', 'item,truth,ann,bob\na,p,1,1\nb,q,0,0\nc,-,1,0\n', { truthClasses: ['q', 'p'], missing: ['-'] }],
  ])('may be spelled %s', (_, content, options) => {
    expect(read(content, options).truth).toEqual([1, 0, undefined]);
  });

  test('stops if it opposes the votes, with a flag for each meaning', () => {
    const content = 'item,toxic,clean,gold\na,8,1,1\nb,2,7,0\n';
    const classes = ['clean', 'toxic'];
    expect(() => read(content, { classes })).toThrow(
      /mostly opposes.*do: --truth-classes 1,0.*opposite: --truth-classes 0,1/s,
    );
    expect(read(content, { classes, truthClasses: ['0', '1'] }).truth).toEqual([1, 0]);
    expect(read(content, { classes, truthClasses: ['1', '0'] }).truth).toEqual([0, 1]);
    expect(() => read(content, { classes, truthClasses: ['0', '2'] })).toThrow("two of the truth's values");
    expect(() => read(LONG, { truth: saved('task,truth\na,0\nb,1\n') })).toThrow('mostly opposes');
  });

  test('that numbers the classes from 1 is not taken as numbering them from 0', () => {
    const content = 'item,truth,cat,dog,fox\na,1,7,1,0\nb,2,0,6,2\n';
    expect(() => read(content, { classes: ['cat', 'dog'] })).toThrow('mostly opposes');
    expect(read(content, { classes: ['cat', 'dog'], truthClasses: ['1', '2'] }).truth).toEqual([0, 1]);
  });

  test('is not a column "gold" that only marks test questions', () => {
    const rows = Array.from({ length: 40 }, (_, i) => `${i},${+(i < 8)},${+(i % 4 === 0)},${+(i % 4 === 0)}`);
    const content = ['item,gold,ann,bob', ...rows].join('\n');
    expect(() => read(content)).toThrow(/little to do with the votes.*--truth-column none/s);
    expect(read(content, { truthColumn: 'gold' }).truth[0]).toBe(1);
  });

  test('in a file of its own is read by names, as two columns, or by a flag', () => {
    const truths = (content, options) => read(LONG, { truth: saved(content), ...options }).truth;
    expect(truths('truth,task\n0,b\n1,a\n1,z\n')).toEqual([1, 0, undefined]);
    expect(truths('b,0\na,1\nz,0\n')).toEqual([1, 0, undefined]);
    expect(() => truths('x,k,v\n7,a,1\n8,b,0\n')).toThrow('--truth-file-columns');
    expect(truths('x,k,v\n7,a,1\n8,b,0\n', { truthFileColumns: 'k,v' })).toEqual([1, 0, undefined]);
    expect(() => truths('task,truth\nA,1\nb,0\n')).toThrow('--similar-names');
  });

  test('of rows numbered from 0 is not matched to those numbered from 1', () => {
    const options = { itemColumn: 'none', truth: saved('id,truth\n0,1\n1,0\n') };
    expect(() => read('ann,bob\n1,1\n0,0\n', options)).toThrow('the votes have no item "0"');
  });
});

describe('names', () => {
  test.each(['Bob', 'bob.', 'b ob', '_bob', '<b>bob</b>'])(
    '"%s" beside "bob" stops, with a flag for each meaning',
    (name) => {
      const content = `${LONG}b,${name},1\n`;
      expect(() => read(content)).toThrow(`line 10: the labellers "${name}" and "bob" differ only`);
      expect(['same', 'different'].map((similarNames) => read(content, { similarNames }).labellers.length)).toEqual([
        3, 4,
      ]);
    },
  );

  test('differ by a sign, or by punctuation between digits', () => {
    expect(read('task,worker,label\n1-11,a,1\n11-1,a,0\n111,a,0\n-111,a,0\n').items).toHaveLength(4);
  });

  test('101, 101.0 and 1.01e+02 are one item, in every file, but 0101 is another', () => {
    const votes = read('task,worker,label\n101,a,1\n101.0,b,0\n0101,a,0\n', { truth: saved('task,truth\n101.0,1\n') });
    expect(votes).toMatchObject({ items: ['0101', '101'], truth: [undefined, 1] });
    expect(readFeatures(saved('task,x\n1.01e+02,3\n0101,4\n'), votes).rows).toEqual([[4], [3]]);
  });
});

describe('quotation marks', () => {
  test.each(['\n', '\r\n'])('lines are counted through quoted line breaks and long files, with %j', (end) => {
    const rows = Array.from({ length: 6000 }, (_, i) => `${i},ann,${i % 2},"one${end}two${end}three"`);
    const content = ['task,worker,label,text', ...rows, '', '0,bob,maybe,"x', 'y"'].join(end);
    expect(() => read(content)).toThrow('"maybe", first on line 18003');
  });

  test('stray ones that join rows stop, with a flag for each meaning', () => {
    const content = 'task\tworker\ttext\tlabel\na\tann\t"Hi\t1\na\tbob\t5"\t0\na\tcy\tc\t1\n';
    expect(() => read(content)).toThrow('line 2: quotation marks join whole rows');
    expect(['none', 'doubled'].map((quotes) => read(content, { quotes }).vote.length)).toEqual([3, 2]);
  });

  test('those inside a quoted cell of two lines are text', () => {
    const content = 'task,worker,text,label\na,ann,"""Hi"",\nshe said, once",1\na,bob,b,0\nb,ann,c,0\n';
    expect(read(content).vote).toHaveLength(3);
  });
});

test.each([
  [`${LONG}b,bob,maybe\n`, /The rarest is "maybe", first on line 10/],
  [`${WIDE}d,1,1,2,0\n`, /only one has "2", first on line 5/],
  [`${LONG}a,bob,1\n`, /line 10: labeller "bob" already voted on item "a" on line 4/],
  [`${WIDE}a,1,1,1,0\n`, /line 5, labeller "ann" already voted on item "a" on line 2/],
  ['id,ann,bob,cy\na,-,yes,-\nb,no,-,-\nc,-,-,no\nd,yes,no,yes\n', /"no vote" in --missing/],
  [`${LONG}a,GOLD,1\n`, /"GOLD" on line 10 may be no labeller/],
  [`${LONG}NaN,bob,1\n`, /line 10: the item has no name.*--where 'task!=NaN'/s],
  [`${LONG}ａ,bob,1\n`, /line 10: labeller "bob" already voted/],
  [`${WIDE}d,-1,1,1,0\n`, /line 5: the truth "-1" is none of the labels.*--truth-column none/s],
  ['task,worker,label,truth\na,x,1,1\na,y,0,0\n', /line 3: the truth "0" contradicts "1" on line 2/],
  ['item,spam,n\na,1,5\nb,0,7\n', /"spam" has only 0 and 1/],
  ['item,yes,total\na,4,3\n', /on line 2, the counts do not add up to "total"/],
  ['task,worker,label\na,x,1\nb,x,1\n', /the classes "1". Two classes are needed/],
  [LONG, 'column "task" is given two uses', { itemColumn: 'task', labelColumn: '1' }],
  [LONG, 'column "task" is given two uses', { itemColumn: 'task', ignore: 'task' }],
  [LONG, 'no name or flag says which column holds the votes', { ignore: 'worker,label' }],
  [LONG, 'it has no column "3-4"', { voteColumns: '3-4' }],
  [LONG, '--where takes COLUMN=VALUES', { where: ['task'] }],
  [WIDE, '--total-column has no use in the wide layout', { layout: 'wide', totalColumn: 'cy' }],
  ['id,1,2,3\na,1,0,1\n', '"2" is a name and a position. Give 3-3 or 2-2', { voteColumns: '2,3' }],
  ['id,1,2\na,1,2\nb,2,2\n', 'do not say how the votes are laid out', { classes: ['1', '2'] }],
  ['w,0,1\na,1,2\nb,2,0\n', /--header-line 1 if.*--header-line 0/, { ...COUNTS, itemColumn: '1' }],
  ['1,,\n0,1,1\n1,1,0\n0,0,1\n', 'cannot tell whether it has a header', { itemColumn: 'none' }],
  ['id,yes,no\na,1,2\nb,2,1\na,3,0\n', /line 4: item "a" is also on line 2/, COUNTS],
  ['id,cat,dog,fox\na,5,1,2\n', /the classes "cat", "dog", "fox". Choose two/, COUNTS],
  ['id,cat,dog\na,5,1\nc,-1,7\n', /line 3: -1 in "cat" is not a count/, COUNTS],
  ['id,cat,dog\na,5,1\nc,2.5,1\n', /line 3: 2.5 in "cat" is not a count/, COUNTS],
  ['id,cat,dog\nSumme,7,6\na,5,1\nb,0,3\nc,2,2\n', /sum of the others. Give --skip-lines 2/, COUNTS],
  ['id,cat,dog\na,1e9,1\n', 'has over 5000000 votes', COUNTS],
  [Buffer.from('PK\x03\x04\0'), /is an Excel workbook.*Save the sheet as "CSV UTF-8"/],
  [Buffer.from('PAR1\x15\x04'), /is a Parquet file\. Save it as CSV/],
  ['{"task": {"0": 1}, "label": {"0": 1}}', /do not say how the votes are laid out/],
  ['{"task": 1}\n\n{"task": \n', /line 3 is not valid JSON/],
  ['[{"task": 1, "rater": 1, "label": 0}, {"rater": 1, "label": 1}]', /record 2: the item has no name/],
  ['// Batch 3\n{"task": 1, "label": 0}\n{"task": 2, "label": 1}\n', /is not valid JSON/],
  ['[]', /has no rows of data/],
])('bad input %# is refused with its cause', (content, message, options) => {
  expect(() => read(content, options)).toThrow(message);
});

test('too many rows are refused before any is parsed', () => {
  expect(() => read(`"${'a\n'.repeat(5_200_000)}`)).toThrow('has 5200000 rows; the limit is 5000000');
});

describe('features', () => {
  test('are matched to items by name, and never include the truth', () => {
    const { names, rows } = readFeatures(saved('x;y;task;truth\n3;0,5;c;1\n1;2;a;1\n2;4;b;0\n0;0;z;0\n'), read(LONG));
    expect(names).toEqual(['x', 'y']);
    expect(rows.flat()).toEqual([1, 2, 2, 4, 3, 0.5]);
  });

  test('must be there for every item, once, in a column that a name or a flag gives', () => {
    expect(() => readFeatures(saved('task,x\na,1\nb,2\n'), read(LONG))).toThrow(/item "c" has no features/);
    expect(() => readFeatures(saved('task,x\na,1\na,2\n'), read(LONG))).toThrow(/line 3: item "a" already has/);
    expect(() => explained(() => readFeatures(saved('k,x\na,1\nb,2\nc,3\n'), read(LONG)))).toThrow(
      '--features-item-column',
    );
  });
});
