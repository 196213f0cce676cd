// Candidates for the prover's lemmas and splits. Each is proved before it is used, apart from `twoMembers`.
import { quotient } from '../../algebra/factor.ts';
import {
  differenceOf,
  type Formula,
  type Literal,
  literal,
  NEGATIVE,
  NIL,
  quantified,
  renamed,
  TRUE,
  variablesOf,
} from '../../algebra/formula.ts';
import { type Atom, constant, listOf, Polynomial, product, unique } from '../../algebra/polynomial.ts';
import { Same, sameAtom } from '../../algebra/variables.ts';
import type { WrittenSum } from '../lower/lowering.ts';
import { isEvidently, NON_ZERO } from '../terms/evident.ts';
import { Fold } from '../terms/folds.ts';
import { complement, partsOf, sizeOf, variablesWithin } from '../terms/named.ts';
import { multiplied, reciprocal } from '../terms/steps.ts';
import { Total } from '../terms/totals.ts';
import { atWitness, conjunctsOf, renamings } from './question.ts';
import { hasSums } from './spreads.ts';

const MOST = { totals: 12, written: 6 };

/** In a set of at least two, some member differs from each one that the term singles out. */
export function twoMembers(atom: Atom, term: Polynomial): Formula {
  const same = term.variables.find((each) => each instanceof Same && each.atoms.includes(atom));
  const other = same?.atoms.find((each) => each !== atom);
  const hasTwo = isEvidently(sizeOf(listOf(atom)).sub(constant(1)), NON_ZERO);
  return other && hasTwo ? quantified('some', atom, literal(sameAtom(atom, other), NIL)) : TRUE;
}

/** The comparisons that a formula states of these members. */
function instances(formula: Formula, named: readonly Atom[]): (Formula & Literal)[] {
  if (formula.kind === 'sign') return [formula];
  if (formula.kind === 'and') return formula.parts.flatMap((part) => instances(part, named));
  if (formula.kind === 'some') return instances(atWitness(formula), named);
  if (formula.kind !== 'every') return [];
  return renamings([formula.atom], named).flatMap((to) => instances(renamed(formula.body, to), named));
}

/** Multiples of what is known to have a sign, each of which takes a variable out of the value. */
export function* knownParts(
  known: readonly Formula[],
  value: Polynomial,
): Generator<{ part: Polynomial; isNeverZero: boolean }> {
  const ofExtremes = value.variables.flatMap((each) =>
    each instanceof Fold ? conjunctsOf(each.facts).toReversed() : [],
  );
  const stated = [...known, ...ofExtremes].flatMap((each) => instances(each, value.atoms));
  const seen = new Set<Polynomial>();
  for (const isSum of [false, true]) {
    for (const fact of stated.filter(({ left, signs }) => signs !== NON_ZERO && hasSums(left))) {
      const own = differenceOf(fact);
      for (const shared of own.variables.filter((each) => each instanceof Total === isSum)) {
        const [here, there] = [value, own].map((each) => each.powersOf(shared));
        if (here.length !== 2 || there.length !== 2 || hasSums(there[1]) !== hasSums(here[1])) continue;
        const multiple = quotient(here[1], there[1]) ?? multiplied(here[1], reciprocal(there[1]));
        // In a bound with the factor (1 − a)/(1 − b), the hypothesis has the weight 1/(1 − b).
        const shares = multiple.terms.length === 2 ? [Polynomial.of([multiple.terms[1]])] : [];
        for (const part of [multiple, ...shares].map((each) => multiplied(own, each)))
          if (seen.size < seen.add(part).size) yield { part, isNeverZero: !(fact.signs & NIL) };
      }
    }
  }
}

/** Faults such as "this mean is above 1" that may be evidently false, and the user's own sums, whose signs may matter. */
export function boundsToTry(
  formula: Formula,
  sums: readonly WrittenSum[],
): { evident: Formula[]; written: Polynomial[] } {
  const totals = unique(variablesOf(formula).flatMap((each) => variablesWithin(product([each]))))
    .filter((each) => each instanceof Total)
    .filter(({ atoms }) => atoms.every((atom) => formula.atoms.includes(atom)));
  const gaps = totals.slice(0, MOST.totals).flatMap((total) => {
    const larger = totals.filter(
      (other) => other !== total && `${other.over}` === `${total.over}` && quotient(total.body, other.body),
    );
    return [complement(product([total])), ...larger.map((other) => product([other]).sub(product([total])))];
  });
  const occurs = (value: Polynomial): boolean =>
    value.variables.some((each) => each instanceof Total) &&
    value.variables.every((each) => !(each instanceof Total) || totals.includes(each));
  const insides = variablesOf(formula).flatMap((each) => (each instanceof Total ? [] : partsOf(each)));
  const written = sums.flatMap(({ value }) => renamings(value.atoms, formula.atoms).map((to) => value.rename(to)));
  return {
    evident: gaps.map((gap) => literal(gap, NEGATIVE)),
    written: unique([...insides, ...written].filter(occurs).map(({ monic }) => monic)).slice(0, MOST.written),
  };
}

/** An inequality between sums of which nothing else is known. Z3 cannot settle it while they are closed. */
export function needsItsTerms({ left, signs }: Literal, known: readonly Formula[]): boolean {
  const stated = new Set(known.flatMap(variablesOf));
  const totals = left.variables.filter((each) => hasSums(product([each])));
  const isAffine = left.terms.every(({ variables }) => variables.filter((each) => totals.includes(each)).length < 2);
  return (
    signs !== NON_ZERO &&
    isAffine &&
    totals.every((each) => each instanceof Total) &&
    totals.filter((each) => !stated.has(each)).length > 1
  );
}

/** Hypotheses about each member, with the weights under which their parts occur in the fault's sums. */
export function weightedHypotheses(
  known: readonly Formula[],
  fault: Formula,
): { every: Formula; weight: Polynomial }[] {
  const totals = unique(variablesOf(fault).flatMap((each) => variablesWithin(product([each])))).filter(
    (each): each is Total => each instanceof Total && each.over.length === 1 && each.atoms.length === 0,
  );
  return known.flatMap((stated) => {
    if (stated.kind !== 'every') return [];
    const { atom, body } = stated;
    return conjunctsOf(body).flatMap((part) => {
      if (part.kind !== 'sign') return [];
      const own = part.left.terms.map(({ variables }) =>
        product(variables.filter(({ atoms }) => atoms.includes(atom))),
      );
      const weights = totals
        .filter(({ over }) => listOf(over[0]) === listOf(atom))
        .flatMap((total) =>
          own.flatMap((each) =>
            each.constant ? [] : (quotient(total.body.rename({ [total.over[0]]: atom }), each) ?? []),
          ),
        );
      return unique(weights).map((weight) => ({ every: quantified('every', atom, part), weight }));
    });
  });
}
