#!/usr/bin/env bash
# The labellers experiment on public crowd data, against figures from an independent implementation.
set -euo pipefail
cd "$(dirname "$0")/../.."

if [[ ! -f "${NOISECHECK_DATA:-}/bluebirds-wide.csv" ]]; then
  echo "skipped: NOISECHECK_DATA does not name a folder with bluebirds-wide.csv and the other crowd files"
  exit 0
fi

npm run --silent build
node --input-type=module - "$PWD/dist/bin/noisecheck.js" <<'JS'
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';

const study = (flags) =>
  JSON.parse(
    execFileSync(process.execPath, [process.argv[2], 'experiment', 'labellers', '--json', '--votes', ...flags.split(' ')], {
      cwd: process.env.NOISECHECK_DATA,
    }),
  );
const cifar = (pair) => `cifar10h-counts.csv --classes ${pair} --features cifar10-network-logprobs.csv.gz --trials 20`;

// First the figures with nothing random: ‖θ₀‖, then the expected majority's norm ratio at m = 1, 3, 5, 9, 15 and 25.
// Then, for all labels and for the vote at m = 25, the mean norm ratio, direction error and log loss of 300 or 500 trials.
for (const [flags, items, fixed, sampled] of [
  ['bluebirds-wide.csv --trials 200', 108, '1.3231 1.0000 1.4556 1.7236 1.9722 2.0953 2.2818', [1.01, 0.073, 0.6128, 4.19, 0.192, 1.0156]],
  [cifar('cat,dog'), 1989, '3.1565 1.0000 1.1374 1.1739 1.1992 1.2118 1.2196', [1.01, 0.086, 0.2754, 1.24, 0.098, 0.2815]],
  [cifar('deer,horse'), 1985, '4.0866 1.0000 1.1783 1.2144 1.2383 1.2498 1.2561', [1.01, 0.075, 0.122, 1.27, 0.132, 0.1302]],
]) {
  const { data, expected, rows } = study(flags);
  const norms = [expected.referenceNorm, ...expected.rows.map(({ normRatio }) => normRatio)];
  assert.deepEqual([data.items, norms.map((norm) => norm.toFixed(4)).join(' ')], [items, fixed]);
  const found = [rows[5].allLabels, rows[5].vote].flatMap((fit) => [fit.normRatio, fit.directionError, fit.logLoss]);
  for (const [i, { value, standardError }] of found.entries()) {
    const rounding = [5e-3, 5e-4, 5e-5][i % 3];
    assert.ok(Math.abs(value - sampled[i]) <= 5 * standardError + rounding, `${flags}: ${value} is not ${sampled[i]}`);
  }
  console.log(`${flags}: matches`);
}

for (const [flags, items, labellers, votes] of [
  ['rte-long.csv --truth rte-truth.csv', 800, 164, 8000],
  ['sentiment-long.tsv', 500, 143, 10000],
  ['mozafari-wide.csv', 1000, 83, 5000],
]) {
  const { data, rows } = study(`${flags} --trials 10`);
  assert.deepEqual(data, { items, labellers, votes });
  assert.ok(rows.at(-1).allLabels.testError.value < 0.5, `${flags}: the truth is read upside down`);
  console.log(`${flags}: runs`);
}
JS
