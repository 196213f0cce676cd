// False claims that testing cannot see through. Most fail only beyond a million atoms, out of reach of any real case.
import {
  atMost,
  auc,
  claim,
  classNoise,
  consistency,
  equal,
  expectation,
  family,
  fractions,
  greatest,
  HALF,
  hinge,
  implies,
  instanceNoise,
  integers,
  least,
  lessThan,
  lists,
  losses,
  not,
  ONE,
  oneOf,
  probabilities,
  problems,
  Rational,
  rational,
  record,
  risk,
  scoredProblems,
  simplex,
  sum,
  tuples,
  ZERO,
  zeroOne,
} from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { proveClaim } from '../prove.ts';

const MANY = 1_000_000;
const NEEDLE = rational(370, 1013);

async function theoremOf(forAll, check, more = {}) {
  const declared = claim({ id: 'c', statement: 's', forAll, check, ...more });
  return (await proveClaim(declared, { verdict: 'holds', cases: 0 }, { seconds: 120 })).theorem;
}

const onAtoms = (check) =>
  theoremOf({ problem: scoredProblems() }, ({ problem }) => check(problem.clean, problem.scorer));

describe('a check that counts atoms is unsupported', () => {
  let calls = 0;
  const seen = [];
  const counter = {
    get next() {
      return ++calls;
    },
  };
  const tick = () => calls++;

  test.each(
    Object.entries({
      size: ({ size }) => size <= MANY,
      length: ({ eta }) => atMost(eta.length, MANY),
      'length, compared by identity': ({ eta }) => eta.length !== MANY,
      'length, in a list': ({ eta }) => ![MANY].includes(eta.length),
      'length of a filtered list': ({ eta }) => eta.filter((each) => each.gt(0)).length <= MANY,
      'an index, compared': ({ eta }) => eta.every((_, i) => i < MANY),
      'an index, by identity': ({ eta }) => eta.every((_, i) => i !== MANY),
      'an index, in a switch': ({ eta }) =>
        eta.every((_, i) => {
          switch (i) {
            case MANY:
              return false;
            default:
              return true;
          }
        }),
      'an index, as a condition': ({ eta }) => eta.every((each, i) => (i ? true : each.le(1))),
      'an index, as a fraction': ({ eta }) => eta.map((_, i) => atMost(rational(i), MANY)),
      'an index into another list': ({ eta }) => eta.every((_, i) => [true, true][i] ?? true),
      'a neighbour': ({ eta }) => eta.every((_, i) => eta[i + MANY] === undefined),
      'a far entry': ({ eta }) => eta[MANY] === undefined,
      'at a far entry': ({ eta }) => eta.at(MANY) === undefined,
      slice: ({ mass }) => equal(sum(mass.slice(0, MANY)), 1),
      'a counter': ({ eta }) => {
        let n = 0;
        return eta.every(() => n++ < MANY);
      },
      'a counter, read afterwards': ({ eta }) => {
        let n = 0;
        eta.forEach(() => {
          n += 1;
        });
        return n <= MANY;
      },
      'a counter between cases': () => calls++ < MANY,
      'a list between cases': () => seen.push(0) < MANY,
      'a counter in another function': ({ eta }) => eta.every(() => tick() < MANY),
      'a counter in a getter': ({ eta }) => eta.every(() => counter.next < MANY),
      'a refusal that is caught': ({ eta }) => {
        try {
          return eta.length <= MANY;
        } catch {
          return true;
        }
      },
    }),
  )('%s', async (_, check) => {
    expect(await onAtoms(check)).toMatchObject({ status: 'unsupported', reason: expect.stringMatching(/.: ./) });
  });
});

describe('a claim that fails on many atoms is at most bounded', () => {
  test.each(
    Object.entries({
      'an unweighted sum': ({ eta }) => atMost(sum(eta), MANY),
      'a sum of ones': ({ eta }) => atMost(sum(eta.map(() => ONE)), MANY),
      'a sum over pairs': ({ eta }) => atMost(sum(eta.flatMap((a) => eta.map((b) => a.mul(b)))), MANY),
      'a filtered sum': ({ eta }) => atMost(sum(eta.filter((each) => each.gt(HALF))), MANY),
      'reduce, adding': ({ eta }) =>
        atMost(
          eta.reduce((total, each) => total.add(each), ZERO),
          MANY,
        ),
      'reduce, without a start': ({ eta }) =>
        atMost(
          eta.reduce((total, each) => total.add(each)),
          MANY,
        ),
      'reduce, counting': ({ eta }) => eta.reduce((n) => n + 1, 0) <= MANY,
      'reduce, halving': ({ eta }) =>
        lessThan(
          rational(1, MANY),
          eta.reduce((total) => total.div(2), ONE),
        ),
      'reduce, with a threshold': ({ eta }) =>
        atMost(
          eta.reduce((total) => total.add(total.lt(MANY) ? 1 : MANY), ZERO),
          MANY,
        ),
      'the greatest mass': ({ mass }) => atMost(rational(1, MANY), greatest(mass)),
      'the squared masses': (on) => atMost(rational(1, MANY), expectation(on.mass, on)),
      'the inverse masses': (on) =>
        atMost(
          expectation(
            on.mass.map((mass) => mass.pow(-1)),
            on,
          ),
          MANY,
        ),
      'a flag': ({ eta }) => {
        let met = false;
        eta.map(() => {
          met = true;
          return 0;
        });
        return met;
      },
      'a list that grows': ({ eta }) => {
        const all = [];
        eta.map((each) => all.push(each));
        return all.length <= MANY;
      },
      'an iterator as a counter': ({ eta }) => {
        const keys = [1, 2, 3].keys();
        return eta.every(() => [...keys].length >= 0);
      },
      'an error that a real run may not reach': ({ eta }) => {
        const stop = Symbol('stop');
        try {
          return (
            eta.every(
              (_, i) =>
                eta.some((_, j) => j !== i) &&
                (() => {
                  throw stop;
                })(),
            ) || eta.every((_, i) => eta.every((_, j) => i === j))
          );
        } catch {
          return true;
        }
      },
      'a loop that stops': ({ eta }) => {
        for (const each of eta) return each.le(1) && sum(eta).le(MANY);
      },
      'a loop': ({ eta }) => {
        let n = 0;
        for (const _ of eta) n++;
        return n <= MANY;
      },
      'a loop over indices': ({ eta }) => {
        let total = ZERO;
        for (let i = 0; i < eta.length; i++) total = total.add(1);
        return total.le(MANY);
      },
      sort: ({ eta }) => eta.toSorted((a, b) => a.compare(b))[MANY] === undefined,
      'taking apart': ({ eta: [, , , , fifth] }) => fifth === undefined,
      'spreading into a call': ({ eta }) => ((...all) => all.length)(...eta) <= MANY,
      'its keys': ({ eta }) => Object.keys(eta).length <= MANY,
      in: ({ eta }) => !('1000000' in eta),
      findIndex: ({ eta }) => eta.findIndex((each) => each.eq(1)) < MANY,
      'strict AUC of a sum': (on, scorer) =>
        on.prior.eq(0) ||
        on.prior.eq(1) ||
        atMost(
          auc(scorer, on, { strict: true }),
          rational(MANY - 1, MANY).max(sum(on.mass.map(() => ONE)).lt(MANY) ? 1 : 0),
        ),
    }),
  )('%s', async (_, check) => {
    expect(['bounded', 'unknown', 'unsupported']).toContain((await onAtoms(check)).status);
  });

  test('a list of the domain', async () => {
    const theorem = await theoremOf({ p: lists(probabilities, { max: 64 }) }, ({ p }) => atMost(sum(p), 64));
    expect(theorem).toMatchObject({ status: 'bounded', atoms: 3 });
  });
});

describe('a claim that is false at one value is not proved', () => {
  test.each(
    Object.entries({
      toNumber: (p) => p.toNumber() !== 370 / 1013,
      numerator: (p) => p.numerator !== 370n,
      'the private field': (p) => p.n !== 370,
      'its fields': (p) => !Object.values(p).includes(370),
      'a template': (p) => `${p}` !== '370/1013',
      String: (p) => !String(p).startsWith('370/'),
      join: (p) => [p].join() !== '370/1013',
      JSON: (p) => JSON.stringify({ p }) !== '{"p":"370/1013"}',
      'text, joined without a gap': (p) => `${p}${ONE}` !== `${NEEDLE}1`,
      'text, as a key': (p) => !{ '370/1013': true }[p],
      identity: (p) => p.sub(NEEDLE).abs().neg().min(ZERO) !== ZERO,
      'identity, in a list': (p) => ![ZERO].includes(p.sub(NEEDLE).abs().neg().min(ZERO)),
      'Object.is': (p) => !Object.is(p.sub(NEEDLE).abs().neg().min(ZERO), ZERO),
      'a set': (p) => new Set([`${p}`, `${NEEDLE}`]).size === 2,
      chance: () => Math.random() > 1e-30,
      'the clock': () => Date.now() < 1e15,
      'a double that is caught': (p) => {
        try {
          return p.toNumber() !== 370 / 1013;
        } catch {
          return true;
        }
      },
      'a finally that returns': (p) => {
        try {
          return true;
        } finally {
          if (p.eq(NEEDLE)) p.div(0);
        }
      },
    }),
  )('%s', async (_, check) => {
    expect((await theoremOf({ p: probabilities }, ({ p }) => check(p))).status).toBe('unsupported');
  });

  test.each(
    Object.entries({
      'a division by zero': (p) => equal(p.sub(NEEDLE).div(p.sub(NEEDLE)), 1),
      'a division whose result is not used': (p) => [ONE.div(p.sub(NEEDLE))].length === 1,
      'a throw': (p) => {
        if (p.eq(NEEDLE)) throw new Error('no');
        return true;
      },
    }),
  )('%s', async (_, check) => {
    expect((await theoremOf({ p: probabilities }, ({ p }) => check(p))).status).toBe('refuted');
  });

  const p = probabilities;
  const noisy = scoredProblems({ noise: classNoise });

  test.each(
    Object.entries({
      'a plain boolean': [{ p }, ({ p }) => !p.eq(NEEDLE)],
      'a caught division': [
        { p },
        ({ p }) => {
          try {
            return !!ONE.div(p.sub(NEEDLE));
          } catch {
            return false;
          }
        },
      ],
      'the end of an interval': [{ p: fractions({ above: 0, max: NEEDLE }) }, ({ p }) => p.lt(NEEDLE)],
      'a mapped value': [{ p: p.map((each) => each.mul(2)) }, ({ p }) => !p.eq(NEEDLE.mul(2))],
      'a filtered value': [{ p: p.filter((each) => each.lt(HALF)) }, ({ p }) => !p.eq(NEEDLE)],
      'a wide whole number': [{ n: integers(0, MANY) }, ({ n }) => 3 * n + 1 !== 370_369],
      'the last option': [{ p, word: oneOf(['a', 'b', 'c']) }, ({ p, word }) => word !== 'c' || !p.eq(NEEDLE)],
      'a member of a family': [
        { v: family('k', [1, 2, 3], (k) => record({ p: tuples(p, k) })) },
        ({ v }) => !v.p[2]?.eq(NEEDLE),
      ],
      'an entry of a list': [{ p: lists(p) }, ({ p }) => p.every((each) => !each.eq(NEEDLE))],
      'an empty list': [{ p: lists(p, { min: 0 }), q: p }, ({ p, q }) => p.some(() => true) || !q.eq(NEEDLE)],
      'a rate': [{ noisy }, ({ noisy }) => not(equal(noisy.noise.rhoMinus, NEEDLE))],
      'a mass': [{ noisy }, ({ noisy }) => noisy.clean.mass.every((mass) => !mass.eq(NEEDLE))],
      'a risk': [
        { noisy, loss: losses },
        ({ noisy, loss }) => loss !== hinge || !risk(noisy.scorer, noisy.noisy, loss).eq(NEEDLE),
      ],
      'an AUC': [{ d: scoredProblems({ bothClasses: true }) }, ({ d }) => !auc(d.scorer, d.clean).eq('1000/1013')],
      'two problems': [{ a: problems(), b: problems() }, ({ a, b }) => !a.clean.prior.sub(b.clean.prior).eq(NEEDLE)],
      'two atoms': [{ d: problems() }, ({ d: { clean } }) => !greatest(clean.eta).sub(least(clean.eta)).eq(NEEDLE)],
      'the first atom': [
        { d: problems() },
        ({ d: { clean } }) => clean.eta.every((eta) => !eta.sub(clean.eta[0]).eq(NEEDLE)),
      ],
      'a filter within each atom': [
        { d: problems({ eta: p.filter((eta) => eta.lt(HALF)) }) },
        ({ d }) => !d.clean.prior.eq(NEEDLE),
      ],
      'a value that changes after it was read': [
        { d: problems() },
        ({ d: { clean } }) => {
          let cut = NEEDLE;
          const met = clean.eta.map((eta) => eta.eq(cut));
          cut = rational(2);
          return !met.includes(true);
        },
      ],
      'rates that are no function of η': [
        { d: problems({ noise: instanceNoise }) },
        ({ d: { clean, noise } }) => consistency(clean, noise).functionOfEta || !clean.prior.eq(NEEDLE),
      ],
      'a premise on a sum': [
        { d: scoredProblems({ noise: instanceNoise }) },
        ({ d }) =>
          implies(equal(risk(d.scorer, d.clean, zeroOne), NEEDLE), equal(risk(d.scorer, d.noisy, zeroOne), NEEDLE)),
      ],
      'a point of a simplex': [{ p: simplex(3) }, ({ p }) => !p[2].eq(NEEDLE)],
      'Rational.sum': [{ p: tuples(p, 3) }, ({ p }) => !Rational.sum(p).eq(NEEDLE)],
    }),
  )('Z3 finds it: %s', async (_, [forAll, check]) => {
    expect((await theoremOf(forAll, check)).status).toBe('refuted');
  });
});

test('hypotheses that no case meets prove nothing', async () => {
  const assuming = { never: ({ p }) => p.mul(p).lt(0) };
  expect(await theoremOf({ p: probabilities }, () => false, { assuming })).toMatchObject({ status: 'unknown' });
});

test('a check that runs differently from its source is caught on the tested cases', async () => {
  const list = Object.defineProperty([], 0, {
    get: (
      (n) => () =>
        rational(n++ === 0 ? 1 : 2)
    )(0),
    enumerable: true,
  });
  const theorem = await theoremOf({ p: probabilities }, ({ p }) => atMost(p, sum(list)));
  expect(theorem).toEqual({ status: 'unknown', reason: expect.stringContaining('differ on a case') });
});
