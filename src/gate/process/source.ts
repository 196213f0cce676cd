// Where subjects come from, and how their process starts.
import { existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { packageFile, WORKERS } from '../../runtime/package-files.ts';
import type { Imports } from './protocol.ts';

/** Plain data, so that it can cross processes. */
export interface GateSource {
  readonly language: 'javascript' | 'python' | 'exec';
  /** The file or the command, as the user gave it. */
  readonly origin: string;
  /** The file's absolute path, or the command. */
  readonly target: string;
  /** For --exec, a line for the shell. */
  readonly program: string;
  readonly args: readonly string[];
  /** Where its failing cases are saved. */
  readonly casesFile: string;
}

export interface SourceOptions {
  readonly python?: string;
  readonly save?: boolean;
  /** How pytest imported the file. */
  readonly imports?: Imports;
}

/** The wheel's command and its pytest plugin say which interpreter they run under. */
const WHEEL_PYTHON = process.env.NOISECHECK_WHEEL_PYTHON;
/** What the user types to run this copy. */
export const COMMAND = WHEEL_PYTHON ? 'noisecheck' : 'npx noisecheck';

/** That of the active virtual or conda environment, and otherwise the first on the path. */
function findPython(): string {
  const { VIRTUAL_ENV, CONDA_PREFIX, PATH = '' } = process.env;
  const windows = process.platform === 'win32';
  const inside = windows ? ['Scripts/python.exe', 'python.exe'] : ['bin/python'];
  const names = windows ? ['python.exe', 'py.exe'] : ['python3', 'python'];
  const found = [
    ...[VIRTUAL_ENV, CONDA_PREFIX].flatMap((root) => (root ? inside.map((path) => join(root, path)) : [])),
    ...names.flatMap((name) => PATH.split(delimiter).flatMap((folder) => (folder ? [join(folder, name)] : []))),
  ].find(existsSync);
  if (!found) throw new Error('no Python interpreter was found: activate an environment, or give --python PATH');
  return found;
}

export function fileSource(path: string, options: SourceOptions): GateSource {
  const target = resolve(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${path} ${stats ? 'is not a file' : 'does not exist'}`);
  const common = { origin: path, target, casesFile: `${path}.cases.json` };
  if (path.endsWith('.py')) {
    // -u keeps what was printed before a hang or a crash. -B writes no __pycache__.
    const args = [options.save === false ? '-uB' : '-u', packageFile('python/noisecheck_worker.py'), target];
    if (options.imports) args.push(JSON.stringify(options.imports));
    return { ...common, language: 'python', program: options.python ?? (WHEEL_PYTHON || findPython()), args };
  }
  if (!/\.[cm]?[jt]s$/.test(path)) {
    throw new Error(`${path} is not a .ts, .js, .mjs or .py file: for another language, use --exec COMMAND`);
  }
  const args = [packageFile(WORKERS.javascript), target];
  return { ...common, language: 'javascript', program: process.execPath, args };
}

export function commandSource(command: string): GateSource {
  if (command.trim() === '') throw new Error('--exec needs a command');
  const casesFile = 'gate-exec.cases.json';
  return { language: 'exec', origin: command, target: command, program: command, args: [], casesFile };
}
