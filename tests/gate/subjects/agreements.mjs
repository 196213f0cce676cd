import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const [COHEN, FLEISS, ALPHA] = ['cohen-kappa', 'fleiss-kappa', 'krippendorff-alpha'].map((metric) => ({ metric }));
const cast = (item) => item.filter((vote) => vote !== null);
const beyondChance = (observed, chance) => (observed - chance) / (1 - chance);

function tally(votes) {
  const counts = new Map();
  for (const vote of votes) counts.set(vote, (counts.get(vote) ?? 0) + 1);
  return counts;
}

/** Ordered pairs of equal votes, a vote and itself included. */
const equalPairs = (votes) => r.sum([...tally(votes).values()].map((count) => count ** 2));
const agreement = (item) => (equalPairs(item) - item.length) / (item.length * (item.length - 1));

const cohen =
  (product = (a, b) => a * b) =>
  ({ votes }) => {
    const [first, second] = r.transpose(votes).map(tally);
    const chance = r.sum([...first].map(([label, count]) => product(count, second.get(label) ?? 0)));
    return beyondChance(r.mean(votes.map(([a, b]) => Number(a === b))), chance / votes.length ** 2);
  };

/** Cohen's κ as a ratio of disagreements, which `distance` weighs. */
const weighted =
  (distance) =>
  ({ votes }) => {
    const [first, second] = r.transpose(votes).map((column) => [...tally(column)]);
    const expected = r.sum(first.flatMap(([a, m]) => second.map(([b, n]) => m * n * distance(a, b))));
    return 1 - (votes.length * r.sum(votes.map(([a, b]) => distance(a, b)))) / expected;
  };

const fleiss =
  (within = agreement) =>
  ({ votes }) =>
    beyondChance(r.mean(votes.map(within)), equalPairs(votes.flat()) / votes.flat().length ** 2);

const alpha =
  ({ least = 2, weight = (item) => item.length } = {}) =>
  ({ votes }) => {
    const items = votes.map(cast);
    const pairable = items.filter((item) => item.length > 1);
    const pooled = items.filter((item) => item.length >= least).flat();
    return beyondChance(r.mean(pairable.map(agreement), pairable.map(weight)), agreement(pooled));
  };

/** Krippendorff's α from the matrix of coincidences. */
function coincidences({ votes }) {
  const classes = [...new Set(cast(votes.flat()))];
  const matrix = classes.map(() => classes.map(() => 0));
  for (const item of votes.map((each) => cast(each).map((vote) => classes.indexOf(vote)))) {
    for (const [i, a] of item.entries()) for (const b of item.toSpliced(i, 1)) matrix[a][b] += 1 / (item.length - 1);
  }
  const totals = matrix.map(r.sum);
  const n = r.sum(totals);
  return 1 - ((n - 1) * (n - r.sum(matrix.map((row, k) => row[k])))) / (n ** 2 - r.dot(totals, totals));
}

const reading = (change) => (input) => alpha()({ votes: change(input.votes) });

export default subjects('agreement', [
  ['Cohen, from the margins', COHEN, 'pass', cohen()],
  ['Cohen, from disagreements', { ...COHEN, classes: 100 }, 'pass', weighted((a, b) => Number(a !== b))],
  ['Fleiss', { ...FLEISS, minLabellers: 3, precision: 'float32' }, 'pass', (input) => Math.fround(fleiss()(input))],
  ['Krippendorff, from pairs', { ...ALPHA, maxClasses: 10 }, 'pass', alpha()],
  ['Krippendorff, from coincidences', ALPHA, 'pass', coincidences],
  ['Scott’s π for Cohen’s κ', COHEN, 'fail ordinary: Scott', fleiss()],
  ['linear weights', COHEN, 'fail ordinary: ordered', weighted((a, b) => Math.abs(a - b))],
  ['the margins are multiplied in 32 bits', { ...COHEN, classes: 2, timeout: 600 }, 'fail ordinary', cohen(Math.imul)],
  ['a negative κ is clipped', COHEN, 'fail ordinary: negative', (input) => Math.max(0, cohen()(input))],
  ['plain agreement', FLEISS, 'fail ordinary: chance', ({ votes }) => r.mean(votes.map(agreement))],
  ['a vote agrees with itself', FLEISS, 'fail ordinary: itself', fleiss((item) => equalPairs(item) / item.length ** 2)],
  [
    'classes are taken to be equally likely',
    FLEISS,
    'fail ordinary: equally likely',
    ({ votes }) => beyondChance(r.mean(votes.map(agreement)), 1 / tally(votes.flat()).size),
  ],
  [
    'Scott’s π for Krippendorff’s α',
    ALPHA,
    'fail ordinary: Scott',
    ({ votes }) => fleiss()({ votes: votes.map(cast).filter((item) => item.length > 1) }),
  ],
  ['lone votes count towards chance', ALPHA, 'fail ordinary: one vote', alpha({ least: 1 })],
  ['every item weighs the same', ALPHA, 'fail ordinary: the same', alpha({ weight: () => 1 })],
  [
    'a missing vote is a class',
    ALPHA,
    'fail ordinary: class of its own',
    reading((votes) => votes.map((item) => item.map((vote) => vote ?? -1))),
  ],
  [
    'incomplete items are dropped',
    ALPHA,
    'fail ordinary: dropped',
    reading((votes) => votes.filter((item) => !item.includes(null))),
  ],
  ['the table is transposed', ALPHA, 'fail ordinary: swapped', reading(r.transpose)],
]);
