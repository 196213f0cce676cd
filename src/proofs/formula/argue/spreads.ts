// Ways to write a value as one sum, of a term for each member or pair. Nothing here is trusted: the prover sums the
// term again, and must deal with what is left over.
import { HALF, ONE } from '../../../exact/rational.ts';
import { quotient } from '../../algebra/factor.ts';
import {
  type Atom,
  constant,
  listOf,
  type Polynomial,
  product,
  unique,
  type Variable,
} from '../../algebra/polynomial.ts';
import { Inverse, Step, sameAtom, type Unknown, unknown } from '../../algebra/variables.ts';
import type { WrittenSum } from '../lower/lowering.ts';
import { AT_MOST, isEvidently } from '../terms/evident.ts';
import { isExponential, isLogarithm } from '../terms/functions.ts';
import { namedOf, partsOf, scaled, sizeOf, sumOf, variablesWithin } from '../terms/named.ts';
import { isRoot, multiplied, reciprocal, reduced } from '../terms/steps.ts';
import { flattened, sumOver, Total } from '../terms/totals.ts';
import { exponentialOf, groupings } from './logarithms.ts';
import { renamings } from './question.ts';

export interface Spread {
  readonly over: readonly Atom[];
  readonly term: Polynomial;
  readonly how?: 'tangents of log' | 'tangent at the means';
}

/** A factor for a monomial that has no sum over the atom. It sums to 1. */
type Filler = (atom: Atom, monomial: Polynomial) => Polynomial;

const isTotal = (variable: Variable): variable is Total => variable instanceof Total;
export const hasSums = (value: Polynomial): boolean => variablesWithin(value).some(isTotal);
const countIn = (atoms: readonly Atom[], set: string): number => atoms.filter((atom) => listOf(atom) === set).length;

/** The entries of simplices that sum to 1 over the atom, in rows that the other atoms name. */
function weightsAt(atom: Atom, others: readonly Atom[], among: readonly Variable[]): Polynomial[] {
  const weights = among.filter((each): each is Unknown => namedOf(each)?.isWeight === true);
  return unique(
    weights.flatMap(({ definition, at }) => {
      if (listOf(at[at.length - 1]) !== listOf(atom)) return [];
      const row = at.slice(0, -1).map((each, i) => `${listOf(each)}#${i}`);
      return renamings(row, others).map((to) => unknown(definition, [...row.map((each) => to[each]), atom]));
    }),
  );
}

function fillersFor(value: Polynomial, over: readonly Atom[]): Filler[] {
  const set = listOf(over[0]);
  const weights = (atom: Atom): Polynomial[] =>
    weightsAt(atom, [...value.atoms, ...(atom === over[1] ? [over[0]] : [])], variablesWithin(value));
  const even: Filler = () => reciprocal(sizeOf(set));
  const byWeight = weights(over[over.length - 1]).map(
    (last, i): Filler =>
      (atom) =>
        last.atoms.includes(atom) && !(atom === over[0] && over[1])
          ? last
          : (weights(atom).find((own) => own === last.rename({ [over[1]]: atom })) ??
            weights(atom)[i] ??
            even(atom, last)),
  );
  const named = value.atoms.filter((atom) => listOf(atom) === set);
  const unless = (special: (atom: Atom, monomial: Polynomial) => Polynomial | undefined): Filler[] =>
    [...byWeight, even].map((usual) => (atom, monomial) => special(atom, monomial) ?? usual(atom, monomial));
  const hasSquaredWeight = ({ terms }: Polynomial): boolean =>
    terms.some(({ variables }) => variables.some((each, i) => each === variables[i + 1] && namedOf(each)?.isWeight));
  return [
    ...(over[1]
      ? unless((atom, monomial) =>
          atom === over[1] && hasSquaredWeight(monomial) ? sameAtom(over[0], atom) : undefined,
        )
      : []
    ).slice(0, 1),
    ...byWeight,
    // The size of the set is a sum too: of 1.
    ...unless((atom, monomial) =>
      monomial.variables.some((each) => namedOf(each)?.sizeOf === set) ? even(atom, monomial) : undefined,
    ),
    ...named.flatMap((member) => [
      // A weight at the named member is that member's own term, and all else is spread by those weights.
      ...(over[1] ? [] : weights(over[0])).map(
        (weight): Filler =>
          (atom, monomial) =>
            quotient(monomial, weight.rename({ [atom]: member })) ? sameAtom(atom, member) : weight,
      ),
      ...unless((atom, monomial) => (monomial.atoms.includes(member) ? sameAtom(atom, member) : undefined)),
      (atom: Atom) => sameAtom(atom, member),
    ]),
    ...(byWeight.length > 1
      ? [
          (atom: Atom, monomial: Polynomial) =>
            scaled(byWeight[0](atom, monomial).add(byWeight[1](atom, monomial)), HALF),
        ]
      : []),
  ];
}

/** Which sums are opened, and which of a monomial's bound atoms come first. */
interface Opening {
  opens(total: Total): boolean;
  readonly order: 1 | -1;
}

/** An atom inside a branch or a logarithm is the one that a term-by-term argument must fix. */
const depthOf = (atom: Atom, { variables }: Polynomial): number =>
  variables.reduce(
    (n, each) =>
      n + (each.atoms.includes(atom) ? (partsOf(each).length > 0 ? 100 : namedOf(each)?.isWeight ? 1 : 10) : 0),
    0,
  );

function peeled(value: Polynomial, over: readonly Atom[], { opens, order }: Opening, fill: Filler): Polynomial {
  const set = listOf(over[0]);
  return value.mapTerms(({ coefficient, variables }) => {
    const flat = flattened(variables, over, (total) => countIn(total.over, set) > 0 && opens(total));
    const own = flat.over
      .filter((atom) => listOf(atom) === set)
      .sort((a, b) => order * (depthOf(b, flat.body) - depthOf(a, flat.body)));
    const taken = own.slice(0, over.length);
    const body = flat.body.rename(Object.fromEntries(taken.map((atom, i) => [atom, over[i]])));
    const rest = sumOver(
      flat.over.filter((atom) => !taken.includes(atom)),
      body,
    );
    return scaled(
      over.slice(taken.length).reduce((term, atom) => multiplied(term, fill(atom, term)), rest),
      coefficient,
    );
  });
}

/** Takes multiples of the user's own sums out of the value, the outermost first. */
function asWritten(value: Polynomial, atom: Atom, sums: readonly WrittenSum[]): { term: Polynomial; rest: Polynomial } {
  let [term, rest] = [constant(0), value];
  for (const sum of sums.toReversed()) {
    const first = sum.over.find((each) => listOf(each) === listOf(atom));
    const free = sum.term.atoms.filter((each) => !sum.over.includes(each));
    for (const to of first ? renamings(free, value.atoms) : []) {
      const whole = sum.value.rename(to);
      const key = whole.terms.findLast(
        ({ variables }) =>
          variables.length === 1 &&
          isTotal(variables[0]) &&
          whole.powersOf(variables[0]).length === 2 &&
          whole.powersOf(variables[0])[1].constant &&
          rest.powersOf(variables[0]).length === 2,
      );
      if (!key) continue;
      const multiple = scaled(rest.powersOf(key.variables[0])[1], ONE.div(key.coefficient));
      const inner = sumOver(
        sum.over.filter((each) => each !== first),
        sum.term.rename({ ...to, [first as Atom]: atom }),
      );
      [term, rest] = [term.add(multiplied(multiple, inner)), rest.sub(multiplied(multiple, whole))];
    }
  }
  return { term, rest };
}

/** The slope of a value in one of its sums. */
function slope(value: Polynomial, total: Total): Polynomial {
  return sumOf(
    value.variables.map((variable) => {
      if (!variablesWithin(product([variable])).includes(total)) return constant(0);
      const [self, [inner]] = [product([variable]), partsOf(variable)];
      const outer = value
        .powersOf(variable)
        .reduceRight((sum, each, k) => (k === 0 ? sum : sum.mul(self).add(scaled(each, k))), constant(0));
      if (variable === total) return outer;
      const chain = (...parts: Polynomial[]): Polynomial => multiplied(outer, slope(inner, total), ...parts);
      if (variable instanceof Inverse) return chain(self, self, constant(-1));
      if (isLogarithm(variable)) return chain(reciprocal(inner));
      if (isExponential(variable)) return chain(self);
      return isRoot(variable)
        ? chain(reciprocal(self), constant(isEvidently(inner, AT_MOST) ? '-1/2' : '1/2'))
        : constant(0);
    }),
  );
}

/** Jensen's argument: the value's tangent plane at the means, taken at one member. */
function tangentPlane(value: Polynomial, atom: Atom, weight: Polynomial): Polynomial {
  const means = variablesWithin(value)
    .filter(isTotal)
    .filter(
      ({ over, atoms }) => `${over.map(listOf)}` === listOf(atom) && atoms.every((each) => value.atoms.includes(each)),
    );
  const moves = means.map((mean) =>
    multiplied(slope(value, mean), mean.body.rename({ [mean.over[0]]: atom }).sub(weight.mul(product([mean])))),
  );
  return sumOf([multiplied(weight, value), ...moves]);
}

/** Gibbs's argument: for each weight·log a in the term, what it has above weight·(1 − 1/a). */
function aboveTangents(term: Polynomial): Polynomial[] {
  return groupings(term)
    .filter((groups) => groups.length > 0)
    .map((groups) =>
      sumOf(
        groups.map((group) => {
          const [weight, u] = [group.weight, group.u].map((each) =>
            scaled(each, isEvidently(group.weight, AT_MOST) ? -1 : 1),
          );
          return multiplied(weight, u.sub(constant(1)).add(exponentialOf(scaled(u, -1)).value));
        }),
      ),
    );
}

function* plainSpreads(value: Polynomial, over: readonly Atom[], sums: readonly WrittenSum[]): Generator<Polynomial> {
  const hasBranch = ({ body }: Total): boolean => body.variables.some((each) => each instanceof Step);
  const openings: Opening[] = [
    { opens: () => true, order: 1 },
    ...(value.variables.filter(isTotal).some(hasBranch) ? [{ opens: hasBranch, order: 1 as const }] : []),
    { opens: () => true, order: -1 },
  ];
  const fillers = fillersFor(value, over);
  const symmetric = (term: Polynomial): Polynomial =>
    over[1] ? reduced(scaled(term.add(term.rename({ [over[0]]: over[1], [over[1]]: over[0] })), HALF)) : term;
  for (const opening of openings) {
    for (const fill of fillers) yield symmetric(peeled(value, over, opening, fill));
    if (over[1] || opening !== openings[0]) continue;
    const { term, rest } = asWritten(value, over[0], sums);
    if (rest !== value) for (const fill of fillers) yield term.add(peeled(rest, over, opening, fill));
  }
}

/** The likeliest first. `tag` makes the new atoms differ from all others. */
export function* spreadsOf(value: Polynomial, sums: readonly WrittenSum[], tag: string): Generator<Spread> {
  const sets = unique(
    variablesWithin(value)
      .filter(isTotal)
      .flatMap(({ over }) => over.map(listOf)),
  ).sort((a, b) => Number(b === 'X') - Number(a === 'X'));
  const later: Spread[] = [];
  const seen = new Set<Polynomial>();
  const isNew = (term: Polynomial): boolean => term.terms.length > 0 && seen.size < seen.add(term).size;
  const shapes = sets.flatMap((set) => {
    const [p, q] = ['p', 'q'].map((letter) => `${set}#${letter}${tag}`);
    const widths = value.terms.map(({ variables }) =>
      countIn(
        variables.filter(isTotal).flatMap(({ over }) => over),
        set,
      ),
    );
    const width = Math.max(...widths);
    return width === 0 ? [] : width > 1 && set === 'X' ? [[p, q], [p]] : [[p], [p, q]];
  });
  for (const over of shapes) {
    for (const term of plainSpreads(value, over, sums)) {
      if (!isNew(term)) continue;
      yield { over, term };
      if (term.variables.some(isLogarithm)) later.push({ over, term });
    }
    for (const { term: plain } of later.splice(0)) {
      for (const term of aboveTangents(plain)) if (isNew(term)) yield { over, term, how: 'tangents of log' };
    }
  }
  const isAffine =
    value.terms.every(({ variables }) => variables.filter((each) => hasSums(product([each]))).length < 2) &&
    value.variables.every((each) => isTotal(each) || !hasSums(product([each])));
  for (const atom of isAffine ? [] : sets.map((set) => `${set}#p${tag}`)) {
    for (const weight of [...weightsAt(atom, value.atoms, variablesWithin(value)), reciprocal(sizeOf(listOf(atom)))]) {
      const term = tangentPlane(value, atom, weight);
      if (isNew(term)) yield { over: [atom], term, how: 'tangent at the means' };
    }
  }
}
