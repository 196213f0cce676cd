import { spawnSync } from 'node:child_process';
import { noisecheck } from '../noisecheck.ts';
import { ENV } from './corpus.mjs';

/** Set by .ci/checks/gate-*.sh, for tests that are slow or that need more than Node. */
export const FULL = process.env.NOISECHECK_GATE_FULL === '1';
export const PYTHON = process.env.NOISECHECK_PYTHON ?? 'python3';

export function gate(args, cwd = undefined, env = {}) {
  return noisecheck(['gate', ...args], { cwd, env: { ...ENV, ...env } });
}

/** Each subject's verdict, by name. */
export function verdictsOf(run) {
  return Object.fromEntries(run.json().subjects.map(({ name, verdict }) => [name, verdict]));
}

/** Pipes a snippet to its interpreter. */
export function runSnippet(program, input, options = {}) {
  return spawnSync(program, [], { input, encoding: 'utf8', env: { ...process.env, ...ENV }, ...options });
}
