// Times the gate as a user would, by the clock from start to exit: the best of several runs.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const REPEATS = 5;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'noisecheck-bench-'));
const times = join(folder, 'times');
process.on('exit', () => rmSync(folder, { recursive: true }));

function seconds(...args) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, [here('../dist/bin/noisecheck.js'), ...args], {
    cwd: folder,
    env: { ...process.env, BENCH_TIMES: times },
    encoding: 'utf8',
  });
  if (status !== 0) {
    console.error(`${stdout}${stderr}For Python, set NOISECHECK_PYTHON to one that has scikit-learn.`);
    process.exit(2);
  }
  return (performance.now() - start) / 1000;
}

const best = (measure) => Array.from({ length: REPEATS }, measure).reduce((a, b) => (b.total < a.total ? b : a));
const percent = (share) => `${(100 * share).toFixed(0)}%`;

for (const kind of ['auc', 'forward-loss', 'multiclass-loss']) {
  rmSync(join(folder, 'gate.ts'), { force: true });
  seconds('init', kind);
  const { total } = best(() => ({ total: seconds('gate', 'gate.ts', '--no-save') }));
  console.log(
    `gate, the ${kind} starter in TypeScript: ${total.toFixed(2)} s (target: under 2 s, with the large cases)`,
  );
}

const cached = here('../.cache/python/bin/python');
const python = process.env.NOISECHECK_PYTHON ?? (existsSync(cached) ? cached : 'python3');
const { total, importing, calling } = best(() => {
  const total = seconds('gate', here('gate.py'), '--python', python, '--no-save');
  const log = readFileSync(times);
  return { total, importing: log.readDoubleLE(0), calling: log.readDoubleLE(8) };
});
const added = total - importing - calling;
console.log(
  `gate, roc_auc_score: ${total.toFixed(2)} s, of which ${importing.toFixed(2)} s importing it and ${calling.toFixed(2)} s in it.`,
  `The gate adds ${percent(added / (importing + calling))} (target: at most 30%), or ${percent(added / calling)} of the calls alone`,
);
