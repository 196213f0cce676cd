// Finds the factors that are easy to find. A factor is accepted only if long division leaves nothing.
import { remembered } from './attempt.ts';
import { constant, type Monomial, Polynomial, product } from './polynomial.ts';

const MOST_TERMS = 300;
const quotients = remembered<Polynomial | undefined>();
const factored = remembered<Polynomial[]>();

function longDivision(dividend: Polynomial, divisor: Polynomial): Polynomial | undefined {
  const [lead] = divisor.terms;
  let [result, rest] = [constant(0), dividend];
  while (rest.terms.length > 0) {
    const variables = [...rest.terms[0].variables];
    for (const each of lead.variables) {
      if (!variables.includes(each)) return undefined;
      variables.splice(variables.indexOf(each), 1);
    }
    const term = product(variables, rest.terms[0].coefficient.div(lead.coefficient));
    [result, rest] = [result.add(term), rest.sub(term.mul(divisor))];
  }
  return result;
}

/** dividend/divisor, if that is a polynomial. Terms that differ in other variables than the divisor's are divided apart. */
export function quotient(dividend: Polynomial, divisor: Polynomial): Polynomial | undefined {
  if (dividend.terms.length === 0) return dividend;
  if (!divisor.variables.every((each) => dividend.variables.includes(each))) return undefined;
  return quotients(`${dividend.id}/${divisor.id}`, () => {
    const groups = new Map<Polynomial, Monomial[]>();
    for (const { coefficient, variables } of dividend.terms) {
      const outside = product(variables.filter((each) => !divisor.variables.includes(each)));
      const inside = { coefficient, variables: variables.filter((each) => divisor.variables.includes(each)) };
      groups.set(outside, [...(groups.get(outside) ?? []), inside]);
    }
    const terms: Monomial[] = [];
    for (const [outside, inside] of groups) {
      const part = longDivision(Polynomial.of(inside), divisor);
      if (!part) return undefined;
      terms.push(...part.mul(outside).terms);
    }
    return Polynomial.of(terms);
  });
}

/** A factor that lacks some variable divides the coefficient of that variable's highest power. */
function* candidates(whole: Polynomial): Generator<Polynomial> {
  yield* whole.terms[whole.terms.length - 1].variables.map((each) => product([each]));
  yield* whole.madeFrom;
  if (whole.terms.length > MOST_TERMS) return;
  for (const each of whole.variables) yield* factors(whole.powersOf(each).at(-1) as Polynomial);
}

/** Monic polynomials, the shortest first, whose product times the first coefficient is the whole. */
export function factors(whole: Polynomial): Polynomial[] {
  if (whole.constant) return [];
  return factored(whole.monic, () => {
    for (const candidate of candidates(whole.monic)) {
      const rest = quotient(whole.monic, candidate);
      if (rest && !rest.constant) {
        return [...factors(candidate), ...factors(rest)].sort((a, b) => a.terms.length - b.terms.length);
      }
    }
    return [whole.monic];
  });
}
