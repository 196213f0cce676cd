import { atMost, equal, lessThan } from 'noisecheck';
import { expect, test } from 'vitest';
import { proveLemma } from './lemma.ts';

const prove = (core, seconds = 120) => proveLemma({ fact: 'f', lift: 'l', core }, Date.now() + 1000 * seconds);

test('a true fact is proved, and shown as Z3 saw it', async () => {
  const core = ({ p }) => ({ given: [atMost(0, p), atMost(p, 1)], show: atMost(p.mul(p.complement()), '1/4') });
  expect(await prove(core)).toEqual({
    status: 'proved',
    fact: 'f',
    lift: 'l',
    formula: 'if 0 ≤ p and p ≤ 1, then p·(1 − p) ≤ 1/4',
  });
});

test('a fact that fails at one point is refuted there', async () => {
  const core = ({ p }) => ({ given: [], show: [atMost(p, p), lessThan(0, p.mul(3).add(1).abs())] });
  expect(await prove(core)).toMatchObject({ status: 'refuted', detail: 'the conclusion fails at p = -1/3' });
});

test('an irrational counterexample is given in decimals', async () => {
  const { detail } = await prove(({ p }) => ({ given: [equal(p.mul(p), 2), atMost(0, p)], show: atMost(p, 1) }));
  expect(detail).toContain('p = 1.41421356');
});

test('hypotheses that contradict each other prove nothing', async () => {
  expect((await prove(({ p }) => ({ given: [lessThan(p, 0), lessThan(0, p)], show: equal(p, 7) }))).status).toBe(
    'contradictory',
  );
});

test('a divisor must be shown not to be 0', async () => {
  const core = ({ p, q }) => ({ given: equal(p, 1), show: equal(p.div(q), p.div(q)) });
  expect(await prove(core)).toMatchObject({ status: 'refuted', detail: 'a divisor is 0 at p = 1, q = 0' });
});

test("a variable's name stays a name", async () => {
  const core = (reals) => ({ given: [], show: equal(reals['x Real) (assert false) (declare-const y'], 1) });
  expect((await prove(core)).status).toBe('refuted');
});

test.each([
  ['the proof shows nothing', () => ({ given: [], show: [] })],
  ['the proof shows nothing', () => ({ given: [], show: true })],
  ['a proof returns { given, show }', () => ({ given: [] })],
  ['use its methods', ({ p }) => ({ given: [], show: p < 1 })],
])('a malformed proof is an error: %s', async (detail, core) => {
  expect(await prove(core)).toMatchObject({ status: 'error', detail: expect.stringContaining(detail) });
});

test('a proof that outruns its limit is stopped, and is no pass', async () => {
  // Cauchy–Schwarz in 12 dimensions is true, and far beyond the solver.
  const core = (reals) => {
    const dot = (u, v) =>
      Array.from({ length: 12 }, (_, i) => reals[u + i].mul(reals[v + i])).reduce((a, b) => a.add(b));
    return { given: [], show: atMost(dot('u', 'v').mul(dot('u', 'v')), dot('u', 'u').mul(dot('v', 'v'))) };
  };
  expect((await prove(core, 2)).status).toBe('timeout');
});
