// Prints the document that latex.sh compiles.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { claimLatex } from '../../dist/src/report/latex.js';
import { mathOf } from '../../dist/src/report/latex-math.js';

const verify = (...args) =>
  execFileSync(process.execPath, ['dist/bin/noisecheck.js', 'verify', ...args], { encoding: 'utf8' });

// Only a refuted claim prints more than a comment.
const { claims } = JSON.parse(verify('--list', '--json'));
const refuted = claims.filter(({ expected }) => expected === 'refuted').map(({ id }) => id);
const catalogue = verify('--latex', '--jobs', '1', ...refuted);
assert.equal(catalogue.match(/\\begin\{gather/g).length, refuted.length);

const statements = claims.flatMap(({ statement, assumes }) => [statement, ...assumes]).map(mathOf);
assert.deepEqual([catalogue, ...statements].join().match(/U\+\w+/g) ?? [], [], 'characters without a command');

const matrix = Array.from({ length: 30 }, () => Array(30).fill('1/30'));
const counterexample = { atoms: [], parameters: {}, matrices: { T: matrix }, sides: [] };

// Those that print as their code are all alike to TeX, so one stands for the rest.
const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
  .filter((character) => !/^(\\text\{\[U\+\w+\]\})+$/.test(mathOf(character)))
  .concat('中')
  .map((c) => mathOf(`${c}${c} x²${c}₁ 1e9${c} ${c}\u0304 ${c}\u0338 ${c}\u0338\u0302`));

console.log(
  [
    '\\documentclass{article}\\usepackage{amsmath}\\begin{document}',
    catalogue,
    claimLatex({ id: 'large', verdict: 'refuted', statement: '', counterexample }),
    ...[...statements, ...characters].map((math) => `$${math} $`),
    '\\end{document}',
  ].join('\n\n'),
);
