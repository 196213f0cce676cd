// Hypotheses that are equations, used from left to right: inside sums too, where Z3 cannot see.
import { ONE } from '../../../exact/rational.ts';
import { differenceOf, type Formula, NIL } from '../../algebra/formula.ts';
import { type Atom, type Polynomial, product, type Variable } from '../../algebra/polynomial.ts';
import { Inverse, Step, Unknown, unknown } from '../../algebra/variables.ts';
import { Applied, Binder, namedOf, type Operator, onlyVariable, scaled, variablesWithin } from '../terms/named.ts';
import { reciprocal, reduced, step } from '../terms/steps.ts';
import { sumOver, Total } from '../terms/totals.ts';
import { renamings } from './question.ts';

/** `from` = `to`, for all values of the atoms in `every`. */
interface Equation {
  readonly every: readonly Atom[];
  readonly from: Variable;
  readonly to: Polynomial;
}

const MOST_ROUNDS = 3;

const weightOf = (variable: Variable): number =>
  variable instanceof Total
    ? 1000 * variable.over.length + 10 * variablesWithin(variable.body).length
    : namedOf(variable)?.isWeight
      ? 0
      : 1;

export function equationsIn(formula: Formula, every: readonly Atom[] = []): Equation[] {
  if (formula.kind === 'and') return formula.parts.flatMap((part) => equationsIn(part, every));
  if (formula.kind === 'every') return equationsIn(formula.body, [...every, formula.atom]);
  if (formula.kind !== 'sign' || formula.signs !== NIL) return [];
  const value = differenceOf(formula);
  const used = every.filter((atom) => value.atoms.includes(atom));
  const solved = value.variables.flatMap((from): Equation[] => {
    const [rest, slope, ...higher] = value.powersOf(from);
    const isSolvable = from instanceof Total || (from instanceof Unknown && !(from instanceof Applied));
    const comesBack = variablesWithin(rest).some(
      (each) => each === from || (from instanceof Unknown && namedOf(each)?.name === from.definition.name),
    );
    if (
      !isSolvable ||
      comesBack ||
      higher.length > 0 ||
      !slope.constant ||
      !used.every((atom) => from.atoms.includes(atom))
    )
      return [];
    return [{ every: used, from, to: scaled(rest, ONE.neg().div(slope.constant)) }];
  });
  return solved.sort((a, b) => weightOf(b.from) - weightOf(a.from)).slice(0, 1);
}

function matched(variable: Variable | undefined, equations: readonly Equation[]): Polynomial | undefined {
  if (!variable) return undefined;
  for (const { every, from, to } of equations) {
    if (from.constructor !== variable.constructor || namedOf(from)?.name !== namedOf(variable)?.name) continue;
    const found = renamings(every, variable.atoms).find(
      (names) => product([from]).rename(names) === product([variable]),
    );
    if (found) return to.rename(found);
  }
  return undefined;
}

/** The value of a sum in which one atom, summed first, gives the left side of an equation. */
function byInnerSum(over: readonly Atom[], body: Polynomial, equations: readonly Equation[]): Polynomial | undefined {
  if (body.terms.length !== 1) return undefined;
  const [{ coefficient, variables }] = body.terms;
  for (const atom of over) {
    const [own, others] = [true, false].map((has) => variables.filter(({ atoms }) => atoms.includes(atom) === has));
    const inner = matched(onlyVariable(sumOver([atom], product(own))), equations);
    if (inner)
      return sumOver(
        over.filter((each) => each !== atom),
        inner.mul(product(others, coefficient)),
      );
  }
  return undefined;
}

function rewrittenOnce(value: Polynomial, equations: readonly Equation[], inUse: readonly Atom[]): Polynomial {
  const inner = (part: Polynomial): Polynomial => rewrittenOnce(part, equations, inUse);
  const image = (variable: Variable): Polynomial | undefined => {
    if (variable instanceof Inverse) return reciprocal(inner(variable.of));
    if (variable instanceof Step) return step(inner(differenceOf(variable.where)), variable.where.signs);
    if (variable instanceof Applied) return (variable.definition as Operator).apply(variable.inputs.map(inner));
    if (variable instanceof Unknown) return unknown(variable.definition, variable.at, variable.inputs.map(inner));
    if (!(variable instanceof Binder)) return undefined;
    const { over, body } = variable.opened(inUse);
    const direct = variable instanceof Total ? byInnerSum(over, body, equations) : undefined;
    return direct ?? variable.of(over, rewrittenOnce(body, equations, [...inUse, ...over]));
  };
  return reduced(value.substitute((variable) => matched(variable, equations) ?? image(variable)));
}

/** It equals the value wherever the equations hold. */
export function rewritten(value: Polynomial, equations: readonly Equation[]): Polynomial {
  const inUse = equations.flatMap(({ from, to }) => [...from.atoms, ...to.atoms]);
  let result = value;
  for (let round = 0; round < MOST_ROUNDS && equations.length > 0; round++) {
    const next = rewrittenOnce(result, equations, inUse);
    if (next === result) break;
    result = next;
  }
  return result;
}
