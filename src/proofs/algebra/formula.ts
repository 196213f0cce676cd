// Statements about the signs of polynomials. Negations are pushed inwards, and equal formulas are one object.
import { type Rational, ZERO } from '../../exact/rational.ts';
import { nextId, remembered, spend } from './attempt.ts';
import {
  type Atom,
  constant,
  type Point,
  type Polynomial,
  type Renaming,
  unique,
  type Variable,
} from './polynomial.ts';

/** A set of signs, as a sum of these. */
export type Signs = number;
export const [NEGATIVE, NIL, POSITIVE, ANY_SIGN] = [1, 2, 4, 7];

export const signOf = ({ sign }: Rational): Signs => 1 << (sign + 1);
export const mirrored = (signs: Signs): Signs => (signs & NIL) | ((signs & NEGATIVE) << 2) | (signs >> 2);

/** `left` − `right` has one of the signs. `left` is monic, and has no constant term. */
export interface Literal {
  readonly kind: 'sign';
  readonly left: Polynomial;
  readonly right: Rational;
  readonly signs: Signs;
}

type Form =
  | Literal
  | { readonly kind: 'and' | 'or'; readonly parts: readonly Formula[] }
  | { readonly kind: 'every' | 'some'; readonly atom: Atom; readonly body: Formula };

export type Formula = Form & { readonly id: number; readonly atoms: readonly Atom[] };

export const TRUE: Formula = { kind: 'and', parts: [], id: -1, atoms: [] };
export const FALSE: Formula = { kind: 'or', parts: [], id: -2, atoms: [] };
export const truth = (value: boolean): Formula => (value ? TRUE : FALSE);

const known = remembered<Formula>();

export function literal(value: Polynomial, signs: Signs): Formula {
  if (value.constant) return truth((signOf(value.constant) & signs) !== 0);
  if (signs === 0 || signs === ANY_SIGN) return truth(signs !== 0);
  const { monic } = value;
  if (monic !== value) return literal(monic, value.terms[0].coefficient.sign === 1 ? signs : mirrored(signs));
  return known(`${value.id} ${signs}`, () => {
    const right = (value.terms.find(({ variables }) => variables.length === 0)?.coefficient ?? ZERO).neg();
    return { kind: 'sign', left: value.add(constant(right)), right, signs, id: nextId(), atoms: value.atoms };
  });
}

export const differenceOf = ({ left, right }: Literal): Polynomial => left.sub(constant(right));

function join(kind: 'and' | 'or', formulas: readonly Formula[]): Formula {
  spend(formulas.length);
  const parts = unique(formulas.flatMap((each) => (each.kind === kind ? each.parts : [each])));
  const [empty, decisive] = kind === 'and' ? [TRUE, FALSE] : [FALSE, TRUE];
  if (parts.includes(decisive)) return decisive;
  if (parts.length < 2) return parts[0] ?? empty;
  return known(`${kind} ${parts.map(({ id }) => id)}`, () => ({
    kind,
    parts,
    id: nextId(),
    atoms: unique(parts.flatMap(({ atoms }) => atoms)),
  }));
}

export const and = (parts: readonly Formula[]): Formula => join('and', parts);
export const or = (parts: readonly Formula[]): Formula => join('or', parts);

/** A list of unknown length is never empty. */
export function quantified(kind: 'every' | 'some', atom: Atom, body: Formula): Formula {
  if (!body.atoms.includes(atom)) return body;
  const atoms = body.atoms.filter((each) => each !== atom);
  return known(`${kind} ${atom} ${body.id}`, () => ({ kind, atom, body, id: nextId(), atoms }));
}

export function negation(formula: Formula): Formula {
  return known(`not ${formula.id}`, () => {
    if (formula.kind === 'sign') return literal(differenceOf(formula), ANY_SIGN - formula.signs);
    if ('parts' in formula) return join(formula.kind === 'and' ? 'or' : 'and', formula.parts.map(negation));
    return quantified(formula.kind === 'every' ? 'some' : 'every', formula.atom, negation(formula.body));
  });
}

export function ifElse(condition: Formula, yes: Formula, no: Formula): Formula {
  if (yes === no) return yes;
  if (yes === TRUE || no === TRUE) return or(yes === TRUE ? [condition, no] : [negation(condition), yes]);
  return or([and([condition, yes]), and([negation(condition), no])]);
}

/** The new names must be ones that no quantifier uses. */
export function renamed(formula: Formula, to: Renaming): Formula {
  const moved = formula.atoms.filter((atom) => atom in to);
  if (moved.length === 0) return formula;
  const free = Object.fromEntries(moved.map((atom) => [atom, to[atom]]));
  return known(`${formula.id} ${JSON.stringify(free)}`, () => {
    if (formula.kind === 'sign') return literal(differenceOf(formula).rename(free), formula.signs);
    if ('body' in formula) return quantified(formula.kind, formula.atom, renamed(formula.body, free));
    return join(
      formula.kind,
      formula.parts.map((part) => renamed(part, free)),
    );
  });
}

export function mapLiterals(
  formula: Formula,
  convert: (literal: Formula & Literal) => Formula,
  done = new Map<Formula, Formula>(),
): Formula {
  if (!done.has(formula)) {
    const inner = (part: Formula): Formula => mapLiterals(part, convert, done);
    if (formula.kind === 'sign') done.set(formula, convert(formula));
    else if ('body' in formula) done.set(formula, quantified(formula.kind, formula.atom, inner(formula.body)));
    else done.set(formula, (formula.kind === 'and' ? and : or)(formula.parts.map(inner)));
  }
  return done.get(formula) as Formula;
}

/** Each comparison in it, once. */
export function literalsOf(formula: Formula): (Formula & Literal)[] {
  const parts = new Set([formula]);
  for (const each of parts)
    for (const part of 'body' in each ? [each.body] : 'parts' in each ? each.parts : []) parts.add(part);
  return [...parts].filter((each) => each.kind === 'sign');
}

const mentioned = remembered<readonly Variable[]>();

export function variablesOf(formula: Formula): readonly Variable[] {
  if (formula.kind === 'sign') return formula.left.variables;
  return mentioned(formula, () => unique(('body' in formula ? [formula.body] : formula.parts).flatMap(variablesOf)));
}

export function holdsAt(formula: Formula, point: Point): boolean {
  if (formula.kind === 'sign') return (signOf(formula.left.evaluate(point).sub(formula.right)) & formula.signs) !== 0;
  if ('body' in formula) return point.each(formula.atom)[formula.kind]((next) => holdsAt(formula.body, next));
  return formula.parts[formula.kind === 'and' ? 'every' : 'some']((part) => holdsAt(part, point));
}
