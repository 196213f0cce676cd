// From Z3's model to a real case. Nothing here is trusted: the case is judged exactly before it is reported.
import type { ForAllClaim } from '../../claims/claim.ts';
import type { ClaimResult } from '../../claims/result.ts';
import { tryCase } from '../../claims/trial.ts';
import { refutedBy } from '../../claims/verify.ts';
import { TABLE_ROWS } from '../../domains/losses.ts';
import { DRAWN_MASSES, weightOf } from '../../domains/weights.ts';
import { ONE, type Rational, rational } from '../../exact/rational.ts';
import { sum } from '../../exact/vector.ts';
import { conform } from '../../search/cases/read-case.ts';
import { fieldsOf, mapFields, type Path, partsOf, type Raw, replaceAt, type Shape } from '../../search/cases/shape.ts';
import { and, type Formula, literal, NIL } from '../algebra/formula.ts';
import { constant, listOf, product, unique, type Variable } from '../algebra/polynomial.ts';
import { Unknown } from '../algebra/variables.ts';
import { isWhole } from '../solver/smt.ts';
import type { Solution } from '../solver/solver.ts';
import { isMass, positionOf, writtenOut } from './instance.ts';
import { pointOf } from './point.ts';
import { hasAnyScorers, holdsAtoms, isTriedInTurn, placed, type SymbolicPart } from './symbolic/cases.ts';
import type { Share } from './symbolic/shares.ts';

const MOST_RETRIES = 8;

type Model = readonly (readonly [Unknown, Rational])[];

/** Z3 ends an irrational value with a question mark. */
const numberIn = (text: string): Rational => rational(text.replace('?', ''));
const partOf = ({ definition }: Unknown): Partial<SymbolicPart & Share> => definition;

/** Whole weights in the ratio of the masses. */
function weightsOf(masses: readonly Rational[]): Rational[] {
  const common = masses.reduce((scale, mass) => scale.mul(mass.mul(scale).denominator), ONE);
  return masses.map((mass) => mass.mul(common).max(1));
}

/** The values of the model, by their paths in the case. */
function valuesIn(model: Model): Map<string, Rational> {
  const values = new Map<string, Rational>();
  const note = (variable: Variable, value: Rational): void => {
    const { place } = partOf(variable as Unknown);
    if (place) values.set(JSON.stringify(placed(place, (variable as Unknown).at.map(positionOf))), value);
  };
  for (const [variable, value] of model) note(variable, value);
  const shares = model.filter(([each]) => partOf(each).position !== undefined);
  for (const [{ inputs }] of shares) {
    const free = shares
      .filter(([each]) => each.inputs[0] === inputs[0])
      .sort(([a], [b]) => Number(partOf(a).position) - Number(partOf(b).position))
      .map(([, value]) => value);
    const all = [...free, sum(free).complement()];
    const weights = isWhole(inputs[0].variables[0]) ? weightsOf(all) : all;
    for (const [i, weight] of weights.entries()) note(inputs[i].variables[0], weight);
  }
  const masses = model.filter(([each]) => isMass(each));
  for (const list of unique(masses.map(([{ at }]) => listOf(at[0])))) {
    const own = masses.filter(([{ at }]) => listOf(at[0]) === list);
    for (const [i, weight] of weightsOf(own.map(([, mass]) => mass)).entries()) {
      values.set(JSON.stringify([...JSON.parse(list), positionOf(own[i][0].at[0]), 'weight']), weight);
    }
  }
  return values;
}

/** `size` is the length of each list of unknown length, if there are such. */
function read(shape: Shape, path: Path, values: ReadonlyMap<string, Rational>, size: number | undefined): Raw {
  const value = values.get(JSON.stringify(path));
  const inner = (child: Shape, step: string | number): Raw => read(child, [...path, step], values, size);
  if (shape.kind === 'leaf') {
    if (!value) return shape.simplest[0];
    if (shape.bound === DRAWN_MASSES) return weightOf(value);
    if (isTriedInTurn(shape, path)) return conform(shape, shape.simplest[value.toNumber()]);
    return conform(shape, shape.range?.whole ? value.toNumber() : value);
  }
  if (shape.kind === 'list') {
    const isOpen = size !== undefined && holdsAtoms(shape) && !value?.eq(0);
    const length = isOpen ? size : (value?.toNumber() ?? shape.min);
    return Array.from({ length }, (_, i) => inner(shape.item, i));
  }
  if (shape.kind === 'fields') return mapFields(shape.fields, inner);
  const option = hasAnyScorers(shape) ? conform(shape.options, size) : inner(shape.options, shape.tag);
  return { ...mapFields(fieldsOf(shape, { [shape.tag]: option }), inner), [shape.tag]: option };
}

/** The case with a row in its loss tables for each score at which the model gives a loss. */
function withTables(shape: Shape, raw: Raw, model: Model): Raw {
  const point = pointOf(raw);
  return partsOf(shape, raw).reduce((result, { shape: table, path }) => {
    if (table.bound !== TABLE_ROWS) return result;
    const rows = new Map<string, Record<string, Rational>>();
    for (const [{ definition, inputs }, value] of model) {
      if (definition.inTable?.list !== JSON.stringify(path)) continue;
      const score = inputs[0].evaluate(point);
      rows.set(`${score}`, { ...rows.get(`${score}`), score, [definition.inTable.field]: value });
    }
    return replaceAt(result, path, conform(table, [...rows.values()]));
  }, raw);
}

/** Why there is no further case: the formula has no model, Z3 gave up, or its model is irrational or fits no case. */
export type NoCase = 'unsat' | 'unknown' | 'sat';

/**
 * What `use` makes of a case that a model of the formula describes. If it makes nothing of it, an irrational value is
 * moved to a fraction nearby, and Z3 asked again.
 */
export async function withCaseOf<T extends object>(
  shape: Shape,
  formula: Formula,
  size: number | undefined,
  solve: (formula: Formula) => Promise<Solution>,
  use: (raw: Raw) => Promise<T | undefined>,
): Promise<T | NoCase> {
  const parts = [writtenOut(formula, size ?? 1)];
  while (parts.length <= MOST_RETRIES) {
    const solution = await solve(and(parts));
    if (solution.status !== 'sat') return parts.length === 1 ? solution.status : 'sat';
    const texts = [...solution.values].filter(
      (entry): entry is [Unknown, string] =>
        entry[0] instanceof Unknown && entry[0].atoms.every((atom) => positionOf(atom) >= 0),
    );
    const model = texts.map(([variable, text]) => [variable, numberIn(text)] as const);
    const found = await use(withTables(shape, read(shape, [], valuesIn(model), size), model));
    const [variable, text] = texts.find(([, each]) => each.endsWith('?')) ?? [];
    if (found || !variable || !text) return found ?? 'sat';
    const nearby = rational(Math.round(numberIn(text).mul(1000).toNumber()), 1000);
    parts.push(literal(product([variable]).sub(constant(nearby)), NIL));
  }
  return 'sat';
}

/** Beyond a default bound, a rounded loss may overflow. That is a limit of doubles, and no fault of the claim. */
export function overflows(claim: ForAllClaim, raw: Raw): boolean {
  const isBeyond = partsOf(claim.domain.shape, raw).some(
    ({ shape, raw: value }) => shape.kind === 'leaf' && shape.bound !== DRAWN_MASSES && shape.read(value) === undefined,
  );
  const trial = isBeyond ? tryCase({ claim, domain: claim.domain }, raw) : undefined;
  return trial?.outcome === 'threw' && /^RangeError: (logistic|exponential): .* finite/.test(String(trial.thrown));
}

/** The verdict `refuted` or `error`, if the case leads to one once its lists have lengths that the domain allows. */
export async function verdictOn(claim: ForAllClaim, raw: Raw): Promise<ClaimResult | undefined> {
  const allowed = conform(claim.domain.shape, raw);
  return overflows(claim, allowed) ? undefined : refutedBy(claim, allowed);
}
