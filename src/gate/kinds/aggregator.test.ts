import { expect, test } from 'vitest';
import { argmax, indices, sharesOf, sumOf } from '../../numeric/shares.ts';
import { isListedWhole } from '../../search/cases/cases.ts';
import { spread } from '../contract/call.ts';
import { readConventions } from '../contract/declared.ts';
import { beliefsOf, ONE_COIN } from '../inputs/em.ts';
import { attemptAt, attemptsOf } from '../run/attempt.ts';
import { aggregator } from './aggregator.ts';

const searchesOf = (declared) => aggregator.searches(readConventions(aggregator, declared), 1);

/** The labels that a form of EM gives the items of a probe. */
function labelsOf({ calls: [{ rows, counts }] }, classes, method) {
  const patterns = rows.votes.map((votes, i) => ({ votes, count: counts[i], posterior: indices(classes) }));
  const rounds = beliefsOf(patterns, method);
  for (let round = 0; round < method.after; round++) rounds.next();
  const labels = rounds.next().value.map(argmax);
  return spread(counts).map((pattern) => labels[pattern]);
}

const SIZES = indices(11).flatMap((classes) =>
  indices(11).flatMap((size) => (classes >= 2 && size >= 3 && classes ** size <= 1024 ? [[classes, size]] : [])),
);

test.each(['one-coin', 'dawid-skene'])(
  'whatever the seed, the planned %s panels defeat each wrong method',
  (model) => {
    const wrong = {
      'majority vote, ties to the least': { after: 0 },
      'majority vote, ties to the first': { after: 0, tieBreak: ([first]) => first },
      'no prior': { ...(model === 'one-coin' && ONE_COIN), after: 30, prior: () => 1 },
      ...(model === 'dawid-skene' && { 'one coin': { ...ONE_COIN, after: 30 } }),
    };
    for (const [classes, minLabellers] of SIZES) {
      let undefeated = Object.keys(wrong);
      for (const search of searchesOf({ model, classes, minLabellers }).filter(({ name }) =>
        /^(hard|most)/.test(name),
      )) {
        const probe = undefeated.length > 0 && attemptAt(search, { classes })?.probe;
        if (probe) undefeated = undefeated.filter((name) => !probe.judge([labelsOf(probe, classes, wrong[name])]));
      }
      expect(undefeated, `${classes} classes, ${minLabellers} labellers`).toEqual([]);
    }
  },
  120_000,
);

test('patterns occur as their chances say, and every label that leads by 0.3 is required', () => {
  const [{ probe, raw }] = attemptsOf(searchesOf({ model: 'one-coin', classes: 3, minLabellers: 5 }).at(-1), 1);
  const [{ rows, counts }] = probe.calls;
  const order = spread(counts);
  const prior = sharesOf(raw.shares).map((share) => 0.15 + 0.55 * share);
  const chance = (vote, k, [accuracy]) => (vote === k ? accuracy : (1 - accuracy) / 2);
  const joints = rows.votes.map((votes) =>
    prior.map((p, k) => votes.reduce((all, vote, j) => all * chance(vote, k, raw.labellers[j].accuracy), p)),
  );
  expect(counts).toEqual(joints.map((joint) => Math.round(20 * 3 ** 5 * sumOf(joint))));
  const posteriors = joints.map(sharesOf);
  const bayes = posteriors.map(argmax);
  const required = posteriors.map((_, i) => {
    const labels = order.map((pattern) => (bayes[pattern] + Number(pattern === i)) % 3);
    return probe.judge([labels]) !== undefined;
  });
  const leads = posteriors.map((posterior) => posterior.toSorted((a, b) => b - a)).map(([a, b]) => a - b);
  expect(required).toEqual(leads.map((lead) => lead >= 0.3));
  expect(sumOf(required.map(Number))).toBeGreaterThan(100);
});

test.each([
  ['one-coin', 2],
  ['one-coin', 3],
  ['dawid-skene', 2],
  ['dawid-skene', 3],
  ['dawid-skene', 4],
])('the sparse %s panel of %i classes needs three rounds of EM', (model, classes) => {
  const { probe } = attemptAt(
    searchesOf({ model, classes }).find(({ name }) => name === 'sparse-0'),
    { classes },
  );
  const fails = (after) => !!probe.judge([labelsOf(probe, classes, { ...(model === 'one-coin' && ONE_COIN), after })]);
  expect([fails(2), fails(3)]).toEqual([true, false]);
  expect(probe.calls[0].rows.votes[0].filter((vote) => vote !== null)).toHaveLength(4);
});

test('a panel on which EM is slow is not used', () => {
  const labellers = [0.6, 0.6, 0.95].map((accuracy) => ({ accuracy: [accuracy], lean: 0 }));
  const search = searchesOf({ model: 'one-coin' }).at(-1);
  expect(attemptAt(search, { classes: 2, shares: [1, 1], labellers })).toBeUndefined();
});

test('a planned panel is weighed once, even if it is left out', () => {
  const planned = searchesOf({ model: 'one-coin' }).slice(0, -1);
  expect(planned.map(({ domain, small }) => isListedWhole(domain.shape, { seed: 1, small }))).toEqual(
    planned.map(() => true),
  );
});
