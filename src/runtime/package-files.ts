// Every path into this package starts at its package.json, found by the package's own name. A path relative to a module
// would differ between the source, the build and a bundle.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The files that are started rather than imported. A bundle keeps each at its place, beside a copy of package.json. */
export const WORKERS = {
  claims: 'dist/src/cli/claim-worker.js',
  lane: 'dist/src/gate/lane-worker.js',
  javascript: 'dist/src/gate/process/js-worker.js',
  z3: 'dist/src/proofs/solver/z3-process.mjs',
  /** What a snippet loads and calls its subject with. */
  replay: 'dist/src/gate/snippets/replay.js',
} as const;

const ROOT = dirname(createRequire(import.meta.url).resolve('noisecheck/package.json'));

export function packageFile(path: string): string {
  return join(ROOT, path);
}
