import type { Panel } from './plot.ts';

/** A logarithmic axis with ticks at 1, 2 and 5 times a power of ten, or fewer if they would crowd. */
export function logAxis(label: string, values: readonly number[]): Panel['y'] {
  const shown = values.filter((value) => value > 0);
  const [low, high] = [Math.min(...shown) / 1.1, Math.max(...shown) * 1.1];
  const decades = Math.log10(high / low);
  const steps = decades > 3 ? [1] : decades > 0.9 ? [1, 2, 5] : [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    ticks.push(...steps.map((step) => Number(`${step}e${power}`)).filter((tick) => tick >= low && tick <= high));
  }
  return { label, type: 'log', domain: [low, high], ticks, tickFormat: (tick: number) => String(tick) };
}

export function labellersAxis(labellers: readonly number[]): Panel['x'] {
  const axis = logAxis('votes for each item, m', labellers);
  const sorted = labellers.toSorted((a, b) => a - b);
  const span = sorted[sorted.length - 1] / sorted[0];
  const isRoomy = sorted.every((m, i) => i === 0 || m / sorted[i - 1] > span ** 0.08);
  return { ...axis, ticks: isRoomy ? sorted : [...(axis.ticks as number[])].filter(Number.isInteger) };
}
