import { expect, test } from 'vitest';
import { inputOf, inputText, spread } from './call.ts';

test('real inputs have a decimal point, and labels and seeds have none', () => {
  const call = {
    rows: {
      labels: [0, 1],
      logits: [
        [0, -12],
        [1e-10, 0.5],
      ],
    },
    shared: { seed: 3, rhoPlus: 0 },
    whole: ['labels', 'seed'],
  };
  expect(inputText(call)).toBe('{"labels":[0,1],"logits":[[0.0,-12.0],[1e-10,0.5]],"seed":3,"rhoPlus":0.0}');
});

test('a population keeps its counts, is mixed, and is sent as it is reported', () => {
  for (const counts of [[1], [1, 1], [3, 0, 5], [600, 400]]) {
    expect(counts.map((_, row) => spread(counts).filter((each) => each === row).length)).toEqual(counts);
  }
  expect(new Set(spread([600, 400]).slice(0, 4)).size).toBe(2);
  const call = {
    rows: { features: [[1], [2]], labels: [0, 1] },
    shared: { queries: [[1]] },
    whole: [],
    counts: [2, 3],
  };
  expect(JSON.parse(inputText(call))).toEqual(inputOf(call));
});
