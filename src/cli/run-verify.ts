import { type ClaimHeading, type ClaimResult, isAsExpected } from '../claims/result.ts';
import { selectClaims } from '../claims/select.ts';
import { summarise } from '../claims/summary.ts';
import { shellWord } from '../report/escape.ts';
import { checkWritable, printJson, writeWhole } from '../report/output.ts';
import { tallyText } from '../report/terminal/claim-text.ts';
import { summaryText } from '../report/terminal/summary-text.ts';
import { listText, verifyPrinter } from '../report/terminal/verify-text.ts';
import { ClaimPool } from './claim-pool.ts';
import type { VerifyFlags } from './verify.ts';

function replayCommand({ id, counterexample }: ClaimResult, flags: VerifyFlags): string {
  const files = flags.file?.flatMap((path) => ['--file', path]) ?? [];
  const how = counterexample?.case
    ? ['--case', JSON.stringify(counterexample.case)]
    : ['--seed', `${flags.seed}`, ...(flags.thorough ? ['--thorough'] : [])];
  return ['npx', 'noisecheck', 'verify', id, ...files, ...how].map(shellWord).join(' ');
}

async function replay(pool: ClaimPool, claims: readonly ClaimHeading[], text: string): Promise<ClaimResult> {
  if (claims.length !== 1) throw new Error(`--case replays one claim, not ${claims.length}: give its id`);
  let saved: unknown;
  try {
    saved = JSON.parse(text);
  } catch (error) {
    throw new Error(`--case is not JSON: ${(error as Error).message}`);
  }
  return (await pool.thread()).request('replay', claims[0].id, saved);
}

export async function runVerify(names: readonly string[], flags: VerifyFlags, catalogue: URL): Promise<void> {
  const { file, seed, runs, thorough, jobs, prove, json } = flags;
  if (flags.html !== undefined) checkWritable(flags.html);
  const pool = new ClaimPool(file ? { files: file } : { catalogue: catalogue.href }, flags.timeout);
  try {
    const listing = await pool.listing;
    const claims = selectClaims(listing.claims, names);
    if (flags.list) return json ? printJson({ claims }) : console.log(listText(claims));

    const detailed = names.length > 0 || file !== undefined;
    const printer = verifyPrinter(claims.length, {
      quiet: json,
      detailed,
      replay: (result) => replayCommand(result, flags),
    });
    const results =
      flags.case === undefined
        ? await pool.verify(claims, { seed, runs, thorough, jobs, prove }, printer)
        : [await replay(pool, claims, flags.case)];
    if (flags.case !== undefined) printer(results[0], 0);

    const summary = summarise(listing.summary, results);
    if (json) printJson({ seed, claims: results, summary });
    else console.log(`\n${tallyText(results, seed)}${summary.length > 0 ? `\n\n${summaryText(summary)}` : ''}`);
    if (flags.html !== undefined) {
      const { reportHtml } = await import('../report/html/page.ts');
      const curves = file ? undefined : (await import('../experiments/theory-curves.ts')).theoryCurves();
      writeWhole(flags.html, await reportHtml({ seed, results, summary, curves }));
      console.error(`Wrote ${flags.html}`);
    }
    if (!results.every(isAsExpected)) process.exitCode = 1;
  } finally {
    pool.close();
  }
}
