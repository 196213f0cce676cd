import { type ClaimResult, isAsExpected } from '../../claims/result.ts';
import { caseBox, claimLink } from './claim-card.ts';
import { html, type Markup, table } from './markup.ts';

/** The errata of the claims that were run, each misprint with the counterexample that this run found. */
export function errataSection(results: readonly ClaimResult[]): Markup | undefined {
  const misprints = results.flatMap((result) => {
    const { id, erratum, verdict, counterexample } = result;
    if (!erratum || !('printed' in erratum)) return [];
    return html`<article class="${isAsExpected(result) ? 'refuted' : 'failed'}"><h4>${claimLink(id)}</h4>
<p><b>As printed:</b> ${erratum.printed}</p><p><b>Correct:</b> ${erratum.correct}</p>
${verdict === 'refuted' && counterexample ? caseBox(result, counterexample) : html`<p class="verdict">This run did not refute it.</p>`}</article>`;
  });
  const conditions = results.flatMap(({ id, erratum }) =>
    erratum && 'condition' in erratum ? [[claimLink(id), erratum.condition]] : [],
  );
  if (misprints.length + conditions.length === 0) return undefined;
  return html`<p>These concern transcriptions of the slides. A slip may be the transcription's, and not the speaker's.</p>
${misprints.length > 0 && html`<h3>Misprints that change the mathematics</h3>${misprints}`}
${conditions.length > 0 && html`<h3>Statements that only need a condition</h3>${table([['Claim', 'Condition'], ...conditions], true)}`}`;
}
