import * as library from 'noisecheck';
import { expect, test } from 'vitest';

const { distribution, greatest, HALF, hinge, ONE, sln, subtract, sum } = library;
const [values, on, noise] = [[HALF], distribution({ mass: [1], eta: [HALF], x: [[1]] }), sln('1/4')];

test.each(
  Object.entries({
    sum: [values],
    least: [values],
    greatest: [values],
    dot: [values, values],
    scale: [values, 2],
    subtract: [values, values],
    sln: [HALF],
    ccn: [HALF, HALF],
    positiveUnlabelled: [HALF],
    idn: [values],
    iln: [values, values],
    corrupt: [on, noise],
    contaminate: [on, { alpha: 0, beta: 0, prior: HALF }],
    corrected: [hinge, noise],
    costSensitive: [HALF],
    leastRisk: [HALF, hinge],
    risk: [values, on, hinge],
    balancedRisk: [values, on, hinge],
    bayesRisk: [on, hinge],
    regret: [values, on, hinge],
    minimisers: [values, (each) => each],
    confusion: [values, on],
    fnr: [values, on],
    fpr: [values, on],
    expectation: [values, on],
    linearScorer: [values, on],
    squareMinimiser: [on],
    meanOperator: [on],
  }),
)('%s refuses an argument too many', (name, inputs) => {
  const fn = Reflect.get(library, name);
  expect(fn(...inputs)).toBeDefined();
  for (const surplus of [0, ONE, values]) {
    if (typeof inputs.at(-1) === 'number' && surplus === values) continue;
    expect(() => fn(...inputs, surplus)).toThrow(`${name} takes ${inputs.length} argument`);
  }
});

test('they may be callbacks', () => {
  const rows = [
    [HALF, ONE],
    [ONE, ONE],
  ];
  expect(rows.map(sum).join()).toBe('3/2,2');
  expect(Array.from(rows, greatest).join()).toBe('1,1');
  expect(rows.reduce(subtract).join()).toBe('-1/2,0');
  expect([HALF].map(sln)[0].rho).toEqual(HALF);
});
