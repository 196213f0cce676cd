import { execSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, folderWith, noisecheck, ROOT } from './noisecheck.ts';

const claimText = (id, check, more = '') =>
  `export const ${id} = claim({ id: '${id}', statement: 'a ≤ b', forAll: { p: probabilities }, check: ${check}, ${more} });\n`;
const IMPORTS = "import { atMost, claim, probabilities } from 'noisecheck';\n";
const TRUE = claimText('fine', '({ p }) => atMost(p, 1)');
const FALSE = claimText('wrong', '({ p }) => atMost(p, p.mul(p))');
const verdicts = (run) => Object.fromEntries(run.json().claims.map(({ id, verdict }) => [id, verdict]));

const MODULES = Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).dependencies).filter(
  (name) => !name.startsWith('@'),
);

/** A copy of the built package, with its own node_modules. */
function copyOfPackage(modules) {
  const folder = folderWith({ 'node_modules/.keep': '' });
  for (const part of ['dist', 'package.json']) cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  for (const name of modules)
    symlinkSync(join(ROOT, 'node_modules', name), join(folder, 'node_modules', name), 'junction');
  const run = (...args) =>
    spawnSync(process.execPath, ['dist/bin/noisecheck.js', ...args], { cwd: folder, encoding: 'utf8' });
  return { folder, run };
}

describe('the catalogue', () => {
  test('--json has the documented fields, and is the same on one job and on three', () => {
    const [one, three] = ['1', '3'].map((jobs) =>
      noisecheck(['verify', 'idn-regret', 'idn-eta', 'ghosh-bound', '--runs', '200', '--json', '--jobs', jobs]),
    );
    expect(one.status).toBe(0);
    expect(one.stdout).toBe(three.stdout);
    expect(one.json().seed).toBe(1);
    expect(one.json().claims.find(({ id }) => id === 'idn-regret')).toMatchObject({
      topic: 'instance-noise',
      statement: expect.any(String),
      evidence: 'exact',
      expected: 'proved',
      verdict: 'holds',
      cases: 200,
      tight: true,
      hypotheses: [{ name: 'top < 1/2', needed: true, counterexample: { atoms: [{ mass: '1' }] } }],
    });
  });

  test('with no names, a claim takes one line, unless --verbose is given', () => {
    const ids = noisecheck(['verify', '--list', '--json'])
      .json()
      .claims.map(({ id }) => id);
    const { folder, run } = copyOfPackage(MODULES);
    writeFileSync(
      join(folder, 'dist/properties/index.js'),
      "import { menon } from './menon/index.js'; export const claims = menon.filter(({ topic }) => topic === 'corrected-losses');",
    );
    const lines = run('verify', '--runs', '100').stdout.trim().split('\n').slice(1, -2);
    expect(lines.filter((line) => !ids.includes(line.split(' ')[1]))).toEqual([]);
    expect(lines.join('\n')).toMatch(/^✓ sln-corrected-loss +holds on \d+ distinct cases.* \(exact\) +for .*atoms.*$/m);
    expect(run('verify', '--runs', '100', '--verbose').stdout).toContain('x    mass   η');
  });

  test('a counterexample looks like a blackboard', () => {
    expect(noisecheck(['verify', 'sln-corrected-loss-as-printed']).stdout).toContain(
      [
        '    x    mass   η     s',
        '    x₁   1      1/3   1        l = zero-one,  ρ = 1/3',
        '',
        '    risk(s, sln(D, ρ), l)          = 5/9',
        '    risk(s, D, corrected(l, ρ, ρ)) = 1        the distributions are swapped: see sln-corrected-loss',
      ].join('\n'),
    );
  });

  test('the closing table comes from the verdicts, and a proof from the model', () => {
    const { folder, run } = copyOfPackage([...MODULES, 'z3-solver']);
    const row = ['unhinged-robust', 'symmetric-loss', 'long-servedio-robust'];
    expect(run('verify', ...row).stdout).toMatch(/symmetric +unhinged +any class +minimisers +hinge +✓ 3 claims\n$/);
    expect(JSON.parse(run('verify', 'noise-by-atom', '--prove', '--json').stdout).claims[0].proved).toBe(true);

    const path = join(folder, 'dist/src/model/pointwise.js');
    const source = readFileSync(path, 'utf8');
    const breakFlip = (replacement) => {
      expect(source).toContain('joint.plus.add(gained)');
      writeFileSync(path, source.replace('joint.plus.add(gained)', replacement));
    };
    // Wrong only at one rate that no test will draw, so that nothing but the proof can see it.
    breakFlip("joint.plus.add(gained).add(rates.plus.sub('123456789012/987654321019').abs().neg().ifLess(0, 0, 1))");
    const subtle = run('verify', 'noise-by-atom', '--prove', '--json');
    expect(subtle.status).toBe(1);
    const [found] = JSON.parse(subtle.stdout).claims;
    expect(found).toMatchObject({ verdict: 'refuted', theorem: { status: 'refuted' } });
    expect(JSON.stringify(found.counterexample.atoms)).toContain('123456789012/987654321019');

    const formulas = join(folder, 'dist/properties/menon/symmetric-noise.claims');
    writeFileSync(formulas, readFileSync(formulas, 'utf8').replaceAll('(1 - 2*rho) * L', '(1 - rho) * L'));
    expect(run('verify', ...row).stdout).toMatch(
      /symmetric +\? +\? +\? +\? +not confirmed: unhinged-robust, symmetric-loss/,
    );
  });

  test('without Z3, --prove says how to install it', () => {
    const { status, stdout, stderr } = copyOfPackage(MODULES).run('verify', 'iln-eta', '--prove');
    expect([status, stdout, stderr]).toEqual([
      2,
      '',
      'error: proofs need Z3: install it with "npm install --save-dev z3-solver"\n',
    ]);
  });

  test('--help loads only the argument parser', () => {
    expect(copyOfPackage(['commander']).run('--help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('verify'),
    });
  });
});

describe("a user's file", () => {
  test('init writes a starter once; it is refuted, and its hint mends it', () => {
    const cwd = folderWith();
    expect(noisecheck(['init', 'claim', '--javascript'], { cwd }).status).toBe(0);
    const refuted = noisecheck(['verify', '--file', 'conjecture.ts'], { cwd });
    expect(refuted.status).toBe(1);

    const path = join(cwd, 'conjecture.ts');
    const mended = readFileSync(path, 'utf8').replace(/^ {2}\/\/ (assuming| {2}|})/gm, '  $1');
    writeFileSync(path, mended);
    expect(noisecheck(['init', 'claim', '--javascript'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already exists'),
    });
    expect(readFileSync(path, 'utf8')).toBe(mended);
    expect(noisecheck(['verify', '--file', 'conjecture.ts'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('needs: s has the sign'),
    });
  });

  test.skipIf(process.platform === 'win32')('the replay command survives an awkward file name', () => {
    const name = "it's $(a) claim.ts";
    const cwd = folderWith({ [name]: IMPORTS + TRUE + FALSE });
    const [, command] = noisecheck(['verify', '--file', name], { cwd }).stdout.match(/replay: npx noisecheck (.*)/);
    const replayed = JSON.parse(execSync(`"${process.execPath}" "${BIN}" ${command} --json || true`, { cwd }));
    expect(replayed.claims).toMatchObject([
      { id: 'wrong', verdict: 'refuted', cases: 1, counterexample: { parameters: { p: '1/2' } } },
    ]);
  });

  test('a variable keeps its name, a matrix prints as one, and --latex prints nothing else', () => {
    const text = `import { claim, probabilities, transitionMatrices } from 'noisecheck';
export const c = claim({ id: 'c', statement: 's', forAll: { x: probabilities, T: transitionMatrices(2) }, check: () => false });`;
    const cwd = folderWith({ 'c.ts': text });
    expect(noisecheck(['verify', '--file', 'c.ts'], { cwd }).stdout).toContain(
      'x = 0\n\n    T = ⎡ 1   0 ⎤\n        ⎣ 0   1 ⎦',
    );
    expect(noisecheck(['verify', '--file', 'c.ts', '--latex'], { cwd }).stdout).toMatch(
      /^% c: refuted.*array.*end\{gather\*\}\n$/s,
    );
  });

  test('the shipped examples are one true and one false', () => {
    const run = noisecheck([
      'verify',
      '--json',
      ...['true', 'false'].flatMap((name) => ['--file', `examples/claims/${name}-conjecture.ts`]),
    ]);
    expect([run.status, Object.values(verdicts(run))]).toEqual([1, ['holds', 'refuted']]);
  });

  test.each(['c.ts', 'c.mjs', 'c.js'])('%s gets the running copy, whatever is installed beside it', (name) => {
    const cwd = folderWith({
      [name]: `\ufeff${IMPORTS}${TRUE}`.replaceAll('\n', '\r\n'),
      'node_modules/noisecheck/index.js': 'throw new Error("another copy")',
    });
    expect(verdicts(noisecheck(['verify', '--file', name, '--json'], { cwd }))).toEqual({ fine: 'holds' });
  });

  test('a claim that throws, hangs, exits or prints does not stop the others or spoil the JSON', () => {
    const text = [
      claimText('throws', '({ p }) => { if (p.gt(0)) throw new Error("boom"); return true; }'),
      claimText('hangs', '() => { for (;;); }'),
      claimText('exits', '() => process.exit(0)'),
      claimText('prints', '() => { console.log("chatter"); return true; }', 'runs: 3'),
    ];
    const cwd = folderWith({ 'c.ts': IMPORTS + text.join('') + TRUE });
    const run = noisecheck(['verify', '--file', 'c.ts', '--json', '--timeout', '2'], { cwd });
    expect(run.status).toBe(1);
    expect(verdicts(run)).toEqual({ throws: 'error', hangs: 'error', exits: 'error', prints: 'holds', fine: 'holds' });
    expect(run.json().claims[0]).toMatchObject({
      reason: 'Error: boom (c.ts, line 2)',
      counterexample: { parameters: { p: '1' } },
    });
  });

  test("testClaims reports inside the user's own suite", () => {
    const cwd = folderWith({
      'c.ts': IMPORTS + TRUE + FALSE,
      'c.test.ts':
        "import { testClaims } from 'noisecheck/vitest';\nimport * as claims from './c.ts';\ntestClaims(claims);",
      'node_modules/.keep': '',
    });
    symlinkSync(ROOT, join(cwd, 'node_modules/noisecheck'), 'junction');
    const { stdout } = spawnSync(
      process.execPath,
      [join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--reporter=json'],
      { cwd, encoding: 'utf8' },
    );
    expect(JSON.parse(stdout).testResults[0].assertionResults).toMatchObject([
      { title: 'fine: a ≤ b', status: 'passed' },
      {
        title: 'wrong: a ≤ b',
        status: 'failed',
        failureMessages: [expect.stringMatching(/p = 1\/2.*a = 1\/2.*b = 1\/4.*replay: testClaims/s)],
      },
    ]);
  });
});

test.each([
  [['idn-regrett'], 'did you mean "idn-regret"?'],
  [['c.ts'], 'for a file, use --file c.ts'],
  [['--file', 'c.ts', '--html', 'c.ts'], 'cannot write c.ts'],
  [['idn-eta', '--case', `${'['.repeat(5000)}${']'.repeat(5000)}`], 'nested more than 100 deep'],
  [['--runs', '0'], 'Give a whole number from 1'],
  [['--seed', 'soon'], 'Give a whole number from 0'],
  [['--file', 'gone.ts'], 'gone.ts does not exist'],
  [['--file', 'empty.ts'], 'empty.ts exports no claim'],
  [['--file', 'broken.ts'], 'broken.ts did not load'],
  [['--file', 'c.ts', '--case', '{}'], '--case replays one claim, not 2'],
  [['--file', 'c.ts', 'fine', '--case', '{'], '--case is not JSON'],
  [
    ['--file', 'c.ts', 'fine', '--case', '{"version":1,"values":{"p":2}}'],
    'values.p must be a fraction in [0, 1], not 2',
  ],
])('verify exits 2 with one message: %$', (args, message) => {
  const cwd = folderWith({ 'c.ts': IMPORTS + TRUE + FALSE, 'empty.ts': '', 'broken.ts': 'const = ;' });
  const { status, stdout, stderr } = noisecheck(['verify', ...args], { cwd });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
