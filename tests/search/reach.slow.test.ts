import { verifyClaim } from 'noisecheck';
import { describe, expect, test } from 'vitest';
import * as groups from './false-claims.ts';

const { attained, patterns, ...thin } = groups;
const SEEDS = [1, 2];

// The search is random, so what is promised is a rate. `npm run bench -- reach` measures it on more seeds.
test.each(Object.entries(thin))('%s: nine in ten are refuted', async (_, claims) => {
  const verdicts = [];
  for (const each of claims) for (const seed of SEEDS) verdicts.push((await verifyClaim(each, { seed })).verdict);
  expect(verdicts.filter((verdict) => verdict !== 'refuted' && verdict !== 'holds')).toEqual([]);
  expect(verdicts.filter((verdict) => verdict === 'refuted').length / verdicts.length).toBeGreaterThanOrEqual(0.9);
});

describe.each(Object.entries({ attained, patterns }))('%s', (_, claims) => {
  test.each(claims)('$id escapes random cases, and is refuted on each seed', async (claim) => {
    expect((await verifyClaim(claim, { guided: false })).verdict).toBe('holds');
    for (const seed of SEEDS) expect((await verifyClaim(claim, { seed })).verdict).toBe('refuted');
  });
});
