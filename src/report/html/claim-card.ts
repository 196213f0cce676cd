import { type ClaimResult, isAsExpected, type ShownCase } from '../../claims/result.ts';
import { atomRows, matricesOf, namedSides, parameterText, rangesText } from '../terminal/case-text.ts';
import {
  closestHeading,
  markOf,
  searchText,
  statisticText,
  tightHeading,
  toleranceWarning,
  verdictText,
} from '../terminal/claim-text.ts';
import { proofLines } from '../terminal/proof-text.ts';
import { html, type Markup, table } from './markup.ts';

export function claimLink(id: string): Markup {
  return html`<a href="#claim-${id}"><code>${id}</code></a>`;
}

function matrix(name: string, rows: readonly (readonly string[])[]): Markup {
  const cells = rows.map((row) => html`<tr>${row.map((entry) => html`<td>${entry}</td>`)}</tr>`);
  return html`<div class="matrix scroll">${name}&nbsp;= <table>${cells}</table></div>`;
}

export function caseBox(shown: ShownCase): Markup {
  const lines = [
    parameterText(shown),
    shown.constructed && `constructed: ${shown.constructed}`,
    shown.part && `checking ${shown.part}`,
  ];
  return html`<div class="case">${shown.atoms.length > 0 && table(atomRows(shown))}
${matricesOf(shown).map(({ name, rows }) => matrix(name, rows))}
${lines.filter(Boolean).map((line) => html`<p>${line}</p>`)}
${namedSides(shown).map(({ name, value }) => html`<p>${name} = <b>${value}</b></p>`)}</div>`;
}

function folded(heading: string, content: Markup): Markup {
  return html`<details><summary>${heading}</summary>${content}</details>`;
}

const soft = (text: string): Markup => html`<p class="soft">${text}</p>`;

export function claimCard(result: ClaimResult): Markup {
  const { id, verdict, counterexample, hypotheses, assumes, numeric, statistical, tightCase, example } = result;
  const audits = hypotheses.map(({ name, counterexample: without, undefinedWithout }) => {
    if (without) return folded(`Needs: ${name}`, caseBox(without));
    if (!undefinedWithout) return html`<p>Assumes: ${name}. No counterexample was found without it.</p>`;
    return folded(`Undefined without it: ${name}`, html`${caseBox(undefinedWithout)}${soft(undefinedWithout.reason)}`);
  });
  const closest = closestHeading(result);
  return html`<article id="claim-${id}" class="${isAsExpected(result) ? verdict : 'failed'}">
<h4>${markOf(result)} <code>${id}</code></h4>
<p class="statement">${result.statement}</p>
<p class="verdict">${verdictText(result)}</p>
${hypotheses.length === 0 && assumes.length > 0 && html`<p>Assuming: ${assumes.join('; ')}</p>`}
${counterexample && caseBox(counterexample)}
${result.remark && soft(result.remark)}
${[rangesText(result), ...(result.definitions ?? []).map((line) => `where ${line}`), searchText(result), toleranceWarning(result)].map((line) => line && soft(line))}
${audits}
${closest && result.closest && folded(`T${closest.slice(1)}`, caseBox(result.closest))}
${tightCase && folded(`Tight: ${tightHeading(result)}`, caseBox(tightCase))}
${example && folded('An example', caseBox(example))}
${numeric && soft(`The tolerance: ${numeric.reason}.`)}
${statistical && [soft(`Power: ${statistical.power}`), ...statistical.statistics.map((each) => soft(statisticText(each)))]}
${proofLines(result).map(soft)}
</article>`;
}
