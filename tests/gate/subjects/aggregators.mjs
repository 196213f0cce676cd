import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const [ONE_COIN, DAWID_SKENE] = [{ model: 'one-coin' }, { model: 'dawid-skene' }];
const argmax = (values) => values.indexOf(Math.max(...values));
const scaled = (values) => values.map((value) => value / r.sum(values));
const certain = (values) => values.map((_, k) => Number(k === argmax(values)));

/** Decides once for each distinct row of votes. `decide` gets those rows, their counts, and the classes. */
const byPattern =
  (decide) =>
  ({ votes }) => {
    const found = r.atoms(votes, r.ones(votes));
    const rows = found.map(({ x }) => x);
    const classes = [...Array(Math.max(...rows.map((row) => Math.max(...row))) + 1).keys()];
    const labels = decide(
      rows,
      found.map(({ weight }) => weight),
      classes,
    );
    const labelOf = new Map(rows.map((row, i) => [`${row}`, labels[i]]));
    return votes.map((row) => labelOf.get(`${row}`));
  };

const tally = (row, classes, weight = () => 1) =>
  classes.map((k) => r.sum(row.map((vote, j) => (vote === k ? weight(j) : 0))));

const confusions = (counts) => counts.map(scaled);

const coin = (shares) => (counts) => {
  const accuracy = r.sum(counts.map((row, k) => row[k])) / r.sum(counts.flat());
  return counts.map((row, k) => row.map((_, vote) => (vote === k ? accuracy : (1 - accuracy) / shares(row.length))));
};
const oneCoin = coin((classes) => classes - 1);

/** Expectation–maximisation. `fit` turns a labeller's expected counts into chances of each vote, by true class. */
const em = ({
  fit = confusions,
  rounds = 20,
  start = scaled,
  added = 1e-9,
  prior = (share) => share,
  uses,
  gives = argmax,
  stops,
} = {}) =>
  byPattern((rows, counts, classes) => {
    let beliefs = rows.map((row) => start(tally(row, classes)));
    const labellers = [...rows[0].keys()].slice(0, uses);
    for (let round = 0; round < rounds; round++) {
      const sizes = classes.map(() => added);
      const seen = labellers.map(() => classes.map(() => classes.map(() => added)));
      for (const [i, row] of rows.entries()) {
        for (const k of classes) {
          sizes[k] += counts[i] * beliefs[i][k];
          for (const j of labellers) if (row[j] !== null) seen[j][k][row[j]] += counts[i] * beliefs[i][k];
        }
      }
      const [chances, priors] = [seen.map(fit), sizes.map(prior)];
      if (stops?.(round, { rows, counts, beliefs, chances, priors })) break;
      beliefs = rows.map((row) =>
        scaled(priors.map((p, k) => chances.reduce((all, by, j) => all * (by[k][row[j]] ?? 1), p))),
      );
    }
    return beliefs.map(gives);
  });

const signed = (vote) => (vote === null ? 0 : r.sign(vote));

/** For two classes and one coin, E[ab]·E[ac]/E[bc] = (2·accuracy of a − 1)², where votes are ±1. */
const triplets = byPattern((rows, counts) => {
  const columns = r.transpose(rows.map((row) => row.map(signed)));
  const agree = (a, b) =>
    r.mean(
      a.map((vote, i) => vote * b[i]),
      counts.map((count, i) => count * Math.abs(a[i] * b[i])),
    );
  const skills = columns.map((a) => {
    const pairs = columns.flatMap((b, j) => columns.slice(0, j).map((c) => [b, c])).filter((pair) => !pair.includes(a));
    return Math.sqrt(
      r.sum(pairs.map(([b, c]) => agree(a, b) * agree(a, c))) / r.sum(pairs.map(([b, c]) => agree(b, c))),
    );
  });
  const balance =
    r.sum(
      columns.map((column) =>
        r.mean(
          column,
          counts.map((count, i) => count * Math.abs(column[i])),
        ),
      ),
    ) / r.sum(skills);
  return rows.map((row) => Number(Math.atanh(balance) + r.dot(row.map(signed), skills.map(Math.atanh)) > 0));
});

const majority = byPattern((rows, _, classes) => rows.map((row) => argmax(tally(row, classes))));

const weightedByAgreement = byPattern((rows, counts, classes) => {
  const winners = rows.map((row) => argmax(tally(row, classes)));
  const agreement = r.transpose(rows).map((column) =>
    r.mean(
      column.map((vote, i) => vote === winners[i]),
      counts,
    ),
  );
  return rows.map((row) => argmax(tally(row, classes, (j) => agreement[j])));
});

/** Stops once the bound no longer rises, but counts the prior once for each vote, and not for each item. */
function stopsOnWrongBound() {
  let last;
  return (round, { rows, counts, beliefs, chances, priors }) => {
    const joint = (row, k) =>
      r.sum(row.map((vote, j) => (vote === null ? 0 : Math.log(scaled(priors)[k] * chances[j][k][vote]))));
    const terms = rows.map((row, i) => r.sum(beliefs[i].map((q, k) => q && q * (joint(row, k) - Math.log(q)))));
    const [before, bound] = [last, r.mean(terms, counts)];
    last = bound;
    return round > 1 && bound - before < 1e-5;
  };
}

const NO_PRIOR = { prior: () => 1 };

export default subjects('aggregator', [
  ['Dawid–Skene', DAWID_SKENE, 'pass', em({ rounds: 100 })],
  ['Dawid–Skene, smoothed, three rounds', DAWID_SKENE, 'pass', em({ rounds: 3, added: 1, start: certain })],
  [
    'Dawid–Skene, five rounds, ties to the last class',
    DAWID_SKENE,
    'pass',
    em({ rounds: 5, start: (tallies) => certain(tallies.toReversed()).reverse() }),
  ],
  [
    'Dawid–Skene, from a guess at the accuracies',
    DAWID_SKENE,
    'pass',
    em({ rounds: 10, start: (tallies) => r.softmax(tallies) }),
  ],
  ['Dawid–Skene, ten classes', { ...DAWID_SKENE, classes: 10 }, 'pass', em({ rounds: 5 })],
  ['Dawid–Skene on one-coin labellers', ONE_COIN, 'pass', em()],
  ['one coin', { ...ONE_COIN, minLabellers: 4 }, 'pass', em({ fit: oneCoin, rounds: 10, added: 0.5 })],
  ['triplets, with no EM', { ...ONE_COIN, classes: 2 }, 'pass', triplets],
  ['posteriors', { ...DAWID_SKENE, returns: 'posteriors' }, 'pass', em({ gives: scaled })],
  [
    'posteriors that are not declared',
    DAWID_SKENE,
    'fail ordinary: declare returns: "posteriors"',
    em({ gives: scaled }),
  ],
  ['posteriors of 0 and 1', { ...DAWID_SKENE, returns: 'posteriors' }, 'fail ordinary', em({ gives: certain })],
  ['the bound counts the prior once a vote', DAWID_SKENE, 'fail edge: two rounds', em({ stops: stopsOnWrongBound() })],
  [
    'that bound, with three classes',
    { ...DAWID_SKENE, classes: 3 },
    'fail edge: two rounds',
    em({ stops: stopsOnWrongBound() }),
  ],
  ['two rounds of one coin', { ...ONE_COIN, classes: 2 }, 'fail edge: two rounds', em({ fit: oneCoin, rounds: 2 })],
  ['the majority vote', DAWID_SKENE, 'fail ordinary: majority vote', majority],
  ['the majority vote of two classes', { ...ONE_COIN, classes: 2 }, 'fail ordinary: majority vote', majority],
  ['votes are weighted by agreement', ONE_COIN, 'fail ordinary', weightedByAgreement],
  ['one coin for Dawid–Skene labellers', DAWID_SKENE, 'fail ordinary: one accuracy', em({ fit: oneCoin })],
  ['no prior', DAWID_SKENE, 'fail ordinary: prior', em(NO_PRIOR)],
  ['one coin, no prior', ONE_COIN, 'fail ordinary: prior', em({ ...NO_PRIOR, fit: oneCoin })],
  ['the prior counts twice', DAWID_SKENE, 'fail ordinary', em({ prior: (share) => share ** 2 })],
  ['one round', DAWID_SKENE, 'fail ordinary: one round', em({ rounds: 1 })],
  ['errors are not shared out', ONE_COIN, 'fail ordinary: K − 1', em({ fit: coin(() => 1) })],
  [
    'counts are divided along the wrong axis',
    DAWID_SKENE,
    'fail ordinary: wrong axis',
    em({ fit: (counts) => r.transpose(confusions(r.transpose(counts))) }),
  ],
  ['confusions are transposed', DAWID_SKENE, 'fail ordinary', em({ fit: (counts) => r.transpose(confusions(counts)) })],
  ['only three labellers are read', DAWID_SKENE, 'fail ordinary', em({ uses: 3 })],
]);
