// The truth of a formula inside a number: in […], P or if.
import { type Sign, UNDECIDED } from '../../exact/real/enclosures.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import { HOLDS_AT } from '../../logic/meaning.ts';
import type { Proposition, Term } from '../core.ts';
import type { Compiler, Run, Truth } from './level.ts';
import { isLabel } from './traits.ts';

type Comparison = Proposition & { kind: 'compare' };

/** Runs a part that may or may not be reached. If it has no value, then the whole may or may not have one. */
export function ifReached<T>(run: Run<T>): T {
  try {
    return run();
  } catch (error) {
    throw error instanceof UndefinedError ? UNDECIDED : error;
  }
}

export const negated = (truth: Truth): Truth => (truth === undefined ? truth : !truth);

export function truthAt(relation: Comparison['relation'], sign: Sign): Truth {
  return sign === undefined ? sign : HOLDS_AT[relation].includes(sign);
}

/** `sofar` and `next` if `decisive` is false, and `sofar` or `next` if it is true. */
export function joined(decisive: boolean, sofar: Truth, next: Truth): Truth {
  return sofar === decisive || next === decisive ? decisive : sofar === undefined ? sofar : next;
}

export function condition<T>(compiler: Compiler<T>, node: Proposition): Run<Truth> {
  const then = (decisive: boolean, sofar: Truth, next: Run<Truth>): Truth =>
    sofar === decisive ? sofar : joined(decisive, sofar, sofar === undefined ? ifReached(next) : next());
  switch (node.kind) {
    case 'compare':
      return comparison(compiler, node);
    case 'same':
      return sameMembers(compiler, node);
    case 'not': {
      const body = compiler.truth(node.body);
      return () => negated(body());
    }
    case 'all':
    case 'some': {
      const [{ state, plan }, decisive] = [compiler.context, node.kind === 'some'];
      const [body, cursor, span] = [
        compiler.truth(node.body),
        state.cursor(node.index),
        compiler.span(node.index.domain),
      ];
      return () => {
        const [first, last] = [span.first(), span.last()];
        compiler.level.meter.spend(Math.max(0, last - first + 1) * plan.weight(node.index));
        let truth: Truth = !decisive;
        for (let at = first; at <= last && truth !== decisive; at++) {
          state.move(cursor, at);
          truth = then(decisive, truth, body);
        }
        return truth;
      };
    }
    default: {
      const [left, right] = [compiler.truth(node.left), compiler.truth(node.right)];
      if (node.kind === 'implies') return () => then(true, negated(left()), right);
      if (node.kind !== 'iff') return () => then(node.kind === 'or', left(), right);
      return () => {
        const [first, second] = [left(), right()];
        return first === undefined || second === undefined ? undefined : first === second;
      };
    }
  }
}

function sameMembers<T>(compiler: Compiler<T>, node: { left: Term; right: Term }): Run<Truth> {
  const [left, right] = [compiler.member(node.left), compiler.member(node.right)];
  return () => left() === right();
}

function comparison<T>(compiler: Compiler<T>, node: Comparison): Run<Truth> {
  if (node.relation === '=' && isLabel(node.left) && isLabel(node.right)) return sameMembers(compiler, node);
  const [{ numbers, level }, { state }] = [compiler, compiler.context];
  const [left, right] = [compiler.term(node.left), compiler.term(node.right)];
  const truths = [-1, 0, 1].map((sign) => truthAt(node.relation, sign as Sign));
  const here = (): Truth => {
    const a = left();
    const b = right();
    if (node.written) state.listener?.(node, level.difference(a, b));
    const sign = numbers.compare(a, b);
    return sign === undefined ? sign : truths[sign + 1];
  };
  if (compiler.keepsFractions) return here;
  // Doubles cannot see a tie. It is settled at once, so that the rest of the number need not leave them.
  const exactly = (): Truth => compiler.exact.truth(node)();
  return () => {
    try {
      return here() ?? exactly();
    } catch (error) {
      if (error !== UNDECIDED) throw error;
      return exactly();
    }
  };
}
