import type * as Plot from '@observablehq/plot';
import { escapeMarkup } from '../escape.ts';
import { displayWidth } from '../terminal/table.ts';

export interface PlotPoint {
  readonly x: number;
  readonly y: number;
  /** Half the height of an error bar. */
  readonly error?: number;
  /** Text set beside the point. */
  readonly text?: string;
}

export interface Series {
  /** Its name in the legend. Series with one name, in any panel, share an entry; one without a name has none. */
  readonly label?: string;
  readonly points: readonly PlotPoint[];
  /** An index into the palette, or a CSS colour. By default each name gets the next colour. */
  readonly color?: number | string;
  /** Default "line-dots". */
  readonly style?: 'line' | 'dashed' | 'dots' | 'line-dots' | 'dashed-dots';
}

export interface PlotPanel {
  readonly title?: string;
  /** Observable Plot's scale options: `label`, `type: 'log'`, `domain`, `ticks`, `tickFormat` and so on. */
  readonly x: Plot.ScaleOptions;
  readonly y: Plot.ScaleOptions;
  readonly series: readonly Series[];
}

export interface Figure {
  readonly title: string;
  readonly subtitle?: string;
  readonly panels: readonly PlotPanel[];
  /** Panels in a row. Default 2. */
  readonly columns?: number;
  /** In pixels. Default 480, or 640 for one column. */
  readonly panelWidth?: number;
}

/** Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness. */
const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000', '#888888'];
const PANEL_HEIGHT = 360;
const MARGIN = 16;
const DASHES = '6 4';
/** There is no layout engine to measure text, so a character is taken as this share of the font size. */
const CHARACTER_WIDTH = 0.58;

type Styled = Series & { readonly color: string; readonly style: NonNullable<Series['style']> };

/** A standalone SVG document: title, legend and a grid of panels on white. The plotting libraries load on first use. */
export async function plotSvg({ title, subtitle, panels, columns = 2, ...figure }: Figure): Promise<string> {
  const [plot, { parseHTML }] = await Promise.all([import('@observablehq/plot'), import('linkedom')]);
  const { document } = parseHTML('<!doctype html><html><body></body></html>');
  const across = Math.min(columns, panels.length);
  const panelWidth = figure.panelWidth ?? (across === 1 ? 640 : 480);
  const width = across * panelWidth + 2 * MARGIN;

  const names = [...new Set(panels.flatMap((panel) => panel.series.map((series) => series.label)))];
  const styled = ({ color, style = 'line-dots', ...series }: Series): Styled => ({
    ...series,
    style,
    color: typeof color === 'string' ? color : PALETTE[(color ?? names.indexOf(series.label)) % PALETTE.length],
  });

  const parts: string[] = [];
  let top = MARGIN;
  for (const [words, size, attributes] of [
    [title, 17, 'font-weight="bold"'],
    [subtitle ?? '', 12, 'fill="#555"'],
  ] as const) {
    for (const line of wrap(words, (width - 2 * MARGIN) / (size * CHARACTER_WIDTH))) {
      top += size + 5;
      parts.push(text(line, MARGIN, top - 5, `font-size="${size}" ${attributes}`));
    }
  }
  const everySeries = panels.flatMap((panel) => panel.series.map(styled));
  let left = MARGIN;
  top += 16;
  for (const series of everySeries) {
    if (series.label === undefined || series !== everySeries.find(({ label }) => label === series.label)) continue;
    const entryWidth = 52 + displayWidth(series.label) * 12 * CHARACTER_WIDTH;
    if (left > MARGIN && left + entryWidth > width) [left, top] = [MARGIN, top + 20];
    parts.push(swatch(series, left, top), text(series.label, left + 34, top + 4, 'font-size="12"'));
    left += entryWidth;
  }
  top += 14;

  for (const [index, panel] of panels.entries()) {
    const x = MARGIN + (index % across) * panelWidth;
    const y = top + Math.floor(index / across) * PANEL_HEIGHT;
    const chart = plot.plot({
      document,
      width: panelWidth,
      height: PANEL_HEIGHT,
      marginTop: 36,
      marginRight: 24,
      marginBottom: 46,
      marginLeft: 64,
      x: { grid: true, labelAnchor: 'center', labelArrow: 'none', inset: 8, ...panel.x },
      y: { grid: true, labelAnchor: 'center', labelArrow: 'none', inset: 8, ...panel.y },
      marks: [plot.frame({ stroke: '#bbb' }), ...panel.series.flatMap((series) => marks(plot, styled(series)))],
    });
    // The chart's own style sheet would leak into a page that embeds the figure.
    chart.querySelector('style')?.remove();
    parts.push(
      text(panel.title ?? '', x + 64, y + 26, 'font-size="13" font-weight="bold"'),
      `<g transform="translate(${x},${y})" font-size="12" text-anchor="middle" fill="currentColor">`,
      ...Array.from(chart.children, serialise),
      '</g>',
    );
  }
  const height = top + Math.ceil(panels.length / across) * PANEL_HEIGHT + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`,
    ' role="img" font-family="system-ui, sans-serif" color="#222" fill="#222">',
    `<title>${escapeMarkup(title)}</title><rect width="100%" height="100%" fill="white"/>`,
    ...parts,
    '</svg>\n',
  ].join('');
}

function marks(plot: typeof Plot, { points, color, style }: Styled): Plot.Markish[] {
  const at = { x: 'x', y: 'y' };
  const dashed = style.startsWith('dashed');
  const bars = points.flatMap(({ x, y, error }) => (error ? [{ x, y1: y - error, y2: y + error }] : []));
  const named = points.filter((point) => point.text !== undefined);
  const strokeDasharray = dashed ? DASHES : undefined;
  return [
    style === 'dots' ? null : plot.line(points, { ...at, stroke: color, strokeWidth: 2, strokeDasharray }),
    bars.length > 0 ? plot.ruleX(bars, { x: 'x', y1: 'y1', y2: 'y2', stroke: color }) : null,
    style.endsWith('dots') ? plot.dot(points, { ...at, r: 3, stroke: color, fill: dashed ? 'white' : color }) : null,
    named.length > 0 ? plot.text(named, { ...at, text: 'text', textAnchor: 'start', dx: 8 }) : null,
  ];
}

/** Markup that is well-formed XML whatever the text holds. linkedom's own is HTML, with entities such as &nbsp;. */
function serialise(node: Node): string {
  if (node.nodeType !== node.ELEMENT_NODE) return escapeMarkup(node.textContent ?? '');
  const { localName, attributes, childNodes } = node as Element;
  const settings = Array.from(attributes, ({ name, value }) => ` ${name}="${escapeMarkup(value)}"`).join('');
  return `<${localName}${settings}>${Array.from(childNodes, serialise).join('')}</${localName}>`;
}

function swatch({ color, style }: Styled, x: number, y: number): string {
  const dashed = style.startsWith('dashed');
  const line = `<path d="M${x},${y}h28" stroke-width="2"${dashed ? ` stroke-dasharray="${DASHES}"` : ''}/>`;
  const dot = `<circle cx="${x + 14}" cy="${y}" r="3" stroke-width="1.5"${dashed ? ' fill="white"' : ''}/>`;
  const paint = escapeMarkup(color);
  return `<g stroke="${paint}" fill="${paint}">${style === 'dots' ? '' : line}${style.endsWith('dots') ? dot : ''}</g>`;
}

function text(words: string, x: number, y: number, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(words)}</text>`;
}

function wrap(words: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of words.split(/\s+/).filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && displayWidth(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}
