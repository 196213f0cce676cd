// The facts that a JavaScript check returns.
import { parseFraction } from '../exact/parse.ts';
import { refuseSurplus } from '../exact/surplus.ts';
import type { Check, Fact, Quantity, Side } from '../logic/check.ts';
import { built } from './slips.ts';

/** Throws unless the sides are followed by a formula or by nothing. `atMost(0, x, HALF)` must not be read as 0 ≤ x. */
export function requireLabel(name: string, sides: number, label: unknown, more: readonly unknown[]): void {
  if (more.length === 0 && (label === undefined || (typeof label === 'string' && !parseFraction(label)))) return;
  const advice = sides === 2 ? `: for a chain, return the list [${name}(a, b), ${name}(b, c)]` : '';
  throw new TypeError(`${name} takes ${sides} arguments, and then perhaps its formula as text${advice}`);
}

/** Equal numbers, words, or lists of them. */
export function equal(left: Side, right: Side, label?: string, ...more: never[]): Fact {
  requireLabel('equal', 2, label, more);
  return built({ relation: '=', left, right, label });
}

export function atMost(left: Quantity, right: Quantity, label?: string, ...more: never[]): Fact {
  requireLabel('atMost', 2, label, more);
  return built({ relation: '≤', left, right, label });
}

/** A strict inequality. It gets no tolerance, even in a numeric claim. */
export function lessThan(left: Quantity, right: Quantity, label?: string, ...more: never[]): Fact {
  requireLabel('lessThan', 2, label, more);
  return built({ relation: '<', left, right, label });
}

/** The same members, in any order. */
export function sameSet(left: readonly Side[], right: readonly Side[], label?: string, ...more: never[]): Fact {
  requireLabel('sameSet', 2, label, more);
  return built({ relation: 'same set', left, right, label });
}

/** A statistic lies in its acceptance band. */
export function inBand(statistic: number, low: number, high: number, label?: string, ...more: never[]): Fact {
  requireLabel('inBand', 3, label, more);
  return built({ relation: 'in', statistic, low, high, label });
}

export function allOf(...checks: readonly Check[]): Check {
  return built(checks);
}

export function anyOf(...checks: readonly Check[]): Fact {
  return built({ relation: 'or', checks });
}

export function not(check: Check): Fact;
export function not(...given: readonly Check[]): Fact {
  refuseSurplus(given, 1, 'not', 'write not(allOf(f, g)) or not(anyOf(f, g))');
  return built({ relation: 'not', check: given[0] });
}

/** A case in which no premise holds has tested nothing, and counts as trivial. */
export function implies(premise: Check, conclusion: Check): Fact;
export function implies(...given: readonly Check[]): Fact {
  refuseSurplus(given, 2, 'implies', 'put several premises or conclusions in a list, as in implies([f, g], h)');
  return built({ relation: '⇒', premise: given[0], conclusion: given[1] });
}

export function iff(first: Check, second: Check, label?: string, ...more: never[]): Fact {
  requireLabel('iff', 2, label, more);
  return built({ relation: '⇔', first, second, label });
}
