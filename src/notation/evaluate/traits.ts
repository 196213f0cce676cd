// What is true of a node in every case.
import { type Core, childrenOf, type Domain } from '../core.ts';

/** Remembers the answer for each node, since nodes are shared. */
function remembered<T>(find: (node: Core) => T): (node: Core) => T {
  const known = new WeakMap<Core, T>();
  return (node) => {
    if (!known.has(node)) known.set(node, find(node));
    return known.get(node) as T;
  };
}

const holdsNumbers = (domain: Domain): boolean => domain.kind === 'range' || domain.isSigns;

/** Whether a number is a member of {+1, −1} as it stands. */
export function isLabel(node: Core): boolean {
  if (node.kind === 'number') return node.value.abs().eq(1);
  return (node.kind === 'index' ? node.index : node.kind === 'drawn' ? node.sample : undefined)?.domain.kind === 'set';
}

/** Whether it is sure to be a whole number, given the names of the variables that are. */
export function wholeness(wholeVariables: ReadonlySet<string>): (node: Core) => boolean {
  const isWhole: (node: Core) => boolean = remembered((node) => {
    switch (node.kind) {
      case 'number':
        return node.value.denominator === 1n;
      case 'size':
        return true;
      case 'index':
        return holdsNumbers(node.index.domain);
      case 'drawn':
        return holdsNumbers(node.sample.domain);
      case 'variable':
        return wholeVariables.has(node.name);
      case 'if':
        return isWhole(node.yes) && isWhole(node.no);
      case 'sum':
      case 'prod':
      case 'min':
      case 'max':
      case 'call':
        return isWhole(node.body);
      case 'apply': {
        const [, exponent] = node.args;
        if (node.operation === '^' && !(exponent.kind === 'number' && exponent.value.sign >= 0)) return false;
        return !['/', 'sqrt', 'exp', 'log'].includes(node.operation) && node.args.every(isWhole);
      }
      default:
        return false;
    }
  });
  return isWhole;
}

/** Whether it and all its parts are sure to stay in fractions. */
export function rationality(isWhole: (node: Core) => boolean): (node: Core) => boolean {
  const isRational: (node: Core) => boolean = remembered((node) => {
    if (node.kind === 'apply' && ['sqrt', 'exp', 'log'].includes(node.operation)) return false;
    if (node.kind === 'apply' && node.operation === '^' && !isWhole(node.args[1])) return false;
    return childrenOf(node).every(isRational);
  });
  return isRational;
}

/** A fraction may be about this many times as long as a variable before its length is checked. */
const MOST_GROWTH = 32;

const growthOf: (node: Core) => number = remembered((node) => {
  const parts = childrenOf(node).map((child) => (mayGrowLong(child) ? 1 : growthOf(child)));
  if (node.kind !== 'apply') return Math.max(1, ...parts);
  return parts.reduce((a, b) => a + b) * (node.operation === '^' ? 2 : 1);
});

export function mayGrowLong(node: Core): boolean {
  return growthOf(node) > MOST_GROWTH;
}
