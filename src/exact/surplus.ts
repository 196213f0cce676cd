/**
 * JavaScript drops an argument too many, so `a.max(b, c)` would ignore c in silence. This throws instead, unless the
 * function is a callback, as in `rows.map(sum)` and `Array.from(rows, sum)`.
 */
export function refuseSurplus(given: ArrayLike<unknown>, most: number, name: string, advice: string): void {
  if (given.length <= most) return;
  if (typeof given[given.length - 2] === 'number' && Array.isArray(given[given.length - 1])) return;
  const takes = most === 0 ? 'no argument' : most === 1 ? '1 argument' : `${most} arguments`;
  const error = new TypeError(`${name} takes ${takes}, not ${given.length}: ${advice}`);
  // Array.from passes an entry and its position. Only the caller tells that from `greatest(values, 0)`.
  const [, , , caller = ''] = `${error.stack}`.split('\n');
  if (!/^\s+at (Function|Array)\.from \(<anonymous>\)/.test(caller)) throw error;
}
