// The folder of `--lean`. It only ever holds, for a claim, the file that belongs to its latest result.
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ClaimHeading, ClaimResult } from '../claims/result.ts';
import type { Export } from '../proofs/lean/export.ts';
import { checkWithLean, LEAN_VERSION, leanVersion, SIGNATURE } from '../proofs/lean/kernel.ts';
import { checkOutput, writeWhole } from '../report/output.ts';

/** Lean's kernel is slower than Z3, so it gets this many times the limit for one proof. */
const PATIENCE = 5;

export class LeanFolder {
  readonly #folder: string;
  readonly #seconds: number;
  #version?: string;

  constructor(folder: string, timeout: number) {
    this.#folder = folder;
    this.#seconds = PATIENCE * timeout;
  }

  /** Makes the folder, and refuses before the work starts if a file would be lost. */
  prepare(claims: readonly ClaimHeading[]): void {
    try {
      mkdirSync(this.#folder, { recursive: true });
    } catch (error) {
      throw new Error(`--lean needs a folder, and cannot make "${this.#folder}": ${(error as Error).message}`);
    }
    const seen = new Map<string, string>();
    for (const { id } of claims.filter(({ syntax }) => syntax)) {
      const [path, twin] = [this.#pathOf(id), seen.get(id.toLowerCase())];
      if (twin) throw new Error(`"${twin}" and "${id}" would share one Lean file on some systems: rename one`);
      seen.set(id.toLowerCase(), id);
      checkOutput(path, 'Lean');
      if (existsSync(path) && !readFileSync(path, 'utf8').split('\n', 1)[0].includes(SIGNATURE))
        throw new Error(`cannot write ${path}: that would overwrite a file that noisecheck did not write`);
    }
    this.#version = leanVersion();
  }

  async keep(result: ClaimResult, exported: Export): Promise<ClaimResult> {
    const file = this.#pathOf(result.id);
    const without = (reason: string): ClaimResult => {
      if (result.syntax) rmSync(file, { force: true });
      return { ...result, lean: { reason } };
    };
    if ('reason' in exported) return without(exported.reason);
    const checked = this.#version ? await checkWithLean(exported.text, exported.name, this.#seconds) : undefined;
    if (checked?.status === 'rejected' && this.#version === LEAN_VERSION)
      return without(`Lean rejected it, which is a fault of noisecheck: ${checked.message}`);
    writeWhole(file, exported.text);
    if (checked?.status === 'accepted') return { ...result, checkedBy: 'lean', lean: { file } };
    const reason = !checked
      ? 'there is no "lean" on the path'
      : checked.status === 'rejected'
        ? `it is written for Lean ${LEAN_VERSION}, and Lean ${this.#version} says: ${checked.message}`
        : `Lean took more than ${this.#seconds} s: raise --timeout`;
    return { ...result, lean: { file, reason } };
  }

  #pathOf(id: string): string {
    return join(this.#folder, `${id}.lean`);
  }
}
