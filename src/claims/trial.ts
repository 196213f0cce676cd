// One claim on one case.
import type { Domains, ValuesOf } from '../domains/compose.ts';
import { type Domain, format, type Shown } from '../domains/domain.ts';
import { Rational } from '../exact/rational.ts';
import type { Raw } from '../search/shape.ts';
import { type ForAllClaim, normalHypothesis } from './claim.ts';
import type { Side } from './facts.ts';
import { type Finding, isList, type Judgement, judge } from './judge.ts';
import { CASE_VERSION, type ShownCase } from './result.ts';

type Values = ValuesOf<Domains>;

export interface Judged extends Judgement {
  readonly outcome: 'judged';
  readonly values: Values;
  readonly constructed: unknown;
  readonly trivial: boolean;
}

export type Trial = Judged | { readonly outcome: 'skipped' } | { readonly outcome: 'threw'; readonly thrown: unknown };

/** A claim and where to try it. */
export interface Setting {
  readonly claim: ForAllClaim;
  readonly domain: Domain<Values>;
  /** A hypothesis that must be false. The others must still hold. */
  readonly dropped?: string;
  /** Called before each case, so that a watcher can tell a slow search from a case that never ends. */
  readonly onCase?: () => void;
}

/** A condition's answer. Anything but a boolean is refused: `atMost(…)` is an object, and would always count as true. */
export function ask(condition: (values: Values) => boolean, values: Values, name: string): boolean {
  const answer = condition(values);
  if (typeof answer !== 'boolean') throw new TypeError(`"${name}" must return true or false, as a.lt(b) does`);
  return answer;
}

export function tryCase({ claim, domain, dropped, onCase }: Setting, raw: Raw): Trial {
  onCase?.();
  try {
    const built = domain.valueAt(raw);
    if (!built) return { outcome: 'skipped' };
    const values = built.value;
    for (const name in claim.assuming) {
      const met = ask(normalHypothesis(claim.assuming[name]).holds, values, name);
      if (met === (name === dropped)) return { outcome: 'skipped' };
    }
    const constructed = claim.construct?.(values);
    const { holds, findings } = judge(claim.check(values, constructed), claim.numeric?.tolerance);
    const trivial =
      built.trivial ||
      findings.length === 0 ||
      (holds && !!claim.nonTrivial && !ask(claim.nonTrivial, values, 'nonTrivial'));
    return { outcome: 'judged', holds, findings, values, constructed, trivial };
  } catch (thrown) {
    return { outcome: 'threw', thrown };
  }
}

export function refutes(trial: Trial): boolean {
  return trial.outcome === 'judged' && !trial.holds;
}

/** The clauses of a sentence: it is cut at each comma or colon outside brackets. */
function clausesOf(sentence: string): string[] {
  const clauses = [''];
  let depth = 0;
  for (const piece of sentence.split(/([()[\]{}⟨⟩]|[,:] )/)) {
    depth += Number(/^[([{⟨]$/.test(piece)) - Number(/^[)\]}⟩]$/.test(piece));
    if (depth === 0 && /^[,:] $/.test(piece)) clauses.push('');
    else clauses[clauses.length - 1] += piece;
  }
  return clauses;
}

/** The text on each side of a relation, if the formula has just one clause with a relation, conditions aside. */
function sideNames(formula: string, relation: string): string[] | undefined {
  const candidates = clausesOf(formula)
    .filter((clause) => !/^(if|for|with|where|when|at) /i.test(clause))
    .map((clause) => clause.replace(' <= ', ' ≤ ').split(/ ([=≤≥<>⇔]|>=) /))
    .filter(({ length }) => length > 1);
  if (candidates.length !== 1 || candidates[0].length !== 3) return undefined;
  const [left, symbol, right] = candidates[0];
  return (relation === '=' ? '=⇔' : relation).includes(symbol) ? [left, right] : undefined;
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

function showValues(domain: Domain<Values>, raw: Raw): Shown {
  try {
    return domain.show(raw, 'case');
  } catch {
    // Building the case is what threw.
    return { atoms: [], parameters: { case: format(raw) } };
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
