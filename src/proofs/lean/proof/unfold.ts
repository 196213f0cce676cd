// Writes out a statement's definitions just as Lean does, so that the kernel takes a tree and its term to be the same.
import { Refusal } from '../refusal.ts';
import { FIELD } from '../statement/basics.ts';
import type { Conditions } from '../statement/conditions.ts';
import { asImplications, asSums, exponentOf, isFormula, listed } from '../statement/print.ts';
import { basic } from '../statement/translate.ts';
import { type Name, numberTree, opened, type SetTree, split, type Tree } from '../statement/tree.ts';
import { resolved } from '../statement/types.ts';
import { type Head, indexAt, isNumeric, not, number, sum, type Term, term } from './terms.ts';
import { spend } from './work.ts';

const FOLDS = { sum: 'sum', prod: 'prod', min: 'minOver', max: 'maxOver', all: 'all', some: 'some' } as const;
const HEADS: Readonly<Record<string, Head>> = { '=>': 'implies', '<=>': 'iff', '<=': '≤', '>=': '≤', '>': '<' };

function extreme(name: string, a: Term, b: Term): Term {
  return term('if', [term('≤', [a, b]), ...(name === 'min' ? [a, b] : [b, a])]);
}

function overList(binder: keyof typeof FOLDS, terms: readonly Term[]): Term {
  if (binder === 'min' || binder === 'max') {
    if (terms.length === 0) throw new Refusal('it takes an extreme over an empty range');
    return terms.reduceRight((rest, each) => extreme(binder, each, rest));
  }
  const [head, last] = (
    {
      sum: ['+', number(0)],
      prod: ['*', number(1)],
      all: ['and', term('true', [])],
      some: ['or', term('false', [])],
    } as const
  )[binder];
  return terms.reduceRight((rest, each) => term(head, [each, rest]), last);
}

export class Unfolder {
  readonly #names: ReadonlyMap<Name | string, string>;
  readonly #conditions: Conditions;

  /** `names` has what the proof calls each variable and each set. */
  constructor(names: ReadonlyMap<Name | string, string>, conditions: Conditions) {
    this.#names = names;
    this.#conditions = conditions;
  }

  term(tree: Tree, bound: ReadonlyMap<Name, Term> = new Map()): Term {
    spend(5);
    const of = (part: Tree): Term => this.term(part, bound);
    switch (tree.kind) {
      case 'number':
        return number(tree.value);
      case 'size': {
        const set = this.#nameOf(tree.set);
        return set ? sum(indexAt(set, 0), number(1)) : number(2);
      }
      case 'if':
        return isFormula(tree.type) ? of(asImplications(tree)) : term('if', tree.args.map(of));
      case 'mean':
        if (tree.each) throw new Refusal('it has independent draws');
        return of(asSums(tree));
      case 'binder': {
        const { binder, over, body } = tree;
        const at = (member: Term): Term => this.term(body, new Map(bound).set(over.name, member));
        const set = this.#nameOf(over.set);
        if (set) return term(FOLDS[binder], [indexAt(set, bound.size), at(indexAt(set, bound.size))]);
        return overList(
          binder,
          (over.set.kind === 'range' ? listed(over.set) : [1, -1].map(numberTree)).map(of).map(at),
        );
      }
      case 'operation':
        return this.#operation(tree, of);
      default:
        return bound.get(tree as Name) ?? this.#call(tree, of);
    }
  }

  #nameOf(set: SetTree): string | undefined {
    if (set.kind !== 'set') return set.kind === 'numbers' ? FIELD : undefined;
    const type = resolved(set.of);
    return type.kind === 'member' ? this.#names.get(type.set) : undefined;
  }

  #operation({ operation, args }: Tree & { kind: 'operation' }, of: (part: Tree) => Term): Term {
    if (operation === 'undefined') return number(0);
    if (operation === '^') {
      const exponent = exponentOf(args[1]);
      if (exponent === undefined) throw new Refusal('it has a power whose exponent is no fixed whole number');
      return term('^', [of(args[0])], `${exponent}`);
    }
    const parts = args.map(of);
    if (operation !== '=' && operation !== '!=')
      return term(HEADS[operation] ?? operation, operation.startsWith('>') ? parts.toReversed() : parts);
    const equation = term(isNumeric(parts[0]) ? '=' : 'same', parts);
    return operation === '=' ? equation : not(equation);
  }

  #call(tree: Tree, of: (part: Tree) => Term): Term {
    const { head, args } = split(tree);
    const inlined = head === basic('least') ? this.#conditions.leastRisk(args) : opened(tree);
    if (inlined) return of(inlined);
    if (head.kind !== 'name') throw new Refusal('it chooses between two functions with an "if"');
    const given = args.map(of);
    const [a, b] = given;
    if (head.origin !== 'basic') return term('call', given, this.#names.get(head));
    if (head.text === 'abs') return term('if', [term('<', [a, number(0)]), term('neg', [a]), a]);
    if (head.text === 'min' || head.text === 'max') return extreme(head.text, a, b);
    if (head.text === 'choose') throw new Refusal('it uses choose(n, k)');
    if (head.text === 'IsWhole') throw new Refusal('it has a power whose exponent is no fixed whole number');
    return term('call', given, `c.${head.text}`);
  }
}
