import { fractions, integers, lists, probabilities, rational, record } from 'noisecheck';
import { describe, expect, test } from 'vitest';
import { readCase } from '../../src/search/cases/read-case.ts';
import { searchPatterns } from '../../src/search/guided/patterns.ts';
import { Random } from '../../src/search/guided/random.ts';
import { mirrored } from '../../src/search/guided/rows.ts';
import { findTies, isNear, movedAway } from '../../src/search/guided/ties.ts';

/** A space with one gap, which keeps the cases that it is shown. Each must belong to the shape. */
function spaceOf({ shape }, distanceOf) {
  const seen = [];
  const observe = (raw) => {
    seen.push(readCase(shape, JSON.parse(JSON.stringify(raw))));
    const relative = distanceOf(raw);
    return { region: '', gaps: [{ name: 'gap', relative, absolute: relative }] };
  };
  return { shape, random: new Random(1), resolution: 1e-9, observe, seen };
}

describe('ties', () => {
  const domain = record({ rho: probabilities, other: probabilities, x: lists(probabilities) });
  const space = spaceOf(domain, ({ rho, x }) => rho.mul(x[0].sub(x[1]).abs()).toNumber());
  const cases = [
    { rho: '1/9', other: '1/2', x: ['1/3', '1/4'] },
    { rho: '1/5', other: '1/7', x: ['2/3', '3/4'] },
  ].map((data) => readCase(domain.shape, data));
  const ties = findTies(space, 'gap', cases);

  test('are the columns that close the gap whatever the rest is', () => {
    expect(ties.map(({ column, value }) => `${column} ${value ?? 'level'}`)).toEqual([
      '.rho 0',
      '.x level',
      '.x 0',
      '.x 1',
    ]);
  });

  test('are left by moving only their own columns', () => {
    const [tie] = ties;
    const moved = movedAway(space, cases[0], [tie]);
    expect([cases[0], moved].map((raw) => isNear(domain.shape, raw, tie))).toEqual([true, false]);
    expect({ ...moved, rho: cases[0].rho }).toEqual(cases[0]);
  });
});

describe('patterns', () => {
  const domain = lists(fractions({ above: 0, below: 1 }), { max: 300 });
  const lengths = (distanceOf, allowsTies) => {
    const space = spaceOf(domain, distanceOf);
    searchPatterns(space, [rational(1, 3)], 'gap', allowsTies);
    return { last: space.seen.at(-1), most: Math.max(...space.seen.map(({ length }) => length)) };
  };

  test('the one that closes the gap is lengthened as far as the list goes, within open ends', () => {
    const isHarmonic = (x) => x[2].eq('1/3') && x[3].eq('1/4');
    const { last } = lengths((x) => (isHarmonic(x) ? 1 / x.length : 0.9), false);
    expect(last.slice(1).map(String)).toEqual(Array.from({ length: 299 }, (_, i) => `1/${i + 2}`));
    expect(last[0].toNumber()).toBeCloseTo(1, 8);
  });

  test('a gap that more rows do not close costs no long list, unless it is a tie', () => {
    expect([lengths(() => 0.2, true), lengths(() => 0, false), lengths(() => 0, true)].map(({ most }) => most)).toEqual(
      [12, 6, 300],
    );
  });
});

test('a mirror image keeps the weights, and fits in the range', () => {
  const { shape } = lists(record({ weight: integers(1, 99), x: probabilities }));
  const raw = readCase(shape, [
    { weight: 9, x: '0' },
    { weight: 1, x: '1' },
  ]);
  const shown = (seed) =>
    mirrored(shape, raw, new Random(seed))
      .map(({ weight, x }) => `${weight} at ${x}`)
      .join(', ');
  expect(new Set([1, 2, 3, 4, 5, 6, 7, 8].map(shown))).toEqual(
    new Set(['9 at 1/2, 1 at 1, 9 at 1/2, 1 at 0', '9 at 0, 1 at 1/2, 9 at 1, 1 at 1/2']),
  );
});
