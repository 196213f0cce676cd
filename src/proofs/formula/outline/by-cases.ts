// A comparison about one member, written for a reader: one line for each case of its branches, in factors.
import { factors } from '../../algebra/factor.ts';
import {
  and,
  differenceOf,
  type Formula,
  literal,
  mirrored,
  NEGATIVE,
  NIL,
  POSITIVE,
  type Signs,
} from '../../algebra/formula.ts';
import { constant, type Polynomial, product, unique } from '../../algebra/polynomial.ts';
import { cleared } from '../../algebra/signs.ts';
import { Inverse, Same, Step } from '../../algebra/variables.ts';
import { evidentSigns, isEvidently, SIGNS } from '../terms/evident.ts';
import { onlyVariable, replaced, scaled } from '../terms/named.ts';
import { isChoice, reduced } from '../terms/steps.ts';
import type { Printer } from './text.ts';

/** What is known of the cases that meet the hypotheses. */
export interface Possible {
  isSeen(where: Formula): boolean;
  isRuledOut(where: Formula): Promise<boolean>;
}

interface Case {
  readonly conditions: readonly string[];
  readonly where: readonly Formula[];
  /** Its first coefficient is ±1, unless it is 0. */
  readonly value: Polynomial;
}

const MOST = { branches: 4, cases: 4, characters: 150 };

const unitOf = (value: Polynomial): Polynomial =>
  value.terms.length === 0 ? value : scaled(value.monic, value.terms[0].coefficient.sign);

/** `end` says whether the branches are taken from the first or from the last. */
async function casesOf(
  value: Polynomial,
  where: Formula[],
  end: 0 | -1,
  possible: Possible,
  printer: Printer,
): Promise<Case[]> {
  const choice = value.variables
    .filter(isChoice)
    .sort((a, b) => a.id - b.id)
    .at(end);
  if (!choice) return [{ conditions: [], where, value: unitOf(value) }];
  const on = choice instanceof Step ? differenceOf(choice.where) : product([choice]);
  const given = (sign: Signs): Polynomial => {
    if (choice instanceof Same)
      return sign === NIL ? replaced(value, choice, constant(0)) : value.rename({ [choice.atoms[0]]: choice.atoms[1] });
    const only = sign === NIL && onlyVariable(on);
    return (only ? replaced(value, only, constant(0)) : value).substitute((each) =>
      each instanceof Step && differenceOf(each.where) === on ? constant(Number(each.where.signs === sign)) : undefined,
    );
  };
  // Signs that lead to the same cases are taken together.
  const groups = new Map<string, { signs: Signs; cases: Case[] }>();
  for (const sign of SIGNS.filter((each) => each & evidentSigns(on))) {
    const own = [...where, literal(on, sign)];
    if (!possible.isSeen(and(own)) && (await possible.isRuledOut(and(own)))) continue;
    const cases = await casesOf(reduced(given(sign)), own, end, possible, printer);
    const key = cases.map((each) => `${each.conditions} ${each.value.id}`).join();
    groups.set(key, {
      signs: (groups.get(key)?.signs ?? 0) + sign,
      cases: sign === NIL ? (groups.get(key)?.cases ?? cases) : cases,
    });
  }
  return [...groups.values()].flatMap(({ signs, cases }) => {
    const condition =
      choice instanceof Same
        ? choice.atoms.map((atom) => printer.atom(atom)).join(signs === NIL ? ' ≠ ' : ' = ')
        : printer.comparison(on, signs);
    return groups.size > 1 ? cases.map((each) => ({ ...each, conditions: [condition, ...each.conditions] })) : cases;
  });
}

/** As one quotient of factors, each turned so that it is positive where that was seen. Those that plainly are positive go. */
function inFactors({ value, where }: Case, signs: Signs, possible: Possible, printer: Printer): string {
  let top = value;
  const below: Polynomial[] = [];
  const divisorIn = ({ variables }: Polynomial): Inverse | undefined => variables.find((v) => v instanceof Inverse);
  for (let divisor = divisorIn(top); divisor; divisor = divisorIn(top)) {
    const { numerator, power } = cleared(top, divisor);
    below.push(...Array(power).fill(divisor.of));
    top = numerator;
  }
  if (top.terms.length === 0) return printer.comparison(top, signs);
  let sign: number = top.terms[0].coefficient.sign;
  const turned = (factor: Polynomial): Polynomial => {
    const isSeen = (its: Signs): boolean => possible.isSeen(and([...where, literal(factor, its)]));
    if (isSeen(POSITIVE) || !isSeen(NEGATIVE)) return factor;
    sign = -sign;
    return scaled(factor, -1);
  };
  const all = [factors(top), below].map((parts) => parts.map(turned));
  const kept = all.map((parts) => parts.filter((each) => !isEvidently(each, POSITIVE)));
  const [above, under] = kept[0].length > 0 ? kept : all;
  const relation = sign > 0 ? signs : mirrored(signs);
  return above.length === 1 && under.length === 0
    ? printer.comparison(above[0], relation)
    : printer.quotient(above, under, relation);
}

/** Lines that say that the value has one of the signs. There are none if they would be too many or too long to help. */
export async function byCases(
  value: Polynomial,
  signs: Signs,
  possible: Possible,
  printer: Printer,
): Promise<string[]> {
  const branches = value.variables.filter(isChoice).map((each) => (each instanceof Step ? each.where.left : each));
  if (unique(branches).length > MOST.branches) return [];
  const first = await casesOf(value, [], 0, possible, printer);
  const second = first.length > 2 ? await casesOf(value, [], -1, possible, printer) : first;
  const cases = second.length < first.length ? second : first;
  const values = unique(cases.map((each) => each.value)).filter(({ terms }) => terms.length > 0);
  if (values.length > MOST.cases) return [];
  const lines = values.map((each) => {
    const own = cases.filter((one) => one.value === each);
    const where = own.map(({ conditions }) => conditions.join(' and ')).join(', or ');
    const ways = [inFactors(own[0], signs, possible, printer), printer.comparison(each, signs)];
    return `${where ? `where ${where}:  ` : ''}${ways[Number(ways[1].length < ways[0].length && values.length === 1)]}`;
  });
  if (lines.some(({ length }) => length > MOST.characters)) return [];
  const hasZero = cases.some((each) => each.value.terms.length === 0);
  return [...lines, ...(hasZero ? [`${lines.length > 0 ? 'elsewhere ' : ''}the term is 0`] : [])];
}
