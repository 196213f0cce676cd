import {
  atMost,
  claim,
  equal,
  fractions,
  integers,
  lessThan,
  logistic,
  losses,
  probabilities,
  rational,
  reals,
  simplex,
  verifyClaim,
} from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { rounding } from '../exact/rounding.ts';

const run = (forAll, check, fields, seed) =>
  verifyClaim(claim({ id: 'c', statement: 's', forAll, check, ...fields }), { runs: 300, seed });
const p = probabilities;
const numeric = { tolerance: 1e-12, reason: 'rounding' };
const sigmoid = (z) => 1 / (1 + Math.exp(-z));

describe('rounding does not refute', () => {
  const third = rational(1 / 3);
  test.each([
    ['a rounded loss', { p }, ({ p }) => equal(logistic.at(p).minus.sub(logistic.at(p).plus), p)],
    ['a root', { p }, ({ p }) => atMost(p, Math.sqrt(p.mul(p).toNumber()))],
    ['a quotient', { p }, ({ p }) => equal(p.mul(1 / 3).mul(3), p)],
    ['a constant', { p }, ({ p }) => equal(p.mul(third).mul(3), p)],
    ['a difference', { z: reals(0, 60) }, ({ z }) => equal(rational(1 - sigmoid(z)), rational(sigmoid(-z)))],
    ['large numbers', { z: reals(1, 1e9) }, ({ z }) => equal(rational(Math.sqrt(z) ** 2).sub(z), 0)],
    [
      'a boolean',
      { q: simplex(5, { positive: true }) },
      ({ q }) => -q.reduce((sum, x) => sum + x.toNumber() * Math.log(x.toNumber()), 0) <= Math.log(5),
    ],
    ['a boolean with no function', { x: reals(0, 1) }, ({ x }) => x + 0.1 - 0.1 <= x],
    ['a boolean on whole numbers', { n: integers(1, 50) }, ({ n }) => Math.sqrt(n) ** 2 >= n],
    ['roots of whole numbers', { n: integers(1, 200) }, ({ n }) => atMost(n, rational(Math.sqrt(n)).pow(2))],
  ])('%s', async (_, forAll, check) => {
    expect(await run(forAll, check)).toMatchObject({
      verdict: 'error',
      evidence: 'numeric',
      reason: expect.stringContaining('Declare numeric'),
    });
  });

  test('a strict inequality in a numeric claim', async () => {
    expect((await run({ z: reals(0, 60) }, ({ z }) => lessThan(sigmoid(z), 1), { numeric })).verdict).toBe('error');
  });
});

test.each([
  ['numeric', { p }, ({ p }) => atMost(Math.sqrt(p.toNumber()), p)],
  ['numeric', { p }, ({ p }) => [equal(p.mul(1 / 3).mul(3), p), atMost(p.mul(0.9), '1/2')]],
  ['numeric', { p }, ({ p }) => p.toNumber() ** 2 >= p.toNumber()],
  ['exact', { p }, ({ p }) => atMost(p.add('1e-50'), 1)],
  ['exact', { p }, ({ p }) => atMost(p.add(1e-20), 1)],
  ['exact', { p }, ({ p }) => lessThan(p, p)],
  ['exact', { p }, ({ p }) => p.lt(1)],
  ['exact', { p, loss: losses }, ({ p, loss }) => atMost(loss.at(p).plus.add('1e-30'), loss.at(p).plus)],
])('a real failure is refuted, as %s, with no excuse (%#)', async (evidence, forAll, check) => {
  const result = await run(forAll, check);
  expect(result).toMatchObject({ verdict: 'refuted', evidence });
  expect(result.reason).toBeUndefined();
});

test('a claim that holds through doubles is not called exact', async () => {
  expect(await run({ p }, ({ p }) => equal(rational(Math.exp(p.toNumber() * 1e-20)), 1))).toMatchObject({
    verdict: 'holds',
    evidence: 'numeric',
  });
});

test('nor is the error for comparing two doubles', async () => {
  expect(await run({ z: reals(0.1, 0.9) }, ({ z }) => atMost(z * z, z))).toMatchObject({
    verdict: 'error',
    evidence: 'numeric',
  });
});

describe('the absolute tolerance', () => {
  const [z, open] = [reals(30, 100), reals(1e-9, 1 - 1e-9)];
  const kl = (a, b) => a * Math.log(a / b) + (1 - a) * Math.log((1 - a) / (1 - b));

  test.each([
    ['a factor', { z }, ({ z }) => equal(sigmoid(-z), 2 * Math.exp(-z))],
    ['a tenth of a percent', { z }, ({ z }) => atMost(sigmoid(-z), 0.999 * Math.exp(-z))],
    ['a sign', { z }, ({ z }) => equal(sigmoid(-z), -Math.exp(-z))],
    ['a side of 0', { z }, ({ z }) => atMost(sigmoid(-z), 0)],
    ['a side of 0, in part of the range', { z: reals(0, 100) }, ({ z }) => atMost((z - 60) * Math.exp(-z), 0)],
    ['only the far tail', { z: reals(0, 100) }, ({ z }) => atMost(z * Math.exp(-z), 50 * Math.exp(-z))],
    ['whole numbers', { n: integers(0, 200) }, ({ n }) => atMost(n * 0.5 ** n, 80 * 0.5 ** n)],
    ['a list', { z }, ({ z }) => equal([1, sigmoid(-z)], [1, 2 * Math.exp(-z)])],
    ['small inputs', { x: reals(1e-9, 1e-7) }, ({ x }) => atMost(x * x, x * x * x)],
  ])('gives no tick to %s', async (_, forAll, check) => {
    const result = await run(forAll, check, { numeric });
    expect(result).toMatchObject({ verdict: 'vacuous', reason: expect.stringContaining('relative: true') });
    expect(result.counterexample.sides).toHaveLength(2);
    expect((await run(forAll, check, { numeric: { ...numeric, absolute: true } })).verdict).toBe('holds');
  });

  test.each([
    ["Pinsker's inequality", { a: open, b: open }, ({ a, b }) => atMost(2 * (a - b) ** 2, kl(a, b))],
    ['the χ² bound', { a: open, b: open }, ({ a, b }) => atMost(kl(a, b), (a - b) ** 2 / (b * (1 - b)))],
    ['a complement', { z: reals(0, 60) }, ({ z }) => equal(1 - sigmoid(z), sigmoid(-z))],
    ['a complement, scaled', { z: reals(0, 60) }, ({ z }) => equal((1 - sigmoid(z)) / (z + 3), sigmoid(-z) / (z + 3))],
    ['a complement, against 0', { z: reals(0, 100) }, ({ z }) => atMost(sigmoid(-z) - (1 - sigmoid(z)), 0)],
    ['softplus, against 0', { z: reals(0, 900) }, ({ z }) => atMost(Math.exp(-z) / 2 - Math.log(1 + Math.exp(-z)), 0)],
    ['a complement, damped', { z: reals(0, 60) }, ({ z }) => equal((sigmoid(-z) - (1 - sigmoid(z))) * Math.exp(-z), 0)],
    ['softplus', { z: reals(-60, 60) }, ({ z }) => atMost(Math.log(1 + Math.exp(-z)), Math.exp(-z))],
    ['a series', { x: reals(0, 1) }, ({ x }) => atMost(1 - Math.cos(x), (x * x) / 2)],
    ['a remainder', { x: reals(0, 1) }, ({ x }) => atMost((x * x) / 2, Math.exp(x) - 1 - x)],
    ['a residual', { x: reals(1, 9) }, ({ x }) => atMost(Math.abs(Math.exp(Math.log(x)) - x), 0)],
    [
      'a variance',
      { a: open, b: open },
      ({ a, b }) => equal((a * a + b * b) / 2 - ((a + b) / 2) ** 2, (a - b) ** 2 / 4),
    ],
    [
      'a root',
      { e: fractions({ min: 0, max: 1 }) },
      ({ e }) => atMost(e.sub('1/2').pow(2).mul(2), 1 - 2 * Math.sqrt(e.mul(e.complement()).toNumber())),
    ],
  ])('still covers the rounding in %s', async (_, forAll, check) => {
    for (const seed of [1, 2, 3])
      expect(await run(forAll, check, { numeric }, seed)).toMatchObject({ verdict: 'holds' });
  });
});

test('only a rounded constant, and no other double outside a case, makes a tiny binary gap suspect', async () => {
  const tiny = rational(1, 2n ** 60n);
  const verdict = async () => (await run({ p }, ({ p }) => atMost(p.add(tiny), p))).verdict;
  rounding.hasConstants = false;
  rational('1/3').toNumber();
  expect([await verdict(), await verdict()]).toEqual(['refuted', 'refuted']);
  rational(Math.LN2);
  expect(await verdict()).toBe('error');
});
