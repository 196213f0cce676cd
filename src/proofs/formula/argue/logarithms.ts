// What Z3 is told about log and exp. Each fact is about a number u and a = exp(u), and holds for every u. So the choice
// of the numbers u needs no trust. proofs-notes/rules.md proves the facts.
import { ONE, type Rational } from '../../../exact/rational.ts';
import { quotient } from '../../algebra/factor.ts';
import { and, differenceOf, type Formula, literal, literalsOf, NEGATIVE, NIL, or } from '../../algebra/formula.ts';
import { constant, listOf, Polynomial, product, unique, type Variable } from '../../algebra/polynomial.ts';
import { Step } from '../../algebra/variables.ts';
import { AT_LEAST, AT_MOST, SIGNS } from '../terms/evident.ts';
import { asPower, expOfTerm, isExponential, isLogarithm } from '../terms/functions.ts';
import { Applied, productOf, scaled, sumOf, variablesWithin } from '../terms/named.ts';
import { isRoot, multiplied, raised } from '../terms/steps.ts';

type Fact = (u: Polynomial, a: Polynomial) => Formula;

/** c₀ + c₁x + c₂x² + … */
const series = (x: Polynomial, ...coefficients: (number | string)[]): Polynomial =>
  coefficients.reduceRight<Polynomial>((rest, c) => rest.mul(x).add(constant(c)), constant(0));
const atMost = (a: Polynomial, b: Polynomial): Formula => literal(a.sub(b), AT_MOST);
const below = (a: Polynomial, b: Polynomial): Formula => literal(a.sub(b), NEGATIVE);

export const FACTS = {
  '1 − 1/a ≤ log a ≤ a − 1': (u, a) =>
    or([
      and([literal(a.sub(constant(1)), NIL), literal(u, NIL)]),
      and([below(u, series(a, -1, 1)), below(series(a, -1, 1), a.mul(u))]),
    ]),
  '(a − 1)(5a + 1)/(2a(a + 2)) ≤ log a ≤ (a − 1)(a + 5)/(4a + 2)': (u, a) =>
    and([atMost(series(a, -1, -4, 5), series(a, 0, 4, 2).mul(u)), atMost(series(a, 2, 4).mul(u), series(a, -5, 4, 1))]),
  '2|a − 1|/(a + 1) ≤ |log a| ≤ |a − 1|/√a': (u, a) => {
    const gap = series(a, 1, 1)
      .mul(u)
      .sub(series(a, -2, 2));
    const sides = [AT_LEAST, AT_MOST].map((signs) => and([literal(u, signs), literal(gap, signs)]));
    return and([or(sides), atMost(productOf([u, u, a]), series(a, 1, -2, 1))]);
  },
  'Taylor’s bounds on exp, to the third order': (u, a) =>
    and([atMost(series(u, 1, 1, '1/2', '1/6'), a), atMost(series(u, 1, -1, '1/2', '-1/6').mul(a), constant(1))]),
} satisfies Record<string, Fact>;

export type FactName = keyof typeof FACTS;
const [TANGENT, ...SHARPER] = Object.keys(FACTS) as FactName[];

/** Which facts a question gets, and at which numbers. Fewer facts make an easier question. */
export const TIERS: readonly {
  readonly facts: readonly FactName[];
  readonly at: 'written' | 'shape' | 'single' | 'pairs';
}[] = [
  { facts: [], at: 'written' },
  { facts: [TANGENT], at: 'written' },
  { facts: [], at: 'shape' },
  { facts: [TANGENT], at: 'single' },
  { facts: [TANGENT], at: 'pairs' },
  ...SHARPER.map((fact) => ({ facts: [TANGENT, fact], at: 'written' as const })),
];

export const factsAt = (tier: number): readonly string[] =>
  TIERS[tier].at === 'shape' ? ['exp is increasing and convex'] : TIERS[tier].facts;

const [FEW_NUMBERS, MOST_NUMBERS] = [4, 24];

/** exp(u), which is right where none of the `bases` is 0. */
export function exponentialOf({ terms }: Polynomial): { value: Polynomial; bases: Polynomial[] } {
  const powers = terms.map(asPower);
  const value = multiplied(constant(1), ...terms.map((term, i) => powers[i]?.value ?? expOfTerm(term)));
  return { value, bases: powers.flatMap((power) => (power ? [power.base] : [])) };
}

/** As it is where no step [q = 0] is 1. */
export const generically = (value: Polynomial): Polynomial =>
  value.substitute((each) => (each instanceof Step && each.where.signs === NIL ? constant(0) : undefined));

/** A value's logarithms as Σ weight·u: once with those together that have like weights, and once monomial by monomial. */
export function groupings(value: Polynomial): { weight: Polynomial; u: Polynomial }[][] {
  const plain = generically(value);
  const linear = plain.variables.filter(isLogarithm).flatMap((log) => {
    const powers = plain.powersOf(log);
    return powers.length === 2 ? [{ log, weight: powers[1] }] : [];
  });
  const byTerm = linear.flatMap(({ log, weight }) =>
    weight.terms.map((term) => ({ log, weight: Polynomial.of([term]) })),
  );
  return [linear, byTerm].map((entries) =>
    unique(entries.map(({ weight }) => weight.monic)).map((weight) => {
      const own = entries.filter((each) => each.weight.monic === weight);
      const multiples = own.map((each) => each.weight.terms[0].coefficient);
      const unit = multiples.reduce((least: Rational, each) => least.min(each.abs()), multiples[0].abs());
      return {
        weight: scaled(weight, unit),
        u: sumOf(own.map(({ log }, i) => product([log], multiples[i].div(unit)))),
      };
    }),
  );
}

/** exp is increasing. */
export const inOrder = (u: Polynomial, a: Polynomial, v: Polynomial, b: Polynomial): Formula =>
  or(SIGNS.map((sign) => and([literal(u.sub(v), sign), literal(a.sub(b), sign)])));

/** exp is convex. So with a = exp(u) and b = exp(cu), b lies below the chord 1 + c(a − 1) if 0 ≤ c ≤ 1, and otherwise above. */
export function bernoulli(c: Polynomial, a: Polynomial, b: Polynomial): Formula {
  const gap = b.sub(constant(1)).sub(c.mul(a.sub(constant(1))));
  return or([
    and([literal(c, AT_LEAST), atMost(c, constant(1)), literal(gap, AT_MOST)]),
    and([or([literal(c, NEGATIVE), below(constant(1), c)]), literal(gap, AT_LEAST)]),
  ]);
}

/** For each power aᶜ that was written, whose exponent is c·log a. */
function chords(written: readonly Polynomial[], isPresent: (value: Polynomial) => boolean): Formula[] {
  return written.flatMap((exponent) => {
    const log = exponent.variables.find(isLogarithm);
    const c = log && exponent.powersOf(log)[1];
    const u = c && !c.constant && quotient(exponent, c);
    if (!u) return [];
    const [a, b] = [u, exponent].map(exponentialOf);
    const zeros = [...a.bases, ...b.bases].map((base) => literal(base, NIL));
    return isPresent(b.value) ? [or([...zeros, bernoulli(c, a.value, b.value)])] : [];
  });
}

/** For each pair of a few numbers. Of many, only for one function at two members. */
function orderings(singles: readonly Polynomial[]): Formula[] {
  const isAlike = (u: Polynomial, v: Polynomial): boolean =>
    `${u.atoms.map(listOf)}` === `${v.atoms.map(listOf)}` &&
    u.rename(Object.fromEntries(u.atoms.map((atom, i) => [atom, v.atoms[i]]))) === v;
  return singles.flatMap((u, i) =>
    singles.slice(0, i).flatMap((v) => {
      if (singles.length > FEW_NUMBERS && !isAlike(u, v)) return [];
      const [a, b] = [u, v].map(exponentialOf);
      return [or([...[...a.bases, ...b.bases].map((base) => literal(base, NIL)), inOrder(u, a.value, v, b.value)])];
    }),
  );
}

/** Where one u is a multiple of another, their exponentials are powers of each other. */
function powerLaws(singles: readonly Polynomial[]): Formula[] {
  return singles.flatMap((u, i) =>
    singles.slice(0, i).flatMap((v) => {
      if (u.monic !== v.monic) return [];
      const ratio = u.terms[0].coefficient.div(v.terms[0].coefficient);
      if (ratio.abs().numerator > 6n || ratio.denominator > 6n) return [];
      const [a, b] = [u, v].map(exponentialOf);
      const equal = literal(
        raised(a.value, Number(ratio.denominator)).sub(raised(b.value, Number(ratio.numerator))),
        NIL,
      );
      return [or([...[...a.bases, ...b.bases].map((base) => literal(base, NIL)), equal])];
    }),
  );
}

/** True statements about the logarithms and exponentials among the variables, which mention no others. */
export function aboutLogarithms(
  question: Formula,
  variables: readonly Variable[],
  written: readonly Polynomial[],
  tier: number,
): Formula[] {
  const [logs, exps] = [variables.filter(isLogarithm), variables.filter(isExponential)];
  if (logs.length + exps.length === 0) return [];
  const singles = unique([...logs.map((each) => product([each])), ...exps.map(({ inputs }) => inputs[0])]);
  const inExponents = exps.flatMap(({ inputs }) =>
    inputs[0].variables.filter(isLogarithm).map((each) => product([each])),
  );
  const { facts, at } = TIERS[tier];
  const grouped = literalsOf(question).flatMap((each) =>
    groupings(differenceOf(each)).flatMap((groups) => groups.map(({ u }) => u)),
  );
  const own = unique([...grouped, ...written.map(generically)]);
  const halves = variables.some(isRoot) ? own.map((u) => scaled(u, ONE.div(2))) : [];
  const both = unique([...own, ...singles]);
  const pairs = (): Polynomial[] => both.flatMap((u, i) => both.slice(0, i).flatMap((v) => [u.sub(v), u.add(v)]));
  const present = new Set(variables.flatMap((each) => variablesWithin(product([each]))));
  const isPresent = (value: Polynomial): boolean =>
    value.variables.every((each) => !(each instanceof Applied) || present.has(each));
  const numbers = unique(
    [...own, ...halves, ...(at === 'written' ? [] : singles), ...(at === 'pairs' ? pairs() : [])]
      .filter((u) => u.terms.length > 0 && isPresent(u))
      .map((u) => (u.terms[0].coefficient.sign === 1 ? u : scaled(u, -1))),
  );
  const stated = (facts.length > 0 ? numbers : []).flatMap((u) => {
    const { value, bases } = exponentialOf(u);
    if (value.constant || !isPresent(value)) return [];
    return [or([...bases.map((base) => literal(base, NIL)), and(facts.map((name) => FACTS[name](u, value)))])];
  });
  const ofShape =
    at === 'shape'
      ? [...orderings(unique([...singles, ...inExponents])), ...chords(written.map(generically), isPresent)]
      : [];
  return [...powerLaws(singles), ...ofShape, ...stated.slice(0, MOST_NUMBERS)];
}
