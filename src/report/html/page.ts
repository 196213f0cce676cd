import { type ClaimResult, isAsExpected } from '../../claims/result.ts';
import type { SummaryRow } from '../../claims/summary.ts';
import type { TheoryCurves } from '../../experiments/theory-curves.ts';
import { tallyText } from '../terminal/claim-text.ts';
import { summaryCells } from '../terminal/summary-text.ts';
import { claimCard, claimLink } from './claim-card.ts';
import { errataSection } from './errata.ts';
import { figuresSection } from './figures.ts';
import { html, Markup, table } from './markup.ts';
import { STYLE } from './style.ts';

export interface Report {
  readonly seed: number;
  readonly results: readonly ClaimResult[];
  readonly summary: readonly SummaryRow[];
  /** Given for the talks' claims, and not for a user's own. The errata come with them. */
  readonly curves?: TheoryCurves;
}

const TALKS = html`<p>The claims of Menon's “Learning from noisy binary labels: a tale of two approaches” and Duchi's
“How many labels do you have?”, checked on an executable model.</p>`;

const KEY = table(
  [
    ['Term', 'Meaning'],
    [
      'D, η, π',
      'A distribution with finitely many atoms x. η(x) is the chance that the label of x is +1, and π is the mean of η.',
    ],
    [
      'ρ₊, ρ₋, κ',
      'The chances that a positive and a negative label are flipped, and κ = 1 − ρ₊ − ρ₋. A bar, as in D̄, marks the noisy version; on a loss it marks the corrected one.',
    ],
    ['L(s; D, ℓ)', 'The risk: the mean loss ℓ of the scorer s. Regret is the risk minus the least possible.'],
    [
      'holds',
      'No counterexample turned up, among the smallest cases, many random ones, and a search guided towards failure. That is evidence, not proof.',
    ],
    ['theorem', "noisecheck's algebra and Z3 proved it, for every value and for sets of any size."],
    [
      'checked by Lean',
      "Lean's kernel accepted the theorem or the counterexample, from a file that anyone can check again.",
    ],
    ['bounded proof', 'A proof for only the sizes that it states. Beyond them the claim is only tested.'],
    ['refuted', 'The case shown breaks the statement. Misprints and negative results are expected to be refuted.'],
    [
      'exact, certified, numeric, statistical',
      'Compared in fractions; in intervals that hold the true values; in floating point, with a stated tolerance; or by a simulation, with a stated false-alarm rate.',
    ],
    [
      'needs, tight',
      'Without that hypothesis there is a counterexample; the bound is attained, or approached. Open each to see the case.',
    ],
  ],
  true,
);

function summarySection(rows: readonly SummaryRow[]): Markup {
  const [header, ...cells] = summaryCells(rows);
  const evidence = rows.map(
    ({ noise, because, refutedIn }) =>
      html`<p class="soft">${noise}: ${[...because, ...refutedIn].map((id, i) => html`${i > 0 && ', '}${claimLink(id)}`)}</p>`,
  );
  return html`${table([header, ...cells], true)}<details><summary>The claims behind each row</summary>${evidence}</details>`;
}

function claimsSection(results: readonly ClaimResult[]): Markup {
  const topics = [...new Set(results.map(({ topic }) => topic))];
  const links = topics.map((topic, i) => html`<a href="#topic-${i}">${topic}</a>`);
  const groups = topics.map(
    (topic, i) =>
      html`<h3 id="topic-${i}">${topic}</h3>${results.filter((result) => result.topic === topic).map(claimCard)}`,
  );
  return html`${topics.length > 1 && html`<nav aria-label="Topics">${links}</nav>`}${groups}`;
}

/** One page that needs no network and runs no script. */
export async function reportHtml({ seed, results, summary, curves }: Report): Promise<string> {
  const title = curves ? 'Learning from noisy labels, checked' : 'Conjectures, checked';
  const failed = results.filter((result) => !isAsExpected(result));
  const sections = Object.entries({
    'What survives which noise': summary.length > 0 ? summarySection(summary) : undefined,
    Pictures: curves && (await figuresSection(curves)),
    'How to read this': KEY,
    Errata: curves && errataSection(results),
    Claims: claimsSection(results),
  }).filter(([, content]) => content !== undefined);

  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<h1>${title}</h1>
${curves && TALKS}
<p>${tallyText(results, seed)} Made by <code>noisecheck verify</code>.</p>
${failed.length > 0 && html`<p class="failed">Not as expected: ${failed.map(({ id }, i) => html`${i > 0 && ', '}${claimLink(id)}`)}</p>`}
<nav aria-label="Sections">${sections.map(([name], i) => html`<a href="#section-${i}">${name}</a>`)}</nav>
<main>${sections.map(([name, content], i) => html`<section><h2 id="section-${i}">${name}</h2>${content}</section>`)}</main>
</body>
</html>
`.source;
}
