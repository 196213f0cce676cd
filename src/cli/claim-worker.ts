// A process that loads a module of claims and judges them one at a time. Closures do not cross processes, so it is
// told a module and an id, and answers with data.
import { type Claim, collectClaims } from '../claims/claim.ts';
import { claimsIn } from '../claims/load.ts';
import { type ClaimResult, headingOf } from '../claims/result.ts';
import type { SummaryEntry } from '../claims/summary.ts';
import { replayCase, type VerifyOptions, verifyClaim } from '../claims/verify.ts';
import { beat, patiently, serve } from '../runtime/serve.ts';

/** The built-in catalogue, or users' files. */
export type ClaimSource = { readonly catalogue: string } | { readonly files: readonly string[] };

let claims: Claim[] = [];
const claimOf = (id: string): Claim => claims.find((claim) => claim.id === id) as Claim;

async function claimsInFiles(paths: readonly string[]): Promise<Claim[][]> {
  const found: Claim[][] = [];
  for (const path of new Set(paths)) found.push(await claimsIn(path));
  return found;
}

const requests = {
  async load(source: ClaimSource) {
    const catalogue = 'catalogue' in source ? await import(source.catalogue) : undefined;
    claims = collectClaims('files' in source ? await claimsInFiles(source.files) : catalogue.claims);
    const names = claims.map(({ id, topic }) => ({ id, topic }));
    return { claims: names, summary: (catalogue?.summary ?? []) as readonly SummaryEntry[] };
  },
  headings: (ids: readonly string[]) => ids.map((id) => headingOf(claimOf(id))),
  verify: (id: string, options: VerifyOptions) => verifyClaim(claimOf(id), options, beat),
  replay: (id: string, saved: unknown) => replayCase(claimOf(id), saved),
  async prove(tested: ClaimResult, seconds: number) {
    const { proveClaim } = await import('../proofs/prove.ts');
    return patiently(proveClaim(claimOf(tested.id), tested, { seconds }));
  },
  async lean(result: ClaimResult) {
    const { exportOf } = await import('../proofs/lean/export.ts');
    return exportOf(claimOf(result.id), result);
  },
};

export type ClaimRequests = typeof requests;
serve(requests);
