import { expect, test } from 'vitest';
import { suggestion } from './nearest.ts';

const KNOWN = ['fpr', 'fnr', 'auc', 'balanced-error', 'maxClasses'];

test.each([
  ['acu', 'did you mean "auc"?'],
  ['AUC', 'did you mean "auc"?'],
  ['max_classes', 'did you mean "maxClasses"?'],
  ['balance_eror', 'did you mean "balanced-error"?'],
  ['fxr', 'did you mean "fpr" or "fnr"?'],
  ['kappa', 'choose from fpr, fnr, auc, balanced-error, maxClasses'],
  ['f1', 'choose from fpr, fnr, auc, balanced-error, maxClasses'],
  ['', 'choose from fpr, fnr, auc, balanced-error, maxClasses'],
])('%j gets: %s', (typed, text) => {
  expect(suggestion(typed, KNOWN)).toBe(text);
});

test('a long list can be replaced by where to find it', () => {
  expect(suggestion('kappa', KNOWN, 'see --list')).toBe('see --list');
});
