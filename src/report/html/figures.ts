import type { TheoryCurves } from '../../experiments/theory-curves.ts';
import { type PlotPanel, plotSvg, type Series } from '../experiments/plot.ts';
import { html, Markup } from './markup.ts';

/** Narrow enough to stay readable when a phone scales it down. */
const PANEL_WIDTH = 400;

async function figure(title: string, caption: string, panel: PlotPanel): Promise<Markup> {
  const svg = await plotSvg({ title, panels: [panel], panelWidth: PANEL_WIDTH });
  return html`<figure>${new Markup(svg)}<figcaption class="soft">${caption}</figcaption></figure>`;
}

export async function figuresSection({ rho, losses, noisyEta, norms }: TheoryCurves): Promise<Markup> {
  const lossPanel = (form: 'plain' | 'corrected', label: string): PlotPanel => ({
    x: { label: 'score v' },
    y: { label, domain: [-4, 6] },
    series: losses.map(
      (pair): Series => ({
        ...pair[form],
        label: pair.plain.label,
        style: pair.plain.label === 'unhinged' ? 'dashed' : 'line',
      }),
    ),
  });
  const figures = await Promise.all([
    figure(
      'Losses on a positive',
      'Unhinged loss is hinge loss without the floor at 0.',
      lossPanel('plain', 'ℓ(+1, v)'),
    ),
    figure(
      `The same, corrected for ρ = ${rho}`,
      'The symmetric losses, 0-1 and unhinged, are only scaled and shifted. Logistic loss stays convex but has no lower bound. Hinge loss is no longer convex.',
      lossPanel('corrected', 'corrected ℓ(+1, v)'),
    ),
    figure(
      'What noise does to η',
      'Every curve rises, so rankings survive. Only the one with unequal rates misses (½, ½), and so moves the Bayes classifier.',
      {
        x: { label: 'clean η' },
        y: { label: 'noisy η̄', domain: [0, 1] },
        series: noisyEta.map(
          (each, i): Series =>
            i === 0 ? { ...each, style: 'dashed', color: '#888888' } : { ...each, style: 'line', color: i - 1 },
        ),
      },
    ),
    figure(
      'Majority vote grows overconfident',
      'The length of a logistic fit on unlimited items, when the true length is 1. On majority labels it grows like √m.',
      {
        x: { label: 'labellers m', type: 'log', ticks: [1, 10, 100, 1000], tickFormat: 'd' },
        y: { label: 'length tₘ', type: 'log', ticks: [1, 2, 5, 10, 20], tickFormat: 'd' },
        series: norms,
      },
    ),
  ]);
  return html`<div class="figures">${figures}</div>`;
}
