// Values worked out on paper.
import * as model from 'noisecheck';
import { expect, test } from 'vitest';

const { corrected, distribution, leastRisk, rational } = model;
const quarter = rational(1, 4);

test('the smooth losses, and their least risks', () => {
  const near = (value) => expect.closeTo(value, 12);
  const of = (loss) => [
    ...Object.values(loss.at(rational(Math.log(3)))),
    leastRisk(quarter, loss),
    leastRisk(rational(0), loss),
  ];
  expect(of(model.logistic).map((value) => value.toNumber())).toEqual(
    [Math.log(4 / 3), Math.log(4), Math.log(4) - 0.75 * Math.log(3), 0].map(near),
  );
  expect(of(model.exponential).map((value) => value.toNumber())).toEqual([1 / 3, 3, Math.sqrt(3) / 2, 0].map(near));
});

test('the least risks of a cost, a table and a corrected loss', () => {
  const table = model.lossTable([
    { score: 0, plus: 8, minus: 0 },
    { score: 1, plus: 1, minus: 1 },
  ]);
  const losses = [model.costSensitive('1/5'), table, corrected(model.zeroOne, model.sln('1/8'))];
  expect(losses.map((loss) => `${leastRisk(quarter, loss)}`)).toEqual(['3/20', '1', '1/6']);
});

test('the error rates within each class', () => {
  const on = distribution({ mass: ['1/2', '1/2'], eta: [1, quarter] });
  expect([model.fnr([1, -1], on), model.fpr([1, 0], on)].join(' ')).toBe('1/5 1/2');
});

test('symmetric and consistent noise', () => {
  const noise = model.sln(quarter);
  expect([noise.rho, noise.at(5).minus]).toEqual([quarter, quarter]);
  const tied = distribution({ mass: ['1/2', '1/2'], eta: [quarter, quarter] });
  expect(
    model
      .corrupt(
        tied,
        model.pcn(tied, (eta) => eta),
      )
      .eta.join(' '),
  ).toBe('3/8 3/8');
});

test('three classes', () => {
  const transition = model.uniformTransition(3, '1/2');
  const noisy = model.corruptMulticlass(model.multiclassDistribution({ mass: [1], eta: [[1, 0, 0]] }), transition);
  expect(noisy.joint[0].join(' ')).toBe('1/2 1/4 1/4');
  expect(`${model.multiclassRisk([[2, 4, 8]], noisy)}`).toBe('4');
});
