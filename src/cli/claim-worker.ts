// A thread that loads a module of claims and judges them one at a time. Closures do not cross threads, so it is
// told a module and an id, and answers with data.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type Claim, collectClaims } from '../claims/claim.ts';
import { type ClaimHeading, type ClaimResult, headingOf } from '../claims/result.ts';
import type { SummaryEntry } from '../claims/summary.ts';
import { replayCase, type VerifyOptions, verifyClaim } from '../claims/verify.ts';
import { type ProofTask, proofTask } from '../proofs/prover.ts';
import { loadUserFile } from '../runtime/load-file.ts';

/** The built-in catalogue, or users' files. */
export type ClaimSource = { readonly catalogue: string } | { readonly files: readonly string[] };

export interface WorkerData {
  readonly source: ClaimSource;
  /** Counts the cases begun. */
  readonly pulse: Int32Array;
}

export interface Listing {
  readonly claims: readonly ClaimHeading[];
  readonly summary: readonly SummaryEntry[];
}

/** Each request, and its answer. */
export interface Requests {
  list(): Listing;
  verify(id: string, options: VerifyOptions): ClaimResult;
  replay(id: string, saved: unknown): ClaimResult;
  proof(id: string): ProofTask | undefined;
}

export type Reply = { readonly answer: unknown } | { readonly refusal: string };

const { source, pulse } = workerData as WorkerData;
const port = parentPort as MessagePort;
let claims: Claim[] = [];

const claimOf = (id: string): Claim => claims.find((claim) => claim.id === id) as Claim;

async function claimsInFile(path: string): Promise<Claim[]> {
  const found = collectClaims(await loadUserFile(path));
  if (found.length === 0) throw new Error(`${path} exports no claim: write "export const name = claim({ … })"`);
  return found;
}

async function list(): Promise<Listing> {
  const catalogue = 'catalogue' in source ? await import(source.catalogue) : undefined;
  claims = collectClaims('files' in source ? await Promise.all(source.files.map(claimsInFile)) : catalogue.claims);
  return { claims: claims.map(headingOf), summary: catalogue?.summary ?? [] };
}

const handlers: Record<keyof Requests, (...inputs: never[]) => unknown> = {
  list,
  verify: (id: string, options: VerifyOptions) => verifyClaim(claimOf(id), options, () => Atomics.add(pulse, 0, 1)),
  replay: (id: string, saved: unknown) => replayCase(claimOf(id), saved),
  proof: (id: string) => proofTask(claimOf(id)),
};

port.on('message', async ([name, ...inputs]: [keyof Requests, ...never[]]) => {
  try {
    port.postMessage({ answer: await handlers[name](...inputs) } satisfies Reply);
  } catch (error) {
    port.postMessage({ refusal: error instanceof Error ? error.message : String(error) } satisfies Reply);
  }
});
