// One made-up crowd, saved as labelling tools, survey tools and data frames save it.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../tests/noisecheck.ts';
import { readBinaryVotes } from '../experiments/labellers/binary-votes.ts';
import { seeded } from '../numeric/random.ts';
import { explained } from '../report/experiments/reading.ts';

const random = seeded('exports');
const PEOPLE = ['ann', 'bob', 'cy', 'dee', 'eli'];
const ITEMS = Array.from({ length: 24 }, (_, i) => {
  const t = i % 2;
  const votes = PEOPLE.map(() => (random() < 0.75 ? t : 1 - t));
  const k = votes.reduce((a, b) => a + b);
  return { i: 101 + i, t, votes, k };
});
const VOTES = ITEMS.flatMap(({ i, t, votes }) => votes.map((y, w) => ({ i, t, w, y, who: PEOPLE[w] })));
const pet = (y) => ['cat', 'dog'][y];
const yes = (y) => ['No', 'Yes'][y];
const time = (n) => `2025-03-0${1 + (n % 9)} 10:${10 + (n % 50)}:00`;

const lines = (header, rows) => `${[header, ...rows].filter(Boolean).join('\n')}\n`;
const long = (header, row, votes = VOTES) => lines(header, votes.map(row));
const wide = (header, row) => lines(header, ITEMS.map(row));
const each = (cell) => ITEMS.map(cell).join();
const survey = (header, start, label = yes) =>
  lines(
    header,
    PEOPLE.map((who, w) => `${start(who, w)},${each(({ votes }) => label(votes[w]))}`),
  );
const tabs = (text) => text.replaceAll(',', '\t');
const questions = each(({ i }) => `Q${i}`);

const saved = (content) => join(folderWith({ 't.csv': content }), 't.csv');
const read = (content, options) => explained(() => readBinaryVotes(saved(content), options));
const positives = ({ items, start, vote }) =>
  items.map((_, i) => vote.subarray(start[i], start[i + 1]).reduce((a, b) => a + b));

function expectCrowd(votes, { labellers = 5, truth = false } = {}) {
  expect([votes.vote.length, votes.labellers.length, positives(votes)]).toEqual([
    120,
    labellers,
    ITEMS.map(({ k }) => k),
  ]);
  expect(votes.truth).toEqual(ITEMS.map(({ t }) => (truth ? t : undefined)));
}

/** The options that flags stand for. */
function optionsOf(flags) {
  const entries = [...flags.matchAll(/--([a-z-]+) (\S+)/g)].map(([, flag, value]) => [
    flag.replace(/-./g, (dash) => dash[1].toUpperCase()),
    { classes: value.split(','), 'header-line': Number(value), 'skip-lines': [value.split('-').map(Number)] }[flag] ??
      value,
  ]);
  return Object.fromEntries(entries);
}

const TRUTH = { truth: true };
const ANONYMOUS = { labellers: 0 };

describe('usual names settle the reading', () => {
  test.each([
    [
      'Mechanical Turk',
      long(
        'HITId,HITTypeId,Title,Reward,RequesterAnnotation,AssignmentId,WorkerId,AssignmentStatus,WorkTimeInSeconds,LifetimeApprovalRate,Input.image_url,Input.gold,Answer.comments,Answer.pet.label,Approve,Reject',
        ({ i, t, w, y }, n) =>
          `"H${i}","T","Cat; or dog","$0.01","BatchId:4;Template:9;","S${n}","A${w}X","${n % 7 ? 'Approved' : 'Submitted'}","${n % 13}","100% (${w}/${w})","${i}.jpg","${pet(t)}","","${pet(y)}"`,
      ),
      TRUTH,
    ],
    [
      'Mechanical Turk, saved again by Excel',
      long(
        'HITId,RequesterAnnotation,WorkerId,Answer.Q1,Approve',
        ({ i, w, y }) => `H${i},BatchId:4;Template:9;,A${w},${y},`,
      ),
    ],
    [
      'Toloka',
      tabs(
        long(
          'INPUT:text,OUTPUT:kind,GOLDEN:kind,HINT:text,ASSIGNMENT:link,ASSIGNMENT:task_id,ASSIGNMENT:assignment_id,ASSIGNMENT:worker_id,ASSIGNMENT:status,ASSIGNMENT:started',
          ({ i, t, w, y }, n) =>
            `a 5" pet; no ${i},${pet(y)},${pet(t)},,l${w},t${i},s${w},f${w}e,APPROVED,${time(n)}${n % 9 ? '' : '\n,,,,,,,,,'}`,
        ),
      ),
      TRUTH,
    ],
    [
      'Label Studio, JSON-MIN',
      JSON.stringify(
        VOTES.map(({ i, w, y }, n) => ({
          image: `/data/${i}.jpg`,
          id: i,
          choice: pet(y),
          annotator: w,
          annotation_id: n,
          lead_time: n / 7,
        })),
        null,
        2,
      ),
    ],
    [
      'a Prolific study',
      long(
        'PROLIFIC_PID,STUDY_ID,SESSION_ID,trial_index,rt,stimulus,response,correct',
        ({ i, t, w, y }) => `5f${w}a,61c,62${w}b,${(i * 7 + w) % 24},${i * w},img/${i}.png,${y},${y === t}`,
      ),
    ],
    [
      "Excel's Unicode text",
      Buffer.from(`\ufeff${tabs(long('task,worker,label', ({ i, who, y }) => `${i},${who},${'否是'[y]}`))}`, 'utf16le'),
    ],
    [
      'pandas, with an index',
      long(',item,annotator,label', ({ i, who, y }, n) => `${n},${i}.0,${who},${y ? 'True' : 'False'}`),
    ],
    ['pandas, a crosstab with margins', wide('task,0,1,total', ({ i, k }) => `${i},${5 - k},${k},5`), ANONYMOUS],
    [
      "R's write.csv",
      long('"","item","rater","rating"', ({ i, who, y }, n) => `"${n + 1}",${i},"${who}",${y ? 'TRUE' : 'FALSE'}`),
    ],
    [
      'JSON Lines with long ids',
      long(
        '',
        ({ i, t, who, y }) =>
          `{"tweet_id": 1234567890123456${i}, "user": "${who}", "label": ${y}, "gold": ${t}, "note": NaN}`,
      ),
      TRUTH,
    ],
    [
      'labeller by labeller',
      long(
        'worker,task,label',
        ({ i, w, y }) => `${w},${i},${y}`,
        VOTES.toSorted((a, b) => a.w - b.w),
      ),
    ],
    [
      'successes out of trials',
      wide('item,k,n,truth', ({ i, t, k }) => `${i},${k},5,${t}`),
      { ...ANONYMOUS, ...TRUTH },
    ],
    [
      'positives out of a total',
      wide('item,n_positive,n_total,gold', ({ i, t, k }) => `${i},${k},5,${t === 1}`),
      { ...ANONYMOUS, ...TRUTH },
    ],
    ['noes out of a total', wide('item,no,total', ({ i, k }) => `${i},${5 - k},5`), ANONYMOUS],
    ["R's write.csv, with NA", wide(`"","item",${PEOPLE},fay`, ({ i, votes }, n) => `"${n + 1}","p${i}",${votes},NA`)],
    ['a column for each labeller', wide(`item,truth,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`), TRUTH],
    [
      'JSON with nested fields',
      long('', ({ i, who, y }) => JSON.stringify({ item: i, rater: who, label: y, meta: { tags: [1, 2] } })),
    ],
  ])('%s', (_, content, expected) => expectCrowd(read(content), expected));
});

describe('any other table stops with the commands, and one round of flags reads it', () => {
  test.each([
    [
      'Label Studio',
      long(
        'annotation_id,annotator,created_at,id,lead_time,sentiment,text,updated_at',
        ({ i, w, y }, n) =>
          `${n},${w + 1},${time(n)},${i},${n}.5,${y ? 'Positive' : 'Negative'},"Review ${i},\nsecond line",${time(n)}`,
      ),
      '--label-column sentiment',
    ],
    [
      'CrowdFlower',
      long(
        '_unit_id,_created_at,_golden,_id,_tainted,_channel,_trust,_worker_id,_country,is_it_a_dog',
        ({ i, w, y }, n) =>
          `${i},${time(n)},${i % 3 === 0},${n},false,c${w % 2},0.${w}5,${w},${w % 2 ? 'USA' : 'IND'},${yes(y)}`,
      ),
      '--vote-columns is_it_a_dog',
    ],
    [
      'ids with a prefix',
      long(
        '!amt_annotation_ids,!amt_worker_ids,orig_id,response,gold',
        ({ i, t, w, y }, n) => `${n},A${w},${i},${y},${t}`,
      ),
      '--item-column orig_id',
      TRUTH,
    ],
    [
      'a table of a database',
      long('review_id,submission_id,reviewer_id,approved', ({ i, w, y }, n) => `${n},${i},${w},${y}`),
      '--item-column submission_id --label-column approved',
    ],
    [
      'REDCap',
      wide('record_id,event,r1_ok,r2_ok,r3_ok,r4_ok,r5_ok', ({ i, votes }) => `${i},baseline,${votes}`),
      '--item-column 1 --vote-columns r*_ok',
    ],
    [
      'counts among text and fractions',
      wide('uid,obs1,obs2,count_1,count_2,entropy', ({ i, k }) => `u${i},A ${i},B ${i},${5 - k},${k},0.${i}`),
      '--layout counts --vote-columns count_*',
      ANONYMOUS,
    ],
    [
      'a final decision',
      wide(`id,final_decision,${PEOPLE}`, ({ i, votes, k }) => `${i},${+(k > 2)},${votes}`),
      '--layout wide',
    ],
    [
      'Qualtrics, with two rows of names',
      survey(
        `StartDate,ResponseId,${questions}\nStart Date,Response ID,${each(({ i }) => `Pet ${i}?`)}`,
        (_, w) => `${time(w)},R_${w}`,
      ),
      '--layout transposed --skip-lines 2-2',
    ],
    [
      'Qualtrics',
      survey(
        [
          `StartDate,Status,IPAddress,Progress,Duration (in seconds),Finished,ResponseId,RecipientEmail,ExternalReference,UserLanguage,PROLIFIC_PID,${questions}`,
          `Start Date,Response Type,IP Address,Progress,Duration (in seconds),Finished,Response ID,Recipient Email,External Data Reference,User Language,PROLIFIC_PID,${each(() => '"Is it\na dog?"')}`,
          Array(35).fill('"{""ImportId"":""x""}"').join(),
        ].join('\n'),
        (_, w) => `${time(w)},0,*,100,${60 + w},1,R_${w}x,,,EN,5f${w}a`,
        (y) => y + 1,
      ),
      '--layout transposed',
    ],
    [
      'a log of events',
      long('event_id,message_id,thumb', ({ i, y }, n) => `e${n},m${i},${yes(y)}`),
      '--item-column message_id --labeller-column none --label-column thumb',
      ANONYMOUS,
    ],
    [
      'a labeller called "reviewer"',
      wide('item,author,reviewer,editor,chair,guest', ({ i, votes }) => `${i},${votes.map(yes)}`),
      '--layout wide --vote-columns 2-',
    ],
    [
      'votes beside their own count',
      wide(`item,${PEOPLE},n_yes,n`, ({ i, votes, k }) => `${i},${votes.map(yes)},${k},5`),
      '--vote-columns 2-6 --frequency-column none',
    ],
    [
      "Excel's pivot table",
      wide(
        'Count of label,Column Labels,,\nRow Labels,No,Yes,Grand Total',
        ({ i, k }) => `p${i},${5 - k || ''},${k || ''},5`,
      ),
      '--layout counts --item-column 1 --vote-columns No,Yes',
      ANONYMOUS,
    ],
    [
      'subjects who respond to stimuli',
      long('subject,stimulus,response', ({ i, w, y }) => `s${w},p${i},${y}`),
      '--labeller-column subject',
    ],
    [
      'subjects who are rated',
      long('subject,rater,diagnosis', ({ i, who, y }) => `${i},${who},${y}`),
      '--layout long --item-column subject',
    ],
    [
      'SurveyMonkey',
      survey(
        `Respondent ID,Collector ID,Start Date,${each(({ i }) => `Is pet ${i} a dog?`)}\n,,,${each(() => 'Response')}`,
        (_, w) => `114${w},402,${time(w)}`,
      ),
      '--layout transposed --skip-lines 2-2',
    ],
    [
      'Google Forms',
      survey(`Timestamp,${each(({ i }) => `Is pet ${i} a dog?`)}`, () => '3/1/2025 10:00:00'),
      '--layout transposed',
    ],
    [
      'Google Forms, a quiz in a grid',
      survey(
        `Timestamp,Email Address,Score,${each(({ i }) => `Which pet? [${i}]`)}`,
        (who, w) => `${time(w)},${who}@example.org,${w} / 24`,
        pet,
      ),
      '--layout transposed --vote-columns Which*',
    ],
    [
      'Microsoft Forms',
      survey(
        `ID,Start time,Completion time,Email,Name,${each(({ i }) => `Picture ${i}`)}`,
        (_, w) => `${w + 1},${time(w)},${time(w + 1)},anonymous,`,
      ),
      '--layout transposed --labeller-column ID',
    ],
    [
      'Excel in German',
      `\ufeffsep=;\r\nErgebnisse, März;;;;;\r\n${wide(`Bild;${PEOPLE.join(';')}`, ({ i, votes }) => `${i};${votes.map((y) => `${y},0`).join(';')}\r`)};;;;;\r\n`,
      '--item-column Bild',
    ],
    [
      'a truth column called "true"',
      wide(`id,true,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`),
      '--truth-column true',
      TRUTH,
    ],
    [
      'counts of "false" and "true"',
      wide('id,false,true', ({ i, k }) => `${i},${5 - k},${k}`),
      '--classes false,true',
      ANONYMOUS,
    ],
    [
      'pandas, pivoted',
      wide('worker,w0,w1,w2,w3,w4', ({ i, votes }) => `${i},${votes}`),
      '--layout wide --item-column 1',
    ],
    ['pandas, from an array', wide(',0,1,2,3,4', ({ votes }, n) => `${n},${votes}`), '--layout wide --header-line 1'],
    [
      "R's write.table",
      tabs(wide(PEOPLE.map((who) => `"${who}"`).join(), ({ i, votes }) => `"p${i}",${votes}`)),
      '--item-column 1 --vote-columns 2-6',
    ],
    [
      'a row id beside the text',
      long('id,text,annotator,label', ({ i, who, y }, n) => `${n},Pet ${i},${who},${y}`),
      '--item-column text',
    ],
    ['numbers without a header', long('', ({ i, w, y }) => `${i},${w},${y}`), '--item-column 1 --labeller-column 2'],
    ['a matrix without a header', wide('', ({ votes }) => `${votes}`), '--item-column none'],
    [
      'confidence and no labeller',
      long('task,label,confidence', ({ i, y }, n) => `${i},${y},${n % 5}`),
      '--labeller-column none',
      ANONYMOUS,
    ],
    [
      'text beside the votes',
      wide(`id,text,${PEOPLE},label`, ({ i, t, votes }) => `${i},Pet ${i},${votes},${t}`),
      '--truth-column label',
      TRUTH,
    ],
    [
      'a total under an unknown name',
      wide('item,agree,panel', ({ i, k }) => `${i},${k},5`),
      '--total-column panel --vote-columns agree',
      ANONYMOUS,
    ],
    [
      'Prodigy',
      long('', ({ i, who, y }, n) =>
        JSON.stringify({
          text: `Pet ${i}`,
          _input_hash: -7 * i,
          label: 'DOG',
          answer: y ? 'accept' : 'reject',
          _timestamp: n,
          _annotator_id: who,
          _session_id: who,
        }),
      ),
      '--item-column text --label-column answer --positive accept',
    ],
    [
      'Excel in French, with decimal commas',
      `\ufeffRésultats;;;\n;;;\n${long('Image;Annotateur;Étiquette;Durée', ({ i, who, y }, n) => `${i};${who};${y ? 'Oui' : 'Non'};${n % 9},${n % 7}`)}`,
      '--item-column 1 --labeller-column 2 --label-column 3',
    ],
    [
      'Zooniverse',
      long(
        'classification_id,user_name,user_id,gold_standard,task,subject_ids,value',
        ({ i, w, who, y }, n) => `${n},${who},${w},,T0,${i},${y}`,
      ),
      '--item-column subject_ids --labeller-column user_id --label-column value',
    ],
    [
      'a confidence beside each vote',
      wide(
        `item,${PEOPLE.map((who) => `${who},${who}_conf`)}`,
        ({ i, votes }) => `${i},${votes.map((y) => `${y},${i % 5}`)}`,
      ),
      '--ignore *_conf',
    ],
    [
      'numbered classes beside an unknown name',
      wide('foto,1,2', ({ i, k }) => `p${i},${5 - k},${k}`),
      '--layout counts --item-column foto',
      ANONYMOUS,
    ],
    [
      'counts of yes and no',
      wide('item,yes_votes,no_votes', ({ i, k }) => `${i},${k},${5 - k}`),
      '--layout counts',
      ANONYMOUS,
    ],
    [
      'two names for votes',
      long('id,annotator,label,annotation', ({ i, t, who, y }) => `${i},${who},${t},${y}`),
      '--label-column annotation --truth-column label',
      TRUTH,
    ],
    [
      'a label on which all agree',
      long('task,worker,label,guess', ({ i, t, who, y }) => `${i},${who},${t},${y}`),
      '--label-column guess --truth-column label',
      TRUTH,
    ],
    [
      'two questions in a task',
      long('HITId,WorkerId,Answer.is blurred,Answer.is dog', ({ i, w, y }, n) => `${i},${w},${n % 2},${y}`),
      '--label-column 4',
    ],
    [
      'two questions at once',
      long('task,image,worker,label,answer', ({ i, w, y }, n) => `${n % 24},${i},${w},${y},${n % 2}`),
      '--item-column image --label-column label',
    ],
    [
      'two answers without a header',
      long('', ({ i, who, y }, n) => `${who},${i},${y},${n % 2}`),
      '--item-column 2 --labeller-column 1 --label-column 3',
    ],
    [
      'a first row that may be a header',
      wide('word,0,1', ({ k }, n) => `${'abcdefghijklmnopqrstuvwx'[n]},${5 - k},${k}`),
      '--layout counts --header-line 1 --item-column word',
      ANONYMOUS,
    ],
    [
      'counts that add up to more than their total',
      wide('id,likes,toxic,annotator_count', ({ i, k }) => `${i},${i % 9},${k},5`),
      '--ignore likes',
      ANONYMOUS,
    ],
    [
      'labellers numbered from 1',
      wide('1,2,3,4,5', ({ votes }) => `${votes.map((y) => y + 1)}`),
      '--item-column none --header-line 1',
    ],
    [
      'two truths',
      wide(`item,gold,truth,${PEOPLE}`, ({ i, t, k, votes }) => `${i},${+(k > 3)},${t},${votes}`),
      '--truth-column truth',
      TRUTH,
    ],
    [
      'labellers first, under unknown names',
      long('wer,foto,art', ({ i, who, y }) => `${who},${i},${y}`),
      '--item-column foto --labeller-column wer',
    ],
    [
      'a row for each person',
      survey(`name,${each(({ i }) => `Tier ${i}`)}`, (who) => who),
      '--layout transposed --labeller-column name',
    ],
    [
      'a column unlike the labellers',
      wide('id,r1,r2,r3,r4,r5,model', ({ i, t, votes }) => `${i},${votes},${t}`),
      '--vote-columns r*',
    ],
    [
      'a model among people',
      wide(`id,prediction,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`),
      '--ignore prediction',
    ],
    [
      'a column outside a series',
      wide(`id,${PEOPLE.map((who) => `ann_${who}`)},male`, ({ i, t, votes }) => `${i},${votes},${t}`),
      '--vote-columns ann_*',
    ],
    [
      'a property among people',
      wide(`id,has_code,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`),
      '--ignore has_code',
    ],
    [
      'a column of other values',
      wide(`item,source,${PEOPLE}`, ({ i, votes }) => `${i},site ${i % 3},${votes}`),
      '--ignore source',
    ],
    ['a column that never varies', wide(`item,round,${PEOPLE}`, ({ i, votes }) => `${i},1,${votes}`), '--ignore round'],
    [
      'a list of votes in each record',
      wide('', ({ i, votes }) => JSON.stringify({ key: i, votes })),
      '--item-column key --vote-columns votes.*',
    ],
    [
      'an item named by two columns',
      long('topic,page,judge,relevant', ({ i, who, y }) => `${i >> 2},${i % 4},${who},${y}`),
      '--item-column topic,page --label-column relevant',
    ],
    [
      'two items in each task',
      long(
        'HITId,WorkerId,Answer.a,Answer.b',
        ({ i, w, y }) => `${i},${w},${y},${ITEMS[i - 100].votes[w]}`,
        VOTES.filter(({ i }) => i % 2),
      ),
      '--layout long --vote-columns Answer.*',
    ],
    [
      'a count for each item and label',
      wide('item,label,count', ({ i, k }) => `${i},1,${k}\n${i},0,${5 - k}`),
      '--layout long --frequency-column count',
      ANONYMOUS,
    ],
    [
      'labellers who share a heading',
      wide('item,vote,vote,vote,vote,vote', ({ i, votes }) => `${i},${votes}`),
      '--vote-columns 2-6',
    ],
  ])('%s', (_, content, flags, expected) => {
    expect(() => read(content)).toThrow(
      /values +blanks.*--layout long.*--layout wide.*--layout transposed.*--layout counts/s,
    );
    expectCrowd(read(content, optionsOf(flags)), expected);
  });
});
