// Builds the `Check` of a formula, which mirrors its logic.
//
// Every part is evaluated, since the search wants each gap. But a part need only have a value if the parts before it
// surely leave the answer open. Otherwise, having none makes it undecided.
import { Rational } from '../../exact/rational.ts';
import { TooCostly, UNDECIDED } from '../../exact/real/enclosures.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import type { Check, Difference, Evaluated, NamedValue } from '../../logic/check.ts';
import { type Core, type Index, nodesOf, type Proposition } from '../core.ts';
import { mathText, nameText } from '../print/unicode.ts';
import type { Expression } from '../syntax/tree.ts';
import { joined, negated, truthAt } from './conditions.ts';
import { UNKNOWN } from './differences.ts';
import type { Context, Truth } from './level.ts';
import type { Levels } from './levels.ts';

type Comparison = Proposition & { kind: 'compare' };

/** Where the enclosing `all` and `some` stand, the innermost first. */
export interface Members {
  readonly index: Index;
  readonly at: number;
  readonly outer: Members | undefined;
}

/** The case that a check is about. */
export interface Owner {
  /** Loads the case again, if another has been loaded since, and runs something at these members. */
  within<T>(members: Members | undefined, run: () => T): T;
}

interface Built {
  readonly check: Check;
  readonly truth: Truth;
}

/** `needed`: the answer depends on this part. `perhaps`: it may. `spare`: it does not. */
type Need = 'needed' | 'perhaps' | 'spare';

export type Builder = (owner: Owner, need: Need, members: Members | undefined) => Built;

interface Described {
  readonly node: Comparison;
  readonly label: string;
  readonly levels: Levels;
}

const SHOWN_DIGITS = 6;

export function memberText({ domain }: Index, at: number): string {
  if (domain.kind === 'range') return `${at}`;
  if (domain.isSigns) return at === 0 ? '+1' : '-1';
  return domain.name.toLowerCase() + `${at + 1}`.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
}

export function labelOf({ written, relation, place }: Comparison): string {
  if (!written) return `a label ${relation} 1`;
  const relations = [written.relation === '!=' ? '=' : written.relation];
  return mathText({ kind: 'chain', operands: [written.left, written.right], relations, place });
}

class Leaf implements Evaluated {
  readonly relation: Evaluated['relation'];
  readonly label: string;
  readonly difference: Difference;
  readonly #described: Described;
  readonly #owner: Owner;
  readonly #members: Members | undefined;

  constructor(described: Described, difference: Difference, owner: Owner, members: Members | undefined) {
    this.relation = described.node.relation;
    this.label = described.label;
    this.difference = difference;
    this.#described = described;
    this.#owner = owner;
    this.#members = members;
  }

  residual(): Rational | undefined {
    if (this.difference === UNKNOWN) return undefined;
    const { node, levels } = this.#described;
    return this.#owner.within(this.#members, () => {
      const [left, right] = [node.left, node.right].map((side) => attempt(levels.exact.term(side), 'spare'));
      return left instanceof Rational && right instanceof Rational ? left.sub(right) : undefined;
    });
  }

  sides(): NamedValue[] {
    const { node, levels } = this.#described;
    const { written } = node;
    const named: NamedValue[] = [];
    for (let each = this.#members; each; each = each.outer) {
      named.unshift({ name: nameText(each.index.name), value: memberText(each.index, each.at) });
    }
    if (!written) return named;
    // Enough digits to show that the sides differ.
    const digits = Math.max(SHOWN_DIGITS, 2 + Math.ceil(-Math.log10(Math.abs(this.difference.relative) || 1)));
    const terms = written.relation.startsWith('>') ? [node.right, node.left] : [node.left, node.right];
    const sides = [written.left, written.right].map((side: Expression, i) => ({
      name: mathText(side),
      value: this.#owner.within(this.#members, () => orNoValue(() => levels.text(terms[i], digits))),
    }));
    return [...named, ...sides];
  }
}

export function orNoValue(text: () => string): string {
  try {
    return text();
  } catch (error) {
    if (error instanceof UndefinedError) return 'no value';
    throw error;
  }
}

/** Stands for a part that could not be evaluated. */
const UNDECIDED_PART: Built = {
  check: { relation: '=', label: 'an undecided part', difference: UNKNOWN, residual: () => undefined, sides: () => [] },
  truth: undefined,
};

function attempt<T>(run: () => T, need: Need): T | undefined {
  try {
    return run();
  } catch (error) {
    const isExcused = need !== 'needed' && (error instanceof UndefinedError || error instanceof TooCostly);
    if (isExcused || error === UNDECIDED) return undefined;
    throw error;
  }
}

function needAfter(need: Need, sofar: Truth, decisive: boolean): Need {
  return need === 'spare' || sofar === decisive ? 'spare' : sofar === undefined ? 'perhaps' : need;
}

export class Checks {
  readonly #context: Context;
  readonly #levels: Levels;
  readonly #builders = new Map<Proposition, Builder>();
  readonly #premises = new Set<Core>();

  constructor(context: Context, levels: Levels) {
    this.#context = context;
    this.#levels = levels;
  }

  /** They must all hold. */
  allOf(nodes: readonly Proposition[]): Builder {
    const parts = nodes.map((node) => this.builder(node));
    if (parts.length === 1) return parts[0];
    return (owner, need, members) => series(false, parts.length, need, (i, own) => parts[i](owner, own, members));
  }

  builder(node: Proposition): Builder {
    if (!this.#builders.has(node)) this.#builders.set(node, this.#build(node));
    return this.#builders.get(node) as Builder;
  }

  #build(node: Proposition): Builder {
    const [{ state, plan }, levels] = [this.#context, this.#levels];
    switch (node.kind) {
      case 'compare': {
        const [compare, described] = [
          levels.comparison(node, this.#premises.has(node)),
          { node, label: labelOf(node), levels },
        ];
        return (owner, need, members) => {
          const effort = need !== 'spare' ? state.effort : members ? 'glance' : 'quick';
          const difference = need === 'needed' ? compare(effort) : (attempt(() => compare(effort), need) ?? UNKNOWN);
          return {
            check: new Leaf(described, difference, owner, members),
            truth: truthAt(node.relation, difference.sign),
          };
        };
      }
      case 'same': {
        const holds = levels.exact.truth(node);
        return (_owner, need) => {
          const truth = attempt(holds, need);
          return truth === undefined ? UNDECIDED_PART : { check: truth, truth };
        };
      }
      case 'not': {
        const body = this.builder(node.body);
        return (...given) => {
          const { check, truth } = body(...given);
          return { check: { relation: 'not', check }, truth: negated(truth) };
        };
      }
      case 'all':
      case 'some': {
        const { index } = node;
        const [body, cursor, span] = [this.builder(node.body), state.cursor(index), levels.exact.span(index.domain)];
        const measure = (): [first: number, count: number] => {
          const count = Math.max(0, span.last() - span.first() + 1);
          levels.exact.level.meter.spend(count * plan.weight(index));
          return [span.first(), count];
        };
        return (owner, need, outer) => {
          const [first, count] = attempt(measure, need) ?? [];
          if (first === undefined || count === undefined) return UNDECIDED_PART;
          return series(node.kind === 'some', count, need, (i, own) => {
            state.move(cursor, first + i);
            return body(owner, own, { index, at: first + i, outer });
          });
        };
      }
      default: {
        const { kind } = node;
        if (kind === 'implies') for (const part of nodesOf([node.left])) this.#premises.add(part);
        const parts = [this.builder(node.left), this.builder(node.right)];
        return (owner, need, members) => {
          if (kind === 'and' || kind === 'or')
            return series(kind === 'or', 2, need, (i, own) => parts[i](owner, own, members));
          const left = parts[0](owner, need, members);
          const right = parts[1](owner, kind === 'iff' ? need : needAfter(need, left.truth, false), members);
          if (kind === 'implies') {
            const truth = joined(true, negated(left.truth), right.truth);
            return { check: { relation: '⇒', premise: left.check, conclusion: right.check }, truth };
          }
          const truth = left.truth === undefined || right.truth === undefined ? undefined : left.truth === right.truth;
          return { check: { relation: '⇔', first: left.check, second: right.check }, truth };
        };
      }
    }
  }
}

/** Parts that must all hold, or of which one must if `decisive` is true. */
function series(decisive: boolean, count: number, need: Need, part: (i: number, need: Need) => Built): Built {
  const checks: Check[] = [];
  let truth: Truth = !decisive;
  for (let i = 0; i < count; i++) {
    const built = part(i, needAfter(need, truth, decisive));
    checks.push(built.check);
    truth = joined(decisive, truth, built.truth);
  }
  return { check: decisive ? { relation: 'or', checks } : checks, truth };
}
