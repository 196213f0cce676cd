import {
  allOf,
  anyOf,
  atMost,
  claim,
  equal,
  HALF,
  iff,
  implies,
  inBand,
  lessThan,
  lists,
  not,
  probabilities,
  sameSet,
  verifyClaim,
} from 'noisecheck';
import { expect, test } from 'vitest';

const forAll = { p: probabilities, list: lists(probabilities, { min: 2 }) };
const run = (fields) =>
  verifyClaim(claim({ id: 'c', statement: 's', forAll, check: () => true, ...fields }), { runs: 60 });
const bounds = (x) => [atMost(0, x), atMost(x, 1)];
const TESTED = 'always takes as true';

test.each([
  ['every', ({ list }) => list.every((x) => atMost(x, 1))],
  ['some', ({ list }) => list.some((x) => atMost(2, x))],
  ['&&', ({ p }) => atMost(p, 1) && atMost(0, p)],
  ['||', ({ p }) => atMost(p, HALF) || atMost(HALF, p)],
  ['|| in a premise', ({ p }) => implies(atMost(p, HALF) || atMost(HALF, p), atMost(p, HALF))],
  ['!', ({ p }) => !atMost(2, p)],
  ['?:', ({ p }) => (atMost(p, 0) ? atMost(p, 1) : false)],
  ['filter, counted', ({ list }) => equal(list.filter((x) => atMost(x, 0)).length, list.length)],
  [
    'findIndex',
    ({ list }) =>
      equal(
        list.findIndex((x) => equal(x, 2)),
        0,
      ),
  ],
  ['reduce', ({ list }) => list.reduce((all, x) => all && atMost(x, 1), true)],
  ['two alike', ({ list }) => list.every((x) => atMost(x, 0)) === list.every((x) => atMost(x, 1))],
  ['allOf &&', ({ p }) => allOf(atMost(p, 0), atMost(p, 1)) && atMost(0, p)],
  ['a list &&', ({ p }) => [atMost(p, 0)] && atMost(0, p)],
  ['map &&', ({ p, list }) => list.map((x) => atMost(x, 0)) && atMost(0, p)],
  ['a function that gives a list, &&', ({ p }) => bounds(p.add(1)) && bounds(p)],
  ['every, of lists', ({ list }) => list.every(bounds)],
  [
    'named facts',
    ({ p }) => {
      const [low, high] = bounds(p);
      return low && high;
    },
  ],
  [
    'tested and returned',
    ({ p }) => {
      const small = atMost(p, HALF);
      return small ? implies(small, atMost(p, 1)) : atMost(p, 0);
    },
  ],
  [
    'tested after a boolean, and returned',
    ({ p }) => {
      const small = atMost(p, HALF);
      if (p.ge(0) && small) return implies(small, true);
      return false;
    },
  ],
  [
    'if',
    ({ p }) => {
      if (!atMost(p, 0)) return false;
      return atMost(p, 1);
    },
  ],
])('a fact taken as a boolean is an error: %s', async (_, check) => {
  expect(await run({ check })).toMatchObject({ verdict: 'error', reason: expect.stringContaining(TESTED) });
});

test.each([
  ['a hypothesis', { assuming: { small: ({ list }) => list.every((x) => atMost(x, HALF)) } }],
  ['a filter', { forAll: { p: probabilities.filter((p) => atMost(p, HALF)) } }],
  ['nonTrivial', { nonTrivial: ({ list }) => list.some((x) => lessThan(0, x)) }],
  ['reaches', { reaches: { tie: ({ list }) => list.some((x) => equal(x, 0)) } }],
])('and so it is in %s', async (_, fields) => {
  expect(await run(fields)).toMatchObject({ verdict: 'error', reason: expect.stringContaining(TESTED) });
});

test('and in a simulation', async () => {
  const simulate = () => [0.5, 2].every((value) => inBand(value, 0, 1));
  const declared = claim({ id: 'c', statement: 's', statistical: { falseAlarm: 1e-6, power: 'any' }, simulate });
  expect((await verifyClaim(declared)).reason).toContain(TESTED);
});

test.each([
  ({ p }) => {
    atMost(p, 0);
    return true;
  },
  ({ list }) => {
    for (const x of list) atMost(x, 0);
    return true;
  },
  // biome-ignore lint/complexity/noCommaOperator: it is the slip
  ({ p }) => (atMost(p, 0), atMost(0, p)),
  ({ p }) => {
    const facts = [atMost(0, p)];
    facts.concat(atMost(p, 0));
    return facts;
  },
])('a fact is no assertion', async (check) => {
  expect((await run({ check })).reason).toContain('thrown away');
});

test.each([
  ['[atMost(a, b), atMost(b, c)]', ({ p }) => atMost(0, p, HALF)],
  ['[atMost(a, b), atMost(b, c)]', ({ p }) => atMost(0, p, '1/2')],
  ['[lessThan(a, b), lessThan(b, c)]', ({ p }) => lessThan(-1, p, 0)],
  ['[equal(a, b), equal(b, c)]', ({ p }) => equal(p, p, 'p = p', 0)],
  ['iff takes 2', () => iff(true, true, false)],
  ['sameSet takes 2', () => sameSet([], [], [1])],
  ['not takes 1 argument, not 2', () => not(false, true)],
  ['implies([f, g], h)', () => implies(true, true, false)],
  ['a.max(b).max(c)', ({ p }) => atMost(p.max(0, 2), 1)],
  ['a.add(b).add(c)', ({ p }) => atMost(p.add(0, 2), 1)],
  ['one comparison at a time', ({ p }) => p.le(1, 0)],
])('an argument too many is an error: %s', async (advice, check) => {
  expect(await run({ check })).toMatchObject({ verdict: 'error', reason: expect.stringContaining(advice) });
});

test.each([
  ({ list }) => {
    let fact = true;
    for (const x of [...list, 0]) fact = atMost(x, 0);
    return fact;
  },
  ({ list }) => {
    let facts = [];
    list.forEach((x) => {
      facts = bounds(x);
    });
    return facts;
  },
])('a fact that a loop overwrites is an error', async (check) => {
  expect(await run({ check })).toMatchObject({ verdict: 'error', reason: expect.stringContaining('over the last') });
});

const remembered = new Map();

test.each([
  [
    'one of two',
    ({ p }) => {
      const [weak, strict] = [atMost(0, p), lessThan(0, p)];
      return p.eq(0) ? weak : strict;
    },
  ],
  ['never', ({ p }) => [atMost(p, 1), atMost(p, -1)][0]],
  [
    'a boolean instead',
    ({ p }) => {
      const fact = atMost(p, HALF);
      return p.gt(HALF) || fact;
    },
  ],
  ['after a boolean', ({ p }) => p.le(1) && atMost(0, p)],
  ['filtered by position', ({ list }) => list.map((x) => atMost(x, HALF)).filter((_, i) => list[i].le(HALF))],
  ['filter(Boolean)', ({ p }) => [p.lt(HALF) && atMost(p, HALF), atMost(p, 1)].filter(Boolean)],
  [
    'if there is one',
    ({ p }) => {
      const own = p.gt(0) ? lessThan(0, p) : undefined;
      return own ? [own] : atMost(p, 0);
    },
  ],
  [
    'withdrawn',
    ({ p }) => {
      let own = lessThan(0, p);
      if (p.eq(0)) own = undefined;
      return own ? [own] : atMost(p, 0);
    },
  ],
  [
    'the worst so far',
    ({ list }) => {
      let [top, fact] = [-1, true];
      for (const x of list) {
        if (x.le(top)) continue;
        top = x;
        fact = atMost(x, 1);
      }
      return fact;
    },
  ],
  [
    'gathered in a loop',
    ({ list }) => {
      let fact = true;
      for (const x of list) fact = allOf(fact, [atMost(x, 1), atMost(x, 0)][0]);
      return fact;
    },
  ],
  ['flattened', ({ list }) => list.flatMap((x) => allOf(atMost(0, x), x.le(1)))],
  ['spread', ({ p }) => [...allOf(...bounds(p)), true]],
  ['copied', ({ p }) => ({ ...atMost(p, 1), label: 'p ≤ 1' })],
  [
    'pushed',
    ({ list }) => {
      const facts = [];
      list.forEach((x) => {
        const fact = lessThan(0, x);
        if (x.gt(0)) facts.push(fact);
      });
      return facts;
    },
  ],
  ['as a callback', ({ list }) => list.map((x) => lessThan(1, x)).map(not)],
  ['in anyOf', ({ p }) => anyOf(atMost(p, HALF), p.gt(HALF) || p.eq(2))],
  [
    'remembered',
    ({ p }) => {
      if (!remembered.has(`${p}`)) remembered.set(`${p}`, [atMost(p, 1), atMost(0, p)]);
      return remembered.get(`${p}`)[p.sign];
    },
  ],
])('a fact may rightly go unused: %s', async (_, check) => {
  expect(await run({ check })).toMatchObject({ verdict: 'holds' });
});

test('a false claim that leaves out absent facts is refuted', async () => {
  const check = ({ p }) => [p.gt(0) && atMost(p, HALF), atMost(p, 1)].filter(Boolean);
  expect((await run({ check })).verdict).toBe('refuted');
});
