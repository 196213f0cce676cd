#!/usr/bin/env bash
# The Isotron experiment on the USPS and MNIST digits, against figures from an independent implementation.
set -euo pipefail
cd "$(dirname "$0")/../.."

data="${NOISECHECK_DATA:-}"
if [[ ! -f "$data/usps-0v9.csv.gz" || ! -f "$data/mnist-6v7.csv.gz" ]]; then
  echo "skipped: NOISECHECK_DATA does not name a folder with usps-0v9.csv.gz and mnist-6v7.csv.gz"
  exit 0
fi

npm run --silent build
node --input-type=module - "$data" <<'JS'
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

function run(file, ...flags) {
  const command = ['dist/bin/noisecheck.js', 'experiment', 'isotron', '--json', '--raw-features', '--data', `${process.argv[2]}/${file}`];
  return JSON.parse(execFileSync(process.execPath, [...command, ...flags], { encoding: 'utf8' }));
}

// With --fixed nothing is random. For α = 1 and 4: flips, ridge errors, Isotron errors and the Isotron's ‖w‖.
for (const [file, steps, kept, meanMargin, expected] of [
  ['usps-0v9.csv.gz', 10, 2197, '2.036449', ['220 10 15 2.571427', '659 124 45 2.425324']],
  ['usps-0v9.csv.gz', 100, 2197, '2.036449', ['220 10 6 2.179617', '659 124 95 1.879092']],
  ['mnist-6v7.csv.gz', 100, 12159, '1.707536', ['1571 27 4 2.979359', '3856 386 82 2.580529']],
]) {
  const { data, rows } = run(file, '--fixed', '--alphas', '1,4', '--iterations', `${steps}`);
  const errors = ({ mean }) => Math.round((1 - mean) * data.test);
  const found = rows.map(({ flipRate, ridge, isotron, isotronNorm }) =>
    [Math.round(flipRate.mean * data.training), errors(ridge), errors(isotron), isotronNorm.mean.toFixed(6)].join(' '),
  );
  assert.deepEqual([data.kept, data.meanMargin.toFixed(6), found], [kept, meanMargin, expected]);
  console.log(`${file}, ${steps} steps: the fixed split matches exactly`);
}

// Means and standard errors over 25 trials at α = 1/8, 1 and 4. Five joint standard errors allow for 12 comparisons.
const reference = {
  flipRate: [[0.0002, 0.0001], [0.1185, 0.0014], [0.3775, 0.0025]],
  ridge: [[0.9962, 0.0006], [0.9875, 0.0013], [0.7371, 0.0047]],
  isotron: [[0.9959, 0.0005], [0.992, 0.0012], [0.7891, 0.0057]],
  penalisedRidge: [[0.9972, 0.0004], [0.9964, 0.0004], [0.9898, 0.0017]],
};
for (const [k, row] of run('usps-0v9.csv.gz', '--alphas', '1/8,1,4').rows.entries()) {
  for (const [name, cells] of Object.entries(reference)) {
    const [mean, standardError] = cells[k];
    const apart = Math.abs(row[name].mean - mean) / Math.hypot(row[name].standardError, standardError);
    assert.ok(apart <= 5, `${name} at α = ${row.alpha} is ${row[name].mean}, not ${mean} ± ${standardError}`);
  }
}
console.log('usps-0v9.csv.gz: random splits match within sampling error');
JS
