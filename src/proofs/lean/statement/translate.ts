// From the notation's syntax to typed trees. A definition is read again at each use, as it may serve several types.
import { libraryScopes } from '../../../notation/elaborate/built-ins.ts';
import { type Defined, lookUp } from '../../../notation/elaborate/scope.ts';
import type { Formula } from '../../../notation/formula.ts';
import type { Binding, Definition, Expression, Name as Written } from '../../../notation/syntax/tree.ts';
import { Budget, Refusal } from '../refusal.ts';
import {
  apply,
  type Bound,
  bind,
  bound,
  joined,
  type Name,
  numberTree,
  operation,
  type SetTree,
  split,
  substitute,
  type Tree,
} from './tree.ts';
import { FORMULA, functionType, NUMBER, resolved, type Type, typeText, unify, unknown } from './types.ts';

type Typed = readonly [Tree, Type];
type Of<Kind> = Extract<Expression, { kind: Kind }>;

/** Parameters and indices, and the line of the user's file whose names are in sight. The library sees none of those. */
interface Scope {
  readonly locals: ReadonlyMap<string, Name>;
  readonly line?: number;
}

const numbers = (count: number): Type => functionType(Array(count).fill(NUMBER), NUMBER);
const BASICS: ReadonlyMap<string, Name> = new Map(
  Object.entries({ abs: 1, sqrt: 1, exp: 1, log: 1, min: 2, max: 2, choose: 2, least: 0, size: 0, IsWhole: 1 }).map(
    ([text, count]) => [text, { kind: 'name', text, type: numbers(count), origin: 'basic' }],
  ),
);
export const basic = (text: string): Name => BASICS.get(text) as Name;
const LOGICAL = ['and', 'or', '=>', '<=>'];

export class Translator {
  readonly variables: ReadonlyMap<string, Name>;
  readonly #formula: Formula;
  readonly #budget = new Budget(200_000, 'its definitions are nested too deeply');
  readonly #sources = new Map<Name, Definition>();
  readonly #ranges = new Map<Name, SetTree>();
  readonly #laws: Type[] = [];
  readonly #settled = new Map<Definition, Map<string, Name>>();

  constructor(formula: Formula) {
    this.#formula = formula;
    this.variables = new Map(
      formula.variables.map(({ name, sets, type }) => {
        const members = sets.map((set) => this.memberOf(set.name));
        return [name, bound(name, type.kind === 'loss' ? numbers(2) : functionType(members, NUMBER))];
      }),
    );
  }

  memberOf(set: string): Type {
    return set === 'Y' && this.#formula.labels.isSigns ? NUMBER : { kind: 'member', set };
  }

  /** A number or a formula of the user's claim. */
  tree(expression: Expression, type: Type): Tree {
    return this.#settle(this.#as(type, expression, { locals: new Map(), line: expression.place.line }));
  }

  /** The library's `least_NAME`, for a named loss. */
  leastOf(loss: Name): Name {
    return this.#settle(this.#named(`least_${loss.text}`, { locals: new Map() })[0]) as Name;
  }

  /** Once types are known, the uses of a definition that have the same type share one name. */
  #settle(tree: Tree): Tree {
    if (this.#laws.map(resolved).some((law) => law.kind === 'function' && law.takesRange))
      throw new Refusal('a law over a range is passed to a definition, or has a second name');
    return substitute(tree, (name) => {
      const source = this.#sources.get(name);
      if (!source || !name.definition) return undefined;
      const [known, key] = [this.#settled.get(source) ?? new Map(), typeText(name.type, '#', (set) => set)];
      if (!known.has(key)) {
        const settled = { ...name, definition: { ...name.definition, body: this.#settle(name.definition.body) } };
        this.#sources.set(settled, source);
        this.#settled.set(source, known.set(key, settled));
      }
      return known.get(key);
    });
  }

  #as(type: Type, expression: Expression, scope: Scope): Tree {
    const [tree, found] = this.#read(expression, scope);
    unify(found, type);
    return tree;
  }

  #read(expression: Expression, scope: Scope): Typed {
    this.#budget.spend();
    switch (expression.kind) {
      case 'number':
        return [numberTree(expression.digits), NUMBER];
      case 'name':
        return this.#named(expression.name, scope);
      case 'call':
        return this.#call(expression, scope);
      case 'prefix': {
        const [name, type] = expression.operator === '-' ? (['neg', NUMBER] as const) : (['not', FORMULA] as const);
        return [operation(name, this.#as(type, expression.operand, scope)), type];
      }
      case 'infix': {
        const { operator, left, right } = expression;
        const type = LOGICAL.includes(operator) ? FORMULA : NUMBER;
        const [a, b] = [left, right].map((side) => this.#as(type, side, scope));
        const isList = operator === 'and' || operator === 'or';
        return [isList ? joined(operator, [...partsOf(operator, a), b]) : operation(operator, a, b), type];
      }
      case 'chain': {
        const type = expression.relations.every((each) => each.endsWith('=') && !'<>'.includes(each[0]))
          ? unknown()
          : NUMBER;
        const sides = expression.operands.map((operand) => this.#as(type, operand, scope));
        const links = expression.relations.map((relation, i) => operation(relation, sides[i], sides[i + 1]));
        return [joined('and', links), FORMULA];
      }
      case 'indicator':
        return [operation('ind', this.#as(FORMULA, expression.condition, scope)), NUMBER];
      case 'if': {
        const type = unknown();
        const branches = [expression.yes, expression.no].map((branch) => this.#as(type, branch, scope));
        return [{ kind: 'if', type, args: [this.#as(FORMULA, expression.condition, scope), ...branches] }, type];
      }
      case 'binder': {
        const type = expression.binder === 'all' || expression.binder === 'some' ? FORMULA : NUMBER;
        let inner = scope;
        const over = expression.over.map((binding) => {
          const each = this.#bound(binding, inner);
          inner = within(inner, [each.name]);
          return each;
        });
        return [bind(expression.binder, over, this.#as(type, expression.body, inner)), type];
      }
      case 'mean':
        return [this.#mean(expression, scope), NUMBER];
    }
  }

  #named(text: string, scope: Scope): Typed {
    const { line = 0, locals } = scope;
    const { variables, lets, defines, sets } = this.#formula;
    const isInSight = ({ name, place }: Pick<Written, 'name' | 'place'>): boolean => name === text && place.line < line;
    const given = locals.get(text) ?? (variables.some(isInSight) ? this.variables.get(text) : undefined);
    if (given) return [given, given.type];
    if (sets.some(({ name }) => name === text)) throw new Refusal(`the set ${text} is passed to a definition`);
    const own = [...defines, ...lets.map(({ syntax }) => syntax)].findLast(({ name }) => isInSight(name));
    if (own) return this.#definition(own, own.name.place.line);
    if (text === 'K') return [{ kind: 'size', set: { kind: 'set', of: this.memberOf('Y') } }, NUMBER];
    if (text === 'undefined') return [operation('undefined'), NUMBER];
    if (text === 'inf') throw new Refusal('it uses inf as a number');
    if (text === 'least') return [basic(text), functionType([numbers(2)], numbers(2))];
    if (BASICS.has(text)) return [basic(text), basic(text).type];
    const meaning = lookUp(libraryScopes().own, text);
    if (meaning === 'supplied' || !meaning) throw new Refusal(`${text} is passed to a definition`);
    return this.#definition((meaning as Defined).definition, undefined);
  }

  #definition(source: Definition, line: number | undefined): Typed {
    let scope: Scope = { locals: new Map(), line };
    const parameters = source.parameters.map(({ name, set }) => {
      const each = set && this.#bound({ name, set }, scope);
      const parameter = each?.name ?? bound(name.name, unknown());
      if (each?.set.kind === 'range') this.#ranges.set(parameter, each.set);
      scope = within(scope, [parameter]);
      return parameter;
    });
    const [body, result] = this.#read(source.body, scope);
    const type = parameters.reduceRight<Type>(
      (to, each) => ({ kind: 'function', from: each.type, to, takesRange: this.#ranges.has(each) }),
      result,
    );
    const origin = line === undefined ? 'library' : 'user';
    const name: Name = { kind: 'name', text: source.name.name, type, origin, definition: { parameters, body } };
    this.#sources.set(name, source);
    return [name, type];
  }

  #call({ callee, args }: Of<'call'>, scope: Scope): Typed {
    const [first] = args;
    const [head, type] = this.#read(callee, scope);
    if (head === basic('size') && first.kind === 'name')
      return [{ kind: 'size', set: this.#bound({ name: first, set: first }, scope).set }, NUMBER];
    const given = args.map((arg) => this.#read(arg, scope));
    if ((head === basic('min') || head === basic('max')) && given.length > 2) {
      for (const [, each] of given) unify(each, NUMBER);
      return [given.map(([tree]) => tree).reduce((best, next) => apply(head, [best, next])), NUMBER];
    }
    const [types, result] = [given.map(([, each]) => each), unknown()];
    unify(functionType(types, result), type);
    const trees = given.map(([tree]) => tree);
    return [apply(head, trees), result];
  }

  #isSet(name: string, { locals }: Scope): boolean {
    return !locals.has(name) && (name === 'Y' || this.#formula.sets.some((set) => set.name === name));
  }

  #bound({ name, set }: Binding, scope: Scope): Bound {
    if (set.kind === 'range') {
      const [from, to] = [set.from, set.to].map((end) => this.#as(NUMBER, end, scope));
      return { name: bound(name.name, NUMBER), set: { kind: 'range', from, to } };
    }
    if (!this.#isSet(set.name, scope)) throw new Refusal(`${set.name} is no set that the claim itself uses`);
    const of = this.memberOf(set.name);
    return { name: bound(name.name, of), set: { kind: 'set', of } };
  }

  #mean(expression: Of<'mean'>, scope: Scope): Tree {
    const each = expression.each && this.#bound(expression.each, scope);
    const [law, type] = this.#read(expression.law, each ? within(scope, [each.name]) : scope);
    const members = expression.names.map(() => unknown());
    unify(functionType(members, NUMBER), type);
    const { head, args } = split(law);
    const parameters = (head.kind === 'name' && head.definition?.parameters) || [];
    let rest = resolved(type);
    const outcomes = expression.names.map(({ name }, i): Bound => {
      const range = this.#ranges.get(parameters[args.length + i]);
      if (!range) this.#laws.push(rest);
      rest = resolved(rest.kind === 'function' ? rest.to : rest);
      const outcome = bound(name, each ? functionType([each.name.type], members[i]) : members[i]);
      if (range?.kind !== 'range') return { name: outcome, set: { kind: 'set', of: members[i] } };
      const [from, to] = [range.from, range.to].map((end) =>
        substitute(end, (used) => {
          if (parameters.indexOf(used) >= args.length)
            throw new Refusal("the range of one outcome depends on another's value");
          return args[parameters.indexOf(used)];
        }),
      );
      return { name: outcome, set: { kind: 'range', from, to } };
    });
    const names = outcomes.map(({ name }) => name);
    const isChance = expression.letter === 'P';
    const body = this.#as(isChance ? FORMULA : NUMBER, expression.body, within(scope, names));
    return { kind: 'mean', outcomes, law, each, body: isChance ? operation('ind', body) : body };
  }
}

/** Lean groups ∧ and ∨ to the right, and the notation to the left. */
function partsOf(connective: 'and' | 'or', tree: Tree): Tree[] {
  const isList = tree.kind === 'operation' && tree.operation === connective;
  return isList ? tree.args.flatMap((arg) => partsOf(connective, arg)) : [tree];
}

function within({ locals, line }: Scope, names: readonly Name[]): Scope {
  return { line, locals: new Map([...locals, ...names.map((name) => [name.text, name] as const)]) };
}
