import fc from 'fast-check';
import * as noisecheck from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { countCases, enumerate } from '../search/cases/enumerate.ts';
import { complexity } from '../search/cases/order.ts';
import { readCase } from '../search/cases/read-case.ts';

const { family, fractions, integers, lists, oneOf, rational, record, scoredProblems, tuples } = noisecheck;
const draw = (domain, numRuns = 2000) => fc.sample(domain.arbitrary, { numRuns, seed: 7 });

function first(shape, count) {
  const found = [];
  for (const raw of enumerate(shape)) if (found.push(raw) === count) break;
  return found;
}

describe('enumeration', () => {
  test('lists fractions by simplicity', () => {
    expect(first(noisecheck.probabilities.shape, 7).join(' ')).toBe('0 1 1/2 1/3 2/3 1/4 3/4');
    expect(first(noisecheck.scores.shape, 7).join(' ')).toBe('0 1 -1 2 -2 1/2 -1/2');
    expect(first(integers(-1, 3).shape, 9).join(' ')).toBe('0 1 -1 2 3');
  });

  test('lists a finite domain whole, each case once, in order of size', () => {
    const { shape } = family('k', [1, 2], (k) =>
      record({ rows: lists(tuples(integers(-1, 1), k), { min: 0, max: 2 }) }),
    );
    const cases = [...enumerate(shape)];
    expect(new Set(cases.map((raw) => JSON.stringify(raw))).size).toBe(1 + 3 + 9 + (1 + 9 + 81));
    expect(cases).toHaveLength(104);
    expect(countCases(shape)).toBeGreaterThanOrEqual(104);
    const sizes = cases.map((raw) => complexity(shape, raw)).map(({ rows, total }) => rows + total);
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
  });

  test('skips the permutations of an unordered list', () => {
    expect([...enumerate(lists(oneOf(['a', 'b']), { min: 2, max: 2, unordered: true }).shape)].join(' ')).toBe(
      'a,a a,b b,b',
    );
  });
});

describe('random cases reach the hard corners', () => {
  const cases = draw(scoredProblems({ noise: noisecheck.instanceNoise }));
  test.each(
    Object.entries({
      'tied scores': ({ scorer }) => new Set(scorer.map(String)).size < scorer.length,
      'a zero score': ({ scorer }) => scorer.some((score) => score.eq(0)),
      'a score beyond 50': ({ scorer }) => scorer.some((score) => score.abs().gt(50)),
      'η = 0, ½ and 1 together': ({ clean }) => [0, 0.5, 1].every((value) => clean.eta.some((eta) => eta.eq(value))),
      'a rate within 0.001 of ½': ({ noise }) => noise.maxRate.gt('0.499'),
      'a denominator above a million': ({ clean }) => clean.eta.some(({ denominator }) => denominator > 1e6),
      'a mass below 0.0001': ({ clean }) => clean.mass.some((mass) => mass.lt('0.0001')),
      '64 atoms': ({ clean }) => clean.size === 64,
    }),
  )('%s', (_, isCorner) => {
    expect(cases.filter(isCorner).length).toBeGreaterThanOrEqual(10);
  });

  test('and every named loss, and tables half the time', () => {
    const names = draw(noisecheck.losses).map(({ name }) => name.split(' ')[0]);
    expect(new Set(names).size).toBe(8);
    expect(names.filter((name) => name === 'table').length).toBeGreaterThan(900);
  });
});

describe('domains keep their promises', () => {
  const kinds = { ...noisecheck };

  test.each(['symmetricNoise', 'classNoise', 'instanceNoise', 'instanceLabelNoise', 'consistentNoise'])(
    '%s stays below the limit, unless unrestricted',
    (name) => {
      const beyond = (noise) =>
        draw(noisecheck.problems({ noise }), 500).filter((problem) => problem.noise.maxRate.ge('1/2')).length;
      expect(beyond(kinds[name])).toBe(0);
      expect(beyond(kinds[name].unrestricted)).toBeGreaterThan(50);
    },
  );

  test('consistent noise is consistent, and leaves consistent rates as they are', () => {
    for (const { clean, noise } of draw(noisecheck.problems({ noise: noisecheck.consistentNoise }))) {
      expect(Object.values(noisecheck.consistency(clean, noise))).not.toContain(false);
      const rows = noise.rates.map(({ plus, minus }) => ({ rhoPlus: plus, rhoMinus: minus }));
      expect(noisecheck.consistentNoise.make({}, rows, clean).rates).toEqual(noise.rates);
    }
  });

  test('fractions stay inside a narrow open interval', () => {
    const values = draw(fractions({ above: '1000.001', below: '1000.002' }));
    expect(values.every((value) => value.gt('1000.001') && value.lt('1000.002'))).toBe(true);
    expect(new Set(values.map(String)).size).toBeGreaterThan(100);
  });

  test.each([
    ['fractions needs min or above', () => fractions({ max: 1 })],
    ['lower end below its upper end', () => fractions({ min: 1, max: 0 })],
    ['integers needs whole numbers', () => integers(0, 0.5)],
    ['a choice needs at least one option', () => oneOf([])],
    ['a choice repeats an option', () => oneOf([{}, {}])],
    ['max ≤ 1024', () => lists(integers(0, 1), { max: 2000 })],
    ['p must be a noisecheck domain: call it, as in scoredProblems()', () => record({ p: scoredProblems })],
    ['n must be a noisecheck domain', () => record({ n: [1, 2] })],
    ['"noize" is not an option', () => scoredProblems({ noize: 1 })],
    ['noise must be a kind of noise', () => scoredProblems({ noise: noisecheck.sln(0) })],
    ['atoms must be { min, max }', () => scoredProblems({ atoms: 3 })],
  ])('refusal: %s', (message, build) => {
    expect(build).toThrow(message);
  });
});

describe('saved cases', () => {
  const { shape } = record({ problem: noisecheck.linearProblems(), loss: noisecheck.losses });

  test('come back as they were', () => {
    for (const raw of first(shape, 300)) expect(readCase(shape, JSON.parse(JSON.stringify(raw)))).toEqual(raw);
  });

  const good = { problem: { dimension: 1, atoms: [{ weight: 1, eta: 0, x: [0] }], w: [0] }, loss: { name: 'hinge' } };
  test.each([
    ['case.loss must be an object, not missing', { problem: good.problem }],
    ['case.loss.name must be one of zero-one, hinge', { ...good, loss: { name: 'huber' } }],
    ['case.problem.w must be a list of 1 entries', { ...good, problem: { ...good.problem, w: [0, 0] } }],
    [
      'case.problem.w[0] must be a fraction in [-4, 4], not "wide"',
      { ...good, problem: { ...good.problem, w: ['wide'] } },
    ],
    ['case has no field "extra"', { ...good, extra: 1 }],
  ])('refusal: %s', (message, data) => {
    expect(() => readCase(shape, data)).toThrow(message);
  });
});

test('a list of records is shown as a table, and any other list on one line', () => {
  const domain = record({ rows: lists(record({ a: integers(0, 9), b: integers(0, 9) })), v: lists(integers(0, 9)) });
  expect(domain.show({ rows: [{ a: 1, b: 2 }], v: [3, 4] })).toEqual({
    atoms: [{ a: '1', b: '2' }],
    parameters: { v: '(3, 4)' },
  });
});

test('an arbitrary works, shrinks and prints in plain fast-check', () => {
  const property = fc.property(scoredProblems({ noise: noisecheck.symmetricNoise }).arbitrary, ({ clean, noisy }) =>
    noisy.prior.le(clean.prior),
  );
  const [{ clean, noise }] = fc.check(property, { seed: 1 }).counterexample;
  expect([clean.eta, noise.rho]).toEqual([[rational(0)], rational(1, 3)]);
  expect(() => fc.assert(property, { seed: 1 })).toThrow('distribution({ mass: ["1"], eta: ["0"] })');
});
