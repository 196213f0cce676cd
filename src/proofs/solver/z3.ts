// Z3, in one child process that is kept between questions and ends with this one.
import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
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

/** The path of z3-solver, beside this package or in the user's project. */
export function findZ3(): string {
  for (const from of [packageFile('package.json'), join(process.cwd(), 'package.json')]) {
    try {
      return createRequire(from).resolve('z3-solver');
    } catch {
      // Try the next place.
    }
  }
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
