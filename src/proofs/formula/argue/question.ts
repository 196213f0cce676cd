// From a formula about all members of some sets to one about a few real numbers, for Z3. Every case that satisfies the
// first gives a solution of the second.
import { remembered } from '../../algebra/attempt.ts';
import { factors } from '../../algebra/factor.ts';
import {
  and,
  differenceOf,
  type Formula,
  type Literal,
  literal,
  NIL,
  negation,
  or,
  POSITIVE,
  renamed,
  variablesOf,
} from '../../algebra/formula.ts';
import {
  type Atom,
  constant,
  listOf,
  type Polynomial,
  product,
  type Renaming,
  unique,
  type Variable,
} from '../../algebra/polynomial.ts';
import { hasSign } from '../../algebra/signs.ts';
import { Inverse, Same, Step, Unknown } from '../../algebra/variables.ts';
import { AT_LEAST, AT_MOST, evidentSigns, isEvidently, NON_ZERO } from '../terms/evident.ts';
import { Applied, Binder, complement, namedOf, sizeOf } from '../terms/named.ts';
import { Total } from '../terms/totals.ts';
import { aboutLogarithms } from './logarithms.ts';

export interface Detail {
  /** With the facts that cost more members: that an extreme is attained, and that a sum holds its terms. */
  readonly isFull: boolean;
  /** A position in TIERS. */
  readonly tier: number;
}

/** A comparison with more steps than this is not split into cases: each step is a variable with its definition. */
const MOST_CASES = 8;
const MOST_RENAMINGS = 64;

/** A member with the property, if there is one. Each formula has its own name for it. */
export const witnessOf = (some: Formula & { readonly atom: Atom }): Atom => `${listOf(some.atom)}#w${some.id}`;
export const atWitness = (some: Formula & { readonly atom: Atom; readonly body: Formula }): Formula =>
  renamed(some.body, { [some.atom]: witnessOf(some) });

/** Each way to replace the atoms by named ones of their sets. */
export function renamings(atoms: readonly Atom[], named: readonly Atom[]): Renaming[] {
  return atoms.reduce<Renaming[]>(
    (found, atom) =>
      found
        .flatMap((to) => named.filter((name) => listOf(name) === listOf(atom)).map((name) => ({ ...to, [atom]: name })))
        .slice(0, MOST_RENAMINGS),
    [{}],
  );
}

export const conjunctsOf = (formula: Formula): readonly Formula[] =>
  formula.kind === 'and' ? formula.parts : [formula];
const isPlain = ({ left }: Literal): boolean =>
  !left.variables.some((each) => each instanceof Step || each instanceof Inverse);
const equal = (a: Polynomial, b: Polynomial): Formula => literal(a.sub(b), NIL);

/** What relates variables to each other, other than through log and exp. */
function relations(variables: readonly Variable[], named: readonly Atom[], isFull: boolean): Formula[] {
  return variables.flatMap((variable, i): Formula[] => {
    const self = product([variable]);
    if (variable instanceof Same) {
      const [a, b] = variable.atoms;
      const moved = variables.filter(
        (each) => each.atoms.includes(a) && !(each instanceof Step || each instanceof Inverse),
      );
      const weights = moved.filter(
        (each) => namedOf(each)?.isWeight && (each as Unknown).at.indexOf(a) === (each as Unknown).at.length - 1,
      );
      const apart = weights.map((each) => literal(complement(product([each]).add(each.rename({ [a]: b }))), AT_LEAST));
      return [
        or([literal(self, NIL), and(moved.map((each) => equal(product([each]), each.rename({ [a]: b }))))]),
        or([literal(self, POSITIVE), and([literal(sizeOf(listOf(a)).sub(constant(2)), AT_LEAST), ...apart])]),
      ];
    }
    if (variable instanceof Total && isFull && variable.over.length === 1) {
      const [{ body }, [atom]] = [variable, variable.over];
      if (!isEvidently(body, AT_LEAST) && !isEvidently(body, AT_MOST)) return [];
      // The other terms have the sign of any term, unless there are none.
      const signs = evidentSigns(body) | (evidentSigns(sizeOf(listOf(atom)).sub(constant(1))) & NIL);
      return renamings([atom], named).map((to) => literal(self.sub(body.rename(to)), signs));
    }
    if (!(variable instanceof Unknown) || variable instanceof Applied) return [];
    if (namedOf(variable)?.sizeOf) {
      const { right } = variable.facts as Literal;
      return [or([equal(self, constant(right)), literal(self.sub(constant(right.add(1))), AT_LEAST)])];
    }
    // A loss is a function of the score.
    return variables
      .slice(0, variable.inputs.length > 0 ? i : 0)
      .filter((other): other is Unknown => namedOf(other)?.name === variable.definition.name)
      .map((other) => or([literal(variable.inputs[0].sub(other.inputs[0]), NON_ZERO), equal(self, product([other]))]));
  });
}

/** One pass, in which "every" is applied to the atoms that are named. */
class Pass {
  readonly variables = new Set<Variable>();
  readonly witnesses = new Set<Atom>();
  readonly #named: readonly Atom[];
  readonly #isFull: boolean;
  readonly #done = new Map<string, Formula>();
  readonly #described = new Set<Variable>();

  constructor(named: readonly Atom[], isFull: boolean) {
    [this.#named, this.#isFull] = [named, isFull];
  }

  /** `given` are bounds that the question states elsewhere. Facts are not factored, since that would take them for known. */
  convert(part: Formula, given: readonly Formula[] | 'fact'): Formula {
    const key = `${part.id} ${given === 'fact'}`;
    if (!this.#done.has(key)) this.#done.set(key, this.#convert(part, given));
    return this.#done.get(key) as Formula;
  }

  #convert(part: Formula, given: readonly Formula[] | 'fact'): Formula {
    if ('parts' in part) return (part.kind === 'and' ? and : or)(part.parts.map((each) => this.convert(each, given)));
    if (part.kind === 'sign') {
      const isKept = given === 'fact' ? isPlain(part) : given.includes(part);
      const cases = unique(
        part.left.variables.flatMap((each) => (each instanceof Step ? [differenceOf(each.where)] : [])),
      );
      if (isKept || cases.length > MOST_CASES) return this.#met(part);
      return this.#met(hasSign(differenceOf(part), part.signs, given === 'fact' ? [] : given));
    }
    if (part.kind === 'some') {
      this.witnesses.add(witnessOf(part));
      return this.convert(atWitness(part), given);
    }
    const members = this.#named.filter((atom) => listOf(atom) === listOf(part.atom));
    const any = members.length > 0 ? members : [`${listOf(part.atom)}#first`];
    return and(any.map((atom) => this.convert(renamed(part.body, { [part.atom]: atom }), given)));
  }

  #met(formula: Formula): Formula {
    for (const each of variablesOf(formula)) this.variables.add(each);
    return formula;
  }

  /** The facts of each variable that was met, and of those that these facts bring. */
  facts(): Formula[] {
    const found: Formula[] = [];
    for (const variable of this.variables) {
      if (this.#described.has(variable)) continue;
      this.#described.add(variable);
      const self = product([variable]);
      const is = (value: number): Formula => equal(self, constant(value));
      if (variable instanceof Same) found.push(or([is(0), is(1)]));
      else if (variable instanceof Step) {
        const [yes, no] = [variable.where, negation(variable.where)].map((each) => this.convert(each, 'fact'));
        found.push(or([and([is(1), yes]), and([is(0), no])]));
      } else if (variable instanceof Inverse) {
        found.push(this.#met(or([and([is(0), literal(variable.of, NIL)]), equal(self.mul(variable.of), constant(1))])));
      } else if (variable instanceof Unknown || variable instanceof Binder) {
        const wanted = conjunctsOf(variable.facts).filter(({ kind }) => this.#isFull || kind !== 'some');
        found.push(...wanted.map((each) => this.convert(each, 'fact')));
      }
    }
    return found;
  }
}

interface Grounded {
  readonly pass: Pass;
  readonly named: readonly Atom[];
  readonly core: Formula;
  readonly rest: Formula;
}

const grounded = remembered<Grounded>();

function ground(formula: Formula, isFull: boolean): Grounded {
  const given = conjunctsOf(formula).filter(
    (each) => each.kind === 'sign' && isPlain(each) && factors(differenceOf(each)).length === 1,
  );
  const run = (named: readonly Atom[]): Grounded => {
    const pass = new Pass(named, isFull);
    return { pass, named, core: pass.convert(formula, given), rest: and(pass.facts()) };
  };
  const first = run(formula.atoms);
  const named = unique([...formula.atoms, ...first.pass.witnesses]);
  const { pass, core, rest } = named.length > formula.atoms.length ? run(named) : first;
  const related = relations([...pass.variables], named, isFull).map((each) => pass.convert(each, 'fact'));
  return { pass, named, core, rest: and([rest, ...related, ...pass.facts()]) };
}

/** `written` are the logarithms and the arguments of exp that the user wrote, at any members. */
export function questionOf(formula: Formula, { isFull, tier }: Detail, written: Iterable<Polynomial>): Formula {
  const { named, core, rest } = grounded(`${formula.id} ${isFull}`, () => ground(formula, isFull));
  const plain = and([core, rest]);
  const variables = variablesOf(plain);
  if (!variables.some((each) => each instanceof Applied)) return plain;
  const instances = [...written].flatMap((u) => renamings(u.atoms, named).map((to) => u.rename(to)));
  const more = new Pass(named, isFull);
  const facts = aboutLogarithms(core, variables, instances, tier).map((each) => more.convert(each, 'fact'));
  return and([plain, ...facts, ...more.facts()]);
}
