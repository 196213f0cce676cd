import type { Boundary, LongServedioResult, LongServedioRow } from '../../experiments/long-servedio.ts';
import { alignRows } from '../terminal/table.ts';
import { fractionText } from './fraction-text.ts';
import { type PlotPanel, plotSvg, type Series } from './plot.ts';

const [HINGE, UNHINGED, TRUNCATED] = [1, 0, 2];

export function longServedioText(result: LongServedioResult): string {
  const { gamma, samples, trials, seed, rows, population } = result;
  const cell = (error?: { mean: number; deviation: number }): string =>
    error ? `${error.mean.toFixed(2)} ± ${error.deviation.toFixed(2)}` : '–';
  const unconverged = rows.reduce((sum, row) => sum + row.unconverged, 0);
  const fit = ({ coefficients, error }: Boundary): string =>
    `w = (${coefficients.map((entry) => Number(entry.toFixed(6))).join(', ')}), clean error ${error}`;
  return [
    `Hinge against unhinged on Long and Servedio's three points, γ = ${fractionText(gamma)}`,
    `Clean error, mean ± standard deviation over ${trials} trials of ${samples} noisy samples; seed ${seed}`,
    '',
    ...alignRows([
      ['ρ', 'hinge', 'hinge, cut off', 'hinge, talk', 'unhinged', 'unhinged, talk'],
      ...rows.map(({ rho, hinge, truncatedHinge, unhinged, talk }) => [
        String(rho),
        ...[hinge, truncatedHinge, talk?.hinge, unhinged, talk?.unhinged].map(cell),
      ]),
    ]),
    '',
    `On the whole noisy population at ρ = ${population.rho}:`,
    `  hinge      ${fit(population.hinge)}`,
    `  unhinged   ${fit(population.unhinged)}`,
    '',
    unconverged === 0
      ? '"hinge" is the true minimiser: every fit closed its duality gap.'
      : `"hinge" aims at the true minimiser, but ${unconverged} fits did NOT close their duality gap.`,
    '"cut off" is dual coordinate ascent stopped after 100 passes.',
    "The talk's hinge column does not follow from its paper's γ = 1/2, where the true minimiser survives the noise",
    '(try --gamma 1/2). It resembles the cut-off solver. Hinge itself fails when γ < 1/6 and ρ > 12γ/(5 + 24γ).',
  ].join('\n');
}

export function longServedioPlot(result: LongServedioResult): Promise<string> {
  const { gamma, samples, trials, population } = result;
  const rows = result.rows.toSorted((a, b) => a.rho - b.rho);
  type Column = (row: LongServedioRow) => { mean: number; standardError?: number } | undefined;
  const errors = (label: string, color: number, style: Series['style'], column: Column): Series => ({
    label,
    color,
    style,
    points: rows.flatMap((row) => {
      const error = column(row);
      return error ? [{ x: row.rho, y: error.mean, error: error.standardError }] : [];
    }),
  });
  const series = [
    errors('hinge', HINGE, 'line-dots', (row) => row.hinge),
    errors('unhinged', UNHINGED, 'line-dots', (row) => row.unhinged),
    errors('hinge, solver cut off', TRUNCATED, 'line-dots', (row) => row.truncatedHinge),
    errors('hinge, talk', HINGE, 'dashed-dots', (row) => row.talk?.hinge),
    errors('unhinged, talk', UNHINGED, 'dashed-dots', (row) => row.talk?.unhinged),
  ].filter(({ points }) => points.length > 0);
  const zoomed = gamma < 0.1 ? [plane(result, 'The same, near the origin', 6 * gamma)] : [];
  return plotSvg({
    title: `Hinge against unhinged on three points, γ = ${fractionText(gamma)}`,
    subtitle:
      `Left: ${trials} trials of ${samples} noisy samples, ± one standard error. Right: the minimisers on the noisy ` +
      `population at ρ = ${population.rho}. A, B and H have masses ¼, ¼ and ½ and are all of class 1; + marks the ` +
      `side that a boundary calls class 1. Clean error: hinge ${population.hinge.error}, unhinged ${population.unhinged.error}.`,
    columns: 3,
    panels: [
      { title: 'Error on clean labels', x: { label: 'flip rate ρ', nice: true }, y: { label: 'clean error' }, series },
      plane(result, 'The three points and both boundaries', Math.max(0.6, 6 * gamma)),
      ...zoomed,
    ],
  });
}

/** The plane within `height` of the x₁ axis. Its width is chosen so that right angles look right. */
function plane({ points, population }: LongServedioResult, title: string, height: number): PlotPanel {
  const [left, right] = [-0.72 * height, 2.15 * height];
  const boundary = (label: string, color: number, { coefficients: [w1, w2] }: Boundary): Series[] => {
    const length = Math.hypot(w1, w2);
    if (length < 1e-12) return [];
    const [n1, n2] = [w1 / length, w2 / length];
    // The boundary is t·(n₂, −n₁); each end is where it leaves the panel.
    const end = (sign: number, share = 1): { x: number; y: number } => {
      const t = share * sign * Math.min(height / Math.abs(n1), Math.abs((sign * n2 > 0 ? right : left) / n2));
      return { x: t * n2, y: -t * n1 };
    };
    const foot = end(Math.abs(n1) > Math.abs(n2) ? Math.sign(n1) : -Math.sign(n2), 0.75);
    const tip = { x: foot.x + 0.14 * height * n1, y: foot.y + 0.14 * height * n2, text: '+' };
    return [
      { label, color, style: 'line', points: [end(-1), end(1)] },
      { color, style: 'line', points: [foot, tip] },
    ];
  };
  const atoms = points.filter(({ x }) => x[0] <= right).map(({ name, x }) => ({ x: x[0], y: x[1], text: name }));
  return {
    title,
    x: { label: 'x₁', domain: [left, right], ticks: 5 },
    y: { label: 'x₂', domain: [-height, height], ticks: 5 },
    series: [
      ...boundary('hinge', HINGE, population.hinge),
      ...boundary('unhinged', UNHINGED, population.unhinged),
      { color: 'black', style: 'dots', points: atoms },
    ],
  };
}
