// Times the estimators beside scikit-learn on the same numbers: CPU time, one thread, best of several runs.
// The ratio of the medians also shows what garbage collection costs.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { auc, isotonicRegression, logisticRegression } from 'noisecheck/estimators';
import { normal, seeded } from '../dist/src/numeric/random.js';
import { sigmoid } from '../dist/src/numeric/sigmoid.js';
import { alignRows } from '../src/report/terminal/table.ts';
import { runPython } from './python.ts';

/** A shared machine has slow spells that last seconds. The two sides take turns, so that one cannot get them all. */
const ROUNDS = 5;
const GRADIENT_NORM = 1e-6;

interface Row {
  readonly work: string;
  readonly task: 'auc' | 'isotonic' | 'logistic';
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly run: () => ArrayLike<number>;
  /** Calls in a round, for each side: more for short work, which one slow spell could cover. */
  readonly repeats: number;
  /** The largest difference between the two answers that still counts as the same. */
  readonly agreement: number;
  /** The largest allowed ratio of our time to the peer's. */
  readonly target: number;
}

function rankingRow(task: 'auc' | 'isotonic'): Row {
  const random = seeded('ranking');
  const x = new Float64Array(1e6).map(() => normal(random));
  const y = x.map((score) => (random() < sigmoid(score) ? 1 : 0));
  const run = task === 'auc' ? () => [auc(y, x)] : () => isotonicRegression(x, y).fitted;
  return { work: `${task}, 10⁶ points`, task, x, y, run, repeats: 5, agreement: 1e-10, target: 1 };
}

/** Standard normal features with the given correlation between neighbours. At 0, first-order solvers do best. */
function logisticRow(correlation: number): Row {
  const [rows, columns] = [1e5, 20];
  const random = seeded('logistic');
  const truth = Array.from({ length: columns }, () => normal(random) / 3);
  const features = Array.from({ length: rows }, () => {
    let last = normal(random);
    return truth.map(() => {
      last = correlation * last + Math.sqrt(1 - correlation ** 2) * normal(random);
      return last;
    });
  });
  const score = (row: number[]): number => row.reduce((sum, entry, j) => sum + entry * truth[j], 0);
  const y = Float64Array.from(features, (row) => (random() < sigmoid(score(row)) ? 1 : 0));
  return {
    work: `logistic, 10⁵ × 20, correlation ${correlation}`,
    task: 'logistic',
    x: Float64Array.from(features.flat()),
    y,
    run: () => logisticRegression(features, y, { tolerance: GRADIENT_NORM }).coefficients,
    repeats: 25,
    // Each answer is within (gradient norm)/(least curvature) of the optimum, and the curvature is above 0.002.
    agreement: (2 * GRADIENT_NORM) / 0.002,
    target: 2,
  };
}

function timeOurs({ run, repeats }: Row): { seconds: number[]; answer: ArrayLike<number> } {
  const seconds = Array.from({ length: repeats }, () => {
    const start = process.cpuUsage();
    run();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return { seconds, answer: run() };
}

function timePeer({ task, x, y, repeats }: Row): { seconds: number[]; peer: string; answer: Float64Array } {
  const folder = mkdtempSync(join(tmpdir(), 'noisecheck-bench-'));
  try {
    writeFileSync(join(folder, 'x'), x);
    writeFileSync(join(folder, 'y'), y);
    const timing = runPython<{ seconds: number[]; peer: string }>('estimators.py', [
      folder,
      task,
      `${repeats}`,
      `${GRADIENT_NORM}`,
    ]);
    const answer = new Float64Array(Uint8Array.from(readFileSync(join(folder, 'answer'))).buffer);
    return { ...timing, answer };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** One side's rounds as one: its best round, with the times of all in order. */
function pooled<Timing extends { seconds: number[] }>(rounds: Timing[]): Timing {
  const seconds = rounds.flatMap((round) => round.seconds).sort((a, b) => a - b);
  return { ...(rounds.find((round) => round.seconds.includes(seconds[0])) as Timing), seconds };
}

const table = [['work', 'noisecheck', 'peer', 'time ÷ peer', 'target', 'medians', 'answers differ by', '']];
for (const make of [
  () => rankingRow('auc'),
  () => rankingRow('isotonic'),
  () => logisticRow(0),
  () => logisticRow(0.8),
]) {
  const row = make();
  const rounds = Array.from({ length: ROUNDS }, () => ({ ours: timeOurs(row), peer: timePeer(row) }));
  const [ours, peer] = [pooled(rounds.map((round) => round.ours)), pooled(rounds.map((round) => round.peer))];
  const difference = peer.answer.reduce((worst, value, i) => Math.max(worst, Math.abs(value - ours.answer[i])), 0);
  if (!(difference <= row.agreement) || peer.answer.length !== ours.answer.length) {
    throw new Error(`${row.work}: the answer differs from that of ${peer.peer} by ${difference}`);
  }
  const [ratio, medianRatio] = [0, ours.seconds.length >> 1].map((rank) => ours.seconds[rank] / peer.seconds[rank]);
  const times = [ours, peer].map(({ seconds }) => `${(1000 * seconds[0]).toFixed(0)} ms`);
  const target = `≤ ${row.target} ${ratio <= row.target ? 'met' : 'MISSED'}`;
  table.push([
    row.work,
    ...times,
    ratio.toFixed(2),
    target,
    medianRatio.toFixed(2),
    difference.toExponential(0),
    peer.peer,
  ]);
}
console.log(alignRows(table).join('\n'));
