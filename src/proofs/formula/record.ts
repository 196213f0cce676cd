// A proof as plain data, with its formulas in the notation.

import { type Core, nodesOf } from '../../notation/core.ts';
import type { Formula as Claim } from '../../notation/formula.ts';
import { ANY_SIGN, differenceOf, FALSE, type Formula, negation, variablesOf } from '../algebra/formula.ts';
import { listOf, product, unique } from '../algebra/polynomial.ts';
import type { Lowered } from './agreement.ts';
import type { Refutation, Rule } from './argue/step.ts';
import { AT_LEAST, NON_ZERO } from './terms/evident.ts';
import { Fold } from './terms/folds.ts';
import { variablesWithin } from './terms/named.ts';
import { isRoot } from './terms/steps.ts';
import { Printer, setText } from './text.ts';

export interface Step {
  readonly rule: Rule;
  /** What it shows, for all values of the members that it names. */
  readonly shows: string;
  /** The term, part, divisor or factor that the rule chose. */
  readonly value?: string;
  /** For `term by term`: the members of the term, and what is asked of it. */
  readonly over?: readonly { readonly name: string; readonly set: string }[];
  readonly each?: string;
  readonly facts?: readonly string[];
  readonly from: readonly Step[];
}

/** What has to be shown of a line of the claim. */
export interface Purpose {
  readonly kind: 'has a value' | 'holds';
  readonly line: number;
}

/** One entry for each thing that had to be shown of a line of the claim. */
export type Proof = readonly (Purpose & {
  /** What brought the line to its normal form. */
  readonly laws?: readonly string[];
  /** For an equation, the normal form of its shorter side. */
  readonly bothSides?: string;
  readonly step: Step;
})[];

/** What Z3 is always told about the extremes and roots in a fault. */
function definitionsIn(fault: Formula): string[] {
  return unique(
    variablesOf(fault)
      .flatMap((each) => variablesWithin(product([each])))
      .flatMap((each) => {
        if (isRoot(each)) return ['sqrt(a)^2 = a'];
        return each instanceof Fold && each.which !== 'prod'
          ? [`a ${each.which} bounds each value and is one of them`]
          : [];
      }),
  );
}

function stepOf({ rule, fault, value, over, facts: chosen = [], from }: Refutation, printer: Printer): Step {
  const facts = rule === 'Z3' ? [...definitionsIn(fault), ...chosen] : chosen;
  const isEquation = fault.kind === 'sign' && fault.signs === NON_ZERO;
  return {
    rule,
    shows:
      fault === FALSE
        ? ''
        : fault.kind === 'sign'
          ? printer.comparison(differenceOf(fault), ANY_SIGN - fault.signs)
          : printer.formula(negation(fault)),
    ...(over && { over: over.map((atom) => ({ name: printer.atom(atom), set: setText(listOf(atom)) })) }),
    ...(value && { value: printer.value(value) }),
    ...(over && value && { each: printer.factored(value, isEquation ? ANY_SIGN - NON_ZERO : AT_LEAST) }),
    ...(facts.length > 0 && { facts }),
    from: from.map((each) => stepOf(each, over ? new Printer() : printer)),
  };
}

/** Those laws of the normal form that a line calls on. */
function lawsIn(core: Core): string[] {
  const nodes = nodesOf([core]);
  const applies = (name: string): boolean => nodes.some((node) => node.kind === 'apply' && node.operation === name);
  const has = (...kinds: Core['kind'][]): boolean => nodes.some(({ kind }) => kinds.includes(kind));
  return [
    ...(has('sum', 'mean') ? ['sums are linear and commute', 'probabilities sum to 1'] : []),
    ...(has('draws') ? ['for independent draws, the mean of a product is the product of the means'] : []),
    ...(applies('log') ? ['log(ab) = log a + log b'] : []),
    ...(applies('exp') ? ['exp(u + v) = exp u · exp v'] : []),
  ];
}

function shorterSide(core: Core, { sides }: Lowered): string | undefined {
  if (core.kind !== 'compare' || core.relation !== '=') return undefined;
  const [left, right] = [core.left, core.right].map((side) => sides.find(({ node }) => node === side)?.value.value);
  return left && right && new Printer().compact(left.terms.length < right.terms.length ? left : right);
}

export function proofOf(steps: readonly (readonly [Purpose, Refutation])[], claim: Claim, lowered: Lowered): Proof {
  return steps.map(([{ kind, line }, found]) => {
    const shown = kind === 'holds' ? claim.shows.find(({ syntax }) => syntax.place.line === line) : undefined;
    const about = shown && { laws: lawsIn(shown.core), bothSides: shorterSide(shown.core, lowered) };
    return { kind, line, ...about, step: stepOf(found, new Printer()) };
  });
}
