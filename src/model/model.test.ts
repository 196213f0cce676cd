import * as model from 'noisecheck';
import { describe, expect, test } from 'vitest';

const { consistency, distribution, empirical, iln, lossTable, rational } = model;
const plain = (value) => JSON.parse(JSON.stringify(value));

describe('distributions', () => {
  test('read fractions, decimals, integers and doubles', () => {
    const { mass, eta, prior } = distribution({ mass: ['1/4', '0.25', 0.5], eta: [1, 0n, '1/3'] });
    expect(plain({ mass, eta, prior })).toEqual({ mass: ['1/4', '1/4', '1/2'], eta: ['1', '0', '1/3'], prior: '5/12' });
  });

  test('print as the call that makes them', () => {
    expect(`${distribution({ mass: [1], eta: [0.5] })}`).toBe('distribution({ mass: ["1"], eta: ["1/2"] })');
    expect(`${distribution({ mass: [1], eta: [0], x: [[2]] })}`).toBe(
      'distribution({ mass: ["1"], eta: ["0"], x: [["2"]] })',
    );
    expect(`${model.ccn('1/4', 0)}`).toBe('flip rates {"plus":"1/4","minus":"0"}');
  });

  test('of a sample merge equal features, and only those', () => {
    const { mass, eta, x } = empirical({
      labels: [1, -1, -1],
      x: [
        [1, 23],
        [12, 3],
        [1, 23],
      ],
      weights: [1, 2, 3],
    });
    expect(plain({ mass, eta, x })).toEqual({
      mass: ['2/3', '1/3'],
      eta: ['1/4', '0'],
      x: [
        ['1', '23'],
        ['12', '3'],
      ],
    });
    expect(plain(empirical({ labels: [1, 0, 1] }).eta)).toEqual(['1', '0', '1']);
  });
});

describe('noise', () => {
  test('knows its extreme rates', () => {
    const noise = iln(['1/2', 0, '1/4'], ['1/4', '1/4', '1/4']);
    expect(plain([noise.minRate, noise.maxRate, model.idn(['1/3', 0]).maxRate])).toEqual(['1/8', '3/8', '1/3']);
  });

  test('keeps the features', () => {
    const clean = distribution({ mass: [1], eta: [0.5], x: [[7]] });
    expect(model.contaminate(clean, { alpha: 0, beta: 0, prior: 0.5 }).x).toEqual(clean.x);
  });

  test.each([
    ['rising below ½', [0, '1/3'], [0, '1/4'], [0, '1/4'], []],
    ['falling above ½', [1, '2/3'], [0, '1/4'], [0, '1/4'], []],
    ['a dip at ½ itself', ['1/3', '1/2', '2/3'], ['1/4', 0, '1/4'], ['1/4', 0, '1/4'], []],
    ['f₊ falling below ½', [0, '1/3'], ['1/4', 0], [0, 0], ['unimodal']],
    ['f₋ rising above ½', ['2/3', 1], [0, 0], [0, '1/4'], ['unimodal']],
    ['one bad step of two', [0, '1/4', '1/3'], [0, '1/4', 0], [0, '1/4', 0], ['unimodal']],
    ['f₊ − f₋ rising once', [0, '1/4', '1/3'], [0, 0, '1/4'], [0, 0, 0], ['differenceFalls']],
    ['f₋ falling across ½', [0, 1], [0, 0], ['1/4', 0], ['differenceFalls']],
    ['f₊ up at one η', [0, 0, 0], [0, 0, '1/4'], [0, 0, 0], ['functionOfEta']],
    ['f₋ down at one η', [0, 0], [0, 0], ['1/4', 0], ['functionOfEta']],
    ['a total of 1', [0], ['1/4'], ['3/4'], ['totalBelowOne']],
  ])('consistency of %s', (_, eta, plus, minus, broken) => {
    const clean = distribution({ mass: eta.map(() => rational(1, eta.length)), eta });
    const conditions = Object.entries(consistency(clean, iln(plus, minus)));
    expect(conditions.filter(([, met]) => !met).map(([name]) => name)).toEqual(broken);
  });
});

describe('losses', () => {
  const table = lossTable([
    { score: 2, plus: 5, minus: 6 },
    { score: -1, plus: 1, minus: 2 },
    { score: 0, plus: 3, minus: 4 },
  ]);

  test('a table is a step function', () => {
    expect([-9, -1, -0.5, 0, 1, 2, 9].map((score) => `${table.at(rational(score)).plus}`).join('')).toBe('1113355');
  });

  test('have the names that saved cases use', () => {
    const { zeroOne, hinge, unhinged, ramp, square, logistic, exponential } = model;
    expect(
      [zeroOne, hinge, unhinged, ramp, square, logistic, exponential, model.costSensitive('1/3'), table].map(
        ({ name }) => name,
      ),
    ).toEqual([
      ...['zero-one', 'hinge', 'unhinged', 'ramp', 'square', 'logistic', 'exponential', 'cost-sensitive(1/3)'],
      'table of (ℓ₊, ℓ₋): (1, 2), (3, 4) from 0, (5, 6) from 2',
    ]);
  });

  test('logistic loss does not overflow', () => {
    expect(plain(model.logistic.at(rational(-1000)))).toEqual({ plus: '1000', minus: '0' });
  });
});
