import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { normal, seeded } from '../src/numeric/random.ts';
import { folderWith, noisecheck } from './noisecheck.ts';

const experiment = (line, cwd) => noisecheck(['experiment', ...line.split(' ')], { cwd });

describe('experiment long-servedio', () => {
  test('by default hinge fails and unhinged does not, as the table and the picture show', () => {
    const folder = folderWith();
    const { status, stdout } = experiment('long-servedio --rates 0,0.2 --trials 5 --plot out.svg', folder);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^0\.2 +0\.50 ± 0\.00 +\S+ ± \S+ +0\.21 ± 0\.30 +0\.00 ± 0\.00 +0\.00 ± 0\.00$/m);
    expect(stdout).toContain('w = (1, 11.8), clean error 0.5');
    const svg = readFileSync(join(folder, 'out.svg'), 'utf8');
    for (const words of ['>A<', '>B<', '>H<', 'unhinged, talk']) expect(svg).toContain(words);
    expect(svg).not.toContain('NaN');
  });

  test('at γ = 1/2 only the solver that was cut off fails', () => {
    const [row] = experiment('long-servedio --gamma 1/2 --rates 0.2 --trials 60 --json').json().rows;
    expect(row).toMatchObject({ rho: 0.2, unconverged: 0, hinge: { mean: 0 } });
    // Its mean error is 0.28, and that of 60 trials has a deviation of 0.04.
    expect(row.truncatedHinge.mean).toBeGreaterThan(0.08);
  });
});

describe('experiment isotron', () => {
  const random = seeded('table');
  const rows = Array.from({ length: 200 }, (_, i) => [
    100 + (i % 2 ? 3 : -3) + normal(random),
    normal(random),
    i % 2 ? 'cat' : 'dog',
  ]);
  const table = ['size;age;class', ...rows.map((row) => row.join(';'))].join('\n');

  test('runs on synthetic digits, and the seed decides the result', () => {
    const run = (seed) => experiment(`isotron --alphas 1/8,2 --trials 3 --iterations 30 --seed ${seed} --json`).json();
    const result = run(1);
    const [mild, heavy] = result.rows;
    expect(result).toMatchObject({ seed: 1, scale: 1, scaleFitted: false });
    expect(mild.flipRate.mean).toBeLessThan(0.02);
    // The margins are near 0.93, where the rate is σ(−0.93/2) = 0.386; 2,400 flips have a deviation of 0.01.
    expect(heavy.flipRate.mean).toBeCloseTo(0.386, 1);
    for (const learner of ['ridge', 'isotron', 'penalisedRidge']) expect(mild[learner].mean).toBeGreaterThan(0.8);
    expect(heavy.ridge.mean).toBeLessThan(0.9);
    expect(run(1)).toEqual(result);
    expect(run(2).rows).not.toEqual(result.rows);
  });

  test("reads a user's gzipped table, and its name stays text in the plot", () => {
    const folder = folderWith({ '<b>&.csv.gz': gzipSync(table) });
    const { status, stdout } = experiment('isotron --data <b>&.csv.gz --alphas 1/8,1 --plot out.svg', folder);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^1\/8 +\S+ ± \S+ +(100|99)\.\d\d ± /m);
    expect(stdout).toContain('ridge with λ = 1 beats the Isotron');
    expect(stdout).not.toContain('talk');
    expect(readFileSync(join(folder, 'out.svg'), 'utf8')).toContain('&#60;b&#62;&#38;.csv.gz');
  });

  test('--fixed ignores the seed', () => {
    const folder = folderWith({ 'pets.csv': table });
    const run = (seed) => experiment(`isotron --data pets.csv --standardise --fixed --seed ${seed}`, folder).stdout;
    expect(run(1)).toContain("Isotron's ‖w‖");
    expect(run(2)).toBe(run(1));
  });

  test.each([
    ['isotron --data pets.csv --raw-features', 'With --raw-features there is no intercept'],
    ['isotron --data blank.csv', 'every feature is 0'],
    ['isotron --positive cat', '--positive applies to a table'],
    ['isotron --plot missing/out.svg', 'does not exist'],
    ['long-servedio --gamma 2', 'Give a number from'],
  ])('%s exits with 2 and says why', (line, message) => {
    const { status, stderr } = experiment(line, folderWith({ 'pets.csv': table, 'blank.csv': 'a,label\n0,0\n0,1\n' }));
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });
});
