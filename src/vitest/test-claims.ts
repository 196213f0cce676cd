import { fileURLToPath } from 'node:url';
import { describe, test } from 'vitest';
import { type Claim, collectClaims } from '../claims/claim.ts';
import { formulasIn, isFormulaFile } from '../claims/load.ts';
import { type ClaimResult, isAsExpected } from '../claims/result.ts';
import { replayCase, type VerifyOptions, verifyClaim } from '../claims/verify.ts';
import { proveClaim } from '../proofs/prove.ts';
import { claimText } from '../report/terminal/claim-text.ts';

export interface TestClaimsOptions extends VerifyOptions {
  /** Saved cases to try first, by claim id. A failure prints the entry to add. */
  readonly cases?: Readonly<Record<string, readonly unknown[]>>;
  /** Also have Z3 prove each claim. */
  readonly prove?: boolean;
  /** Further assertions on each result that is as expected. */
  readonly inspect?: (result: ClaimResult) => void;
}

/** vitest's default of five seconds would fail a true claim on a busy machine. */
const TIME_LIMIT = 30 * 60_000;
const PROOF_SECONDS = 120;

function formulasAt(place: string | URL): Claim[] {
  const path = place instanceof URL ? fileURLToPath(place) : place;
  if (isFormulaFile(path)) return formulasIn(path);
  throw new TypeError(
    'testClaims takes the path of a .claims file. For text, pass formulas(text); for code, import it',
  );
}

/**
 * Makes each claim a named test. `claims` is the path of a .claims file, a claim, a list of them, or a module's exports.
 * Simulations run at full power unless `thorough` is false.
 */
export function testClaims(claims: unknown, options: TestClaimsOptions = {}): void {
  const all = typeof claims === 'string' || claims instanceof URL ? formulasAt(claims) : collectClaims(claims);
  if (all.length === 0) throw new TypeError('testClaims got no claims: pass what claim() returns');
  const replay = ({ id, counterexample }: ClaimResult): string =>
    `testClaims(claims, ${JSON.stringify(counterexample?.case ? { cases: { [id]: [counterexample.case] } } : { seed: options.seed ?? 1 })})`;

  for (const topic of new Set(all.map((claim) => claim.topic))) {
    describe(topic, () => {
      for (const claim of all.filter((each) => each.topic === topic)) {
        test(`${claim.id}: ${claim.statement}`, { timeout: TIME_LIMIT }, async () => {
          const replayed = options.cases?.[claim.id]?.map((saved) => replayCase(claim, saved));
          let result =
            replayed?.find(({ counterexample }) => counterexample) ??
            (await verifyClaim(claim, { thorough: true, ...options }));
          if (options.prove) result = await proveClaim(claim, result, { seconds: PROOF_SECONDS });
          if (!isAsExpected(result)) throw new Error(`\n${claimText(result, { detailed: true, replay })}`);
          options.inspect?.(result);
        });
      }
    });
  }
}
