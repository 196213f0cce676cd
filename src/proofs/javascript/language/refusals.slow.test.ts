// Each check is false, or throws, or is a slip, only at one value, which no test would draw.
import {
  allOf,
  anyOf,
  atMost,
  claim,
  corrupt,
  distribution,
  equal,
  greatest,
  HALF,
  least,
  logistic,
  ONE,
  probabilities,
  problems,
  rational,
  sameSet,
  sln,
  sum,
  ZERO,
} from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { proveClaim } from '../../prove.ts';

const RARE = rational(370, 1013);
const FALSE_FACT = atMost(1, 0);

async function theoremOf(check) {
  const declared = claim({ id: 'c', statement: 's', forAll: { p: probabilities, d: problems() }, check });
  return (await proveClaim(declared, { verdict: 'holds', cases: 0 }, { seconds: 120 })).theorem;
}

const rarely = (check) => theoremOf(({ p, d }) => (p.eq(RARE) ? check(p, d.clean) : true));
const refusal = (reason) => ({ status: 'unsupported', reason: expect.stringContaining(reason) });

describe('a fact is never taken as true', () => {
  test.each(
    Object.entries({
      every: (p) => [p].every((x) => atMost(x, 0)),
      'every, over atoms': (_, { eta }) => eta.every((x) => atMost(x, 0)),
      some: (_, { eta }) => eta.some((x) => atMost(2, x)),
      filter: (p) => [p].filter((x) => atMost(x, 0)).length === 1,
      find: (p) => [p].find((x) => atMost(x, 0)) !== undefined,
      '&&': (p) => atMost(p, 0) && true,
      '||': (p) => atMost(p, 1) || false,
      '!': (p) => !!atMost(p, 0),
      '?:': (p) => (atMost(p, 0) ? atMost(p, 1) : false),
      Boolean: (p) => [atMost(p, 0)].every(Boolean),
      '!== false': (p) => atMost(p, 0) !== false,
      'includes(false)': (p) => ![atMost(p, 0)].includes(false),
      if: (p) => {
        if (anyOf(atMost(p, 0))) return true;
        return false;
      },
      'a list of lists': (p) => [[p]].every((row) => [row.map((x) => atMost(x, 0))]),
      'a list over atoms': (_, { eta }) => eta.map((x) => atMost(2, x)) && true,
      'allOf, on booleans': (p) => allOf(p.lt(0)) && true,
      'a list of booleans': (p) => [[p]].every((row) => row.map((x) => x.lt(0))),
      'booleans over atoms': (_, { eta }) => eta.map((x) => x.lt(0)) && true,
      'a fact from outside': () => FALSE_FACT && true,
      'a copy': (p) => ({ ...atMost(p, 0) }) && true,
    }),
  )('%s', async (_, check) => expect(await rarely(check)).toMatchObject(refusal('a fact used as true or false')));
});

describe('a proof refuses', () => {
  test.each(
    Object.entries({
      'a third': [(p) => atMost(p.mul(1 / 3), 1), 'the rounded double 0.333'],
      'π, on a known fraction': [() => atMost(ONE.mul(Math.PI), 4), 'the rounded double 3.14'],
      'a logarithm as a side': [(p) => atMost(p, Math.log(2)), 'the rounded double 0.693'],
      'a rounded rate': [(_, clean) => atMost(corrupt(clean, sln(0.1 + 0.2)).prior, 1), 'the rounded double 0.3000'],
      'a bigint side': [(p) => atMost(p, 1n), 'no Rational, number or text'],
      'a bigint in a set': [() => sameSet([1n], [1]), 'no Rational, number or text'],
      'a label that may be a number': [(p) => atMost(0, p, `${p}`), 'a label that may be a number'],
      'an argument too many for a method': [(p) => atMost(p.max(0, 2), 1), 'argument too many'],
      'an argument too many for sum': [(p) => atMost(sum([p], [ONE]), 1), 'sum takes 1 argument, not 2'],
      'an argument too many over atoms': [(_, { eta }) => atMost(greatest(eta, 2), 1), 'greatest takes 1 argument'],
      'a hole in a sum': [() => equal(sum(Array(2)), 0), 'holes'],
      'a hole in a check': [() => Array(2), 'holes'],
      'a hole in a side': [(p) => equal(Array(1), [p]), 'holes'],
      'a negative length': [() => Array.from({ length: -1 }).length > 0, 'length'],
      'instanceof on a function': [() => !((() => 0) instanceof Object), 'instanceof'],
      "a change to a distribution's list": [
        (p, { eta }) => {
          const own = distribution({ mass: [1], eta: [p] });
          eta.forEach(() => void own.eta.fill(rational(2)));
          return atMost(own.eta[0], 1);
        },
        'changing',
      ],
    }),
  )('%s', async (_, [check, reason]) => expect(await rarely(check)).toMatchObject(refusal(reason)));
});

test('a flattened list keeps the entries that it had', async () => {
  const theorem = await rarely((_, { eta }) => {
    const extra = [rational(2)];
    const all = [...eta, extra].flat();
    extra[0] = ZERO;
    return all.map((x) => atMost(x, 1));
  });
  expect(theorem.status).toBe('refuted');
});

test('an older distribution has the lists that it really has', async () => {
  const older = distribution({ mass: [1], eta: [HALF] });
  older.eta.fill(rational(2));
  expect((await rarely(() => atMost(older.eta[0], 1))).status).toBe('refuted');
});

test('no theorem rests on the rounded value of a loss', async () => {
  const rounded = logistic.at(ZERO).plus;
  expect((await theoremOf(() => equal(logistic.at(ZERO).plus, rounded))).status).toBe('unknown');
});

test('what is no slip is still proved', async () => {
  const theorem = await theoremOf(({ p, d: { clean } }) => {
    const unused = atMost(p, 0);
    return [
      p.ge(0) && atMost(p.mul(0.1), '1/10', `a tenth of ${p}`),
      [clean.mass, [p]].map(sum).map((total) => atMost(total, 1)),
      [clean.eta, [p]].map(least).map((value) => atMost(0, value)),
      clean.eta.map((eta, i) => atMost(eta, 1, `atom ${i}`)),
      [unused].length === 1,
    ];
  });
  expect(theorem.status).toBe('proved');
});
