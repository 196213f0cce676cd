import { type ClaimResult, isAsExpected, type ShownCase } from '../../claims/result.ts';
import { mathElement, mathml } from '../../notation/print/mathml.ts';
import { printerFor } from '../formula-math.ts';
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
import { html, Markup, table } from './markup.ts';

export function claimLink(id: string): Markup {
  return html`<a href="#claim-${id}"><code>${id}</code></a>`;
}

function matrix(name: string, rows: readonly (readonly string[])[]): Markup {
  const cells = rows.map((row) => html`<tr>${row.map((entry) => html`<td>${entry}</td>`)}</tr>`);
  return html`<div class="matrix scroll">${name}&nbsp;= <table>${cells}</table></div>`;
}

const math = (printed: string): Markup => html`<span class="math">${new Markup(mathElement(printed))}</span>`;

/** A hypothesis or a side, as mathematics if it is part of a formula. */
function namesOf(result: ClaimResult): (name: string) => Markup | string {
  const fromTree = printerFor(result, mathml);
  return (name) => {
    const printed = fromTree(name);
    return printed === undefined ? name : math(printed);
  };
}

function statementOf({ statement, syntax }: ClaimResult): Markup | string {
  return syntax
    ? html`${syntax.shows.map((show, i) => html`${i > 0 && html`<br>`}${math(mathml.expression(show))}`)}`
    : statement;
}

export function caseBox(result: ClaimResult, shown: ShownCase): Markup {
  const named = namesOf(result);
  const lines = [
    parameterText(shown),
    shown.constructed && `constructed: ${shown.constructed}`,
    shown.part && `checking ${shown.part}`,
  ];
  return html`<div class="case">${shown.atoms.length > 0 && table(atomRows(shown))}
${matricesOf(shown).map(({ name, rows }) => matrix(name, rows))}
${lines.filter(Boolean).map((line) => html`<p>${line}</p>`)}
${namedSides(shown).map(({ name, value }) => html`<p>${named(name)} = <b>${value}</b></p>`)}</div>`;
}

function folded(heading: Markup | string, content: Markup): Markup {
  return html`<details><summary>${heading}</summary>${content}</details>`;
}

const soft = (text: string): Markup => html`<p class="soft">${text}</p>`;

export function claimCard(result: ClaimResult): Markup {
  const { id, verdict, counterexample, hypotheses, assumes, numeric, statistical, tightCase, example } = result;
  const named = namesOf(result);
  const unaudited = assumes.filter((name) => !hypotheses.some((each) => each.name === name));
  const audits = hypotheses.map(({ name, counterexample: without, undefinedWithout }) => {
    if (without) return folded(html`Needs: ${named(name)}`, caseBox(result, without));
    if (!undefinedWithout) return html`<p>Assumes: ${named(name)}. No counterexample was found without it.</p>`;
    return folded(
      html`Undefined without it: ${named(name)}`,
      html`${caseBox(result, undefinedWithout)}${soft(undefinedWithout.reason)}`,
    );
  });
  const closest = closestHeading(result);
  return html`<article id="claim-${id}" class="${isAsExpected(result) ? verdict : 'failed'}">
<h4>${markOf(result)} <code>${id}</code></h4>
<p class="statement">${statementOf(result)}</p>
${result.syntax?.definitions.map((each) => html`<p>where ${math(mathml.definition(each))}</p>`)}
<p class="verdict">${verdictText(result)}</p>
${unaudited.length > 0 && html`<p>Assuming: ${unaudited.map((name, i) => html`${i > 0 && '; '}${named(name)}`)}</p>`}
${counterexample && caseBox(result, counterexample)}
${result.remark && soft(result.remark)}
${[rangesText(result), searchText(result), toleranceWarning(result)].map((line) => line && soft(line))}
${audits}
${closest && result.closest && folded(`T${closest.slice(1)}`, caseBox(result, result.closest))}
${tightCase && folded(`Tight: ${tightHeading(result)}`, caseBox(result, tightCase))}
${example && folded('An example', caseBox(result, example))}
${numeric && soft(`The tolerance: ${numeric.reason}.`)}
${statistical && [soft(`Power: ${statistical.power}`), ...statistical.statistics.map((each) => soft(statisticText(each)))]}
${proofLines(result).map((line) => html`<p class="soft proof">${line}</p>`)}
</article>`;
}
