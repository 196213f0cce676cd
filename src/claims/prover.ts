import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Claim, Proof } from './claim.ts';
import { type ClaimResult, describeThrown, type ProofResult } from './result.ts';
import { type Obligations, obligationsOf } from './smt.ts';

/** A proof as data, which can cross threads. */
export type ProofTask = Pick<Proof, 'fact' | 'lift'> &
  ({ readonly obligations: Obligations } | { readonly error: string });

export function proofTask(claim: Claim): ProofTask | undefined {
  const proof = 'proof' in claim && claim.proof;
  if (!proof) return undefined;
  const { fact, lift } = proof;
  try {
    return { fact, lift, obligations: obligationsOf(proof) };
  } catch (thrown) {
    return { fact, lift, error: describeThrown(thrown) };
  }
}

/** The path of z3-solver, beside this package or in the user's project. */
function findZ3(): string {
  for (const from of [import.meta.url, join(process.cwd(), 'package.json')]) {
    try {
      return createRequire(from).resolve('z3-solver');
    } catch {
      // Try the next place.
    }
  }
  throw new Error('proofs need Z3: install it with "npm install --save-dev z3-solver"');
}

type Outcome = Pick<ProofResult, 'status' | 'detail'>;

const TIMED_OUT = 'timeout';

/** Z3 in a child process. It takes one proof at a time, and must be closed. */
export class Prover {
  readonly #z3 = findZ3();
  readonly #seconds: number;
  #child: ChildProcess | undefined;

  /** Throws if Z3 is not installed. `seconds` is the limit for one proof. */
  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  /** The result with its proof's outcome. Only a claim that held in its tests is worth proving. */
  async prove(result: ClaimResult, task: ProofTask | undefined): Promise<ClaimResult> {
    if (!task || result.verdict !== 'holds') return result;
    const outcome: Outcome =
      'error' in task ? { status: 'error', detail: task.error } : await this.#discharge(task.obligations);
    return { ...result, proved: outcome.status === 'proved', proof: { ...outcome, fact: task.fact, lift: task.lift } };
  }

  close(): void {
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
  }

  async #discharge({ variables, context, goals }: Obligations): Promise<Outcome> {
    const deadline = Date.now() + 1000 * this.#seconds;
    const ask = (commands: string): Promise<string> => this.#run(`${context}\n${commands}`, deadline);
    const undecided = (answer: string): Outcome =>
      answer === TIMED_OUT || answer === 'unknown' ? { status: answer } : { status: 'error', detail: answer };

    const possible = await ask('(check-sat)');
    if (possible === 'unsat') return { status: 'contradictory' };
    if (possible !== 'sat') return undecided(possible);
    for (const { assertion, fault } of goals) {
      const query = `(assert ${assertion})\n(check-sat)`;
      const answer = await ask(query);
      if (answer === 'unsat') continue;
      if (answer !== 'sat') return undecided(answer);
      const values = (
        await ask(`${query}\n${variables.map((_, i) => `(eval x${i} :completion true)`).join('\n')}`)
      ).split('\n');
      const named = variables.map((name, i) => `${name} = ${readable(values[i + 1] ?? '?')}`);
      return { status: 'refuted', detail: named.length > 0 ? `${fault} at ${named.join(', ')}` : fault };
    }
    return { status: 'proved' };
  }

  #run(script: string, deadline: number): Promise<string> {
    this.#child ??= fork(new URL('./z3-process.mjs', import.meta.url), [this.#z3], {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: [],
    });
    const child = this.#child;
    return new Promise((resolve) => {
      const finish = (answer: string): void => {
        clearTimeout(timer);
        child.removeAllListeners();
        resolve(answer.trim());
      };
      const abandon = (answer: string): void => {
        finish(answer);
        this.close();
      };
      const timer = setTimeout(() => abandon(TIMED_OUT), deadline - Date.now());
      child
        .on('message', finish)
        .on('exit', () => abandon('Z3 stopped'))
        .on('error', (error) => abandon(error.message));
      child.send(script);
    });
  }
}

/** "(- (/ 1.0 3.0))" as "-1/3". */
function readable(value: string): string {
  return value
    .replaceAll('.0', '')
    .replace(/\(\/ (\d+) (\d+)\)/, '$1/$2')
    .replace(/^\(- (.*)\)$/, '-$1');
}
