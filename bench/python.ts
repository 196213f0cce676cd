import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const HOW_TO_INSTALL = `Install the peers, and set NOISECHECK_PYTHON to that Python:
  apt-get install python3-sklearn python3-hypothesis
  micromamba create -p .cache/python -c conda-forge scikit-learn hypothesis    (found without the variable)`;

/** Runs one of this folder's Python scripts on one thread, and returns the JSON that it prints. */
export function runPython<T>(script: string, args: readonly string[], input = ''): T {
  const cached = here('../.cache/python/bin/python');
  const python = process.env.NOISECHECK_PYTHON ?? (existsSync(cached) ? cached : 'python3');
  const { status, stdout, stderr, error } = spawnSync(python, [here(script), ...args], {
    input,
    encoding: 'utf8',
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' },
  });
  if (status === 0) return JSON.parse(stdout);
  console.error(
    `${python} could not run ${script}: ${error?.message ?? stderr.trim().split('\n').at(-1)}\n${HOW_TO_INSTALL}`,
  );
  process.exit(2);
}
