import { expect, test } from 'vitest';
import { plotSvg } from './plot.ts';

const points = [1, 10].map((x) => ({ x, y: x, error: 1 }));
const panel = (series, label = 'm') => ({ x: { label, type: 'log' }, y: { label: 'error' }, series });

test('is one standalone SVG with a legend entry and a colour for each name', async () => {
  const panels = [panel([{ label: 'first', points }]), panel(['second', 'first'].map((label) => ({ label, points })))];
  const svg = await plotSvg({ title: 'Title', panels });
  expect(svg).toMatch(/^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*fill="white".*<\/svg>\n$/s);
  expect(svg.match(/>(first|second)</g)).toEqual(['>first<', '>second<']);
  expect(svg.match(/#\w+(?="[^>]* aria-label="line")/g)).toEqual(['#0072b2', '#d55e00', '#0072b2']);
});

test('text stays text, wherever it goes', async () => {
  const words = '<script>"a"\u00a0&\u0000';
  const series = [{ label: words, color: 'red', points: [{ x: 1, y: 1, text: words }] }];
  const svg = await plotSvg({ title: words, subtitle: words, panels: [{ ...panel(series, words), title: words }] });
  expect(svg).not.toMatch(/<script|&(?!#\d+;)|\p{Cc}(?!$)/u);
  expect(svg.match(/&#60;script/g)).toHaveLength(7);
});
