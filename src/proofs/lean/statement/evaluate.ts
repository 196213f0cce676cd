// The value of a tree among the fractions, as Lean finds it. It chooses how a counterexample is worded, and proves nothing.
import { ONE, Rational, rational, ZERO } from '../../../exact/rational.ts';
import { Budget, Refusal } from '../refusal.ts';
import type { Conditions } from './conditions.ts';
import { asSums } from './print.ts';
import { basic } from './translate.ts';
import { apply, type Bound, type Name, opened, type SetTree, split, type Tree } from './tree.ts';
import { resolved } from './types.ts';

/** A member of a named set is its position. */
export type Value = Rational | boolean | ((arg: Rational) => Value);
type Values = ReadonlyMap<Name, Value>;

const withValue = (values: Values, name: Name, value: Value): Values => new Map(values).set(name, value);
const call = (head: Value, args: readonly Rational[]): Value =>
  args.reduce((f, arg) => (f as (arg: Rational) => Value)(arg), head);

function choose(n: Rational, k: Rational): Rational {
  let result = k.sign < 0 ? ZERO : ONE;
  for (let i = 1; k.ge(i); i++) result = result.mul(n.add(1 - i)).div(i);
  return result;
}

const BASICS: Readonly<Record<string, (a: Rational, b: Rational) => Value>> = {
  abs: (a) => a.abs(),
  min: (a, b) => a.min(b),
  max: (a, b) => a.max(b),
  choose,
  IsWhole: (a) => a.denominator === 1n,
  neg: (a) => a.neg(),
  '+': (a, b) => a.add(b),
  '-': (a, b) => a.sub(b),
  '*': (a, b) => a.mul(b),
  '/': (a, b) => (b.sign === 0 ? ZERO : a.div(b)),
  '^': (a, b) => {
    if (b.denominator !== 1n) throw new Refusal('it has a power whose exponent is not whole');
    return a.sign === 0 && b.sign < 0 ? ZERO : a.pow(b.toNumber());
  },
  '=': (a, b) => a.eq(b),
  '!=': (a, b) => !a.eq(b),
  '<': (a, b) => a.lt(b),
  '<=': (a, b) => a.le(b),
  '>': (a, b) => a.gt(b),
  '>=': (a, b) => a.ge(b),
};

export class Evaluator {
  readonly #sizes: Readonly<Record<string, number>>;
  readonly #conditions: Conditions;
  readonly #opened = new Map<Tree, Tree | undefined>();
  readonly #budget = new Budget(5_000_000, 'its counterexample takes too long to work out');

  constructor(sizes: Readonly<Record<string, number>>, conditions: Conditions) {
    this.#sizes = sizes;
    this.#conditions = conditions;
  }

  value(tree: Tree, values: Values): Value {
    this.#budget.spend();
    const of = (part: Tree): Value => this.value(part, values);
    switch (tree.kind) {
      case 'number':
        return rational(tree.value);
      case 'size':
        return rational(this.#members(tree.set, values).length);
      case 'if':
        return of(tree.args[of(tree.args[0]) ? 1 : 2]);
      case 'binder': {
        const { binder, over, body } = tree;
        const at = (member: Rational): Value => this.value(body, withValue(values, over.name, member));
        const members = this.#members(over.set, values);
        if (binder === 'all' || binder === 'some') return members[binder === 'all' ? 'every' : 'some'](at);
        const terms = members.map(at) as Rational[];
        if (binder === 'sum') return Rational.sum(terms);
        return binder === 'prod'
          ? terms.reduce((a, b) => a.mul(b), ONE)
          : terms.reduce((a, b) => a[binder](b), terms[0] ?? ZERO);
      }
      case 'mean':
        return tree.each ? this.#draws(tree, tree.each, values) : of(this.#once(tree, () => asSums(tree)) as Tree);
      case 'operation': {
        const { operation, args } = tree;
        const [a, b] = args;
        if (operation === 'and') return of(a) && of(b);
        if (operation === 'or') return of(a) || of(b);
        if (operation === '=>') return !of(a) || of(b);
        if (operation === '<=>') return of(a) === of(b);
        if (operation === 'not') return !of(a);
        if (operation === 'ind') return of(a) ? ONE : ZERO;
        if (operation === 'false' || operation === 'undefined') return operation === 'undefined' && ZERO;
        return BASICS[operation](...(args.map(of) as [Rational, Rational]));
      }
      default:
        return this.#call(tree, values);
    }
  }

  #once(tree: Tree, open: () => Tree | undefined): Tree | undefined {
    if (!this.#opened.has(tree)) this.#opened.set(tree, open());
    return this.#opened.get(tree);
  }

  #call(tree: Tree, values: Values): Value {
    const { head, args } = split(tree);
    const inlined = this.#once(tree, () => {
      if (head.kind !== 'if') return head === basic('least') ? this.#conditions.leastRisk(args) : opened(tree);
      return { ...head, args: head.args.map((part, i) => (i === 0 ? part : apply(part, args))) };
    });
    if (inlined) return this.value(inlined, values);
    const given = args.map((arg) => this.value(arg, values)) as [Rational, Rational];
    const name = head as Name;
    if (name.origin !== 'basic') return call(values.get(name) as Value, given);
    if (!Object.hasOwn(BASICS, name.text)) throw new Refusal(`it uses ${name.text}, which the fractions do not have`);
    return BASICS[name.text](...given);
  }

  #members(set: SetTree, values: Values): Rational[] {
    if (set.kind === 'range') {
      const [from, to] = [set.from, set.to].map((end) => this.value(end, values) as Rational);
      this.#budget.spend(Math.max(0, to.sub(from).toNumber()));
      return Array.from({ length: to.sub(from).toNumber() + 1 }, (_, i) => from.add(i));
    }
    const type = set.kind === 'set' ? resolved(set.of) : undefined;
    if (type?.kind !== 'member') return [ONE, ONE.neg()];
    return Array.from({ length: this.#sizes[type.set] }, (_, i) => rational(i));
  }

  #draws({ outcomes, law, body }: Tree & { kind: 'mean' }, each: Bound, values: Values): Rational {
    const places = this.#members(each.set, values);
    const single = outcomes.map(({ name }) => ({ ...name }));
    const mass = apply(law, single);
    const tuples = outcomes.reduce<Rational[][]>(
      (rows, { set }) => rows.flatMap((row) => this.#members(set, values).map((member) => [...row, member])),
      [[]],
    );
    const from = (drawn: readonly Rational[][]): Rational => {
      if (drawn.length === places.length) {
        const sample =
          (i: number) =>
          (at: Rational): Value =>
            drawn[places.findIndex((place) => place.eq(at))]?.[i] ?? ZERO;
        return this.value(
          body,
          new Map([...values, ...outcomes.map(({ name }, i) => [name, sample(i)] as const)]),
        ) as Rational;
      }
      const here = withValue(values, each.name, places[drawn.length]);
      const terms = tuples.map((tuple) => {
        const chance = this.value(mass, new Map([...here, ...single.map((name, i) => [name, tuple[i]] as const)]));
        return (chance as Rational).mul(from([...drawn, tuple]));
      });
      return Rational.sum(terms);
    };
    return from([]);
  }
}
