// Plain, correct implementations. The subjects beside this file wrap them, or break them in one place.
// They share no code with the gate.

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
export const ones = (list) => list.map(() => 1);
export const mean = (values, weights = ones(values)) => dot(values, weights) / sum(weights);
export const transpose = (matrix) => matrix[0].map((_, j) => matrix.map((row) => row[j]));
export const sigmoid = (z) => 1 / (1 + Math.exp(-z));
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const sign = (label) => (label > 0 ? 1 : -1);

export const PHI = {
  'zero-one': (z) => (1 - Math.sign(z)) / 2,
  hinge: (z) => Math.max(0, 1 - z),
  unhinged: (z) => 1 - z,
  square: (z) => (1 - z) ** 2,
  logistic: (z) => (z > 0 ? Math.log1p(Math.exp(-z)) : Math.log1p(Math.exp(z)) - z),
  exponential: (z) => Math.exp(-z),
  ramp: (z) => clamp((1 - z) / 2, 0, 1),
};

/** The mean of `each(label, score or logits, input)` over the rows. */
export const meanOf = (each) => (input) =>
  mean(
    input.labels.map((label, i) => each(label, (input.scores ?? input.logits)[i], input)),
    input.weights,
  );

export const marginLoss = (phi) => meanOf((label, score) => phi(sign(label) * score));

export function correctedRow(phi, label, score, { rhoPlus, rhoMinus }) {
  const [own, other] = label > 0 ? [rhoPlus, rhoMinus] : [rhoMinus, rhoPlus];
  const z = sign(label) * score;
  return ((1 - other) * phi(z) - own * phi(-z)) / (1 - own - other);
}

export const correctedLoss = (phi) => meanOf((label, score, rates) => correctedRow(phi, label, score, rates));

export function logSumExp(values) {
  const peak = Math.max(...values);
  return peak + Math.log(sum(values.map((value) => Math.exp(value - peak))));
}

export function logSoftmax(logits) {
  const normaliser = logSumExp(logits);
  return logits.map((z) => z - normaliser);
}

export const softmax = (logits) => logSoftmax(logits).map(Math.exp);

export function solve(matrix, target) {
  const rows = matrix.map((row, i) => [...row, target[i]]);
  for (const k of rows.keys()) {
    const best = rows.reduce((at, row, i) => (i > k && Math.abs(row[k]) > Math.abs(rows[at][k]) ? i : at), k);
    [rows[k], rows[best]] = [rows[best], rows[k]];
    const pivot = rows[k].map((value) => value / rows[k][k]);
    for (const [i, row] of rows.entries()) rows[i] = i === k ? pivot : row.map((value, j) => value - row[k] * pivot[j]);
  }
  return rows.map((row) => row.at(-1));
}

export const backwardRow = (label, logits, { transition }) => -solve(transition, logSoftmax(logits))[label];
export const forwardRow = (label, logits, { transition }) =>
  -logSumExp(logSoftmax(logits).map((value, i) => value + Math.log(transition[i][label])));
export const crossEntropy = meanOf((label, logits) => -logSoftmax(logits)[label]);
export const backwardLoss = meanOf(backwardRow);
export const forwardLoss = meanOf(forwardRow);

export function cells({ labels, predictions, weights = ones(labels) }) {
  const count = (y, p) => sum(weights.filter((_, i) => labels[i] > 0 === y && predictions[i] > 0 === p));
  return { tp: count(true, true), fp: count(false, true), fn: count(true, false), tn: count(false, false) };
}

export function auc({ labels, scores, weights = ones(labels) }, credit = (a, b) => (a > b ? 1 : a === b ? 0.5 : 0)) {
  let [won, pairs] = [0, 0];
  for (let i = 0; i < labels.length; i++) {
    if (labels[i] <= 0) continue;
    for (let j = 0; j < labels.length; j++) {
      if (labels[j] > 0) continue;
      won += weights[i] * weights[j] * credit(scores[i], scores[j]);
      pairs += weights[i] * weights[j];
    }
  }
  return won / pairs;
}

/** The AUC from each row's rank. */
export function rankSum(labels, ranks) {
  const positives = sum(labels);
  return (dot(labels, ranks) - (positives * (positives + 1)) / 2) / (positives * (labels.length - positives));
}

/** Pool adjacent violators. `violates` says whether two neighbouring means must be pooled. */
export function isotonic({ x, y, weights = ones(x) }, { violates = (a, b) => a > b, depth = Infinity, order } = {}) {
  const blocks = [];
  const ties = new Map(x.map((at) => [at, []]));
  for (const [i, at] of x.entries()) if (weights[i] > 0) ties.get(at).push(i);
  for (const at of [...ties.keys()].sort(order ?? ((a, b) => a - b))) {
    const rows = ties.get(at);
    if (rows.length === 0) continue;
    let block = { xs: [at], weight: sum(rows.map((i) => weights[i])), total: sum(rows.map((i) => weights[i] * y[i])) };
    for (let step = 0; step < depth && blocks.length > 0; step++) {
      const last = blocks.at(-1);
      if (!violates(last.total / last.weight, block.total / block.weight)) break;
      block = { xs: [...last.xs, ...block.xs], weight: last.weight + block.weight, total: last.total + block.total };
      blocks.pop();
    }
    blocks.push(block);
  }
  const fitted = new Map(blocks.flatMap(({ xs, weight, total }) => xs.map((at) => [at, total / weight])));
  return x.map((at) => fitted.get(at) ?? Number.NaN);
}

/** The most frequent of the votes that are not missing. */
export function winners(item) {
  const counts = Array(10).fill(0);
  for (const vote of item) if (vote !== null) counts[vote]++;
  const most = Math.max(1, ...counts);
  return [...counts.keys()].filter((label) => counts[label] === most);
}

/** SplitMix32. */
export function generator(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let z = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    z = Math.imul(z ^ (z >>> 15), 0x735a2d97);
    return ((z ^ (z >>> 15)) >>> 0) / 2 ** 32;
  };
}

export function drawFrom(rates, uniform) {
  let left = uniform;
  for (let label = 0; label < rates.length - 1; label++) {
    left -= rates[label];
    if (left < 0) return label;
  }
  return rates.length - 1;
}

/** An injector that replaces each label by `flip(label, transition, random, row)`. */
export const injector =
  (flip = (label, transition, random) => drawFrom(transition[label], random())) =>
  ({ labels, transition, seed }) => {
    const random = generator(seed);
    return labels.map((label, row) => flip(label, transition, random, row));
  };

/** Each distinct point, with its weight and the weighted mean of its targets. */
export function atoms(features, targets, weights = ones(targets)) {
  const found = new Map();
  for (const [i, x] of features.entries()) {
    const key = `${x}`;
    if (!found.has(key)) found.set(key, { x, weight: 0, total: 0 });
    found.get(key).weight += weights[i];
    found.get(key).total += weights[i] * targets[i];
  }
  return [...found.values()].map(({ x, weight, total }) => ({ x, weight, target: total / weight }));
}

/** Newton's method for a penalised generalised linear model. It returns the linear score. */
export function fit(points, { link = (z) => z, slope = () => 1, penalty = 1, steps = 1 } = {}) {
  let w = points[0].x.map(() => 0);
  for (let step = 0; step < steps; step++) {
    const z = points.map(({ x }) => dot(w, x));
    const over = (term) => sum(points.map((point, i) => point.weight * term(point, z[i])));
    const gradient = w.map((_, j) => over(({ x, target }, at) => (link(at) - target) * x[j]) + penalty * w[j]);
    const hessian = w.map((_, j) =>
      w.map((__, k) => over(({ x }, at) => slope(at) * x[j] * x[k]) + penalty * (j === k)),
    );
    const move = solve(hessian, gradient);
    w = w.map((value, j) => value - move[j]);
  }
  return (x) => dot(w, x);
}

export const LOGISTIC = { link: sigmoid, slope: (z) => sigmoid(z) * sigmoid(-z), steps: 10 };

export const ridge = ({ features, labels, weights, queries }) =>
  queries.map(fit(atoms(features, labels.map(sign), weights)));

/** The mean ±1 label at each query. */
export function table({ features, labels, weights, queries }) {
  const points = atoms(features, labels.map(sign), weights);
  return queries.map((query) => points.find(({ x }) => `${x}` === `${query}`).target);
}

/** A logistic fit to `target(votes)` for each item. */
export const crowdFit =
  (target, options = {}) =>
  ({ features, votes, queries }) =>
    queries.map(fit(atoms(features, votes.map(target)), { ...LOGISTIC, ...options })).map(sigmoid);
