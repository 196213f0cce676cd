import { expect, test } from 'vitest';
import { rational } from '../../exact/rational.ts';
import { compileFormula } from '../evaluate/compile.ts';
import { readExpression } from '../read.ts';
import { readRowLoss } from '../row-loss.ts';
import { rowValue } from './row.ts';

const POINT = { shares: [0.25, 0, 0.75], z: [0.3, -1.2, 2], logs: [-1.1, -2.3, -0.6] };
const at = (text, point = POINT) => rowValue(readRowLoss(text, 'classes'), point, { near: 1e-6 });
const margin = (text, value, shares = [1, 0]) =>
  rowValue(readRowLoss(text, 'margin'), { shares, v: { value, exact: rational(value) } }, { near: 1e-6 });

test.each([
  '-log(p(y)) + 2*(1 - p(y))',
  'gce(0.7, y, p) + sce(2, 3, -4, y, p) * nce(y, p)',
  'focal(0.5, y, p) / smoothed(0.1, y, p) - brier(y, p)',
  'log(sum(k in Y: exp(z(k) / 2))) - z(y)^3',
  'max(k in Y: z(k) + [k != y]) - min(p(y), 0.4) + abs(z(y) - 1)',
  'prod(k in Y: sqrt(p(k)))^z(y) + E(k ~ p: z(k) * K)',
  'if some(k in Y: z(k) > z(y)) and not p(y) < 0.1 then choose(z(y), 3) else sum(n in 1..4: (1 - p(y))^n / n)',
])('the derivatives of %s match differences', (text) => {
  const slopes = at(text).slopes();
  for (const name of ['z', 'logs']) {
    for (const [k, x] of POINT[name].entries()) {
      const [low, high] = [-1e-6, 1e-6].map(
        (step) => at(text, { ...POINT, [name]: POINT[name].with(k, x + step) }).value,
      );
      expect(slopes[name][k]).toBeCloseTo((high - low) / 2e-6, 7);
    }
  }
});

test.each([
  'crossEntropy(y, p)',
  'mae(y, p)',
  'gce(0.7, y, p)',
  'sce(2, 3, -4, y, p)',
  'nce(y, p)',
  'focal(0.5, y, p)',
  'smoothed(0.1, y, p)',
  'brier(y, p)',
])('a claim and the gate give %s the same value', (text) => {
  const objective = readExpression(`classes 3\nfor p(Y), q(Y) simplex\nof E(y ~ q: ${text})`, 'f');
  const [p, q] = [
    ['1/8', '1/4', '5/8'],
    ['1/4', '0', '3/4'],
  ].map((row) => row.map((each) => rational(each)));
  const { approximate } = compileFormula(objective).at({}, { p, q }).value(objective.of.core);
  expect(at(text, { ...POINT, logs: p.map((each) => Math.log(each.toNumber())) }).value).toBeCloseTo(approximate, 12);
});

test('stop has the value of its argument, and no derivative', () => {
  const point = { ...POINT, shares: [0, 0, 1] };
  const row = at('stop(z(y)) * z(y)', point);
  expect([row.value, row.slopes().z]).toEqual([4, [0, 0, 2]]);
});

test('nothing overflows on the way to a modest value', () => {
  expect([margin('logistic(y, v)', -1000).value, margin('logistic(y, v)', -1000).slopes().v]).toEqual([1000, -1]);
  const row = at('-log(0.5 * p(y))', { shares: [1, 0], logs: [-2000, 0] });
  expect(row.value).toBeCloseTo(2000 + Math.LN2, 10);
  expect(row.slopes().logs[0]).toBeCloseTo(-1, 10);
});

test('a fraction stays exact, a kink has no derivative, and 0 is no divisor', () => {
  expect(`${margin('ramp(y, v)', 0.5, [0, 1]).exact}`).toBe('3/4');
  expect([margin('hinge(y, v)', 1).slopes(), margin('hinge(y, v)', 0).slopes().v]).toEqual([null, -1]);
  expect([margin('1 / v', 0).value, margin('[log(v) > 0]', -1).value]).toEqual([Number.NaN, Number.NaN]);
});

test.each([
  ['-log(q(y))', 'formula:1:6: unknown name "q"'],
  ['p(y) > 0', 'must be a number'],
  ['1 - p(y', 'never closed'],
  ['1\nshow 1', 'formula:1:'],
])('%j is refused', (text, reason) => {
  expect(() => readRowLoss(text, 'classes')).toThrow(reason);
});
