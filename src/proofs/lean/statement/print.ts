// Trees as Lean.
import { Refusal } from '../refusal.ts';
import { FIELD } from './basics.ts';
import { freshName } from './names.ts';
import { MOST_LISTED } from './statement.ts';
import { basic } from './translate.ts';
import {
  apply,
  type Bound,
  bind,
  childrenOf,
  constantOf,
  mentions,
  type Name,
  numberTree,
  operation,
  type SetTree,
  split,
  type Tree,
} from './tree.ts';
import { resolved, type Type, typeText } from './types.ts';

const [LOWEST, CALL, ARGUMENT] = [0, 100, 101];
/** The sign, its level, and the levels of its two sides. */
const INFIX: Readonly<Record<string, readonly [string, number, number, number]>> = {
  '<=>': ['↔', 20, 41, 41],
  '=>': ['→', 25, 26, 25],
  or: ['∨', 30, 36, 30],
  and: ['∧', 35, 36, 35],
  '=': ['=', 50, 51, 51],
  '!=': ['≠', 50, 51, 51],
  '<': ['<', 50, 51, 51],
  '<=': ['≤', 50, 51, 51],
  '>': ['>', 50, 51, 51],
  '>=': ['≥', 50, 51, 51],
  '+': ['+', 65, 65, 66],
  '-': ['-', 65, 65, 66],
  '*': ['*', 70, 70, 71],
  '/': ['/', 70, 70, 71],
};
const FOLDS = { sum: 'sum', prod: 'prod', min: 'minOver', max: 'maxOver', all: 'forEach', some: 'forSome' };

type Text = readonly [string, number];
type Of<Kind> = Extract<Tree, { kind: Kind }>;

/** Lean would take it for a natural number, as it has nothing but numerals. */
function isUntyped(tree: Tree): boolean {
  const { head, args } = split(tree);
  if (head === basic('min') || head === basic('max')) return args.every(isUntyped);
  if (tree.kind === 'if') return tree.args.slice(1).every(isUntyped);
  if (tree.kind === 'operation' && tree.operation === '^') return isUntyped(tree.args[0]);
  return (
    tree.kind === 'number' || (tree.kind === 'operation' && tree.operation !== 'ind' && tree.args.every(isUntyped))
  );
}

function isPassed(tree: Tree, name: Name): boolean {
  const { head, args } = split(tree);
  const isTyped = head.kind === 'name' && resolved(head.type).kind === 'function' && args.includes(name);
  return isTyped || childrenOf(tree).some((child) => isPassed(child, name));
}

/** The parameters of a definition that are losses whose least risk it takes. */
function needingLeast({ definition }: Name): Name[] {
  const losses: Tree[] = [];
  const visit = (tree: Tree): void => {
    const { head, args } = split(tree);
    const needs = head.kind === 'name' ? needingLeast(head) : [];
    const parameters = (head.kind === 'name' && head.definition?.parameters) || [];
    losses.push(...args.filter((_, i) => (head === basic('least') && i === 0) || needs.includes(parameters[i])));
    childrenOf(tree).forEach(visit);
  };
  if (definition) visit(definition.body);
  return (definition?.parameters ?? []).filter(
    (each) => resolved(each.type).kind === 'function' && losses.some((loss) => mentions(loss, each)),
  );
}

/** The members of a range whose ends are constants. */
export function listed({ from, to }: { from: Tree; to: Tree }): Tree[] {
  const [first, last] = [from, to].map(constantOf);
  if (!first || !last) throw new Refusal('it has a range whose end is a variable');
  if (last.sub(first).ge(MOST_LISTED)) throw new Refusal(`it has a range of more than ${MOST_LISTED} numbers`);
  return Array.from({ length: last.sub(first).toNumber() + 1 }, (_, i) => numberTree(first.add(i)));
}

export function exponentOf(tree: Tree): number | undefined {
  const value = constantOf(tree);
  return value?.denominator === 1n && value.sign >= 0 && value.le(256) ? value.toNumber() : undefined;
}

export class Printer {
  readonly number: string;
  readonly #inFractions: boolean;
  readonly #names = new Map<Name | string, string>();
  #inSight: ReadonlySet<string> = new Set();

  /** Only among the fractions can a number be whole, as a count, an exponent or the end of a range must. */
  constructor(inFractions: boolean) {
    this.#inFractions = inFractions;
    this.number = inFractions ? 'Rat' : FIELD;
  }

  /** A name or a set, which stays in sight from here on. */
  declare(name: Name | string): string {
    const text = freshName(typeof name === 'string' ? name : name.text, this.#inSight);
    this.#names.set(name, text);
    this.#inSight = new Set([...this.#inSight, text]);
    return text;
  }

  type(type: Type): string {
    return typeText(type, this.number, (set) => this.#names.get(set) as string);
  }

  text(tree: Tree, level = LOWEST): string {
    const [text, own] = this.#text(tree);
    return own < level ? `(${text})` : text;
  }

  set(set: SetTree): string {
    if (set.kind === 'numbers') return this.number;
    if (set.kind === 'set') return resolved(set.of).kind === 'member' ? this.type(set.of) : 'Y';
    if (this.#inFractions) return `(range ${this.#arguments([set.from, set.to])})`;
    const members = listed(set).map((each) => this.text(each));
    return `([${members.join(', ')}] : List ${this.number})`;
  }

  /** What follows `def` or `let`. */
  definition(name: Name): string {
    const { parameters, body } = name.definition as NonNullable<Name['definition']>;
    const head = this.declare(name);
    return this.#binding(parameters, () => {
      const result = parameters.reduce((type) => (resolved(type) as Type & { to: Type }).to, name.type);
      return `${head}${this.#parameters(parameters, name)} : ${this.type(result)} := ${this.text(body)}`;
    });
  }

  /** That `formula` gives the least risk of the named `loss`. */
  leastInstance(loss: Name, formula: Name): string {
    const own = formula.definition?.parameters.slice(0, -2) ?? [];
    return this.#binding(own, () => {
      const [of, is] = [this.text(apply(loss, own), ARGUMENT), this.text(apply(formula, own))];
      return `instance${this.#parameters(own, formula)} : Least ${of} := ⟨${is}⟩`;
    });
  }

  #parameters(names: readonly Name[], owner: Name): string {
    const losses = needingLeast(owner);
    const instances = (name: Name): string =>
      losses.includes(name) ? ` [Least ${this.text(name)}]` : this.#decidable(name);
    return names.map((name) => ` (${this.text(name)} : ${this.type(name.type)})${instances(name)}`).join('');
  }

  #decidable(name: Name): string {
    const args: string[] = [];
    let type = resolved(name.type);
    for (; type.kind === 'function'; type = resolved(type.to)) args.push(` a_${args.length}`);
    if (type.kind !== 'formula' || !this.#inFractions) return '';
    return ` [${args.length > 0 ? `∀${args.join('')}, ` : ''}Decidable (${this.text(name)}${args.join('')})]`;
  }

  #binding<T>(names: readonly Name[], inside: (texts: string[]) => T): T {
    const outer = this.#inSight;
    const result = inside(names.map((name) => this.declare(name)));
    this.#inSight = outer;
    return result;
  }

  #arguments(args: readonly Tree[]): string {
    return args.map((arg) => this.text(arg, ARGUMENT)).join(' ');
  }

  #function(over: readonly Bound[], body: Tree): string {
    const names = over.map(({ name }) => name);
    // Lean reads a set as a list only once it knows the type of the members.
    const typed = (text: string, i: number): string =>
      resolved(names[i].type).kind === 'number' || isPassed(body, names[i])
        ? text
        : `(${text} : ${this.type(names[i].type)})`;
    return this.#binding(names, (texts) => `fun ${texts.map(typed).join(' ')} => ${this.text(body)}`);
  }

  #text(tree: Tree): Text {
    switch (tree.kind) {
      case 'number':
        return [`${tree.value}`, ARGUMENT];
      case 'name':
        if (tree === basic('choose') && !this.#inFractions) throw new Refusal('it uses choose(n, k)');
        return [tree.origin === 'basic' ? tree.text : (this.#names.get(tree) as string), ARGUMENT];
      case 'size':
        return this.#isType(tree.set) ? [`size ${this.set(tree.set)}`, CALL] : [`(2 : ${this.number})`, ARGUMENT];
      case 'apply':
        return [`${this.text(tree.head, CALL)} ${this.#arguments(tree.args)}`, CALL];
      case 'if': {
        if (isFormula(tree.type)) return this.#text(asImplications(tree));
        const [condition, yes, no] = tree.args.map((arg) => this.text(arg, 1));
        return [`if ${condition} then ${yes} else ${no}`, LOWEST];
      }
      case 'binder': {
        const { binder, over, body } = tree;
        const set = this.set(over.set);
        if ((binder !== 'all' && binder !== 'some') || !this.#isType(over.set))
          return [`${FOLDS[binder]} ${set} ${this.#function([over], body)}`, LOWEST];
        const sign = binder === 'all' ? '∀' : '∃';
        return [this.#binding([over.name], ([name]) => `${sign} ${name} : ${set}, ${this.text(body)}`), LOWEST];
      }
      case 'mean':
        return [this.#mean(tree), LOWEST];
      case 'operation':
        return this.#operation(tree);
    }
  }

  #isType(set: SetTree): boolean {
    return set.kind === 'numbers' || (set.kind === 'set' && resolved(set.of).kind === 'member');
  }

  #operation({ operation: name, args }: Of<'operation'>): Text {
    const [a, b] = args;
    if (name === 'undefined') return ['0', ARGUMENT];
    if (name === 'false') return ['False', ARGUMENT];
    if (name === 'neg') return [`-${this.text(a, CALL)}`, 70];
    if (name === 'not') return [`¬${this.text(a, CALL)}`, 40];
    if (name === 'ind') return [`ind ${this.text(a, ARGUMENT)}`, CALL];
    if (name === '^') {
      const exponent = exponentOf(b);
      if (exponent !== undefined) return [`${this.text(a, CALL)} ^ ${exponent}`, 75];
      if (this.#inFractions) return [`power ${this.#arguments(args)}`, CALL];
      throw new Refusal('it has a power whose exponent is no fixed whole number');
    }
    const [sign, level, left, right] = INFIX[name];
    const first = level === 50 && args.every(isUntyped) ? `(${this.text(a)} : ${this.number})` : this.text(a, left);
    return [`${first} ${sign} ${this.text(b, right)}`, level];
  }

  #mean({ outcomes, law, each, body }: Of<'mean'>): string {
    const sets = outcomes.map(({ set }) => set);
    if (!each && outcomes.length > 2) return this.text(asSums({ outcomes, law, body }));
    if (!each) {
      const over = sets.map((set) => this.set(set)).join(' ');
      return `${sets.length === 1 ? 'E' : 'E₂'} ${over} ${this.text(law, ARGUMENT)} ${this.#function(outcomes, body)}`;
    }
    if (!this.#inFractions) throw new Refusal('it has independent draws');
    if (sets.some((set) => set.kind === 'range' && [set.from, set.to].some((end) => mentions(end, each.name))))
      throw new Refusal('the range of its draws changes from draw to draw');
    const [over, laws] = [this.set(each.set), `(${this.#function([each], law)})`];
    if (sets.length === 1) return `draws ${over} ${this.set(sets[0])} ${laws} ${this.#function(outcomes, body)}`;
    if (sets.length > 2) throw new Refusal('its draws have more than two outcomes');
    const both = `(pairs ${sets.map((set) => this.set(set)).join(' ')})`;
    const inner = `(${this.#function(outcomes, body)}) (fun i_ => (a_ i_).1) (fun i_ => (a_ i_).2)`;
    return `draws ${over} ${both} (fun i_ a_ => ${laws} i_ a_.1 a_.2) fun a_ => ${inner}`;
  }
}

export const isFormula = (type: Type): boolean => resolved(type).kind === 'formula';

export function asImplications({ args: [condition, yes, no] }: Of<'if'>): Tree {
  return operation('and', operation('=>', condition, yes), operation('=>', operation('not', condition), no));
}

/** What `E` and `E₂` stand for. */
export function asSums({ outcomes, law, body }: Omit<Of<'mean'>, 'kind'>): Tree {
  const names = outcomes.map(({ name }) => name);
  return bind('sum', outcomes, operation('*', apply(law, names), body));
}
