// Intervals for a rate that a noisy judge reports.
import * as r from './reference.mjs';
import { subjects } from './table.mjs';

const Z = 1.96;
const RESAMPLES = 200;
const unit = (value) => r.clamp(value, 0, 1);
const corrected = ([observed, tpr, tnr]) => (observed + tnr - 1) / (tpr + tnr - 1);

/** The judged sample and the two classes that calibrate the judge, each as [hits, size]. */
const samples = (input) => [
  [input.positives, input.total],
  [input.truePositives, input.actualPositives],
  [input.trueNegatives, input.actualNegatives],
];

/** The delta method. `counted` says how much of each sample's variance goes in. */
const wald =
  ({ z = Z, counted = [1, 1, 1], divides = true, read = samples } = {}) =>
  (input) => {
    const shares = read(input).map(([hits, size]) => hits / size);
    const variances = read(input).map(([, size], i) => (counted[i] * shares[i] * (1 - shares[i])) / size);
    const rate = corrected(shares);
    const error = Math.sqrt(r.dot(variances, [1, rate ** 2, (1 - rate) ** 2]));
    const half = (z * error) / (divides ? shares[1] + shares[2] - 1 : 1);
    return [rate - half, rate + half];
  };

/** The delta method on counts that are pulled towards ½, shifted against its skew: after Lang and Reiczigel. */
const adjusted = (z) => (input) => {
  const padded = samples(input).map(([hits, size], i) =>
    i ? [hits + 1, size + 2] : [hits + z ** 2 / 2, size + z ** 2],
  );
  const shares = padded.map(([hits, size]) => hits / size);
  const [, ofTpr, ofTnr] = shares.map((share, i) => (share * (1 - share)) / padded[i][1]);
  const rate = corrected(shares);
  const shift = 2 * z ** 2 * (rate * ofTpr - (1 - rate) * ofTnr);
  return wald({ z, read: () => padded })().map((end) => unit(end + shift));
};

function wilson([hits, size], z = Z) {
  const half = z * Math.sqrt((hits * (size - hits)) / size + z ** 2 / 4);
  return [-half, half].map((offset) => (hits + z ** 2 / 2 + offset) / (size + z ** 2));
}

/** The range of the estimate over three Wilson intervals, each at a third of the error rate. */
function bonferroni(input) {
  const [observed, tpr, tnr] = samples(input).map((sample) => wilson(sample, 2.394));
  if (tpr[0] + tnr[0] <= 1) return [0, 1];
  const corners = observed.flatMap((q) => tpr.flatMap((a) => tnr.map((b) => unit(corrected([q, a, b])))));
  return [Math.min(...corners), Math.max(...corners)];
}

/** Every rate on a grid that a test does not reject, as in Fieller's method. */
function inverted(input) {
  const shares = samples(input).map(([hits, size]) => (hits + 1) / (size + 2));
  const variances = samples(input).map(([, size], i) => (shares[i] * (1 - shares[i])) / size);
  const distance = (rate) =>
    (shares[0] - rate * shares[1] - (1 - rate) * (1 - shares[2])) ** 2 /
    r.dot(variances, [1, rate ** 2, (1 - rate) ** 2]);
  const kept = Array.from({ length: 201 }, (_, i) => i / 200).filter((rate) => distance(rate) <= Z ** 2);
  return kept.length > 0 ? [kept[0] - 0.005, kept.at(-1) + 0.005] : Array(2).fill(unit(corrected(shares)));
}

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** The share of hits in a resample. Where both outcomes are common, a normal law stands in for the binomial. */
function resampled([hits, size], random) {
  const rarer = Math.min(hits, size - hits);
  if (rarer > 10) return unit(Math.round(hits + normal(random) * Math.sqrt((hits * (size - hits)) / size)) / size);
  const wait = () => Math.ceil(Math.log(1 - random()) / Math.log1p(-rarer / size));
  let count = 0;
  if (rarer > 0) for (let row = wait(); row <= size; row += wait()) count++;
  return rarer === hits ? count / size : 1 - count / size;
}

/** A draw from the posterior under a uniform prior, by Wilson and Hilferty's form of the gamma law. */
function posterior([hits, size], random) {
  const gamma = (shape) => shape * Math.max(0, 1 - 1 / (9 * shape) + normal(random) / Math.sqrt(9 * shape)) ** 3;
  const part = gamma(hits + 1);
  return part / (part + gamma(size - hits + 1));
}

const fixed = ([hits, size]) => hits / size;

/** Quantiles of the estimate, when each sample's share is drawn by its entry of `draws`. */
const simulated =
  (draws, tail = 0.025) =>
  (input) => {
    const [random, seen] = [r.generator(input.seed), samples(input)];
    const draw = () => unit(corrected(seen.map((sample, i) => draws[i](sample, random))) || 0);
    const rates = Float64Array.from({ length: RESAMPLES }, draw).sort();
    return [tail, 1 - tail].map((share) => rates[Math.round(share * (RESAMPLES - 1))]);
  };

const swapping = (pairs) => (input) =>
  adjusted(Z)({
    ...input,
    ...Object.fromEntries(
      pairs.flatMap(([a, b]) => [
        [a, input[b]],
        [b, input[a]],
      ]),
    ),
  });
const HITS = ['truePositives', 'trueNegatives'];
const SIZES = ['actualPositives', 'actualNegatives'];

function exchangedWeights(input) {
  const rate = r.mean(wald()(input));
  const odds = (unit(rate) + 0.01) / (1.01 - unit(rate));
  return wald({ counted: [1, odds ** -2, odds ** 2] })(input);
}

/** The judge's rate, plus its mean error on the known items: after Angelopoulos and others. Counts are padded. */
function predictionPowered({ positives, total, truePositives, actualPositives, trueNegatives, actualNegatives }) {
  const known = actualPositives + actualNegatives + 2;
  const [missed, invented] = [actualPositives - truePositives, actualNegatives - trueNegatives].map(
    (n) => (n + 0.5) / known,
  );
  const judged = (positives + 1) / (total + 2);
  const half = Z * Math.sqrt((judged * (1 - judged)) / total + (missed + invented - (missed - invented) ** 2) / known);
  return [-half, half].map((offset) => judged + missed - invented + offset);
}

export default subjects('prior-interval', [
  ['Lang–Reiczigel', {}, 'pass', adjusted(Z)],
  ['Lang–Reiczigel at 80%', { level: 0.8, slack: 0.05 }, 'pass', adjusted(1.2816)],
  ['prediction-powered', { calibration: 'random' }, 'pass', predictionPowered],
  ['prediction-powered, not declared', {}, 'fail ordinary: declare calibration: "random"', predictionPowered],
  ['Lang–Reiczigel at 90%, for 95%', {}, 'fail ordinary: declare level: 0.9', adjusted(1.645)],
  ['the delta method at 90%, for 95%', {}, 'fail ordinary', wald({ z: 1.645 })],
  ['three Wilson intervals', {}, 'pass', bonferroni],
  ['an inverted test', {}, 'pass', inverted],
  ['posterior quantiles', {}, 'pass', simulated([posterior, posterior, posterior])],
  // These are right in ordinary designs, and collapse to a point when no item is judged positive.
  ['the delta method', {}, 'warn extreme: no width', wald()],
  ['a bootstrap', {}, 'warn extreme: no width', simulated([resampled, resampled, resampled])],
  ['always from 0 to 1', {}, 'warn ordinary', () => [0, 1]],
  ['four times too wide', {}, 'warn ordinary', adjusted(4 * Z)],
  [
    'only the calibration set is resampled',
    {},
    'fail ordinary: judged sample is left out',
    simulated([fixed, resampled, resampled]),
  ],
  [
    'Wilson’s ends are corrected',
    {},
    'fail ordinary: taken as exact',
    (input) => wilson(samples(input)[0]).map((end) => corrected([end, ...samples(input).slice(1).map(fixed)])),
  ],
  ['the judge is trusted', {}, 'fail ordinary: not corrected', (input) => wilson(samples(input)[0])],
  ['the variance of tpr is left out', {}, 'fail ordinary: error of tpr', wald({ counted: [1, 0, 1] })],
  ['the variance of tnr is left out', {}, 'fail ordinary: error of tnr', wald({ counted: [1, 1, 0] })],
  ['the error is not divided', {}, 'fail ordinary: not divided', wald({ divides: false })],
  ['one standard error', {}, 'fail ordinary: one standard error', wald({ z: 1 })],
  ['the quartiles', {}, 'fail ordinary', simulated([posterior, posterior, posterior], 0.25)],
  ['tpr and tnr are swapped', {}, 'fail ordinary: swapped', swapping([HITS, SIZES])],
  ['the weights of the two classes are exchanged', {}, 'fail ordinary', exchangedWeights],
  ['the ends are in the wrong order', {}, 'fail ordinary: high end comes first', (input) => wald()(input).reverse()],
  ['percentages', {}, 'fail ordinary: percentages', (input) => wald()(input).map((end) => 100 * end)],
]);
