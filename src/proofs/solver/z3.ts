// Z3, in one child process that is kept between questions and ends with this one.
import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { packageFile, WORKERS } from '../../runtime/package-files.ts';

export interface Z3Question {
  readonly script: string;
  /** How many of x0, x1, … a model should give. */
  readonly variables: number;
  readonly tactic?: string;
  /** A limit in Z3's own count of its steps, which does not depend on the machine. */
  readonly effort?: number;
  /** A limit in processor time. */
  readonly seconds?: number;
}

/** Whether a script has a model. */
export type Z3Answer =
  | { readonly status: 'sat'; readonly values: readonly string[] }
  | { readonly status: 'unsat' }
  | { readonly status: 'unknown' }
  | { readonly status: 'timeout' }
  | { readonly status: 'error'; readonly detail: string };

/** A Python project has no node_modules, and its environment may be read-only. So the wheel keeps Z3 in the user's home. */
const WHEEL_FOLDER = process.env.NOISECHECK_WHEEL_PYTHON && join(homedir(), '.noisecheck');

/** The path of z3-solver: beside this package, in the wheel's folder, or in the user's project. */
export function findZ3(): string {
  for (const folder of [packageFile('.'), ...(WHEEL_FOLDER ? [WHEEL_FOLDER] : []), process.cwd()]) {
    try {
      return createRequire(join(folder, 'package.json')).resolve('z3-solver');
    } catch {
      // Try the next place.
    }
  }
  if (WHEEL_FOLDER) throw new Error(`proofs need Z3. Add it with: npm install --prefix "${WHEEL_FOLDER}" z3-solver@5`);
  throw new Error('proofs need Z3: install it with "npm install --save-dev z3-solver"');
}

let running: ChildProcess | undefined;

function start(): ChildProcess {
  const child = fork(packageFile(WORKERS.z3), [findZ3()], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [],
  });
  child.unref();
  child.channel?.unref();
  return child;
}

/** One question at a time. At the deadline Z3 is killed, since it can overrun its own limits. */
export function askZ3(question: Z3Question, deadline: number): Promise<Z3Answer> {
  if (!running?.connected) running = start();
  const child = running;
  return new Promise((resolve) => {
    const finish = (answer: Z3Answer): void => {
      clearTimeout(timer);
      child.removeAllListeners('message').removeAllListeners('exit').removeAllListeners('error');
      resolve(answer);
    };
    const abandon = (answer: Z3Answer): void => {
      finish(answer);
      child.on('error', () => {}).kill('SIGKILL');
      running = undefined;
    };
    const timer = setTimeout(() => abandon({ status: 'timeout' }), deadline - Date.now());
    child.on('message', (answer: Z3Answer) => (answer.status === 'timeout' ? abandon : finish)(answer));
    child.on('exit', () => abandon({ status: 'error', detail: 'Z3 stopped' }));
    child.on('error', (error) => abandon({ status: 'error', detail: error.message }));
    child.send(question);
  });
}
