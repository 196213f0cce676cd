import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith } from '../../../tests/noisecheck.ts';
import { fileSource } from './source.ts';

test('on Windows, the py launcher serves where there is no python.exe', () => {
  const folder = folderWith({ 'gate.py': '', 'py.exe': '' });
  vi.stubGlobal('process', { ...process, platform: 'win32', env: { PATH: folder } });
  onTestFinished(() => vi.unstubAllGlobals());
  expect(fileSource(join(folder, 'gate.py'), {}).program).toBe(join(folder, 'py.exe'));
});
