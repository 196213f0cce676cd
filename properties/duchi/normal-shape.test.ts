import { claim, verifyClaim } from 'noisecheck';
import { expect, test } from 'vitest';
import { normal, seeded } from '../../src/numeric/random.ts';
import { laplaceCdf, looksNormal, shapePower } from './normal-shape.ts';

const allowance = { variance: 1.05, shift: 0 };
const exponential = (random) => -Math.log(1 - random());

/** The share of samples of n draws that the test rejects. */
async function rejections(draw, n, samples) {
  const shape = claim({
    id: 'shape',
    statement: 'the draws are normal',
    statistical: { falseAlarm: 1e-4, power: 'measured here' },
    simulate({ seed }) {
      const random = seeded(seed, 'shape');
      return looksNormal(
        Array.from({ length: n }, () => draw(random)),
        allowance,
        'draws',
      );
    },
  });
  let count = 0;
  for (let seed = 0; seed < samples; seed++) count += (await verifyClaim(shape, { seed })).verdict === 'refuted';
  return count / samples;
}

const laplace = (random) => (exponential(random) - exponential(random)) / Math.SQRT2;

test('normal draws pass', async () => {
  expect(await rejections(normal, 2000, 100)).toBe(0);
});

test.each([
  ['Laplace', laplace],
  ['uniform', (random) => Math.sqrt(3) * (2 * random() - 1)],
  ['skewed', (random) => (exponential(random) + exponential(random) - 2) / Math.SQRT2],
])('%s draws with the same mean and variance fail', async (_, draw) => {
  expect(await rejections(draw, 2000, 20)).toBe(1);
});

test('the stated power is a lower bound, and a useful one', async () => {
  const [stated, seen] = [shapePower(laplaceCdf, 400, allowance), await rejections(laplace, 400, 400)];
  expect(seen).toBeGreaterThan(stated - 0.1);
  expect(seen).toBeLessThan(stated + 0.3);
});
