import { join } from 'node:path';
import { expect, test } from 'vitest';
import { noticeOf } from '../python/notices.mjs';
import { folderWith } from './noisecheck.ts';

function notice(files) {
  const folder = folderWith({ 'package.json': '{ "name": "p", "version": "1.0.0", "license": "MIT" }', ...files });
  return noticeOf(folder, [join(folder, 'a.js')]);
}

test('a notice comes from the licence file, or else from the comments that claim a copyright', () => {
  const script =
    '/* Copyright A. Terms of A. */\n// Usage\n\n// Copyright B.\n//\n// Terms of B.\nx = "// Copyright C";';
  expect(notice({ 'a.js': script, 'LICENSE.md': 'The terms.' })).toBe('p 1.0.0 (MIT)\n\nThe terms.\n');
  expect(notice({ 'a.js': script })).toBe(
    'p 1.0.0 (MIT)\n\nCopyright A. Terms of A. \n\n Copyright B.\n\n Terms of B.\n',
  );
});

test.each([{ 'a.js': '// Usage' }, { 'a.js': '', LICENSE: '\n' }])('an empty notice fails the build', (files) => {
  expect(() => notice(files)).toThrow('p 1.0.0 has no licence notice');
});
