// A proof's core as SMT-LIB scripts.

import type { Proof } from '../claims/claim.ts';
import type { Check, Side } from '../claims/facts.ts';
import { isList } from '../claims/judge.ts';
import { format } from '../domains/shown.ts';
import { Rational } from '../exact/rational.ts';
import { Term } from '../exact/term.ts';
import { formulaText } from './lemma-formula.ts';

/** A formula whose every model would be a fault of the proof. */
export interface LemmaGoal {
  readonly assertion: string;
  readonly fault: string;
}

export interface Obligations {
  readonly variables: readonly string[];
  /** What is to be proved, as text. */
  readonly formula: string;
  /** Declares the variables and asserts the hypotheses. It must have a model. */
  readonly context: string;
  /** With the context, none of these may have a model. */
  readonly goals: readonly LemmaGoal[];
}

/** Writes terms and checks. Each compound term is defined once, so a formula that reuses its parts stays short. */
class Script {
  readonly definitions: string[] = [];
  readonly divisors = new Set<string>();
  readonly #names = new Map<Term, string>();

  term(side: Side): string {
    if (!(side instanceof Term || side instanceof Rational || typeof side === 'number' || typeof side === 'string')) {
      throw new TypeError(`a proof compares real terms, not ${format(side)}`);
    }
    const term = Term.from(side);
    if (term.operands.length === 0) return term.head;
    let name = this.#names.get(term);
    if (name === undefined) {
      const operands = term.operands.map((operand) => this.term(operand));
      if (term.head === '/') this.divisors.add(operands[1]);
      name = `t${this.#names.size}`;
      this.#names.set(term, name);
      this.definitions.push(
        `(define-fun ${name} () ${term.head === '<' ? 'Bool' : 'Real'} (${term.head} ${operands.join(' ')}))`,
      );
    }
    return name;
  }

  /** A check as formulas that must all hold. The solver does better on several small goals than on one large one. */
  conjuncts(check: Check): string[] {
    const whole = (part: Check): string => `(and true ${this.conjuncts(part).join(' ')})`;
    if (typeof check === 'boolean') return [`${check}`];
    if (isList(check)) return check.flatMap((part) => this.conjuncts(part));
    switch (check?.relation) {
      case '=':
        return this.equalities(check.left, check.right);
      case '≤':
      case '<':
        return [`(${check.relation === '<' ? '<' : '<='} ${this.term(check.left)} ${this.term(check.right)})`];
      case 'not':
        return [`(not ${whole(check.check)})`];
      case 'or':
        return [`(or false ${check.checks.map(whole).join(' ')})`];
      case '⇒':
        return [`(=> ${whole(check.premise)} ${whole(check.conclusion)})`];
      case '⇔':
        return [`(= ${whole(check.first)} ${whole(check.second)})`];
      default:
        throw new TypeError(
          'a proof returns { given, show }, made of equal, atMost, lessThan, not, anyOf, implies and iff',
        );
    }
  }

  private equalities(left: Side, right: Side): string[] {
    if (!isList(left) || !isList(right)) return [`(= ${this.term(left)} ${this.term(right)})`];
    return left.length === right.length ? left.flatMap((entry, i) => this.equalities(entry, right[i])) : ['false'];
  }
}

export function obligationsOf({ core }: Proof): Obligations {
  const variables: string[] = [];
  const reals = new Proxy<Record<string, Term>>(
    {},
    {
      // The solver sees x0, x1, …, so a variable's name cannot be read as a command.
      get(_, key) {
        const name = String(key);
        if (!variables.includes(name)) variables.push(name);
        return new Term(`x${variables.indexOf(name)}`);
      },
    },
  );
  const { given, show } = core(reals);
  const script = new Script();
  const [hypotheses, conclusions] = [script.conjuncts(given), script.conjuncts(show)];
  if (conclusions.every((conclusion) => conclusion === 'true')) throw new TypeError('the proof shows nothing');
  const declarations = variables.map((_, i) => `(declare-const x${i} Real)`);
  return {
    variables,
    formula: formulaText(given, show, variables),
    context: [...declarations, ...script.definitions, ...hypotheses.map((formula) => `(assert ${formula})`)].join('\n'),
    // The solver gives x/0 any value that it likes, while the model throws. So no divisor may be 0.
    goals: [
      ...[...script.divisors].map((divisor) => ({ assertion: `(= ${divisor} 0.0)`, fault: 'a divisor is 0' })),
      ...conclusions.map((conclusion) => ({ assertion: `(not ${conclusion})`, fault: 'the conclusion fails' })),
    ],
  };
}
