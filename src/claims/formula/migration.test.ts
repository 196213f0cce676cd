import { expect, test } from 'vitest';
import { formulas } from './claim.ts';

/** The case as the formula itself would save it. */
function opened(lines, values, head = '') {
  const [{ domain }] = formulas(`${head}\nclaim c\n  ${lines.split('; ').join('\n  ')}\n  show 1 = 1`);
  return domain.save(domain.open(values));
}

const atoms = [
  { weight: 1, eta: '1/4', scorer: '-2' },
  { weight: 3, eta: 1, scorer: '1/2' },
];
const D = [
  ['1/16', '3/16'],
  ['3/4', '0'],
];

test('atoms become a distribution and its columns, or masses, or a prior', () => {
  const problem = { atoms, rho: '1/3' };
  expect(opened('for D distribution; for s(X), rho real', { problem })).toEqual({ D, s: ['-2', '1/2'], rho: '1/3' });
  expect(opened('for mass(X) simplex; for pi, rho real', { problem })).toEqual({
    mass: ['1/4', '3/4'],
    pi: '13/16',
    rho: '1/3',
  });
});

test.each([
  ['for rhoPlus, rhoMinus in [0, 1]', ['9/10', '4/5']],
  ['for rhoPlus, rhoMinus in [0, 1]; provided rhoPlus + rhoMinus != 1', ['9/10', '4/5']],
  ['for rhoPlus, rhoMinus in [0, 1]; assume rhoPlus + rhoMinus < 1', ['1/5', '1/10']],
  ['for rhoPlus in [0, 1); for rhoMinus in [0, 1 - rhoPlus)', ['1/5', '1/10']],
])('"%s" takes the rates (9/10, 4/5) as %j', (lines, [rhoPlus, rhoMinus]) => {
  expect(opened(lines, { noise: { rhoPlus: '9/10', rhoMinus: '4/5' } })).toEqual({ rhoPlus, rhoMinus });
});

test('consistent noise is mended', () => {
  const rising = ['1/8', '1/4'].map((eta, x) => ({ weight: 1, eta, rhoPlus: x ? 0 : '1/3', rhoMinus: 0 }));
  const lines = 'for rhoPlus(X), rhoMinus(X) in [0, 1]; assume unimodal';
  expect(opened(lines, { problem: { atoms: rising } }, 'define unimodal = 0 < 1').rhoPlus).toEqual(['1/3', '1/3']);
});

test.each([
  [{ name: 'logistic' }, { name: 'logistic' }],
  [
    { name: 'table', total: '3', rows: [{ score: '1', plus: '5' }] },
    { name: 'table', rows: [{ score: '1', plus: '5', minus: '-2' }] },
  ],
  [
    { family: 'label-blind', loss: { name: 'hinge' }, offset: '2' },
    {
      name: 'table',
      rows: [
        { score: '0', plus: '1', minus: '3' },
        { score: '-2', plus: '3', minus: '5' },
        { score: '1/2', plus: '1/2', minus: '5/2' },
      ],
    },
  ],
])('the loss %j keeps its values', (loss, l) => {
  expect(opened('for s(X) real; for l loss', { problem: { atoms }, loss }).l).toEqual(l);
});

test('with K classes, weights become shares, and what was left out is filled in', () => {
  const problem = {
    classes: 2,
    atoms: [{ weight: 5, eta: 1, predictions: [[1, 3]], f: [4], g: [0, 0] }],
    transition: [['1/2'], [0]],
  };
  const lines = 'classes K; for D distribution; for p(X, Y), T(Y, Y) simplex; for f(X, Y), g(X, Y), skew real';
  expect(JSON.stringify(opened(lines, { problem })).replaceAll('"', '')).toBe(
    '{D:[[0,1]],p:[[1/4,3/4]],T:[[2/3,1/3],[0,1]],f:[[-3,4]],g:[[1/2,1/2]],skew:0}',
  );
});

test('votes become counts, and an item with one vote is left out', () => {
  const votes = {
    labellers: 3,
    votes: [
      [0, 2, 0],
      [null, 1, null],
    ],
  };
  expect(opened('classes K; for tally(X, Y) in 0..inf', { votes })).toEqual({ tally: [['2', '0', '1', '0']] });
});

test.each([
  [{ problem: { atoms, rhoo: 1 } }, 'values has no field "rhoo"'],
  [{ problem: { atoms: [{ weight: 1, eta: 'half', scorer: 0 }] } }, 'eta must hold numbers, not "half"'],
  [{ problem: { atoms: [{ weight: -1, eta: 0, scorer: 0 }] } }, 'weight must hold weights of at least 0'],
  [{ problem: { atoms: [{ weight: 1, eta: 2, scorer: 0 }] } }, 'D does not fit its line'],
  [{ problem: { atoms: [{ weight: 1, eta: 0 }] } }, 'values.s must be a list of 1 entries, not missing'],
])('%j is refused', (values, reason) => {
  expect(() => opened('for D distribution; for s(X) real', values)).toThrow(reason);
});
