import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const floored = (bins) => (p) => Math.min(bins - 1, Math.floor(p * bins));
const weightedGaps = (bins, rows) => r.sum(bins.map(({ weight, target }) => weight * Math.abs(target))) / rows;

/** `combine` gets each bin's size (`weight`) and mean of p − y (`target`). A bin of NaN holds nothing. */
const binned =
  (binOf = floored(10), combine = weightedGaps) =>
  ({ labels, probabilities }) => {
    const gaps = probabilities.map((p, i) => p - Number(labels[i] > 0));
    const bins = r.atoms(probabilities.map(binOf), gaps).filter(({ x }) => !Number.isNaN(x));
    return combine(bins, labels.length);
  };

/** A mask for each bin, closed on the right, and the first on both sides. */
function masks({ labels, probabilities }) {
  const edges = Array.from({ length: 16 }, (_, i) => Math.fround(i / 15));
  const terms = edges.slice(1).map((upper, bin) => {
    const mask = probabilities.map((p) => Number((p > edges[bin] || bin === 0) && p <= upper));
    return Math.abs(r.mean(probabilities, mask) - r.mean(labels, mask)) * r.mean(mask) || 0;
  });
  return Math.fround(r.sum(terms));
}

const gaps = (bins) => bins.map(({ target }) => Math.abs(target));

function topLabel({ labels, probabilities }) {
  return binned()({
    labels: labels.map((label, i) => Number(label === Number(probabilities[i] > 0.5))),
    probabilities: probabilities.map((p) => Math.max(p, 1 - p)),
  });
}

export default subjects('calibration-error', [
  ['bins by rounding down', { labels: 'pm1' }, 'pass', binned()],
  ['a hundred bins, by rounding up', { bins: 100 }, 'pass', binned((p) => Math.max(1, Math.ceil(p * 100)))],
  ['masks, in float32', { bins: 15, precision: 'float32' }, 'pass', masks],
  ['edges that are stretched a little', {}, 'pass', binned((p) => Math.floor((10 * p) / (1 + 1e-8)))],
  ['1 has a bin of its own', {}, 'fail ordinary: 1 gets a bin of its own', binned((p) => Math.floor(p * 10))],
  ['1 has a bin of its own, of a hundred', { bins: 100 }, 'fail ordinary: 1 gets', binned((p) => Math.floor(p * 100))],
  ['0 has a bin of its own', { bins: 15 }, 'fail ordinary: 0 gets a bin of its own', binned((p) => Math.ceil(p * 15))],
  ['0 is in no bin', {}, 'fail ordinary: 0 falls in no bin', binned((p) => Math.ceil(p * 10) || Number.NaN)],
  ['1 is in no bin', {}, 'fail ordinary: 1 falls in no bin', binned((p) => (p < 1 ? Math.floor(p * 10) : Number.NaN))],
  ['ten edges make nine bins', {}, 'fail ordinary: declare bins: 9', binned(floored(9))],
  ['the nearest edge', {}, 'fail ordinary', binned((p) => Math.round(p * 10))],
  ['bins weigh the same', {}, 'fail ordinary: the same', binned(undefined, (bins) => r.mean(gaps(bins)))],
  ['the greatest gap', {}, 'fail ordinary: greatest', binned(undefined, (bins) => Math.max(...gaps(bins)))],
  ['the predicted class', {}, 'fail ordinary: predicted class', topLabel],
]);
