import type { PlotPanel } from './plot.ts';

/** Ticks at 1, 2 and 5 times a power of ten, or at more or fewer places if the range calls for it. */
function roundTicks(low: number, high: number): number[] {
  const decades = Math.log10(high / low);
  const steps = decades > 3 ? [1] : decades > 0.9 ? [1, 2, 5] : [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    ticks.push(...steps.map((step) => step * 10 ** power).filter((tick) => tick >= low && tick <= high));
  }
  return ticks;
}

/** A linear scale of logarithms: the library's own log scale leaves some ticks without a label. */
export function logAxis(label: string, values: readonly number[], ticks = roundTicks): PlotPanel['y'] {
  const [low, high] = [Math.min(...values) / 1.1, Math.max(...values) * 1.1];
  return {
    label,
    transform: Math.log,
    domain: [Math.log(low), Math.log(high)],
    ticks: ticks(low, high).map(Math.log),
    tickFormat: (tick: number) => String(Number(Math.exp(tick).toPrecision(10))),
  };
}

export function labellersAxis(labellers: readonly number[]): PlotPanel['x'] {
  const sorted = labellers.toSorted((a, b) => a - b);
  const span = sorted[sorted.length - 1] / sorted[0];
  const isRoomy = sorted.every((m, i) => i === 0 || m / sorted[i - 1] > span ** 0.08);
  return logAxis('votes for each item, m', sorted, (low, high) =>
    isRoomy ? sorted : roundTicks(low, high).filter(Number.isInteger),
  );
}
