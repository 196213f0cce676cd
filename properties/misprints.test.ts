import { verifyClaim } from 'noisecheck';
import { expect, test } from 'vitest';
import { replayCase } from '../src/claims/verify.ts';
import { menon } from './menon/index.ts';

const one = (eta) => [{ mass: '1', eta, s: '1' }];

// The known witnesses have 1, 1, 2 and 1 atoms.
test.each([
  ['sln-corrected-loss', one('1/3'), { rho: '1/3', l: 'zero-one' }, ['5/9', '1']],
  ['ccn-corrected-loss', one('1/2'), { rhoPlus: '0', rhoMinus: '1/3', l: 'zero-one' }, ['1/6', '1/2']],
  [
    'balanced-unhinged',
    [
      { mass: '1/2', eta: '0', s: '-1' },
      { mass: '1/2', eta: '1', s: '1' },
    ],
    { rhoPlus: '0', rhoMinus: '1/3' },
    ['0', '-2/3'],
  ],
  ['zero-one-regret', one('1/3'), {}, ['1/3', '1/6']],
])('%s-as-printed ends on one counterexample for 30 seeds', async (id, atoms, parameters, sides) => {
  const claim = menon.find((each) => each.id === `${id}-as-printed`);
  for (let seed = 0; seed < 30; seed++) {
    // With 5 runs only the very first case is enumerated, so the answer must come from shrinking random ones.
    for (const runs of [1000, 5]) {
      const { counterexample } = await verifyClaim(claim, { seed, runs });
      expect({ ...counterexample, sides: counterexample.sides.map(({ value }) => value) }).toMatchObject({
        atoms,
        parameters,
        sides,
      });
    }
  }
});

const positive = { weight: 1, eta: 1, scorer: 1 };
const loss = { name: 'zero-one' };

test.each([
  ['sln-corrected-loss', { problem: { atoms: [positive], rho: '1/4' }, loss }, ['1/4', '-1/2']],
  ['ccn-corrected-loss', { problem: { atoms: [positive], rhoPlus: '1/4', rhoMinus: 0 }, loss }, ['1/4', '0']],
  [
    'balanced-unhinged',
    { problem: { atoms: [positive, { weight: 1, eta: 0, scorer: -1 }], rhoPlus: '1/4', rhoMinus: '1/4' } },
    ['0', '-2'],
  ],
  ['zero-one-regret', { problem: { atoms: [{ ...positive, scorer: -1 }] } }, ['1', '1/2']],
])('%s-as-printed gives the known values on its known witness', (id, values, sides) => {
  const { counterexample } = replayCase(
    menon.find((each) => each.id === `${id}-as-printed`),
    { version: 1, values },
  );
  expect(counterexample.sides.map(({ value }) => value)).toEqual(sides);
});
