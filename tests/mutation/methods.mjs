// The model writes a.add(b) where Stryker looks for a + b, so Stryker would leave its formulas alone.
// This rewrites a.add(b) as a[true ? 'add' : 'sub'](b). Stryker's boolean mutant is then the swap.

const SWAPS = {
  add: 'sub',
  sub: 'add',
  mul: 'div',
  div: 'mul',
  neg: 'abs',
  complement: 'neg',
  lt: 'le',
  le: 'lt',
  gt: 'ge',
  ge: 'gt',
  eq: 'ge',
  plus: 'minus',
  minus: 'plus',
};

/** The same program, line for line, with each operation and each choice of label open to mutation. */
export function exposeMethods(source) {
  const member = new RegExp(`(\\?)?(?<!\\.)\\.(${Object.keys(SWAPS).join('|')})\\b`, 'g');
  return source.replace(member, (_, optional, name) => `${optional ? '?.' : ''}[true ? '${name}' : '${SWAPS[name]}']`);
}
