// Times the reading of a million votes, beside a parser that only splits the same file into cells.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { readBinaryVotes } from '../dist/src/experiments/labellers/binary-votes.js';
import { seeded } from '../dist/src/numeric/random.js';
import { alignRows } from '../dist/src/report/terminal/table.js';

const [ITEMS, LABELLERS, ROUNDS] = [100_000, 10, 3];
const random = seeded('tables');
const votes = Array.from({ length: ITEMS }, () => Array.from({ length: LABELLERS }, () => Number(random() < 0.5)));
const long = (row) => votes.flatMap((labels, i) => labels.map((label, w) => row(`i${i}`, `w${w}`, label)));
const jsonLines = (text) => text.split('\n').map((line) => JSON.parse(line));
const FILES = {
  'long CSV': [() => ['item,worker,label', ...long((...cells) => cells.join())], parse],
  'long CSV, quoted': [() => ['item,worker,label', ...long((...cells) => `"${cells.join('","')}"`)], parse],
  'wide CSV': [
    () => [`item,${votes[0].map((_, w) => `w${w}`)}`, ...votes.map((labels, i) => `i${i},${labels}`)],
    parse,
  ],
  'JSON Lines': [() => long((item, worker, label) => JSON.stringify({ item, worker, label })), jsonLines],
};

function seconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const folder = mkdtempSync(join(tmpdir(), 'noisecheck-bench-'));
try {
  const path = join(folder, 'votes');
  const rows = Object.entries(FILES).map(([name, [lines, peer]]) => {
    writeFileSync(path, lines().join('\n'));
    const works = [
      () => assert.equal(readBinaryVotes(path).vote.length, ITEMS * LABELLERS),
      () => peer(readFileSync(path, 'utf8')),
    ];
    const rounds = Array.from({ length: ROUNDS }, () => works.map(seconds));
    const [own, other] = works.map((_, i) => Math.min(...rounds.map((round) => round[i])));
    return [name, `${own.toFixed(2)} s`, `${other.toFixed(2)} s`, (own / other).toFixed(2)];
  });
  console.log(alignRows([['file', 'noisecheck', 'csv-parse or JSON.parse', 'ratio'], ...rows]).join('\n'));
} finally {
  rmSync(folder, { recursive: true });
}
