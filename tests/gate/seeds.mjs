// Runs every faulty and correct subject on many seeds: npm run gate:seeds [-- FIRST LAST]
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { ENV, FILES, mismatch, rowsOf } from './corpus.mjs';

const BIN = fileURLToPath(new URL('../../dist/bin/noisecheck.js', import.meta.url));
const env = { ...process.env, ...ENV };
const [first = 1, last = 20] = process.argv.slice(2).map(Number);

for (let seed = first; seed <= last; seed++) {
  const args = [BIN, 'gate', ...FILES, '--seed', `${seed}`, '--json', '--no-save'];
  const { stdout } = spawnSync(process.execPath, args, {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: 2 ** 30,
  });
  const { subjects } = JSON.parse(stdout);
  const wrong = subjects.map(mismatch).filter(Boolean);
  const rows = subjects.map(rowsOf).filter(Boolean);
  const small = `${rows.filter((count) => count <= 4).length} of ${rows.length} counterexamples have at most 4 rows`;
  console.log(`seed ${seed}: ${subjects.length - wrong.length} of ${subjects.length} verdicts are right; ${small}`);
  for (const line of wrong) console.log(`  ${line}`);
  if (wrong.length > 0) process.exitCode = 1;
}
