import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type ClaimResult, isAsExpected } from '../../claims/result.ts';
import { caseBox, claimLink } from './claim-card.ts';
import { html, type Markup, table } from './markup.ts';

/** The rows of the tables in the package's errata.md: an id with its condition, or with its misprint and correction. */
function errataRows(): string[][] {
  const root = dirname(createRequire(import.meta.url).resolve('noisecheck/package.json'));
  const rows = readFileSync(join(root, 'proofs-notes/errata.md'), 'utf8').matchAll(
    /^\| \[`(.+?)`\]\S+ *\|(.*)\|\s*$/gm,
  );
  return [...rows].map(([, id, cells]) => [
    id,
    ...cells.split(/(?<!\\)\|/).map((cell) => cell.trim().replace(/\\(.)/g, '$1')),
  ]);
}

/** The errata whose claims were run, each misprint with the counterexample that this run found. */
export function errataSection(results: readonly ClaimResult[]): Markup | undefined {
  const byId = new Map(results.map((result) => [result.id, result]));
  const reference = (id: string): Markup => (byId.has(id) ? claimLink(id) : html`<code>${id}</code>`);
  const rows = errataRows();
  const misprints = rows.flatMap(([id, printed, correct]) => {
    const result = byId.get(`${id}-as-printed`);
    if (!result || correct === undefined) return [];
    return html`<article class="${isAsExpected(result) ? 'refuted' : 'failed'}"><h4>${reference(id)}</h4>
<p><b>As printed:</b> ${printed}</p><p><b>Correct:</b> ${correct}</p>
${result.verdict === 'refuted' && result.counterexample ? caseBox(result.counterexample) : html`<p class="verdict">This run did not refute it.</p>`}</article>`;
  });
  const conditions = rows
    .filter((row) => row.length === 2 && byId.has(row[0]))
    .map(([id, condition]) => [reference(id), condition]);
  if (misprints.length + conditions.length === 0) return undefined;
  return html`<p>These concern transcriptions of the slides. A slip may be the transcription's, and not the speaker's.</p>
${misprints.length > 0 && html`<h3>Misprints that change the mathematics</h3>${misprints}`}
${conditions.length > 0 && html`<h3>Statements that only need a condition</h3>${table([['Claim', 'Condition'], ...conditions], true)}`}`;
}
