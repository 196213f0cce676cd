// Where subjects come from, and how their process starts.
import { existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join, resolve } from 'node:path';

/** Plain data, so that it can cross threads. */
export interface GateSource {
  readonly language: 'javascript' | 'python' | 'exec';
  /** The file or the command, as the user gave it. */
  readonly origin: string;
  /** The file's absolute path, or the command. */
  readonly target: string;
  readonly program: string;
  readonly args: readonly string[];
  /** Where its failing cases are saved. */
  readonly casesFile: string;
}

const WINDOWS = process.platform === 'win32';

export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('noisecheck/package.json')), path);
}

/** That of the active virtual or conda environment, and otherwise the first on the path. */
function findPython(): string {
  const { VIRTUAL_ENV, CONDA_PREFIX, PATH = '' } = process.env;
  const inside = WINDOWS ? ['Scripts/python.exe', 'python.exe'] : ['bin/python'];
  const names = WINDOWS ? ['python.exe'] : ['python3', 'python'];
  const found = [
    ...[VIRTUAL_ENV, CONDA_PREFIX].flatMap((root) => (root ? inside.map((path) => join(root, path)) : [])),
    ...names.flatMap((name) => PATH.split(delimiter).flatMap((folder) => (folder ? [join(folder, name)] : []))),
  ].find(existsSync);
  if (!found) throw new Error('no Python interpreter was found: activate an environment, or give --python PATH');
  return found;
}

export function fileSource(path: string, options: { readonly python?: string; readonly save?: boolean }): GateSource {
  const target = resolve(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${path} ${stats ? 'is not a file' : 'does not exist'}`);
  const common = { origin: path, target, casesFile: `${path}.cases.json` };
  if (path.endsWith('.py')) {
    const args = [...(options.save === false ? ['-B'] : []), packageFile('python/noisecheck_worker.py'), target];
    return { ...common, language: 'python', program: options.python ?? findPython(), args };
  }
  if (!/\.[cm]?[jt]s$/.test(path)) {
    throw new Error(`${path} is not a .ts, .js, .mjs or .py file: for another language, use --exec COMMAND`);
  }
  const args = [packageFile('dist/src/gate/process/js-worker.js'), target];
  return { ...common, language: 'javascript', program: process.execPath, args };
}

export function commandSource(command: string): GateSource {
  if (command.trim() === '') throw new Error('--exec needs a command');
  const [program, ...args] = WINDOWS ? ['cmd.exe', '/d', '/s', '/c'] : ['/bin/sh', '-c'];
  const casesFile = 'gate-exec.cases.json';
  return { language: 'exec', origin: command, target: command, program, args: [...args, command], casesFile };
}
