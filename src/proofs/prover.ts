import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Claim, Proof } from '../claims/claim.ts';
import { type ClaimResult, describeThrown, type ProofResult } from '../claims/result.ts';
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

/** Whether a script has a model. */
type Answer =
  | { readonly status: 'sat'; readonly values: readonly string[] }
  | { readonly status: 'unsat' }
  | { readonly status: 'unknown' | 'timeout' | 'error'; readonly detail?: string };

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
    const ask = (assertion: string): Promise<Answer> =>
      this.#run(`${context}\n(assert ${assertion})`, variables.length, deadline);

    const possible = await ask('true');
    if (possible.status === 'unsat') return { status: 'contradictory' };
    if (possible.status !== 'sat') return possible;
    for (const { assertion, fault } of goals) {
      const answer = await ask(assertion);
      if (answer.status === 'unsat') continue;
      if (answer.status !== 'sat') return answer;
      const named = variables.map((name, i) => `${name} = ${answer.values[i]}`);
      return { status: 'refuted', detail: named.length > 0 ? `${fault} at ${named.join(', ')}` : fault };
    }
    return { status: 'proved' };
  }

  #run(script: string, variables: number, deadline: number): Promise<Answer> {
    this.#child ??= fork(new URL('./z3-process.mjs', import.meta.url), [this.#z3], {
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: [],
    });
    const child = this.#child;
    return new Promise((resolve) => {
      const finish = (answer: Answer): void => {
        clearTimeout(timer);
        child.removeAllListeners();
        resolve(answer);
      };
      const abandon = (answer: Answer): void => {
        finish(answer);
        child.on('error', () => {});
        this.close();
      };
      const timer = setTimeout(() => abandon({ status: 'timeout' }), deadline - Date.now());
      child.on('message', finish);
      child.on('exit', () => abandon({ status: 'error', detail: 'Z3 stopped' }));
      child.on('error', (error) => abandon({ status: 'error', detail: error.message }));
      child.send({ script, variables });
    });
  }
}
