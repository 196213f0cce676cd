import { execFile, execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { checkOutput, reviseFile, writeWhole } from '../src/report/output.ts';
import { folderWith, noisecheck, ROOT } from './noisecheck.ts';

const run = promisify(execFile);
const built = (name) => JSON.stringify(pathToFileURL(join(ROOT, 'dist/src/report', name)).href);
const script = (code) => ['--input-type=module', '--eval', code];
const read = (path) => fs.readFileSync(path, 'utf8');

/** A folder of files and of links (name → target), as a function from a name to its path. */
function scratch(files = {}, links = {}) {
  const folder = folderWith(files);
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, join(folder, name));
  return (name) => `${folder}/${name}`;
}

describe('before the work starts', () => {
  test.each(['in.svg', './sub/../in.svg', 'soft.svg', 'hard.svg', 'here/in.svg'])(
    'an input is refused as %s',
    (name) => {
      const at = scratch({ 'in.svg': 'votes', 'sub/x': '' }, { 'soft.svg': 'in.svg', here: '.' });
      fs.linkSync(at('in.svg'), at('hard.svg'));
      expect(() => checkOutput(at(name), 'SVG', [undefined, at('soft.svg')])).toThrow(/would overwrite the input/);
    },
  );

  test.each([
    ['x.png', /the output is SVG, so give a name that ends in \.svg/],
    ['notes.svg', /it is a link to .*notes\.txt/],
    ['nowhere/x.svg', /the folder .*nowhere does not exist/],
    ['astray.svg', /the folder .*nowhere does not exist/],
    ['loop.svg', /too many symbolic links/],
    ['.', /it is a folder/],
    ['new/', /it is a folder/],
  ])('%s is refused', (name, message) => {
    const links = { 'notes.svg': 'notes.txt', 'astray.svg': 'nowhere/x.svg', 'loop.svg': 'loop.svg' };
    expect(() => checkOutput(scratch({ 'notes.txt': '' }, links)(name), 'SVG')).toThrow(message);
  });

  test.each(['X.SVG', 'plot'])('%s is accepted', (name) => {
    expect(() => checkOutput(scratch()(name), 'SVG')).not.toThrow();
  });

  test.each([
    'experiment labellers --votes in.svg',
    'experiment labellers --votes v.csv --truth in.svg',
    'experiment labellers --votes v.csv --features in.svg',
    'experiment isotron --data in.svg',
  ])('%s keeps its input', (command) => {
    const at = scratch({ 'in.svg': 'votes' });
    const { status, stderr } = noisecheck([...command.split(' '), '--plot', 'in.svg'], { cwd: at('') });
    expect([status, read(at('in.svg'))]).toEqual([2, 'votes']);
    expect(stderr).toMatch(/would overwrite the input in\.svg/);
  });
});

describe('writing', () => {
  test('follows links, even to a file that is not there yet', () => {
    const at = scratch({ 'a/b/old': '' }, { deep: 'a/b', first: 'second', second: 'deep/../new' });
    writeWhole(at('first'), 'text');
    expect([read(at('a/new')), fs.readlinkSync(at('first'))]).toEqual(['text', 'second']);
  });

  test("keeps a file's mode, and leaves no draft", () => {
    const at = scratch({ x: 'old' });
    fs.chmodSync(at('x'), 0o660);
    writeWhole(at('x'), 'new');
    expect([read(at('x')), fs.statSync(at('x')).mode & 0o777, fs.readdirSync(at(''))]).toEqual(['new', 0o660, ['x']]);
  });

  test('goes into a pipe, whatever its name', async () => {
    const pipe = scratch()('pipe.fifo');
    execFileSync('mkfifo', [pipe]);
    const reader = run('cat', [pipe]);
    checkOutput(pipe, 'SVG');
    writeWhole(pipe, 'text');
    expect([(await reader).stdout, fs.statSync(pipe).isFIFO()]).toEqual(['text', true]);
  });

  test('adds to the file that standard output goes to', () => {
    const at = scratch({ log: 'earlier\n' }, { out: 'log' });
    const log = fs.openSync(at('log'), 'a');
    const code = `(await import(${built('output.js')})).writeWhole('out', 'plot\\n'); console.log('table')`;
    spawnSync(process.execPath, script(code), { cwd: at(''), stdio: ['ignore', log, 'inherit'] });
    fs.closeSync(log);
    expect(read(at('log'))).toBe('earlier\nplot\ntable\n');
  });
});

describe('concurrent runs', () => {
  test('lose no saved case, under either name of the file', async () => {
    const at = scratch({}, { 'link.json': 'cases.json' });
    const saver = (subject, i) => `
      const { saveCases } = await import(${built('save-cases.js')});
      for (let n = 0; n < 10; n++) {
        const found = { subject: '${subject}', kind: 'auc', conventions: {}, search: 'small', case: { n } };
        await saveCases('${i % 2 ? 'link' : 'cases'}.json', [found]);
      }`;
    await Promise.all([...'abcd'].map((name, i) => run(process.execPath, script(saver(name, i)), { cwd: at('') })));
    expect(JSON.parse(read(at('cases.json'))).cases).toHaveLength(40);
    expect(fs.readdirSync(at('')).sort()).toEqual(['cases.json', 'link.json']);
  });

  test('are not held up by the lock of a run that was killed', async () => {
    const at = scratch();
    fs.mkdirSync(at('x.lock'));
    fs.utimesSync(at('x.lock'), 0, 0);
    expect(await reviseFile(at('x'), async () => 'text')).toBe(true);
  });
});
