// A case of a claim, with the sides of its comparison, as text.
import { format, type Shown, showData } from '../domains/shown.ts';
import { Rational } from '../exact/rational.ts';
import type { Raw } from '../search/cases/shape.ts';
import type { Side } from './facts.ts';
import { type Finding, isList } from './judge.ts';
import { CASE_VERSION, type ShownCase } from './result.ts';
import { type Setting, tryCase } from './trial.ts';

/** The pieces of a text between the separators that stand outside brackets, with those separators between them. */
function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const pieces = [''];
  let depth = 0;
  for (const [i, piece] of text.split(new RegExp(`([()[\\]{}⟨⟩]|${separator.source})`)).entries()) {
    const step = Number(/^[([{⟨]$/.test(piece)) - Number(/^[)\]}⟩]$/.test(piece));
    depth += step;
    if (i % 2 === 1 && step === 0 && depth === 0) pieces.push(piece, '');
    else pieces[pieces.length - 1] += piece;
  }
  return pieces;
}

/** The text on each side of a relation, if the formula has just one clause with a relation, conditions aside. */
function sideNames(formula: string, relation: string): string[] | undefined {
  const candidates = splitOutsideBrackets(formula, /[,:] /)
    .filter((clause) => !/^(if|for|with|where|when|at) /i.test(clause))
    .map((clause) => splitOutsideBrackets(clause.replace(' <= ', ' ≤ '), / (?:[=≤≥<>⇔]|>=) /))
    .filter(({ length }) => length > 1);
  if (candidates.length !== 1 || candidates[0].length !== 3) return undefined;
  const [left, symbol, right] = candidates[0];
  return (relation === '=' ? '=⇔' : relation).includes(symbol.trim()) ? [left, right] : undefined;
}

/** A side as text. A numeric claim's values are rounded already, so their long fractions would say nothing. */
function sideText(side: Side, rounded: boolean): string {
  if (isList(side)) return format(side.map((entry) => sideText(entry, rounded)));
  return format(rounded && side instanceof Rational ? side.toNumber() : side);
}

export function describeFinding(
  { fact, negated }: Finding,
  statement: string | undefined,
  rounded: boolean,
): Pick<ShownCase, 'part' | 'sides'> {
  const part = negated ? `not (${fact.label || `left ${fact.relation} right`})` : fact.label || undefined;
  if (fact.relation === 'in') {
    const band = {
      name: 'band',
      value: `[${[fact.low, fact.high].map((end) => Number(end.toPrecision(6))).join(', ')}]`,
    };
    return { part, sides: [{ name: 'statistic', value: `${fact.statistic}` }, band] };
  }
  if (fact.label === '') return { sides: [{ name: 'check', value: `${fact.left}` }] };
  const isSet = fact.relation === 'same set';
  const names = sideNames(fact.label ?? statement ?? '', isSet ? '=' : fact.relation);
  const sides = [fact.left, fact.right].map((side, i) => {
    const text = sideText(side, rounded);
    return { name: names?.[i] ?? ['left', 'right'][i], value: isSet ? `{${text.slice(1, -1)}}` : text };
  });
  return { part, sides };
}

function showValues(domain: Setting['domain'], raw: Raw): Shown {
  try {
    return domain.show(raw, 'case');
  } catch {
    // Building the case is what threw.
    return showData(raw, 'case');
  }
}

/** A case with the sides of one comparison: by default the last, which is the one that failed. */
export function showCase(
  setting: Setting,
  raw: Raw,
  pick = (all: readonly Finding[]): Finding | undefined => all.at(-1),
): ShownCase {
  const { claim, domain } = setting;
  const trial = tryCase(setting, raw);
  const judged = trial.outcome === 'judged' ? trial : undefined;
  const finding = judged && pick(judged.findings);
  const statement = judged?.findings.length === 1 ? claim.statement : undefined;
  return {
    ...showValues(domain, raw),
    ...(finding ? describeFinding(finding, statement, claim.numeric !== undefined) : { sides: [] }),
    constructed: judged && claim.construct && format(judged.constructed),
    case: { version: CASE_VERSION, values: JSON.parse(JSON.stringify(raw)) },
  };
}
