/**
 * JavaScript drops an argument too many, so `a.max(b, c)` would ignore c in silence. This throws instead, unless the
 * function is a callback, as in `rows.map(sum)`.
 */
export function refuseSurplus(given: ArrayLike<unknown>, most: number, name: string, advice: string): void {
  const isCallback = typeof given[given.length - 2] === 'number' && Array.isArray(given[given.length - 1]);
  if (given.length <= most || isCallback) return;
  const takes = most === 0 ? 'no argument' : most === 1 ? '1 argument' : `${most} arguments`;
  throw new TypeError(`${name} takes ${takes}, not ${given.length}: ${advice}`);
}
