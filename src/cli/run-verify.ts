import { type ClaimHeading, type ClaimResult, isAsExpected } from '../claims/result.ts';
import { selectClaims } from '../claims/select.ts';
import { summarise } from '../claims/summary.ts';
import { COMMAND } from '../gate/process/source.ts';
import { shellWord } from '../report/escape.ts';
import { claimLatex } from '../report/latex.ts';
import { checkOutput, printJson, writeWhole } from '../report/output.ts';
import { tallyText } from '../report/terminal/claim-text.ts';
import { summaryText } from '../report/terminal/summary-text.ts';
import { listText, verifyPrinter } from '../report/terminal/verify-text.ts';
import { checkInPool } from '../runtime/pool.ts';
import { endGroupsOnSignals } from '../runtime/process-group.ts';
import { ClaimLane } from './claim-lane.ts';
import { LeanFolder } from './lean-folder.ts';

export interface VerifyFlags {
  readonly file?: readonly string[];
  readonly id?: string;
  readonly runs?: number;
  readonly seed: number;
  readonly thorough?: boolean;
  readonly prove?: boolean;
  readonly lean?: string;
  readonly case?: string;
  readonly jobs: number;
  readonly timeout: number;
  readonly list?: boolean;
  readonly html?: string;
  readonly json?: boolean;
  readonly latex?: boolean;
  readonly verbose?: boolean;
}

function replayCommand({ id, counterexample }: ClaimResult, flags: VerifyFlags): string {
  const files = flags.file?.flatMap((path) => ['--file', path]) ?? [];
  const how = counterexample?.case
    ? ['--case', JSON.stringify(counterexample.case)]
    : ['--seed', `${flags.seed}`, ...(flags.thorough ? ['--thorough'] : [])];
  return [COMMAND, ...['verify', id, ...files, ...how].map(shellWord)].join(' ');
}

const withoutSyntax = ({ syntax: _, ...rest }: ClaimHeading): object => rest;

const MOST_DEPTH = 100;

function isDeeperThan(depth: number, data: unknown): boolean {
  if (typeof data !== 'object' || data === null) return false;
  return depth === 0 || Object.values(data).some((entry) => isDeeperThan(depth - 1, entry));
}

async function replay(lane: ClaimLane, claims: readonly ClaimHeading[], text: string): Promise<ClaimResult> {
  if (claims.length !== 1) throw new Error(`--case replays one claim, not ${claims.length}: give its id`);
  let saved: unknown;
  try {
    saved = JSON.parse(text);
  } catch (error) {
    throw new Error(`--case is not JSON: ${(error as Error).message}`);
  }
  if (isDeeperThan(MOST_DEPTH, saved))
    throw new Error(`--case is nested more than ${MOST_DEPTH} deep, which is the limit`);
  return lane.check(claims[0], saved);
}

export async function runVerify(names: readonly string[], flags: VerifyFlags, catalogue: URL): Promise<void> {
  const { file, seed, runs, thorough, jobs, prove, timeout, json, latex } = flags;
  if (flags.id !== undefined && names.length > 0)
    throw new Error('--id chooses one claim, so give no other id or topic');
  checkOutput(flags.html, 'HTML', file);
  endGroupsOnSignals();
  const source = file ? { files: file } : { catalogue: catalogue.href };
  const lean = flags.lean === undefined ? undefined : new LeanFolder(flags.lean, timeout);
  const further = (): ClaimLane => new ClaimLane(source, { seed, runs, thorough, prove, lean, timeout });
  const first = further();
  try {
    const listing = await first.prepare();
    // One case belongs to one claim, even if a topic has the same name.
    const only = flags.id ?? (flags.case === undefined ? undefined : names.join());
    const named = listing.claims.filter(({ id }) => id === only);
    if (flags.id !== undefined && named.length === 0) throw new Error(`no claim has the id "${flags.id}"`);
    const chosen = named.length === 1 ? named : selectClaims(listing.claims, names);
    const claims = await first.headings(chosen.map(({ id }) => id));
    if (flags.list) return json ? printJson({ claims: claims.map(withoutSyntax) }) : console.log(listText(claims));
    lean?.prepare(claims);

    const detailed = flags.verbose || named.length > 0 || names.length > 0 || file !== undefined;
    const printer = verifyPrinter(claims, {
      quiet: json || latex,
      detailed,
      replay: (result) => replayCommand(result, flags),
    });
    const results =
      flags.case === undefined
        ? await checkInPool(claims, { first, further, jobs }, printer)
        : [await replay(first, claims, flags.case)];
    if (flags.case !== undefined) printer(results[0], 0);

    const summary = summarise(listing.summary, results);
    if (json) printJson({ seed, claims: results.map(withoutSyntax), summary });
    else if (latex) console.log(results.map(claimLatex).join('\n\n'));
    else console.log(`\n${tallyText(results, seed)}${summary.length > 0 ? `\n\n${summaryText(summary)}` : ''}`);
    if (flags.html !== undefined) {
      const { reportHtml } = await import('../report/html/page.ts');
      const curves = file ? undefined : (await import('../experiments/theory-curves.ts')).theoryCurves();
      writeWhole(flags.html, await reportHtml({ seed, results, summary, curves }));
      console.error(`Wrote ${flags.html}`);
    }
    if (!results.every(isAsExpected)) process.exitCode = 1;
  } finally {
    await first.close();
  }
}
