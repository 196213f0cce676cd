// A formula about any number of atoms, written out for a given number, so that a model of it describes a case.
// Nothing here is trusted: it only leads to cases, which are then run.
import { remembered } from '../algebra/attempt.ts';
import {
  ANY_SIGN,
  and,
  differenceOf,
  type Formula,
  literal,
  NIL,
  or,
  renamed,
  variablesOf,
} from '../algebra/formula.ts';
import { type Atom, atomOf, constant, listOf, type Polynomial, product } from '../algebra/polynomial.ts';
import { hasSign } from '../algebra/signs.ts';
import { massAt, Sum } from '../algebra/sums.ts';
import { Inverse, indicator, inverse, Same, Step, Unknown } from '../algebra/variables.ts';
import type { SymbolicPart } from './symbolic/cases.ts';

const POSITIONS = ['first', 'second', 'third'];
export const MOST_WRITTEN_OUT = POSITIONS.length;

/** The position of an atom that was written out, and otherwise −1. */
export const positionOf = (atom: Atom): number => POSITIONS.indexOf(atom.slice(atom.lastIndexOf('#') + 1));

/** A list within each atom is a class of scorers, which has at least two. */
function atomsIn(list: string, size: number): Atom[] {
  const length = JSON.parse(list).includes(null) ? Math.max(size, 2) : size;
  return POSITIONS.slice(0, length).map((position) => atomOf(list, position));
}

export const isMass = (variable: Unknown): boolean =>
  variable.at.length === 1 && massAt(variable.at[0]) === product([variable]);

const total = (terms: readonly Polynomial[]): Polynomial => terms.reduce((a, b) => a.add(b), constant(0));
const equality = (a: Polynomial, b: Polynomial): Formula => literal(a.sub(b), NIL);
const [values, formulas] = [remembered<Polynomial>(), remembered<Formula>()];

function valueFor(value: Polynomial, size: number): Polynomial {
  const inner = (part: Polynomial): Polynomial => valueFor(part, size);
  return values(`${value.id} ${size}`, () =>
    value.substitute((each) => {
      if (each instanceof Same) return constant(0);
      if (each instanceof Inverse) return inverse(inner(each.of));
      if (each instanceof Step) return indicator(literal(inner(differenceOf(each.where)), each.where.signs));
      if (!(each instanceof Sum)) return size === 1 && isMass(each as Unknown) ? constant(1) : undefined;
      const at = (terms: Polynomial[], bound: Atom): Polynomial[] =>
        terms.flatMap((term) => atomsIn(listOf(bound), size).map((atom) => term.rename({ [bound]: atom })));
      return total(each.over.reduce(at, [each.summand]).map(inner));
    }),
  );
}

function formulaFor(formula: Formula, size: number): Formula {
  return formulas(`${formula.id} ${size}`, () => {
    if (formula.kind === 'sign') return hasSign(valueFor(differenceOf(formula), size), formula.signs, []);
    const parts =
      'parts' in formula
        ? formula.parts
        : atomsIn(listOf(formula.atom), size).map((atom) => renamed(formula.body, { [formula.atom]: atom }));
    return (formula.kind === 'and' || formula.kind === 'every' ? and : or)(parts.map((each) => formulaFor(each, size)));
  });
}

/** What a real case adds to the facts of a variable, given those that were met before it. */
function inRealCase(variable: Unknown, before: readonly Unknown[], size: number): Formula[] {
  const { definition, at, inputs } = variable;
  const self = product([variable]);
  if (isMass(variable)) return [equality(total(atomsIn(listOf(at[0]), size).map(massAt)), constant(1))];
  if (definition.drawnAs) return [equality(self, definition.drawnAs(at, inputs))];
  const { options } = definition as Partial<SymbolicPart>;
  if (options) return [or(Array.from({ length: options }, (_, rank) => equality(self, constant(rank))))];
  if (!definition.inTable) return [];
  // A table is a function of the score.
  return before
    .filter((other) => other.definition.name === definition.name)
    .map((other) => or([literal(inputs[0].sub(other.inputs[0]), ANY_SIGN - NIL), equality(self, product([other]))]));
}

/** The formula, with the facts of its variables, where each list of unknown length has `size` entries. */
export function writtenOut(formula: Formula, size: number): Formula {
  const parts = [formulaFor(formula, size)];
  const met: Unknown[] = [];
  // The list grows while this goes through it.
  for (const part of parts) {
    for (const variable of variablesOf(part)) {
      if (!(variable instanceof Unknown) || met.includes(variable)) continue;
      const more = [variable.facts, ...inRealCase(variable, met, size)];
      parts.push(...more.map((each) => formulaFor(each, size)));
      met.push(variable);
    }
  }
  return and(parts);
}
