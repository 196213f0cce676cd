import { expect, test } from 'vitest';
import { distribution } from './distribution.ts';
import { corrupt } from './noise.ts';
import { atLeastShare, majority, voteChance, voteNoise } from './votes.ts';

const texts = (values) => values.map(String);
const atEachCount = (rule, votes) => Array.from({ length: votes + 1 }, (_, positives) => `${rule(positives, votes)}`);
const clean = distribution({ mass: ['1/4', '1/4', '1/2'], eta: ['3/5', 0, '1/3'] });

test('a majority is more than half, and a tie is a fair coin', () => {
  expect(atEachCount(majority, 3)).toEqual(['0', '0', '1', '1']);
  expect(atEachCount(majority, 4)).toEqual(['0', '0', '1/2', '1', '1']);
});

test('a share is compared exactly, where doubles would round', () => {
  expect(atEachCount(atLeastShare('7/10'), 10).indexOf('1')).toBe(7);
  expect(atEachCount(atLeastShare('7/10'), 11).indexOf('1')).toBe(8);
  expect(atEachCount(atLeastShare('0.55'), 100).indexOf('1')).toBe(55);
  expect(atEachCount(atLeastShare(0), 1)).toEqual(['1', '1']);
});

test('unlike labellers', () => {
  // ½·⅓ + ½·¼ + ⅓·¼ − 2·½·⅓·¼
  expect(`${voteChance(['1/2', '1/3', '1/4'])}`).toBe('7/24');
  expect(`${voteChance(['1/2', '1/3'])}`).toBe('5/12');
  expect(`${voteChance(['2/3', '3/4'], atLeastShare(1))}`).toBe('1/2');
  expect(`${voteChance(['2/7'])}`).toBe('2/7');
  expect(`${voteChance([1, 0, 1])}`).toBe('1');
});

test('the first vote is overturned only if both others disagree with it', () => {
  const noise = voteNoise(clean, 3);
  expect(texts(noise.rates.map(({ plus }) => plus))).toEqual(['4/25', '1', '4/9']);
  expect(texts(noise.rates.map(({ minus }) => minus))).toEqual(['9/25', '0', '1/9']);
  expect(texts(corrupt(clean, noise).eta)).toEqual(['81/125', '0', '7/27']);
});

test('one vote is no noise', () => {
  expect(`${voteNoise(clean, 1).maxRate}`).toBe('0');
});

test('unanimity never makes a negative label positive', () => {
  const noise = voteNoise(clean, 2, atLeastShare('7/10'));
  expect(texts(noise.rates.flatMap(({ plus, minus }) => [plus, minus]))).toEqual(['2/5', '0', '1', '0', '2/3', '0']);
});

test('bad input is refused by name', () => {
  for (const m of [0, 1.5, 2002]) expect(() => voteNoise(clean, m)).toThrow(`from 1 to 2001, not ${m}`);
  expect(() => voteChance(Array(2002).fill(0))).toThrow('not 2002');
  expect(`${voteChance(Array(2001).fill(1))}`).toBe('1');
  expect(() => voteChance([])).toThrow('chances must be a list');
  expect(() => voteChance([0, 2])).toThrow('chances[1] must be in [0, 1]');
  expect(() => atLeastShare(70)).toThrow('share must be in [0, 1]');
});
