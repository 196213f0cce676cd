// From the core tree of a formula to polynomials and statements about their signs. No hypothesis is used here.
import { type Rational, rational } from '../../../exact/rational.ts';
import { type Core, type Index, type Law, nodesOf, type Proposition, type Term } from '../../../notation/core.ts';
import type { Setting, Variable } from '../../../notation/formula.ts';
import { spend, Unsupported } from '../../algebra/attempt.ts';
import { and, FALSE, literal, negation, or, POSITIVE, quantified, TRUE, truth } from '../../algebra/formula.ts';
import { type Atom, constant, listOf, type Polynomial } from '../../algebra/polynomial.ts';
import { sameAtom, unknown } from '../../algebra/variables.ts';
import { AT_LEAST, isEvidently } from '../terms/evident.ts';
import { type Named, namedOf, sizeOf } from '../terms/named.ts';
import { lifted, multiplied } from '../terms/steps.ts';
import {
  foldFor,
  isNoLaw,
  joined,
  type Members,
  meanFor,
  quantifierFor,
  sumFor,
  sumForEach,
  weighted,
} from './binders.ts';
import { beyondSums, Marks } from './draws.ts';
import * as number from './extended.ts';
import { type Extended, notReal, real, type Truth } from './extended.ts';
import { isAtom, type Member, type Scope, sizeIn, Unknowns, writtenSize } from './variables.ts';

type Of<Kind> = Extract<Term, { kind: Kind }>;

/** What the bound names stand for: an index under its id, and an outcome under "sample's id@draw". */
interface Bindings {
  readonly members: ReadonlyMap<string, Member>;
  /** The draws over sets of any size that are under way. */
  readonly draws: readonly { readonly node: Of<'draws'>; readonly marks: Marks; readonly outer: Bindings }[];
}

/** A sum as the user wrote it, before its normal form. */
export interface WrittenSum {
  readonly value: Polynomial;
  readonly over: readonly Atom[];
  readonly term: Polynomial;
}

export interface Side {
  readonly node: Term;
  /** One for each of its free indices. */
  readonly members: Members;
  readonly value: Extended;
}

const NONE: Bindings = { members: new Map(), draws: [] };
const LONGEST_RANGE = 1000;

const bound = (outer: Bindings, keys: readonly (string | number)[], members: Members): Bindings => ({
  ...outer,
  members: new Map([...outer.members, ...keys.map((key, i): [string, Member] => [`${key}`, members[i]])]),
});

const isWhole = (value: Polynomial): boolean =>
  value.terms.every(({ coefficient }) => coefficient.denominator === 1n) &&
  value.variables.every((each) => namedOf(each)?.isWhole || namedOf(each)?.sizeOf);

export class Lowering {
  readonly unknowns: Unknowns;
  /** Hints for a proof: the sums, and the logarithms and the arguments of exp, as they were written. */
  readonly sums: WrittenSum[] = [];
  readonly logarithms: Set<Polynomial> = new Set();
  /** The sides of the user's comparisons, to be held against the evaluator. */
  readonly sides: Side[] = [];
  readonly #scope: Scope;
  readonly #variables: ReadonlyMap<string, Variable>;
  readonly #known = new Map<string, Extended | Truth>();
  readonly #starts = new Map<string, Polynomial>();
  #drawing = 0;

  constructor({ sets, variables }: Setting, scope: Scope) {
    this.#scope = scope;
    this.#variables = new Map(variables.map((each) => [each.name, each]));
    this.unknowns = new Unknowns(scope, (end) => this.term(end).value);
    for (const set of sets) sizeIn(set, scope);
  }

  term(node: Term, at: Bindings = NONE): Extended {
    return this.#once(node, at, () => this.#term(node, at));
  }

  truth(node: Proposition, at: Bindings = NONE): Truth {
    return this.#once(node, at, () => this.#truth(node, at));
  }

  #once<T extends Extended | Truth>(node: Core, at: Bindings, make: () => T): T {
    spend(10 + at.members.size);
    // The law of a draw may depend on any name outside it.
    const seesDraws = at.draws.some((each) => node.free.some((i) => each.node.samples.includes(i)));
    const used = [...at.members].filter(
      ([key]) => seesDraws || node.free.some(({ id }) => id === Number.parseInt(key, 10)),
    );
    const key = `${node.id} ${used.sort()}`;
    if (!this.#known.has(key)) this.#known.set(key, make());
    return this.#known.get(key) as T;
  }

  #term(node: Term, at: Bindings): Extended {
    const inside = (index: Index, body: Term) => (member: Member) => this.term(body, bound(at, [index.id], [member]));
    switch (node.kind) {
      case 'number':
        return real(constant(node.value));
      case 'size':
        return real(sizeIn(node.set, this.#scope));
      case 'index':
      case 'drawn':
        return real(this.#numberOf(this.#member(node, at), node.kind === 'index' ? node.index : node.sample));
      case 'variable':
        return real(
          this.unknowns.at(
            this.#variables.get(node.name) as Variable,
            node.at.map((each) => this.#member(each, at)),
          ),
        );
      case 'loss': {
        const [loss, label, score] = [
          this.#variables.get(node.name) as Variable,
          this.#member(node.label, at),
          this.term(node.score, at),
        ];
        return real(
          lifted(score.value, (each) => this.unknowns.loss(loss, label as number, each)),
          notReal(score),
        );
      }
      case 'apply':
        return this.#apply(
          node,
          node.args.map((each) => this.term(each, at)),
        );
      case 'if': {
        const condition = this.truth(node.condition, at);
        if (condition.holds !== TRUE && condition.holds !== FALSE)
          return number.branch(condition, this.term(node.yes, at), this.term(node.no, at));
        const taken = this.term(condition.holds === TRUE ? node.yes : node.no, at);
        return { ...taken, fails: or([condition.fails, taken.fails]) };
      }
      case 'sum': {
        const body = (member: Member): Extended => this.#withDraws(node.body, bound(at, [node.index.id], [member]));
        const members = this.#members(node.index, at);
        return this.#noted([members], sumFor(members, body), ([member]) => body(member));
      }
      case 'prod':
      case 'min':
      case 'max':
        return foldFor(node.kind, this.#members(node.index, at), inside(node.index, node.body));
      case 'mean': {
        const { law, body } = node;
        const on = (part: Term) => (outcome: Members) =>
          this.#withDraws(
            part,
            bound(
              at,
              law.outcomes.map(({ id }) => id),
              outcome,
            ),
          );
        const mass = (outcome: Members): Extended => this.#mass(law, at, outcome);
        const sets = law.outcomes.map((index) => this.#members(index, at));
        return this.#noted(sets, meanFor(sets, mass, on(body)), (outcome) =>
          weighted(mass(outcome), on(body)(outcome)),
        );
      }
      case 'draws':
        return this.#draws(node, at);
      case 'call':
        return this.term(node.body, at);
      case 'undefined':
        return real(constant(0), TRUE);
    }
  }

  #apply({ operation }: Of<'apply'>, [a, b]: readonly Extended[]): Extended {
    switch (operation) {
      case 'neg':
        return number.negated(a);
      case 'abs':
        return number.absolute(a);
      case 'sqrt':
        return number.sqrt(a);
      case 'exp':
        this.logarithms.add(a.value);
        return number.exp(a);
      case 'log':
        this.logarithms.add(number.log(a).value);
        return number.log(a);
      case '+':
        return number.plus(a, b);
      case '-':
        return number.plus(a, number.negated(b));
      case '*':
        return number.times(a, b);
      case '/':
        return number.divided(a, b);
      case '^':
        if (!b.value.constant) this.logarithms.add(multiplied(b.value, number.log(a).value));
        return number.power(a, b);
      case 'max':
        return number.greater(a, b);
      case 'min':
        return number.negated(number.greater(number.negated(a), number.negated(b)));
      case 'choose':
        return number.choose(a, this.#fixed(b, 'choose(n, k) for every k'));
    }
  }

  #truth(node: Proposition, at: Bindings): Truth {
    if (node.kind === 'same' || node.kind === 'compare') {
      const isOfMembers =
        node.kind === 'same' || (node.relation === '=' && this.#areOfOneRange(node.left, node.right, at));
      if (!isOfMembers && node.kind === 'compare') {
        const [left, right] = [node.left, node.right].map((side) =>
          node.written ? this.#side(side, at) : this.term(side, at),
        );
        return number.compared(left, node.relation, right);
      }
      const [a, b] = [node.left, node.right].map((each) => this.#member(each, at));
      return { holds: isAtom(a) ? literal(sameAtom(a, b as Atom), POSITIVE) : truth(a === b), fails: FALSE };
    }
    if ('index' in node) {
      return quantifierFor(node.kind, this.#members(node.index, at), (member) =>
        this.truth(node.body, bound(at, [node.index.id], [member])),
      );
    }
    const opposite = ({ holds, fails }: Truth): Truth => ({ holds: negation(holds), fails });
    if (node.kind === 'not') return opposite(this.truth(node.body, at));
    const [a, b] = [this.truth(node.left, at), this.truth(node.right, at)];
    if (node.kind === 'iff')
      return {
        holds: and([or([negation(a.holds), b.holds]), or([negation(b.holds), a.holds])]),
        fails: or([a.fails, b.fails]),
      };
    return node.kind === 'implies' ? joined('or', opposite(a), b) : joined(node.kind, a, b);
  }

  #side(node: Term, at: Bindings): Extended {
    const [value, members] = [this.term(node, at), node.free.map(({ id }) => at.members.get(`${id}`))];
    if (members.every((member) => member !== undefined)) this.sides.push({ node, members, value });
    return value;
  }

  #areOfOneRange(a: Term, b: Term, at: Bindings): boolean {
    if (a.kind !== 'index' || b.kind !== 'index') return false;
    const [x, y] = [this.#member(a, at), this.#member(b, at)];
    return isAtom(x) && isAtom(y) && listOf(x) === listOf(y);
  }

  #fixed(value: Extended, what: string): Rational {
    const fixed = notReal(value) === FALSE ? value.value.constant : undefined;
    if (!fixed) throw new Unsupported(what, 'only fixed values can be proved');
    return fixed;
  }

  /** A range that is never empty, and whose ends are not fixed, is one more set of any size. */
  #members({ id, domain }: Index, at: Bindings, tag = `i${id}`): Members {
    if (domain.kind === 'set') {
      const size = writtenSize(domain, this.#scope);
      sizeIn(domain, this.#scope);
      return size === undefined ? [`${domain.name}#${tag}`] : Array.from({ length: size }, (_, position) => position);
    }
    const ends = [this.term(domain.from, at), this.term(domain.to, at)];
    const [from, to] = ends.map(({ value }) => value);
    const isSet = ends.every((end) => notReal(end) === FALSE && isWhole(end.value) && end.value.atoms.length === 0);
    if (isSet && !(from.constant && to.constant) && isEvidently(to.sub(from), AT_LEAST)) {
      const set = `range ${from.id} ${to.id}`;
      this.#starts.set(set, from);
      sizeOf(set, () => to.sub(from).add(constant(1)));
      return [`${set}#${tag}`];
    }
    const [first, last] = ends.map((end) => this.#fixed(end, 'a range that may be empty, or that depends on an index'));
    if (!isSet || last.sub(first).gt(LONGEST_RANGE) || last.abs().max(first.abs()).gt(1e9)) {
      throw new Unsupported('this range', `give it whole ends, at most ${LONGEST_RANGE} apart`);
    }
    return Array.from({ length: Math.max(0, last.sub(first).toNumber() + 1) }, (_, i) => first.toNumber() + i);
  }

  #member(node: Term, at: Bindings): Member {
    if (node.kind === 'number') return node.value.sign === 1 ? 0 : 1;
    const key =
      node.kind === 'drawn' ? `${node.sample.id}@${this.#whichDraw(node, at)}` : `${(node as Of<'index'>).index.id}`;
    const member = at.members.get(key);
    if (member === undefined) throw beyondSums();
    return member;
  }

  #whichDraw({ sample, at: which }: Of<'drawn'>, at: Bindings): Member {
    const isByNumber = at.members.has(`${sample.id}@range`);
    const member = which.kind === 'index' || !isByNumber ? this.#member(which, at) : undefined;
    if (member !== undefined && (isAtom(member) || !isByNumber)) return member;
    return this.#fixed(this.term(which, at), 'a draw whose number is computed').toNumber();
  }

  #numberOf(member: Member, { domain }: Index): Polynomial {
    if (!isAtom(member)) return constant(domain.kind === 'set' ? 1 - 2 * member : member);
    const [from, size] = [this.#starts.get(listOf(member)) as Polynomial, sizeOf(listOf(member))];
    const position: Named = {
      name: `position in ${listOf(member)}`,
      isWhole: true,
      text: ([atom]) => atom,
      facts: (self) =>
        and([literal(self.sub(from), AT_LEAST), literal(from.add(size).sub(constant(1)).sub(self), AT_LEAST)]),
      value: (point, [place]) => from.evaluate(point).add(rational(place)),
    };
    return unknown(position, [member]);
  }

  #noted(sets: readonly Members[], sum: Extended, body: (members: Members) => Extended): Extended {
    const over = sets.flat().filter(isAtom);
    const terms = (rest: readonly Members[], chosen: Members): Polynomial =>
      rest.length === 0
        ? body(chosen).value
        : rest[0].reduce((total, member) => total.add(terms(rest.slice(1), [...chosen, member])), constant(0));
    if (over.length > 0 && this.#drawing === 0) this.sums.push({ value: sum.value, over, term: terms(sets, []) });
    return sum;
  }

  #mass({ outcomes, mass }: Law, at: Bindings, outcome: Members): Extended {
    return this.term(
      mass,
      bound(
        at,
        outcomes.map(({ id }) => id),
        outcome,
      ),
    );
  }

  #draws(node: Of<'draws'>, outer: Bindings): Extended {
    const { each, law, samples, body } = node;
    const members = this.#members(each, outer);
    const massAt = (member: Member, at: Bindings) => (outcome: Members) =>
      this.#mass(law, bound(at, [each.id], [member]), outcome);
    const setsAt = (member: Member, tag: string): Members[] =>
      law.outcomes.map((index) =>
        this.#members(index, bound(outer, [each.id], [member]), `${tag}${index.id}.${member}`.replaceAll('#', '')),
      );
    const start =
      each.domain.kind === 'range'
        ? bound(
            outer,
            samples.map(({ id }) => `${id}@range`),
            samples.map(() => 0),
          )
        : outer;
    const [atom] = members;
    if (atom === undefined || !isAtom(atom)) {
      const from = ([next, ...rest]: Members, at: Bindings): Extended =>
        next === undefined
          ? this.term(body, at)
          : meanFor(setsAt(next, 'd'), massAt(next, outer), (outcome) =>
              from(
                rest,
                bound(
                  at,
                  samples.map(({ id }) => `${id}@${next}`),
                  outcome,
                ),
              ),
            );
      return from(members, start);
    }
    const noLaw = quantified('some', atom, isNoLaw(setsAt(atom, 'd'), massAt(atom, outer)));
    if (body.kind === 'prod' && listOf(`${this.#members(body.index, outer)[0]}`) === listOf(atom)) {
      // The mean of a product with one factor for each draw is the product of the means.
      const at = (outcome: Members): Bindings =>
        bound(start, [body.index.id, ...samples.map(({ id }) => `${id}@${atom}`)], [atom, ...outcome]);
      const factor = meanFor(setsAt(atom, 'd'), massAt(atom, outer), (outcome) => this.term(body.body, at(outcome)));
      return foldFor('prod', members, () => factor);
    }
    const marks = new Marks(`draw ${node.id}`, ({ at, outcome }) => massAt(at, outer)(outcome).value);
    this.#drawing++;
    const random = this.#withDraws(body, { ...start, draws: [...outer.draws, { node, marks, outer }] });
    this.#drawing--;
    marks.requireSure(notReal(random));
    return real(marks.mean(random.value), or([noLaw, notReal(random)]));
  }

  /** The body, summed over the outcomes of each draw that it reads at a member which is bound by now. */
  #withDraws(body: Term, at: Bindings): Extended {
    for (const { node, marks, outer } of at.draws) {
      const { each, law, samples } = node;
      const [atom] = this.#members(each, outer) as Atom[];
      const member = nodesOf([body])
        .map((part) =>
          part.kind === 'drawn' && samples.includes(part.sample) && part.at.kind === 'index'
            ? at.members.get(`${part.at.index.id}`)
            : undefined,
        )
        .find(
          (found) =>
            found !== undefined &&
            isAtom(found) &&
            listOf(found) === listOf(atom) &&
            !at.members.has(`${samples[0].id}@${found}`),
        ) as Atom | undefined;
      if (!member) continue;
      const inLaw = bound(outer, [each.id], [member]);
      const sets = law.outcomes.map((index) =>
        this.#members(index, inLaw, `d${index.id}.${member}`.replaceAll('#', '')),
      );
      return sumForEach(sets, (outcome) => {
        const value = this.#withDraws(
          body,
          bound(
            at,
            samples.map(({ id }) => `${id}@${member}`),
            outcome,
          ),
        );
        const { fails } = weighted(this.#mass(law, inLaw, outcome), real(value.value, notReal(value)));
        return real(multiplied(marks.of({ at: member, outcome }), value.value), fails);
      });
    }
    return this.term(body, at);
  }
}
