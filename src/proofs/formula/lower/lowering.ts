import type { Core, Index, Proposition, Term } from '../../../notation/core.ts';
import type { Setting, Variable } from '../../../notation/formula.ts';
import { spend } from '../../algebra/attempt.ts';
import { and, FALSE, literal, negation, or, POSITIVE, TRUE, truth } from '../../algebra/formula.ts';
import { type Atom, constant, listOf, type Polynomial } from '../../algebra/polynomial.ts';
import { sameAtom } from '../../algebra/variables.ts';
import { lifted, multiplied } from '../terms/steps.ts';
import { foldFor, joined, type Members, meanFor, quantifierFor, sumFor, weighted } from './binders.ts';
import { type Bindings, bound, NONE, type Of } from './bindings.ts';
import * as number from './extended.ts';
import { type Extended, notReal, real, type Truth } from './extended.ts';
import { fixedValue, Indices } from './indices.ts';
import { Means } from './means.ts';
import { settledBy } from './settled.ts';
import { isAtom, type Member, type Scope, sizeIn, Unknowns } from './variables.ts';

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
  readonly #settled = new Map<string, Polynomial>();
  readonly #indices: Indices;
  readonly #means: Means;

  constructor(setting: Setting, scope: Scope) {
    const { sets, variables } = setting;
    this.#scope = scope;
    this.#variables = new Map(variables.map((each) => [each.name, each]));
    this.#indices = new Indices(scope, (node, at) => this.term(node, at));
    this.#means = new Means(this.#indices, (node, at) => this.term(node, at));
    // The ends of an interval hold whatever is assumed later.
    this.unknowns = new Unknowns(scope, (end) => new Lowering(setting, scope).term(end).value);
    for (const set of sets) sizeIn(set, scope);
  }

  /** Whether what is lowered from now on is right only where the hypotheses hold. */
  get isConditional(): boolean {
    return this.#settled.size > 0;
  }

  /** Lowers a hypothesis. If it gives a variable one value, such as `skew = 0`, later lines have that value in its place. */
  assume(node: Proposition): Truth {
    const lowered = this.truth(node);
    for (const [name, value] of settledBy(node)) {
      this.#settled.set(name, this.term(value).value);
      this.#known.clear();
    }
    return lowered;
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
        return real(
          this.#indices.numberOf(this.#indices.member(node, at), node.kind === 'index' ? node.index : node.sample),
        );
      case 'variable':
        return real(
          this.#settled.get(node.name) ??
            this.unknowns.at(
              this.#variables.get(node.name) as Variable,
              node.at.map((each) => this.#indices.member(each, at)),
            ),
        );
      case 'loss': {
        const [loss, label, score] = [
          this.#variables.get(node.name) as Variable,
          this.#indices.member(node.label, at),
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
        const body = (member: Member): Extended =>
          this.#means.withDraws(node.body, bound(at, [node.index.id], [member]));
        const members = this.#indices.members(node.index, at);
        return this.#noted([members], sumFor(members, body), ([member]) => body(member));
      }
      case 'prod':
      case 'min':
      case 'max':
        return foldFor(node.kind, this.#indices.members(node.index, at), inside(node.index, node.body));
      case 'mean': {
        const { law, body } = node;
        const on = (part: Term) => (outcome: Members) =>
          this.#means.withDraws(
            part,
            bound(
              at,
              law.outcomes.map(({ id }) => id),
              outcome,
            ),
          );
        const mass = (outcome: Members): Extended => this.#means.mass(law, at, outcome);
        const sets = law.outcomes.map((index) => this.#indices.members(index, at));
        return this.#noted(sets, meanFor(sets, mass, on(body)), (outcome) =>
          weighted(mass(outcome), on(body)(outcome)),
        );
      }
      case 'draws':
        return this.#means.overDraws(node, at);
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
        return number.choose(a, fixedValue(b, 'choose(n, k) for every k'));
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
      const [a, b] = [node.left, node.right].map((each) => this.#indices.member(each, at));
      return { holds: isAtom(a) ? literal(sameAtom(a, b as Atom), POSITIVE) : truth(a === b), fails: FALSE };
    }
    if ('index' in node) {
      return quantifierFor(node.kind, this.#indices.members(node.index, at), (member) =>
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
    const [x, y] = [this.#indices.member(a, at), this.#indices.member(b, at)];
    return isAtom(x) && isAtom(y) && listOf(x) === listOf(y);
  }

  #noted(sets: readonly Members[], sum: Extended, body: (members: Members) => Extended): Extended {
    const over = sets.flat().filter(isAtom);
    const terms = (rest: readonly Members[], chosen: Members): Polynomial =>
      rest.length === 0
        ? body(chosen).value
        : rest[0].reduce((total, member) => total.add(terms(rest.slice(1), [...chosen, member])), constant(0));
    if (over.length > 0 && !this.#means.isDrawing) this.sums.push({ value: sum.value, over, term: terms(sets, []) });
    return sum;
  }
}
