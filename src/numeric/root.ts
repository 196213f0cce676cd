/** A root of f between two points where its signs differ, to rounding error (Ridders' method). */
export function findRoot(f: (x: number) => number, low: number, high: number): number {
  let [a, b, fa, fb] = [low, high, f(low), f(high)];
  if (fa === 0) return a;
  if (fb === 0) return b;
  if (!(fa * Math.sign(fb) < 0)) throw new RangeError(`no root is bracketed: f(${low}) = ${fa} and f(${high}) = ${fb}`);
  const narrow = (x: number): number => {
    const fx = f(x);
    if (Number.isNaN(fx)) throw new RangeError(`f(${x}) is NaN`);
    if (Math.sign(fx) === Math.sign(fa)) [a, fa] = [x, fx];
    else [b, fb] = [x, fx];
    return fx;
  };
  let last = Number.NaN;
  // Each pass at least halves the bracket, so it ends at neighbouring doubles if not before.
  for (;;) {
    const [from, middle, fFrom, fTo] = [a, a + (b - a) / 2, fa, fb];
    if (middle === a || middle === b) return middle;
    const fMiddle = narrow(middle);
    if (fMiddle === 0) return middle;
    const x = middle + ((middle - from) * Math.sign(fFrom) * fMiddle) / Math.sqrt(fMiddle * fMiddle - fFrom * fTo);
    if (!((x - a) * (x - b) < 0)) continue;
    if (narrow(x) === 0 || Math.abs(x - last) <= 2 * Number.EPSILON * Math.abs(x)) return x;
    last = x;
  }
}
