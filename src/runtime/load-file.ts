import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

/** Each entry point of the running copy of the package, by the name that users import. */
function runningCopy(): Record<string, string> {
  const require = createRequire(import.meta.url);
  const { exports } = require('noisecheck/package.json') as { exports: Record<string, unknown> };
  const names = Object.keys(exports).map((entry) => `noisecheck${entry.slice(1)}`);
  return Object.fromEntries(names.map((name) => [name, require.resolve(name)]));
}

/**
 * The exports of a user's TypeScript or JavaScript file. Its imports of noisecheck get the running copy, with or
 * without a local install: another copy would have other classes, and `instanceof` would fail.
 */
export async function loadUserFile(path: string): Promise<Record<string, unknown>> {
  const filename = resolve(path);
  const stats = statSync(filename, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${path} ${stats ? 'is not a file' : 'does not exist'}`);
  const { createJiti } = createRequire(import.meta.url)('jiti') as typeof import('jiti');
  const jiti = createJiti(filename, { alias: runningCopy(), interopDefault: false });
  try {
    const source = readFileSync(filename, 'utf8');
    return (await jiti.evalModule(source, { filename, async: true, forceTranspile: true })) as Record<string, unknown>;
  } catch (error) {
    const message = error instanceof Error ? error.message.split('\nRequire stack')[0] : String(error);
    throw new Error(`${path} did not load: ${message}`, { cause: error });
  }
}
