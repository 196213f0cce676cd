// A case of a claim, with the sides of its comparison, as text.
import { format, type Shown, showData } from '../domains/shown.ts';
import { Rational } from '../exact/rational.ts';
import { type Evaluated, isList, type Side } from '../logic/check.ts';
import type { Raw } from '../search/cases/shape.ts';
import { withDoubles } from './doubles.ts';
import type { Finding } from './judge.ts';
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

const RELATION = / (?:[=≤≥<>⇔]|>=) /;
const ASIDE =
  /^(if|for|with|without|where|when|at|in|on|under|given|so|and|but|as|since|even|then|hence|whatever|which|that is|not) /i;

/** The formula's clauses. A comma ends one only if words or another relation follow it, or if it ends a condition. */
function clausesOf(formula: string): string[] {
  const [first, ...rest] = splitOutsideBrackets(formula, /[,:;] /);
  const hasRelation = (text: string): boolean => splitOutsideBrackets(text, RELATION).length > 1;
  const clauses = [first];
  for (let i = 0; i < rest.length; i += 2) {
    const [last, next] = [clauses[clauses.length - 1], rest[i + 1]];
    const isCut = rest[i] !== ', ' || ASIDE.test(last) || ASIDE.test(next) || (hasRelation(last) && hasRelation(next));
    if (isCut) clauses.push(next);
    else clauses[clauses.length - 1] += rest[i] + next;
  }
  return clauses;
}

/** The text on each side of a relation, if the formula has just one clause with a relation, conditions aside. */
function sideNames(formula: string, relation: string): string[] | undefined {
  const candidates = clausesOf(formula.replaceAll(' <= ', ' ≤ '))
    .filter((clause) => !/^(if|for|with|where|when|at) /i.test(clause))
    .map((clause) => splitOutsideBrackets(clause, RELATION))
    .filter(({ length }) => length > 1);
  if (candidates.length !== 1 || candidates[0].length !== 3) return undefined;
  const [left, symbol, right] = candidates[0];
  return (relation === '=' ? '=⇔' : relation).includes(symbol.trim()) ? [left, right] : undefined;
}

/** A side as text. A numeric claim's values are rounded already, so their long fractions would say nothing. */
function sideText(side: Side, rounded: boolean): string {
  if (isList(side)) return format(side.map((entry) => sideText(entry, rounded)));
  return format(rounded && side instanceof Rational ? Rational.nearestDouble(side) : side);
}

/** Longer fractions are hard to compare by eye, as is a fraction with a decimal. */
const SHORT_FRACTION = /^-?\d{1,3}(\/\d{1,3})?$/;

function sidesOf(fact: Evaluated): ShownCase['sides'] {
  const sides = fact.sides();
  const values = sides.slice(-2).map(({ value }) => value);
  const digits = Math.min(15, 4 + Math.max(0, Math.floor(-Math.log10(Math.abs(fact.difference.relative) || 1))));
  return sides.map((side) => {
    const isHard = side.value.includes('/') && !values.every((value) => SHORT_FRACTION.test(value));
    const near = isHard ? Rational.nearestDouble(Rational.from(side.value)) : 0;
    return Number.isFinite(near) && near !== 0 ? { ...side, about: `${Number(near.toPrecision(digits))}` } : side;
  });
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
  if ('difference' in fact)
    return { part: negated || fact.label !== statement ? part : undefined, sides: sidesOf(fact) };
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
  const statement = judged?.findings.length === 1 || claim.hooks ? claim.statement : undefined;
  const values = domain.save(raw);
  return {
    ...withDoubles(() => showValues(domain, raw))[0],
    ...(finding
      ? describeFinding(
          finding,
          statement,
          claim.numeric !== undefined || (judged.doubles !== undefined && !judged.holds),
        )
      : { sides: [] }),
    constructed: judged && claim.construct && format(judged.constructed),
    case: values === undefined ? undefined : { version: CASE_VERSION, values },
  };
}
