// What must hold for a formula to have a value. Lean takes a/0 to be 0, so a statement says that its divisors are not.
import { Budget, Refusal } from '../refusal.ts';
import { basic, type Translator } from './translate.ts';
import {
  apply,
  type Bound,
  bind,
  bound,
  constantOf,
  joined,
  mentions,
  type Name,
  numberTree,
  opened,
  operation,
  split,
  type Tree,
} from './tree.ts';
import { resolved } from './types.ts';

/** `needs` must hold under these binders, where these formulas hold. */
export interface Condition {
  readonly needs: Tree;
  readonly path: readonly (Bound | Tree)[];
}

const ZERO = numberTree(0);
const isBound = (step: Bound | Tree): step is Bound => !('kind' in step);

/** Without `isGuarded` it says more, and is shorter: that it holds whichever branches are taken. */
export function conditionTree({ needs, path }: Condition, isGuarded: boolean): Tree {
  return path.reduceRight<Tree>((inner, step) => {
    if (isBound(step)) return mentions(inner, step.name) ? bind('all', [step], inner) : inner;
    return isGuarded ? operation('=>', step, inner) : inner;
  }, needs);
}

export class Conditions {
  /** For each named loss whose least risk is taken, the library's formula for it. */
  readonly leasts: Map<Name, Name> = new Map();
  readonly #translator: Translator;
  readonly #budget = new Budget(100_000, 'it is too long once its definitions are written out');

  constructor(translator: Translator) {
    this.#translator = translator;
  }

  of(tree: Tree, path: Condition['path'] = []): Condition[] {
    this.#budget.spend();
    const within = (inner: Tree, ...steps: Condition['path']): Condition[] => this.of(inner, [...path, ...steps]);
    const ends = ({ set }: Bound): Condition[] =>
      set.kind === 'range' ? [set.from, set.to].flatMap((end) => within(end)) : [];
    if (tree.kind === 'name' || tree.kind === 'apply') return this.#ofCall(tree, path);
    if (tree.kind === 'binder') return [...ends(tree.over), ...within(tree.body, tree.over)];
    if (tree.kind === 'if') {
      const [condition, yes, no] = tree.args;
      return [...within(condition), ...within(yes, condition), ...within(no, operation('not', condition))];
    }
    if (tree.kind === 'mean') {
      const { outcomes, law, each, body } = tree;
      if (!each) {
        const mass = apply(law, namesOf(outcomes));
        return [...within(mass, ...outcomes), ...within(body, ...outcomes, operation('!=', mass, ZERO))];
      }
      const single = outcomes.map(({ name, set }) => {
        const type = resolved(name.type);
        return { name: bound(name.text, type.kind === 'function' ? type.to : type), set };
      });
      const ofBody = this.of(body).map((inner): Condition => {
        const whole = conditionTree(inner, true);
        if (!outcomes.some(({ name }) => mentions(whole, name))) return { ...inner, path: [...path, ...inner.path] };
        const chance = { ...tree, body: operation('ind', whole) };
        return { needs: operation('=', chance, numberTree(1)), path };
      });
      return [...ends(each), ...within(apply(law, namesOf(single)), each, ...single), ...ofBody];
    }
    if (tree.kind !== 'operation') return [];
    const [a, b] = tree.args;
    if (tree.operation === 'undefined') return [{ needs: operation('false'), path }];
    if (tree.operation === 'and' || tree.operation === '=>') return [...within(a), ...within(b, a)];
    if (tree.operation === 'or') return [...within(a), ...within(b, operation('not', a))];
    const inner = tree.args.flatMap((arg) => within(arg));
    const constant = b && constantOf(b);
    if (tree.operation === '/' && !constant?.sign) return [...inner, { needs: operation('!=', b, ZERO), path }];
    if (tree.operation !== '^' || (constant?.denominator === 1n && constant.sign >= 0)) return inner;
    const isPower = joined('and', [
      apply(basic('IsWhole'), [b]),
      operation('or', operation('>=', b, ZERO), operation('!=', a, ZERO)),
    ]);
    return [...inner, { needs: isPower, path }];
  }

  #ofCall(tree: Tree, path: Condition['path']): Condition[] {
    const inlined = opened(tree);
    if (inlined) return this.of(inlined, path);
    const { head, args } = split(tree);
    if (head.kind === 'if') {
      const [condition, ...branches] = head.args;
      return this.of({ ...head, args: [condition, ...branches.map((branch) => apply(branch, args))] }, path);
    }
    if (head === basic('least')) return this.of(this.leastRisk(args), path);
    const inner = args.flatMap((arg) => this.of(arg, path));
    if (head !== basic('log') && head !== basic('sqrt')) return inner;
    return [...inner, { needs: operation(head === basic('log') ? '<' : '<=', ZERO, args[0]), path }];
  }

  /** `least(l, p, q)`, as a call of the library's formula for the loss l. */
  leastRisk([given, ...masses]: readonly Tree[]): Tree {
    const { head, args } = split(given);
    if (head.kind === 'name' && head.origin === 'library') {
      if (!this.leasts.has(head)) this.leasts.set(head, this.#translator.leastOf(head));
      return apply(this.leasts.get(head) as Name, [...args, ...masses]);
    }
    const inlined = opened(given);
    if (!inlined) throw new Refusal('it takes the least risk of a loss that is chosen by an "if"');
    return this.leastRisk([inlined, ...masses]);
  }
}

const namesOf = (list: readonly Bound[]): Name[] => list.map(({ name }) => name);
