// Users' files are loaded by the built package in plain Node: inside vitest, `import` is not Node's.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, noisecheck, ROOT } from './noisecheck.ts';

const LOAD_EACH = `
  const { loadUserFile } = await import('${pathToFileURL(join(ROOT, 'dist/src/runtime/load-file.js'))}');
  const results = {};
  for (const file of process.argv.slice(1))
    results[file] = await loadUserFile(file).then((exports) => exports.default, (error) => error.message);
  console.log(JSON.stringify(results));`;

/** Each case is a file's text, and its default export or the reason that it does not load. */
function expectLoads(cases, others = {}, prepare = () => {}) {
  const part = (index) => Object.fromEntries(Object.entries(cases).map(([name, pair]) => [name, pair[index]]));
  const cwd = folderWith({ ...others, ...part(0) });
  prepare(cwd);
  const args = ['--input-type=module', '-e', LOAD_EACH, ...Object.keys(cases)];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual(part(1));
}

const PACKAGES = {
  // Like lodash: no reading of its text shows its names.
  'node_modules/bundle/index.js': `(function (m) {
    class Matrix { static zeros() { return 0; } }
    m.exports = Object.assign(() => 'called', { mean: () => 'mean', Matrix });
  })(module);`,
  'node_modules/compiled/index.js': "exports.__esModule = true; exports.default = 'own default';",
  'node_modules/esm-only/package.json': '{ "type": "module", "exports": { "import": "./main.js" } }',
  'node_modules/esm-only/main.js': 'export default await 1; export let count = 0; export const bump = () => count++;',
};
const USES_PACKAGES = `
  import whole, { mean, Matrix } from 'bundle';
  import * as all from 'bundle';
  import one, { count, bump } from 'esm-only';
  export default [whole(), mean(), Matrix.zeros(), all.mean(), (await import('bundle')).mean(), one, bump() - count];`;

test.each(['module', 'commonjs'])('every kind of file imports every kind of package, with "type": "%s"', (type) => {
  const used = [USES_PACKAGES, ['called', 'mean', 0, 'mean', 'mean', 1, -1]];
  expectLoads(
    {
      ...Object.fromEntries(['ts', 'mts', 'cts', 'js', 'mjs'].map((extension) => [`uses.${extension}`, used])),
      'as-typescript-does.ts': ["import x from 'compiled'; export default x;", 'own default'],
      'as-node-does.mjs': ["import x from 'compiled'; export default x.default;", 'own default'],
      'assigns.cts': ["import bundle = require('bundle'); export = bundle.mean() as string;", 'mean'],
      'typed.cts': ['export type T = number; module.exports = 4 as T;', 4],
      'sloppy.cjs': ["undeclared = require('bundle').mean(); module.exports = undeclared; return;", 'mean'],
      'promises.cjs': ["module.exports = import('esm-only').then((m) => m.default);", 1],
    },
    { ...PACKAGES, 'package.json': JSON.stringify({ type }) },
  );
});

test("a project's own files find and see each other", () => {
  expectLoads(
    {
      'paths.ts': ["import { a } from '@lib/a'; import { a as b } from '@lib/a.js'; export default [a, b];", [1, 1]],
      'spellings.mjs': ["import { a } from './lib/a'; import { a as b } from '#a'; export default [a, b];", [1, 1]],
      'requires.cjs': ["module.exports = require('./lib/a').a + require('./data.json').n;", 8],
      'json.ts': [
        "import data, { n } from './data.json' with { type: 'json' }; export default [data, n];",
        [{ n: 7 }, 7],
      ],
      'live.ts': [
        "import { n, set } from './lib/state'; const before = n; set(5); export default [before, n];",
        [0, 5],
      ],
      'cycle.ts': ["import { b } from './lib/back'; export function a() { return 2; } export default b;", 2],
      'built.mjs': ["import m from './lib/built.cjs'; export default m.default;", 3],
      'linked.ts': ["export { default } from 'sibling';", 'typed'],
      'a (#1) 100%/here.ts': [
        "export default [import.meta.url, __filename].map((x) => x.endsWith('/here.ts') || x.endsWith('\\\\here.ts'));",
        [true, true],
      ],
    },
    {
      'package.json': '{ "imports": { "#a": "./lib/a.ts" } }',
      'tsconfig.json': '{ /* a comment */ "extends": "./config/base.json", }',
      'config/base.json': '{ "compilerOptions": { "paths": { "@lib/*": ["../lib/*"] } } }',
      'data.json': '{ "n": 7 }',
      'lib/a.ts': 'enum E { One = 1 } export const a: number = E.One;',
      'lib/state.ts': 'export let n = 0; export const set = (to: number) => { n = to; };',
      'lib/back.ts': "import { a } from '../cycle'; await 0; export const b = a();",
      'lib/built.cjs': 'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = 3;',
      'packages/sibling/package.json': '{ "exports": "./index.ts" }',
      'packages/sibling/index.ts': "export default 'typed' as string;",
      'node_modules/.keep': '',
    },
    (cwd) => symlinkSync(join(cwd, 'packages/sibling'), join(cwd, 'node_modules/sibling'), 'junction'),
  );
});

test('every file gets the running copy of noisecheck', () => {
  const half = "export { HALF as default } from 'noisecheck';";
  expectLoads(
    {
      'all.ts': [
        `import a from './a.mjs'; import b from './b.cjs'; import { HALF } from 'noisecheck';
        import c from '@some/plugin'; import { auc } from 'noisecheck/estimators';
        export default [a === HALF, b === HALF, c === HALF, HALF.toNumber(), typeof auc];`,
        [true, true, true, 0.5, 'function'],
      ],
    },
    {
      'a.mjs': half,
      'node_modules/@some/plugin/package.json':
        '{ "type": "module", "main": "index.js", "peerDependencies": { "noisecheck": "*" } }',
      'node_modules/@some/plugin/index.js': half,
      'b.cjs': "module.exports = require('noisecheck').HALF;",
      'node_modules/noisecheck/index.js': 'throw 1',
    },
  );
});

test('a file that fails runs once, and the error gives its line', () => {
  const counts = "globalThis.runs = (globalThis.runs ?? 0) + 1;\nthrow new ReferenceError('run ' + runs);";
  expectLoads(
    {
      'a.mjs': ["import './counts.mjs';", 'a.mjs did not load: run 1 (counts.mjs, line 2)'],
      'b.ts': [
        "\ufeff// é\r\nimport 'node:fs';\r\ninterface I {\r\n  a: 1;\r\n}\r\nexport enum E {\r\n  A,\r\n}\r\nthrow new Error('late');",
        'b.ts did not load: late (b.ts, line 9)',
      ],
      'c.ts': ['#!/usr/bin/env node\nconst = ;', 'c.ts did not load: Unexpected token (c.ts, line 2)'],
      'e/e.ts': ["import 'any';", expect.stringMatching(/nearest tsconfig.json cannot be read: .*absent/)],
      'd.ts': ["\nimport 'absent';", "d.ts did not load: Cannot find module 'absent' (d.ts, line 2)"],
    },
    { 'counts.mjs': counts, 'e/tsconfig.json': '{ "extends": "absent" }' },
  );
});

test('claims and gates in CommonJS get their verdicts', () => {
  const cwd = folderWith({
    'c.cjs': `const { atMost, claim, probabilities } = require('noisecheck');
      module.exports = claim({ id: 'c', statement: 'p ≤ 1', forAll: { p: probabilities }, check: ({ p }) => atMost(p, 1) });`,
    'g.cjs': `const { defineGate } = require('noisecheck');
      const run = () => {
        throw new Error('no');
      };
      module.exports = defineGate([{ name: 'g', kind: 'auc', run }]);`,
  });
  expect(noisecheck(['verify', '--file', 'c.cjs', '--json'], { cwd }).json().claims).toMatchObject([
    { verdict: 'holds' },
  ]);
  expect(noisecheck(['gate', 'g.cjs'], { cwd }).stdout).toContain('Error: no (g.cjs, line 3)');
});

test.each([
  ['alone', {}],
  ['beside node_modules', { 'node_modules/.keep': '' }],
])('no copy of a file is kept, %s', (_, others) => {
  const cwd = folderWith({
    ...others,
    'tmp/.keep': '',
    'private.ts': "export const name: string = 'trade-secret';",
    'c.ts': `import { claim, probabilities } from 'noisecheck'; import { name } from './private';
      export default claim({ id: 'c', statement: name, forAll: { p: probabilities }, check: () => true });`,
  });
  const tmp = join(cwd, 'tmp');
  const env = { TMPDIR: tmp, TEMP: tmp, JITI_FS_CACHE: 'true' };
  expect(noisecheck(['verify', '--file', 'c.ts', '--jobs', '1'], { cwd, env }).status).toBe(0);
  const holders = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name), 'utf8').includes('trade-secret'),
  );
  expect(holders.map(({ name }) => name)).toEqual(['private.ts']);
});
