// From the syntax of an expression to its core, for one claim.
import { type Domain, type Index, isProposition, type NamedSet, type Proposition, type Term } from '../core.ts';
import { LIMITS } from '../limits.ts';
import { notationText } from '../print/text.ts';
import type { Binding, Definition, Expression, Name, Range, Relation } from '../syntax/tree.ts';
import { arithmetic, builtIn, keepsSum, libraryScopes } from './built-ins.ts';
import { Calls } from './calls.ts';
import { Nodes, tooDeep } from './nodes.ts';
import { type Defined, extended, lookUp, requireDistinct, type Scope, unknownName } from './scope.ts';
import {
  asArgument,
  counted,
  described,
  functionOf,
  isNumber,
  mistake,
  NO_SIGNS,
  type Partial,
  type Site,
  setOfMember,
  signature,
  sumsToOne,
  type Value,
} from './values.ts';

const CONNECTIVES = { and: 'and', or: 'or', '=>': 'implies', '<=>': 'iff' } as const;
const RELATIONS = { '=': '=', '!=': '=', '<': '<', '>': '<', '<=': '≤', '>=': '≤' } as const;

type Of<Kind> = Extract<Expression, { kind: Kind }>;

export class Elaborator {
  readonly nodes: Nodes = new Nodes();
  readonly calls: Calls = new Calls(this.nodes, (site, work) => this.#spend(site, work));
  /** Each definition that has been used. */
  readonly defined: Map<Defined, Value> = new Map();
  /** For each parameter of a definition, the named set that all its arguments have been members of, if there is one. */
  readonly seenSets: Map<Definition, readonly (NamedSet | undefined)[]> = new Map();
  readonly #sets: readonly NamedSet[];
  readonly #supplied = new Map<string, Value>();
  readonly #file: { steps: number };
  #steps = 0;
  #depth = 0;

  /** `sets` starts with X and Y. `file` counts the steps of all claims in the file. */
  constructor(sets: readonly NamedSet[], file: { steps: number }) {
    this.#sets = sets;
    this.#file = file;
    const least = builtIn('least', ['l', 'p', 'q'], (args, site) => this.#leastRisk(args, site));
    for (const callable of [...arithmetic(this.nodes), least]) this.#supplied.set(callable.name, functionOf(callable));
  }

  term(expression: Expression, scope: Scope): Term {
    return this.#asNumber(this.value(expression, scope), expression, scope);
  }

  proposition(expression: Expression, scope: Scope): Proposition {
    const value = this.value(expression, scope);
    if (isProposition(value)) return value;
    const advice = isNumber(value) ? ': compare it with something' : '';
    throw this.#wrong(expression, scope, `a formula is needed here, but % is ${described(value)}${advice}`);
  }

  value(expression: Expression, scope: Scope): Value {
    const site = scope.site ?? { place: expression.place };
    return this.#spend(site, () => this.#read(expression, scope, site));
  }

  set(name: Name, scope: Scope): NamedSet {
    const names = this.#sets.map((set) => set.name);
    if (!lookUp(scope, name.name) && !names.includes(name.name)) {
      throw this.#wrong(
        name,
        scope,
        `unknown set %: choose from ${names.join(', ')}, or add the line "set ${name.name}"`,
      );
    }
    const value = this.value(name, scope);
    if (value.kind === 'set') return value;
    throw this.#wrong(
      name,
      scope,
      `a set such as Y, or a range such as 1..n, is needed here, but % is ${described(value)}`,
    );
  }

  /** What a definition stands for: the value of its body if it has no parameters, and otherwise a function. */
  definition(defined: Defined, site: Site): Value {
    const known = this.defined.get(defined);
    if (known) return known;
    const { definition, isLibrary } = defined;
    const { name } = definition.name;
    const scopeOf = (args: readonly Value[], at: Site): Scope => {
      const start = isLibrary
        ? { ...defined.scope, site: { place: at.place, within: at.within ?? name } }
        : defined.scope;
      return args.reduce<Scope>((scope, arg, i) => extended(scope, definition.parameters[i].name.name, arg), start);
    };
    const run = (args: readonly Value[], at: Site): Value => {
      const seen = this.seenSets.get(definition) ?? args.map(setOfMember);
      this.seenSets.set(
        definition,
        seen.map((set, i) => (set === setOfMember(args[i]) ? set : undefined)),
      );
      const body = this.value(definition.body, scopeOf(args, at));
      if (!isLibrary || body.kind === 'number') return body;
      return this.nodes.make({ kind: 'call', name, args: args.map(asArgument), body: body as Term }, at.place);
    };
    const value =
      definition.parameters.length === 0
        ? run([], site)
        : functionOf({
            name,
            source: isLibrary ? 'library' : 'user',
            parameters: definition.parameters.map((each) => each.name.name),
            domain: (args, at) => {
              const { set } = definition.parameters[args.length];
              return set && this.#domain(set, scopeOf(args, at));
            },
            run,
            sumsToOne: (args) => isLibrary && keepsSum(name, args),
          });
    this.defined.set(defined, value);
    return value;
  }

  #read(expression: Expression, scope: Scope, site: Site): Value {
    const [{ nodes }, { place }] = [this, site];
    switch (expression.kind) {
      case 'number':
        return nodes.number(expression.digits, place);
      case 'name':
        return this.#named(expression, scope, site);
      case 'call':
        return this.#call(expression, scope, site);
      case 'prefix':
        return expression.operator === '-'
          ? nodes.apply('neg', [this.term(expression.operand, scope)], place)
          : nodes.make({ kind: 'not', body: this.proposition(expression.operand, scope) }, place);
      case 'infix': {
        const { operator, left, right } = expression;
        if (operator === 'and' || operator === 'or' || operator === '=>' || operator === '<=>') {
          const kind = CONNECTIVES[operator];
          return nodes.make(
            { kind, left: this.proposition(left, scope), right: this.proposition(right, scope) },
            place,
          );
        }
        return nodes.apply(operator, [this.term(left, scope), this.term(right, scope)], place);
      }
      case 'chain': {
        const values = expression.operands.map((operand) => this.value(operand, scope));
        return expression.relations
          .map((relation, i) =>
            this.#compare(relation, values.slice(i, i + 2), expression.operands.slice(i, i + 2), scope, site),
          )
          .reduce((left, right) => nodes.make({ kind: 'and', left, right }, place));
      }
      case 'indicator':
        return this.#indicator(expression.condition, scope, site);
      case 'if': {
        const condition = this.proposition(expression.condition, scope);
        return this.calls.branch(condition, this.value(expression.yes, scope), this.value(expression.no, scope), site);
      }
      case 'binder':
        requireDistinct(expression.over.map(({ name }) => name));
        return this.#binder(expression, 0, scope, site);
      case 'mean':
        return this.#mean(expression, scope, site);
    }
  }

  #named(name: Name, scope: Scope, site: Site): Value {
    const meaning = lookUp(scope, name.name);
    if (meaning && meaning !== 'supplied') return meaning.kind === 'defined' ? this.definition(meaning, site) : meaning;
    if (name.name === 'K') return this.calls.apply(this.#supplied.get('size') as Partial, [this.#sets[1]], site);
    if (meaning && name.name === 'undefined') {
      const reason = 'the corrected loss has no least risk at a chance that its noise cannot produce';
      return this.nodes.make({ kind: 'undefined', reason }, site.place);
    }
    const value =
      meaning && this.#supplied.has(name.name)
        ? this.#supplied.get(name.name)
        : this.#sets.find((set) => set.name === name.name);
    if (!value) throw unknownName(name, scope);
    return value;
  }

  #call({ callee, args }: Of<'call'>, scope: Scope, site: Site): Value {
    const head = this.value(callee, scope);
    if (head.kind !== 'function') {
      const advice = isNumber(head) && !site.within ? '. Write a product with *' : '';
      throw this.#wrong(callee, scope, `% is ${described(head)}, and takes no arguments${advice}`);
    }
    const values = args.map((arg) => this.value(arg, scope));
    const isExtreme = head === this.#supplied.get('min') || head === this.#supplied.get('max');
    if (!isExtreme || values.length < 2) return this.calls.apply(head, values, site);
    return values.reduce((best, next) => this.calls.apply(head, [best, next], site));
  }

  #compare(relation: Relation, values: Value[], sides: Expression[], scope: Scope, site: Site): Proposition {
    const [{ nodes }, { place }] = [this, site];
    const [first, second] = values.map(setOfMember);
    const equated = (body: Proposition): Proposition =>
      relation === '!=' ? nodes.make({ kind: 'not', body }, place) : body;
    if (first && second && !(first.isSigns && second.isSigns) && RELATIONS[relation] === '=') {
      if (first !== second)
        throw mistake(site, `a member of ${first.name} cannot be compared with one of ${second.name}`);
      return equated(nodes.make({ kind: 'same', left: values[0] as Term, right: values[1] as Term }, place));
    }
    if (values.every(isProposition))
      throw mistake(site, 'these are two formulas, not numbers: join them with <=> or =>');
    const terms = values.map((value, i) => this.#asNumber(value, sides[i], scope));
    const [left, right] = relation.startsWith('>') ? terms.toReversed() : terms;
    const written = site.within ? {} : { written: { left: sides[0], relation, right: sides[1] } };
    return equated(nodes.make({ kind: 'compare', relation: RELATIONS[relation], left, right, ...written }, place));
  }

  #indicator(condition: Expression, scope: Scope, site: Site): Term {
    const [one, zero] = [1, 0].map((value) => this.nodes.number(value, site.place));
    return this.calls.branch(this.proposition(condition, scope), one, zero, site) as Term;
  }

  #binder(expression: Of<'binder'>, level: number, outer: Scope, site: Site): Term | Proposition {
    const { binder: kind, over } = expression;
    const isLogical = kind === 'all' || kind === 'some';
    if (level === over.length)
      return isLogical ? this.proposition(expression.body, outer) : this.term(expression.body, outer);
    const { index, scope } = this.#bind(over[level], outer, site);
    const body = this.#spend(site, () => this.#binder(expression, level + 1, scope, site));
    return isLogical
      ? this.nodes.make({ kind, index, body: body as Proposition }, site.place)
      : this.nodes.make({ kind, index, body: body as Term }, site.place);
  }

  #mean(expression: Of<'mean'>, outer: Scope, site: Site): Term {
    const [{ nodes }, { place }, { names }] = [this, site, expression];
    requireDistinct(names);
    const each = expression.each && this.#bind(expression.each, outer, site);
    const source = this.value(expression.law, each?.scope ?? outer);
    const refuse = (reason: string): Error =>
      this.#wrong(expression.law, outer, `% is no law of ${counted(names.length, 'outcome')}: ${reason}`);
    let mass = source;
    const members = names.map(({ name }, i) => {
      if (mass.kind !== 'function') throw refuse(i === 0 ? `it is ${described(mass)}` : `it has only ${i}`);
      // The library only draws from X and Y, so a user's function need not name them for it.
      const implied = site.within && mass.callable.source === 'user' ? this.#sets[i] : undefined;
      const domain = mass.callable.domain(mass.args, site) ?? implied;
      const parameter = mass.callable.parameters[mass.args.length];
      if (!domain)
        throw refuse(`${signature(mass.callable)} lacks ${parameter}, or must name its set, as in "${parameter} in Y"`);
      const member = nodes.make({ kind: 'index', index: nodes.index(name, domain) }, place);
      mass = this.calls.apply(mass, [member], site);
      return member as Term & { index: Index };
    });
    if (!isNumber(mass)) throw refuse(`what is left is ${described(mass)}`);
    const law = { outcomes: members.map(({ index }) => index), mass: mass as Term, sumsToOne: sumsToOne(source) };
    const bodyWith = (values: readonly Value[]): Term => {
      const scope = values.reduce<Scope>((inner, value, i) => extended(inner, names[i].name, value), outer);
      return expression.letter === 'P'
        ? this.#indicator(expression.body, scope, site)
        : this.term(expression.body, scope);
    };
    if (!each) return nodes.make({ kind: 'mean', law, body: bodyWith(members) }, place);
    const samples = law.outcomes.map(({ name, domain }) => nodes.index(name, domain));
    const draws = samples.map((sample) =>
      functionOf({
        name: sample.name,
        source: 'user',
        parameters: [each.index.name],
        domain: () => each.index.domain,
        run: ([at], where) => nodes.make({ kind: 'drawn', sample, at: at as Term }, where.place),
      }),
    );
    return nodes.make({ kind: 'draws', each: each.index, law, samples, body: bodyWith(draws) }, place);
  }

  #bind({ name, set }: Binding, outer: Scope, site: Site): { index: Index; scope: Scope } {
    const index = this.nodes.index(name.name, this.#domain(set, outer));
    return { index, scope: extended(outer, name.name, this.nodes.make({ kind: 'index', index }, site.place)) };
  }

  #domain(set: Name | Range, scope: Scope): Domain {
    if (set.kind === 'name') return this.set(set, scope);
    return { kind: 'range', from: this.term(set.from, scope), to: this.term(set.to, scope) };
  }

  #leastRisk([loss, ...masses]: readonly Value[], site: Site): Value {
    if (loss.kind !== 'function') throw mistake(site, `a loss is needed, but this is ${described(loss)}`);
    const { name, source, parameters } = loss.callable;
    const isNamed = source === 'library' && parameters.length - loss.args.length === 2;
    const defined = isNamed && lookUp(libraryScopes().own, `least_${name}`);
    if (!defined) {
      throw mistake(
        site,
        `the least risk of "${name}" is not known: only the library's losses have one, unhinged apart`,
      );
    }
    return this.calls.apply(this.definition(defined as Defined, site) as Partial, [...loss.args, ...masses], site);
  }

  #asNumber(value: Value, expression: Expression, scope: Scope): Term {
    if (isNumber(value)) return value as Term;
    const set = setOfMember(value);
    const advice = isProposition(value)
      ? ': […] around it gives 1 or 0'
      : set?.name === 'Y'
        ? NO_SIGNS
        : set && ', which can only be passed to a function, or compared with another by = or !=';
    throw this.#wrong(expression, scope, `a number is needed here, but % is ${described(value)}${advice ?? ''}`);
  }

  /** The % in `reason` stands for the expression. */
  #wrong(expression: Expression, scope: Scope, reason: string): Error {
    const text = notationText(expression);
    const quoted = text.length > 60 ? 'this' : `"${text}"`;
    return mistake(
      scope.site ?? { place: expression.place },
      reason.replace('%', () => quoted),
    );
  }

  #spend<T>(site: Site, work: () => T): T {
    const { claim, file } = LIMITS.inlining;
    if (++this.#steps > claim || ++this.#file.steps > file) {
      const [whole, limit] = this.#steps > claim ? ['claim', claim] : ['file', file];
      throw mistake(site, `with its definitions inlined, this ${whole} has more than ${limit} parts`);
    }
    if (++this.#depth > 2 * LIMITS.depth) throw tooDeep(site.place);
    const result = work();
    this.#depth--;
    return result;
  }
}
