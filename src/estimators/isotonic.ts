import { checkOptions, type Numbers, readMasses, readNumbers, type Weighted } from './inputs.ts';
import { gather, sortedOrder } from './sorted-order.ts';

/** A non-decreasing function: linear between its knots, constant beyond the first and the last. */
export interface MonotoneFunction {
  /** Strictly increasing. */
  readonly knots: readonly number[];
  readonly values: readonly number[];
}

export interface IsotonicFit extends MonotoneFunction {
  /** The function's value at each x, in the order given. */
  readonly fitted: Float64Array;
}

/** The non-decreasing function of x nearest to y in weighted squared error. Equal x share one value. */
export function isotonicRegression(x: Numbers, y: Numbers, options: Weighted = {}): IsotonicFit {
  checkOptions('isotonicRegression', options, ['weights']);
  const { weights } = options;
  const points = readNumbers('x', x);
  return poolAdjacentViolators(points, readNumbers('y', y, points.length), weights && readMasses(weights, x.length));
}

/** Isotonic regression of checked inputs. Without `masses` all points weigh the same. x within `slack` are equal. */
export function poolAdjacentViolators(x: Float64Array, y: Float64Array, masses?: Float64Array, slack = 0): IsotonicFit {
  const n = x.length;
  const order = sortedOrder(x);
  const sortedX = gather(x, order);
  const sortedY = gather(y, order);
  const sortedMasses = masses && gather(masses, order);

  // A stack of blocks with rising means. Block b covers the sorted points from firsts[b] to lasts[b].
  const means = new Float64Array(n);
  const sizes = new Float64Array(n);
  const firsts = new Int32Array(n);
  const lasts = new Int32Array(n);
  let blocks = 0;
  for (let start = 0, end = 0; start < n; start = end) {
    let mean = 0;
    let size = 0;
    for (; end < n && sortedX[end] - sortedX[start] <= slack; end++) {
      const mass = sortedMasses ? sortedMasses[end] : 1;
      if (mass > 0) mean = size === 0 ? sortedY[end] : pooled(mean, size, sortedY[end], mass);
      size += mass;
    }
    if (size === 0) continue;
    let first = start;
    while (blocks > 0 && means[blocks - 1] >= mean) {
      blocks--;
      mean = pooled(means[blocks], sizes[blocks], mean, size);
      size += sizes[blocks];
      first = firsts[blocks];
    }
    means[blocks] = mean;
    sizes[blocks] = size;
    firsts[blocks] = first;
    lasts[blocks++] = end - 1;
  }

  const knots: number[] = [];
  const values: number[] = [];
  const fitted = new Float64Array(n);
  for (let b = 0; b < blocks; b++) {
    for (let k = firsts[b]; k <= lasts[b]; k++) fitted[order[k]] = means[b];
    knots.push(sortedX[firsts[b]]);
    values.push(means[b]);
    if (sortedX[lasts[b]] === sortedX[firsts[b]]) continue;
    knots.push(sortedX[lasts[b]]);
    values.push(means[b]);
  }
  const link = { knots, values };
  if (masses) for (let i = 0; i < n; i++) if (masses[i] === 0) fitted[i] = valueAt(link, x[i]);
  return { ...link, fitted };
}

/** The function's value at each of `x`. */
export function interpolate(link: MonotoneFunction, x: Numbers): number[] {
  return Array.from(readNumbers('x', x), (point) => valueAt(link, point));
}

function valueAt({ knots, values }: MonotoneFunction, x: number): number {
  let [low, high] = [0, knots.length - 1];
  if (x <= knots[low]) return values[low];
  if (x >= knots[high]) return values[high];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (knots[middle] <= x) low = middle;
    else high = middle;
  }
  const scale = Number.isFinite(knots[high] - knots[low]) ? 1 : 0.5;
  return pooled(values[low], scale * knots[high] - scale * x, values[high], scale * x - scale * knots[low]);
}

/** The weighted mean of a and b. It cannot overflow, and it is exactly a if b is a. */
function pooled(a: number, massOfA: number, b: number, massOfB: number): number {
  const total = massOfA + massOfB;
  return a === b ? a : a * (massOfA / total) + b * (massOfB / total);
}
