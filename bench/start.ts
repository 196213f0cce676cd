// Times `noisecheck --help` beside a program that only loads the same argument parser, and beside an empty one.
import { execFileSync } from 'node:child_process';
import { alignRows } from '../src/report/terminal/table.ts';

const ROUNDS = 20;
const PROGRAMS = {
  'noisecheck --help': ['dist/bin/noisecheck.js', '--help'],
  "commander's own help": ['--input-type=module', '-e', "import { program } from 'commander'; program.help()"],
  'an empty program': ['-e', ''],
};

const best = Object.keys(PROGRAMS).map(() => Number.POSITIVE_INFINITY);
for (let round = 0; round < ROUNDS; round++) {
  for (const [i, args] of Object.values(PROGRAMS).entries()) {
    const start = performance.now();
    execFileSync(process.execPath, args);
    best[i] = Math.min(best[i], performance.now() - start);
  }
}
const rows = Object.keys(PROGRAMS).map((name, i) => [name, `${best[i].toFixed(0)} ms`, (best[0] / best[i]).toFixed(2)]);
console.log(alignRows([['program', 'time', 'noisecheck ÷ this'], ...rows]).join('\n'));
