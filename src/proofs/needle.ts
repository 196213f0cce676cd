// From Z3's model to a real case. Nothing here is trusted: the case is judged exactly before it is reported.
import type { ForAllClaim } from '../claims/claim.ts';
import type { ClaimResult } from '../claims/result.ts';
import { refutedBy } from '../claims/verify.ts';
import { ONE, type Rational, rational } from '../exact/rational.ts';
import { sum } from '../exact/vector.ts';
import { conform } from '../search/cases/read-case.ts';
import { fieldsOf, mapFields, type Raw, type Shape } from '../search/cases/shape.ts';
import { and, type Formula, literal, NIL } from './algebra/formula.ts';
import { constant, product, type Variable } from './algebra/polynomial.ts';
import { Unknown } from './algebra/variables.ts';
import type { Solver } from './solver/solver.ts';
import { isTriedInTurn, type SymbolicPart, type SymbolicPlace } from './symbolic/cases.ts';
import type { Share } from './symbolic/shares.ts';

const GREATEST_WEIGHT = 1_000_000n;
const MOST_RETRIES = 8;

/** Z3 ends an irrational value with a question mark. */
const numberIn = (text: string): Rational => rational(text.replace('?', ''));
const partOf = (variable: Variable): Partial<SymbolicPart & Share> =>
  variable instanceof Unknown ? variable.definition : {};
const isWhole = (variable: Variable): boolean => partOf(variable).role === 'whole';
const rounded = (value: Rational): number => Math.round(value.toNumber());

/** Whole weights in the ratio of the masses, or close to it if those would be too great. */
function weightsOf(masses: readonly Rational[]): Rational[] {
  const common = masses.reduce((scale, mass) => scale.mul(mass.mul(scale).denominator), ONE);
  const scale = common.min(rational(GREATEST_WEIGHT).div(masses.reduce((a, b) => a.max(b))));
  return masses.map((mass) => mass.mul(scale).max(1));
}

function caseOf(shape: Shape, model: ReadonlyMap<Variable, string>): Raw {
  const values = new Map<string, Rational>();
  const note = (variable: Variable, value: Rational): unknown =>
    values.set(JSON.stringify(partOf(variable).place), value);
  for (const [variable, text] of model) if (partOf(variable).place) note(variable, numberIn(text));
  const shares = [...model.keys()].filter((each): each is Unknown => partOf(each).position !== undefined);
  for (const { inputs } of shares) {
    const free = shares
      .filter((each) => each.inputs[0] === inputs[0])
      .sort((a, b) => Number(partOf(a).position) - Number(partOf(b).position))
      .map((each) => numberIn(model.get(each) as string));
    const all = [...free, sum(free).complement()];
    const weights = isWhole(inputs[0].variables[0]) ? weightsOf(all) : all;
    for (const [i, weight] of weights.entries()) note(inputs[i].variables[0], weight);
  }
  return conform(shape, read(shape, [], values));
}

function read(shape: Shape, place: SymbolicPlace, values: ReadonlyMap<string, Rational>): Raw {
  const value = values.get(JSON.stringify(place));
  const rank = value?.toNumber() ?? 0;
  if (shape.kind === 'leaf') {
    if (!value) return shape.simplest[0];
    if (isTriedInTurn(shape, place)) return shape.simplest[rank];
    return shape.range?.whole ? rounded(value) : value;
  }
  if (shape.kind === 'list') {
    const length = shape.min + rank;
    return Array.from({ length }, (_, i) => read(shape.item, [...place, i], values));
  }
  const tag = shape.kind === 'family' ? { [shape.tag]: read(shape.options, [...place, shape.tag], values) } : {};
  return mapFields(fieldsOf(shape, tag), (child, name) => read(child, [...place, name], values));
}

/** The refutation that a model of the formula leads to. An irrational value is moved to a fraction nearby, and Z3 asked again. */
export async function refutationFrom(
  claim: ForAllClaim,
  fault: readonly Formula[],
  solver: Solver,
): Promise<ClaimResult | undefined> {
  const pins: Formula[] = [];
  for (let retries = 0; retries < MOST_RETRIES; retries++) {
    const solution = await solver.solve([and([...fault, ...pins])]);
    if (solution.status !== 'sat') return undefined;
    const refuted = await refutedBy(claim, caseOf(claim.domain.shape, solution.values));
    const isAwkward = ([variable, text]: [Variable, string]): boolean =>
      text.endsWith('?') || (isWhole(variable) && numberIn(text).denominator !== 1n);
    const awkward = [...solution.values].find(isAwkward);
    if (refuted || !awkward) return refuted;
    const scale = isWhole(awkward[0]) ? 1 : 1000;
    const nearby = rational(rounded(numberIn(awkward[1]).mul(scale)), scale);
    pins.push(literal(product([awkward[0]]).sub(constant(nearby)), NIL));
  }
  return undefined;
}
