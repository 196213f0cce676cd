// A formula as a claim, for the runner that JavaScript checks use too.
import { EXCLUDED } from '../../domains/domain.ts';
import { Rational } from '../../exact/rational.ts';
import { sum } from '../../exact/vector.ts';
import type { NamedValue } from '../../logic/check.ts';
import { compileFormula, isRational } from '../../notation/evaluate/compile.ts';
import type { Formula, Objective, Setting, Variable } from '../../notation/formula.ts';
import { mathText, nameText, unicode } from '../../notation/print/unicode.ts';
import { readFormulas } from '../../notation/read.ts';
import { type Claim, declared, type ForAllClaim, type FormulaHooks, type Syntax } from '../claim.ts';
import { judge } from '../judge.ts';
import { type Assignment, FormulaDomain, Variables } from './domain.ts';
import { caseAlong } from './sequence.ts';
import { sizeName } from './show.ts';

function rangesOf({ sets }: Setting, { variables }: Syntax): NamedValue[] {
  const ofSets = sets.flatMap((set) => {
    if (set.isFixed) return set.isSigns ? [] : [{ name: sizeName(set), value: `= ${set.least}` }];
    return [
      set.name === 'X' ? { name: '', value: 'any number of atoms' } : { name: sizeName(set), value: `≥ ${set.least}` },
    ];
  });
  return [...ofSets, ...variables.map((line) => ({ name: '', value: unicode.variables(line) }))];
}

const entriesOf = ({ name, sets }: Variable, { values }: Assignment): Rational[] =>
  [values[name] as unknown].flat(sets.length) as Rational[];

const isUnbounded = ({ type }: Variable): boolean =>
  (type.kind === 'real' || type.kind === 'whole') && !(type.low && type.high);

function extentOf({ sets, variables }: Setting): FormulaHooks<Assignment>['extent'] {
  const [open, unbounded] = [sets.filter(({ isFixed }) => !isFixed), variables.filter(isUnbounded)];
  const names = [...open.map(sizeName), ...unbounded.map(({ name }) => `|${nameText(name)}|`)];
  const greatest = (values: readonly Rational[]): number =>
    values.reduce((most, value) => Math.max(most, Math.abs(Rational.nearestDouble(value))), 0);
  return {
    names,
    of: (given) => [
      ...open.map(({ name }) => given.sizes[name]),
      ...unbounded.map((each) => greatest(entriesOf(each, given))),
    ],
  };
}

/** Ties, scores of 0 and absent classes. A reader would wonder whether the counterexample needs them. */
function odditiesIn({ variables }: Setting, given: Assignment): number {
  const zeros = (values: readonly Rational[]): number => values.filter(({ sign }) => sign === 0).length;
  const counts = variables.map((variable) => {
    const { type, sets, name } = variable;
    if (type.kind === 'simplex') return zeros(entriesOf(variable, given));
    if (type.kind === 'distribution') {
      const rows = given.values[name] as Rational[][];
      return zeros(rows[0].map((_, y) => sum(rows.map((row) => row[y]))));
    }
    if (type.kind !== 'real' || type.low || type.high || sets.length === 0) return 0;
    const scores = entriesOf(variable, given);
    return zeros(scores) + scores.length - new Set(scores.map(String)).size;
  });
  const ties = given.evaluation.jumps().filter(({ relation, difference }) => relation !== '=' && difference.sign === 0);
  return counts.reduce((a, b) => a + b, 0) + Math.min(1, ties.length);
}

/** All of a claim but its heading and its check. */
export function searchable(
  setting: Formula | Objective,
): Omit<ForAllClaim, 'id' | 'statement' | 'check' | keyof ReturnType<typeof declared>> {
  const compiled = compileFormula(setting);
  const variables = new Variables(setting, compiled);
  const precisely = ({ sizes, values }: Assignment): Assignment => variables.at(sizes, values, 'full');
  const names = setting.assumes.map(({ syntax }) => mathText(syntax));
  const hypothesis =
    (position: number) =>
    (given: Assignment): boolean => {
      const truthIn = ({ evaluation }: Assignment): boolean | undefined =>
        judge(evaluation.assume(position), undefined).truth;
      const truth = truthIn(given) ?? truthIn(precisely(given));
      // Such a case neither meets the hypothesis nor shows that it is needed.
      if (truth === undefined) throw EXCLUDED;
      return truth;
    };
  const syntax: Syntax = {
    variables: [...new Set(setting.variables.map((each) => each.syntax))],
    definitions: [...setting.defines, ...setting.lets.map((each) => each.syntax)],
    assumes: setting.assumes.map((each) => each.syntax),
    shows: 'shows' in setting ? setting.shows.map((each) => each.syntax) : [],
  };
  const hooks: FormulaHooks<Assignment> = {
    evidence: isRational(setting) ? 'exact' : 'certified',
    ranges: rangesOf(setting, syntax),
    syntax,
    unaudited: names.filter((_, i) => setting.assumes[i].isUnaudited),
    precisely,
    spent: compiled.spent,
    seemsToFail: ({ sizes, values }) =>
      judge(variables.at(sizes, values, 'guess').evaluation.show(), undefined).truth === false,
    grouped: () => new FormulaDomain(new Variables(setting, compiled, true)),
    extent: extentOf(setting),
    oddities: (given) => odditiesIn(setting, given),
  };
  const parts = {
    forAll: {},
    domain: new FormulaDomain(variables),
    domainWithout: (name: string) => new FormulaDomain(variables, names.indexOf(name)),
    assuming: Object.fromEntries(names.map((name, i) => [name, hypothesis(i)])),
    hooks,
    hasRoundedConstants: false,
    hasAlternatives: false,
  };
  return parts as unknown as ReturnType<typeof searchable>;
}

function claimOf(formula: Formula): Claim {
  const { id, topic, remarks, erratum, expectation, tight, sequence, shows } = formula;
  return {
    id,
    statement: shows.map(({ syntax }) => mathText(syntax)).join(';  '),
    remark: remarks.join(' ') || undefined,
    erratum,
    tight: sequence ? { along: sequence.along, at: (n) => caseAlong(formula, sequence, n) } : tight,
    formula,
    ...declared({ topic, expected: expectation }),
    ...searchable(formula),
    check: (given) => (given as Assignment).evaluation.show(),
  };
}

/** The claims of a text in the notation. `file` names it in messages. A mistake throws, with its line and column. */
export function formulas(text: string, file = 'claims'): Claim[] {
  if (typeof text !== 'string') throw new TypeError('formulas takes the text of some claims');
  const claims = readFormulas(text, file).map(claimOf);
  if (claims.length === 0) throw new Error(`${file} has no claim: start one with a line such as "claim my-lemma"`);
  return claims;
}
