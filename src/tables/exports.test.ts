// One made-up crowd, saved as labelling tools, survey tools and data frames save it.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../tests/noisecheck.ts';
import { seeded } from '../numeric/random.ts';
import { readVotes } from './votes.ts';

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
const read = (content, options) => readVotes(saved(content), options);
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

/** The options that a piece of advice stands for. */
function advised(text) {
  const flags = [...text.matchAll(/--([a-z-]+) ([\w:,]*\w)/g)].map(([, flag, value]) => [
    flag.replace(/-./g, (dash) => dash[1].toUpperCase()),
    /ignore|classes/.test(flag) ? value.split(',') : flag === 'header-line' ? Number(value) : value,
  ]);
  return Object.fromEntries(flags);
}

const TRUTH = { truth: true };
const ANONYMOUS = { labellers: 0 };

describe('read without flags or warnings', () => {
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
      'Label Studio',
      long(
        'annotation_id,annotator,created_at,id,lead_time,sentiment,text,updated_at',
        ({ i, w, y }, n) =>
          `${n},${w + 1},${time(n)},${i},${n}.5,${y ? 'Positive' : 'Negative'},"Review ${i},\nsecond line",${time(n)}`,
      ),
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
      'CrowdFlower',
      long(
        '_unit_id,_created_at,_golden,_id,_tainted,_channel,_trust,_worker_id,_country,is_it_a_dog',
        ({ i, w, y }, n) =>
          `${i},${time(n)},${i % 3 === 0},${n},false,c${w % 2},0.${w}5,${w},${w % 2 ? 'USA' : 'IND'},${yes(y)}`,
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
      'ids with a prefix',
      long(
        '!amt_annotation_ids,!amt_worker_ids,orig_id,response,gold',
        ({ i, t, w, y }, n) => `${n},A${w},${i},${y},${t}`,
      ),
      TRUTH,
    ],
    [
      'a table of a database',
      long('review_id,submission_id,reviewer_id,approved', ({ i, w, y }, n) => `${n},${i},${w},${y}`),
    ],
    [
      'a date beside unknown names',
      long('PMID,Screener,Date,Include', ({ i, who, y }, n) => `${i},${who},2025-03-0${1 + (n % 5)},${y}`),
    ],
    ['countries that are judged', long('country,rater,label', ({ i, who, y }) => `Land ${i},${who},${y}`)],
    ['REDCap', wide('record_id,event,r1_ok,r2_ok,r3_ok,r4_ok,r5_ok', ({ i, votes }) => `${i},baseline,${votes}`)],
    [
      'counts among text and fractions',
      wide('uid,obs1,obs2,count_1,count_2,entropy', ({ i, k }) => `u${i},A ${i},B ${i},${5 - k},${k},0.${i}`),
      ANONYMOUS,
    ],
    [
      'names in the plural',
      long('items,annotators,labels,true_labels', ({ i, t, who, y }) => `${i},${who},${y},${t}`),
      TRUTH,
    ],
    [
      'items that the truth tells from labellers',
      long('subj,stim,resp,truth', ({ i, t, w, y }) => `${w},f${i},${y},${t}`),
      TRUTH,
    ],
    ['a final decision', wide(`id,final_decision,${PEOPLE}`, ({ i, votes, k }) => `${i},${+(k > 2)},${votes}`)],
    [
      'Qualtrics, with two rows of names',
      survey(
        `StartDate,ResponseId,${questions}\nStart Date,Response ID,${each(({ i }) => `Pet ${i}?`)}`,
        (_, w) => `${time(w)},R_${w}`,
      ),
    ],
    ['a log of events', long('event_id,message_id,thumb', ({ i, y }, n) => `e${n},m${i},${yes(y)}`), ANONYMOUS],
    [
      'a labeller called "reviewer"',
      wide('item,author,reviewer,editor,chair,guest', ({ i, votes }) => `${i},${votes.map(yes)}`),
    ],
    [
      'each labeller’s final decision',
      long('task,worker,ms,final_decision', ({ i, w, y }, n) => `${i},${w},${n},${y}`),
    ],
    ['items numbered in a column "n"', wide('n,cat,dog', ({ k }, n) => `${n},${5 - k},${k}`), ANONYMOUS],
    [
      'a user id beside the truth',
      long('uid,qid,response,answer_key', ({ i, t, w, y }) => `${w},${i},${y},${t}`),
      TRUTH,
    ],
    [
      'votes beside their own count',
      wide(`item,${PEOPLE},n_yes,n`, ({ i, votes, k }) => `${i},${votes.map(yes)},${k},5`),
    ],
    ['a mark of agreement', wide(`id,unanimous,${PEOPLE}`, ({ i, votes, k }) => `${i},${+(k % 5 === 0)},${votes}`)],
    [
      "Excel's pivot table",
      wide(
        'Count of label,Column Labels,,\nRow Labels,No,Yes,Grand Total',
        ({ i, k }) => `p${i},${5 - k || ''},${k || ''},5`,
      ),
      ANONYMOUS,
    ],
    [
      'a row id and a labeller beside unknown names',
      long('id,annotator,foto,art', ({ i, w, y }, n) => `${n},${w},${i},${y}`),
    ],
    ['subjects who respond to stimuli', long('subject,stimulus,response', ({ i, w, y }) => `s${w},p${i},${y}`)],
    ['subjects who are rated', long('subject,rater,diagnosis', ({ i, who, y }) => `${i},${who},${y}`)],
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
    ],
    [
      'SurveyMonkey',
      survey(
        `Respondent ID,Collector ID,Start Date,${each(({ i }) => `Is pet ${i} a dog?`)}\n,,,${each(() => 'Response')}`,
        (_, w) => `114${w},402,${time(w)}`,
      ),
    ],
    ['Google Forms', survey(`Timestamp,${each(({ i }) => `Is pet ${i} a dog?`)}`, () => '3/1/2025 10:00:00')],
    [
      'Google Forms, a quiz in a grid',
      survey(
        `Timestamp,Email Address,Score,${each(({ i }) => `Which pet? [${i}]`)}`,
        (who, w) => `${time(w)},${who}@example.org,${w} / 24`,
        pet,
      ),
    ],
    [
      'Microsoft Forms',
      survey(
        `ID,Start time,Completion time,Email,Name,${each(({ i }) => `Picture ${i}`)}`,
        (_, w) => `${w + 1},${time(w)},${time(w + 1)},anonymous,`,
      ),
    ],
    [
      'Excel in German',
      `\ufeffsep=;\r\nErgebnisse, März;;;;;\r\n${wide(`Bild;${PEOPLE.join(';')}`, ({ i, votes }) => `${i};${votes.map((y) => `${y},0`).join(';')}\r`)};;;;;\r\n`,
    ],
    [
      "Excel's Unicode text",
      Buffer.from(`\ufeff${tabs(long('task,worker,label', ({ i, who, y }) => `${i},${who},${'否是'[y]}`))}`, 'utf16le'),
    ],
    [
      'pandas, with an index',
      long(',item,annotator,label', ({ i, who, y }, n) => `${n},${i}.0,${who},${y ? 'True' : 'False'}`),
    ],
    [
      'pandas, saved twice',
      wide(`,Unnamed: 0,id,${PEOPLE},majority_vote`, ({ i, votes, k }, n) => `${n},${n},${i},${votes},${+(k > 2)}`),
    ],
    ['a truth column called "true"', wide(`id,true,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`), TRUTH],
    ['counts of "false" and "true"', wide('id,false,true', ({ i, k }) => `${i},${5 - k},${k}`), ANONYMOUS],
    ['pandas, pivoted', wide('worker,w0,w1,w2,w3,w4', ({ i, votes }) => `${i},${votes}`)],
    ['pandas, from an array', wide(',0,1,2,3,4', ({ votes }, n) => `${n},${votes}`)],
    [
      'numbered labellers, and --classes',
      wide(',0,1,2,3,4', ({ votes }, n) => `${n},${votes}`),
      { flags: { classes: ['0', '1'] } },
    ],
    ['pandas, a crosstab with margins', wide('task,0,1,total', ({ i, k }) => `${i},${5 - k},${k},5`), ANONYMOUS],
    [
      "R's write.csv",
      long('"","item","rater","rating"', ({ i, who, y }, n) => `"${n + 1}",${i},"${who}",${y ? 'TRUE' : 'FALSE'}`),
    ],
    ["R's write.table", tabs(wide(PEOPLE.map((who) => `"${who}"`).join(), ({ i, votes }) => `"p${i}",${votes}`))],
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
      'a row id beside unknown names',
      long('id,foto,wer,art', ({ i, who, y }, n) => `${n},${i},${who},${pet(y)}`),
      { flags: { itemColumn: 'foto' } },
    ],
    ['a row id beside the text', long('id,text,annotator,label', ({ i, who, y }, n) => `${n},Pet ${i},${who},${y}`)],
    ['numbers without a header', long('', ({ i, w, y }) => `${i},${w},${y}`)],
    [
      'the same, with classes spelled like its positions',
      long('', ({ i, w, y }) => `${i},${w},${y + 1}`),
      { flags: { classes: ['1', '2'] } },
    ],
    [
      'classes that only one column has',
      long('task,worker,sure,pet', ({ i, w, y }, n) => `${i},${w},${n % 2},${pet(y)}`),
      { flags: { classes: ['cat', 'dog'] } },
    ],
    ['numbered labellers above words', wide('1,2,3,4,5', ({ votes }) => `${votes.map(pet)}`)],
    ['a matrix without a header', wide('', ({ votes }) => `${votes}`)],
    [
      'labeller by labeller',
      long(
        'worker,task,label',
        ({ i, w, y }) => `${w},${i},${y}`,
        VOTES.toSorted((a, b) => a.w - b.w),
      ),
    ],
    ['confidence and no labeller', long('task,label,confidence', ({ i, y }, n) => `${i},${y},${n % 5}`), ANONYMOUS],
    [
      'text beside the votes',
      wide(`id,text,${PEOPLE},label`, ({ i, t, votes }) => `${i},Pet ${i},${votes},${t}`),
      TRUTH,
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
    ['a total under an unknown name', wide('item,agree,panel', ({ i, k }) => `${i},${k},5`), ANONYMOUS],
    ['ids under unknown names', long('patient_id,doctor_id,diagnosis', ({ i, w, y }) => `${i},${w},${y}`)],
    ['scores beside a time', long('item,rater,score,elapsed', ({ i, w, y }, n) => `${i},${w},${y},${n}`)],
    ['noes out of a total', wide('item,no,total', ({ i, k }) => `${i},${5 - k},5`), ANONYMOUS],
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
      { flags: { positive: 'accept' } },
    ],
    [
      'Excel in French, with decimal commas',
      `\ufeffRésultats;;;\n;;;\n${long('Image;Annotateur;Étiquette;Durée', ({ i, who, y }, n) => `${i};${who};${y ? 'Oui' : 'Non'};${n % 9},${n % 7}`)}`,
    ],
    [
      'Zooniverse',
      long(
        'classification_id,user_name,user_id,gold_standard,task,subject_ids,value',
        ({ i, w, who, y }, n) => `${n},${who},${w},,T0,${i},${y}`,
      ),
    ],
    [
      "R's write.csv, with NA",
      wide(`"","item",${PEOPLE},fay`, ({ i, votes }, n) => `"${n + 1}","p${i}",${votes},NA`),
      { labellers: 6 },
    ],
    [
      'a confidence beside each vote',
      wide(
        `item,${PEOPLE.map((who) => `${who},${who}_conf`)}`,
        ({ i, votes }) => `${i},${votes.map((y) => `${y},${i % 5}`)}`,
      ),
    ],
    ...['task', 'foto'].map((index) => [
      `pandas after unstack, by ${index}`,
      wide(`,${PEOPLE.map(() => 'label')}\nworker,${PEOPLE}\n${index},,,,,`, ({ i, votes }) => `p${i},${votes}`),
    ]),
    [
      'the same from its second line',
      wide(`,${PEOPLE.map(() => 'label')}\nworker,${PEOPLE}\ntask,,,,,`, ({ i, votes }) => `p${i},${votes}`),
      { flags: { headerLine: 2 } },
    ],
    ['subjects down the rows', wide(`subject,${PEOPLE}`, ({ i, votes }) => `${i},${votes}`)],
    ['numbered classes beside an unknown name', wide('foto,1,2', ({ i, k }) => `p${i},${5 - k},${k}`), ANONYMOUS],
    ['counts of yes and no', wide('item,yes_votes,no_votes', ({ i, k }) => `${i},${k},${5 - k}`), ANONYMOUS],
  ])('%s', (_, content, expected) => {
    const votes = read(content, expected?.flags);
    expectCrowd(votes, expected);
    expect(votes.warnings).toEqual([]);
  });
});

describe('two plausible readings stop, and the flags given for one of them are right', () => {
  test.each([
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
      'a subject and an unknown name',
      long('subject,word,response', ({ i, w, y }) => `${w},${i},${y}`),
      '--item-column word --labeller-column subject',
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
      'rows that start with a time',
      survey(`Zeitstempel,${each(({ i }) => `Tier ${i}`)}`, (_, w) => time(w)),
      '--layout transposed',
    ],
    [
      'a first row that may be a header',
      wide('word,0,1', ({ k }, n) => `${'abcdefghijklmnopqrstuvwx'[n]},${5 - k},${k}`),
      '--header-line 1',
      ANONYMOUS,
    ],
    [
      'counts that add up to more than their total',
      wide('id,likes,toxic,annotator_count', ({ i, k }) => `${i},${i % 9},${k},5`),
      '--ignore likes',
      ANONYMOUS,
    ],
    [
      'a first row that pandas may have numbered',
      `0,1,2\n${long('', ({ i, w, y }) => `${i - 101},${w},${y + 1}`)}`,
      '--header-line 1',
    ],
    ['labellers numbered from 1', wide('1,2,3,4,5', ({ votes }) => `${votes.map((y) => y + 1)}`), '--header-line 1'],
    [
      'two truths',
      wide(`item,gold,truth,${PEOPLE}`, ({ i, t, k, votes }) => `${i},${+(k > 3)},${t},${votes}`),
      '--truth-column truth',
      TRUTH,
    ],
  ])('%s', (_, content, flags, expected) => {
    const path = saved(content);
    let advice = [];
    try {
      readVotes(path);
    } catch ({ message }) {
      advice = message.split('\n  ').slice(1);
    }
    expect(advice.length).toBeGreaterThan(1);
    expect(advice).toContain(flags);
    expectCrowd(readVotes(path, advised(flags)), expected);
  });
});

describe('a doubtful default warns, and its advice gives the right reading', () => {
  test.each([
    ['labellers first, without a header', tabs(long('', ({ i, who, y }) => `${who},p${i},${yes(y)}`))],
    ['labellers first, under unknown names', long('wer,foto,art', ({ i, who, y }) => `${who},${i},${y}`)],
    ['a row for each person', survey(`name,${each(({ i }) => `Tier ${i}`)}`, (who) => who)],
    ['a column unlike the labellers', wide('id,r1,r2,r3,r4,r5,model', ({ i, t, votes }) => `${i},${votes},${t}`)],
    ['a majority under an unknown name', wide(`id,${PEOPLE},crowd`, ({ i, k, votes }) => `${i},${votes},${+(k > 2)}`)],
    ['a model among people', wide(`id,prediction,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`)],
    ['names of people', long('name,word,label', ({ i, who, y }) => `${who},word ${i},${y}`)],
    [
      'a column outside a series',
      wide(`id,${PEOPLE.map((who) => `ann_${who}`)},male`, ({ i, t, votes }) => `${i},${votes},${t}`),
    ],
    ['a property among people', wide(`id,has_code,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`)],
    ['a question among people', wide(`id,Agree?,${PEOPLE}`, ({ i, t, votes }) => `${i},${t},${votes}`)],
    [
      'consent among the questions',
      survey(`worker,I agree,${each(({ i }) => `Is pet ${i} a dog?`)}`, (who) => `${who},Yes`),
    ],
    [
      'two other values, before the labellers',
      wide(`Frase,side,${PEOPLE}`, ({ i, votes }) => `p${i},${'LR'[i % 2]},${votes.map(yes)}`),
    ],
    ['a column of other values', wide(`item,source,${PEOPLE}`, ({ i, votes }) => `${i},site ${i % 3},${votes}`)],
  ])('%s', (_, content) => {
    const { warnings } = read(content);
    expect(warnings).toHaveLength(1);
    const votes = read(content, advised(warnings[0].split(', or if')[0]));
    expectCrowd(votes);
    expect(votes.warnings).toEqual([]);
  });

  test.each([
    ['in a long table', long('', ({ i, t, who, y }) => `${i},${who},${y},${t}`)],
    ['beside a series', wide('id,r1,r2,r3,r4,r5,biopsy', ({ i, t, votes }) => `${i},${votes},${t}`)],
  ])('the truth under an unknown name, %s', (_, content) => {
    const [warning, ...others] = read(content).warnings;
    const votes = read(content, advised(warning.split('it is the truth')[1]));
    expectCrowd(votes, TRUTH);
    expect([...others, ...votes.warnings]).toEqual([]);
  });

  test.each([
    ['long', long('wer,foto,art', ({ i, who, y }) => `p${i},${who},${y}`)],
    ['wide', wide(`wer,${PEOPLE}`, ({ i, votes }) => `p${i},${votes}`)],
  ])('many labellers first, in the %s layout, show by agreeing on the items', (_, byItem) => {
    expect(read(byItem).warnings).toEqual([]);
    // The same shape of table, but now the columns decide the vote: one labeller in five is wrong about each.
    const vote = (i, w) => (w % 2) ^ ((i + w) % 5 === 0);
    const content = byItem.includes('foto')
      ? long('wer,foto,art', ({ i, w }) => `p${i},${PEOPLE[w]},${vote(i, w)}`)
      : wide(`wer,${PEOPLE}`, ({ i }) => `p${i},${PEOPLE.map((_, w) => vote(i, w))}`);
    expect(read(content, advised(read(content).warnings[0]))).toMatchObject({ items: PEOPLE, warnings: [] });
  });

  test('a total under an unknown name, which varies', () => {
    const content = wide('frase,favor,votos', ({ i, k }) => `${i},${k},${i === 101 ? 6 : 5}`);
    const votes = read(content, advised(read(content).warnings[0]));
    expect([votes.vote.length, positives(votes), votes.warnings]).toEqual([121, ITEMS.map(({ k }) => k), []]);
  });

  test('the column with two values, beside one with more', () => {
    const content = long('task,worker,spam,sure', ({ i, w, y }, n) => `${i},${w},${y},${n % 3}`);
    const votes = read(content);
    expectCrowd(votes);
    expect(votes.warnings).toEqual([expect.stringContaining('--label-column sure and --classes')]);
    expect(read(content, { labelColumn: 'spam' }).warnings).toEqual([]);
    expect(() => read(content, { classes: ['0', '1'] })).toThrow(/--label-column spam\n.*--label-column sure/);
  });

  test('a single column of votes', () => {
    const content = long('nr,foto,art', ({ i, y }, n) => `${n},${i - 101},${y + 1}`);
    const classes = ['1', '2'];
    const [warning] = read(content, { classes }).warnings;
    expectCrowd(read(content, { classes, ...advised(warning) }), ANONYMOUS);
  });

  test('rejected work', () => {
    const content = long(
      'HITId,WorkerId,AssignmentStatus,Answer.pet',
      ({ i, w, y }) => `${i},${w},${w ? 'Approved' : 'Rejected'},${y}`,
    );
    expect(read(content).warnings).toEqual([expect.stringContaining('"AssignmentStatus" marks rejected work')]);
  });

  test('ratings that could be counts', () => {
    const content = wide('id,ann,bob', ({ i, k }) => `${i},${1 + (k % 3)},${1 + (i % 3)}`);
    const [warning] = read(content).warnings;
    expect(read(content, advised(warning))).toMatchObject({ labellers: ['ann', 'bob'], warnings: [] });
  });

  test('a truth file without a header follows the flags of the votes', () => {
    const content = long('', ({ i, who, y }) => `${who},p${i},${y}`);
    const truth = saved(wide('', ({ i, t }) => `p${i},${t}`));
    expect(() => read(content, { truth })).toThrow(/truth of no item.*--item-column 2 --labeller-column 1/);
    expectCrowd(read(content, { truth, itemColumn: '2', labellerColumn: '1' }), TRUTH);
  });
});
