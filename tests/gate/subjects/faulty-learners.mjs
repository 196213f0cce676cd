import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const { injector, drawFrom, crowdFit, ridge, table } = r;
const withMatrix = (change) => (input) => injector()({ ...input, transition: change(input.transition) });
const logistic = ({ features, labels, queries }) => queries.map(r.fit(r.atoms(features, labels), r.LOGISTIC));

/** Flips the first rows of each class. `newLabels` gets the rates of flipping to each class, and the number of rows. */
const exactCounts =
  (newLabels) =>
  ({ labels, transition, seed }) => {
    const [random, sizes] = [r.generator(seed), transition.map(() => 0)];
    for (const label of labels) sizes[label]++;
    const waiting = transition.map((row, from) => newLabels(row.with(from, 0), sizes[from], random));
    return labels.map((label) => waiting[label].pop() ?? label);
  };
const byCell = (rates, size) => rates.flatMap((rate, to) => Array(Math.floor(rate * size)).fill(to));
const byClass = (rates, size, random) =>
  Array.from({ length: r.sum(rates) * size }, () => drawFrom(rates, random() * r.sum(rates)));

export default [
  ...subjects('noise-injector', [
    [
      'the new label may be the old one',
      {},
      'fail ordinary: may equal the old',
      injector((label, transition, random) =>
        random() < transition[label][label] ? label : Math.floor(random() * transition.length),
      ),
    ],
    ['T transposed', {}, 'fail ordinary: transposed', withMatrix(r.transpose)],
    [
      'flips are spread evenly',
      {},
      'fail ordinary: diagonal',
      injector((label, transition, random) =>
        random() < transition[label][label]
          ? label
          : (label + 1 + Math.floor(random() * (transition.length - 1))) % transition.length,
      ),
    ],
    [
      'the seed is ignored',
      {},
      'fail ordinary: seed',
      injector((label, transition) => drawFrom(transition[label], Math.random())),
    ],
    [
      'a seed of 0 is no seed',
      {},
      'fail ordinary: seed',
      (input) => injector()({ ...input, seed: input.seed || Math.floor(Math.random() * 2 ** 31) }),
    ],
    [
      'flipped labels are flipped again',
      {},
      'fail ordinary',
      injector((label, transition, random) =>
        transition.reduce((now, row, from) => (now === from ? drawFrom(row, random()) : now), label),
      ),
    ],
    [
      'rates are a tenth too low',
      {},
      'fail ordinary',
      withMatrix((matrix) => matrix.map((row, i) => row.map((rate, j) => 0.9 * rate + 0.1 * (i === j)))),
    ],
    ['counts are rounded down, of 100 classes', { classes: 100 }, 'fail ordinary: rounded down', exactCounts(byCell)],
    ['counts are rounded down, of up to 30', { maxClasses: 30 }, 'fail ordinary: rounded down', exactCounts(byCell)],
    ['an exact count for each of 100 classes', { classes: 100 }, 'pass', exactCounts(byClass)],
    ['independent flips, of up to 1,000 classes', { maxClasses: 1000 }, 'pass', injector()],
    ['labels are kept in a byte', { classes: 300 }, 'fail ordinary', (input) => Uint8Array.from(injector()(input))],
    ['T transposed, of 100 classes', { classes: 100 }, 'fail ordinary: transposed', withMatrix(r.transpose)],
    [
      'rates are a fifth too low, of 100 classes',
      { classes: 100, precision: 'float32' },
      'fail ordinary',
      withMatrix((matrix) => matrix.map((row, i) => row.map((rate, j) => 0.8 * rate + 0.2 * (i === j)))),
    ],
    [
      'labels come back grouped by class',
      {},
      'fail ordinary',
      (input) => injector()({ ...input, labels: input.labels.sort() }),
    ],
  ]),
  ...subjects('learner', [
    ['logistic regression', { robustTo: 'symmetric' }, 'fail ordinary', logistic],
    ['ridge, signs under unequal rates', { robustTo: 'class-conditional' }, 'fail ordinary', ridge],
    ['ridge under instance noise', { robustTo: 'instance', weights: true }, 'fail ordinary', ridge],
    ['ridge under consistent noise', { robustTo: 'consistent', preserves: 'ranking' }, 'fail ordinary', ridge],
    ['a table, ranking under instance noise', { robustTo: 'instance', preserves: 'ranking' }, 'fail ordinary', table],
    [
      'the threshold moves the wrong way',
      { robustTo: 'class-conditional', knowsRates: true },
      'fail ordinary',
      (input) => table(input).map((score) => score - input.rhoPlus + input.rhoMinus),
    ],
    [
      'a threshold of 0.53',
      { robustTo: 'instance' },
      'fail ordinary',
      (input) => table(input).map((score) => score - 0.06),
    ],
    ['it learns backwards', { robustTo: 'symmetric' }, 'fail ordinary', (input) => ridge(input).map((score) => -score)],
    [
      'the labels are never read',
      { robustTo: 'class-conditional', preserves: 'ranking', weights: true },
      'fail ordinary',
      ({ queries }) => queries.map(r.sum),
    ],
    ['a constant', { robustTo: 'symmetric' }, 'warn ordinary', ({ queries }) => r.ones(queries)],
    ['probabilities for scores', { robustTo: 'symmetric' }, 'warn ordinary', (input) => logistic(input).map(r.sigmoid)],
  ]),
  ...subjects('crowd-learner', [
    [
      'fits the majority vote',
      {},
      'fail ordinary: majority vote',
      crowdFit((item) => (1 + Math.sign(r.mean(item) - 0.5)) / 2),
    ],
    ['a strong penalty', {}, 'fail ordinary: underconfident', crowdFit((item) => r.mean(item), { penalty: 30 })],
    ['assumes an odd number of labellers', {}, 'fail ordinary', crowdFit((item) => r.sum(item) / (item.length | 1))],
    ['smoothed shares', {}, 'fail ordinary', crowdFit((item) => (r.sum(item) + 0.1) / (item.length + 0.2))],
    ['P(−1)', { labels: 'pm1' }, 'fail ordinary: P(−1)', crowdFit((item) => (1 - r.mean(item)) / 2)],
  ]),
];
