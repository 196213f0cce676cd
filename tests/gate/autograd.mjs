// A small reverse-mode autograd, so that subjects can be written as training code is. It shares nothing with the gate.

let tape = [];
let round = Number;

function node(value, ...edges) {
  const made = { value: round(value), gradient: 0, edges };
  tape.push(made);
  return made;
}

const lift = (x) => (typeof x === 'number' ? { value: round(x), gradient: 0 } : x);
const unary = (f, slope) => (x) => node(f(x.value), [x, slope(x.value)]);
const binary = (f, slopes) => (left, right) => {
  const [a, b] = [lift(left), lift(right)];
  const [byA, byB] = slopes(a.value, b.value);
  return node(f(a.value, b.value), [a, byA], [b, byB]);
};

export const add = binary(
  (a, b) => a + b,
  () => [1, 1],
);
export const sub = binary(
  (a, b) => a - b,
  () => [1, -1],
);
export const mul = binary(
  (a, b) => a * b,
  (a, b) => [b, a],
);
export const div = binary(
  (a, b) => a / b,
  (a, b) => [1 / b, -a / b / b],
);
export const max = binary(Math.max, (a, b) => (a === b ? [0.5, 0.5] : [Number(a > b), Number(b > a)]));
export const exp = unary(Math.exp, Math.exp);
export const log = unary(Math.log, (x) => 1 / x);
export const tanh = unary(Math.tanh, (x) => 1 - Math.tanh(x) ** 2);
export const softplus = unary(
  (x) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))),
  (x) => 1 / (1 + Math.exp(-x)),
);
export const neg = (x) => mul(-1, x);
export const power = (x, p) => node(x.value ** p, [x, p * x.value ** (p - 1)]);
export const detach = (x) => node(x.value);
export const total = (xs) => xs.reduce((a, b) => add(a, b), node(0));
export const average = (xs) => div(total(xs), xs.length);

export function logSumExp(xs) {
  const peak = Math.max(...xs.map(({ value }) => value));
  return add(log(total(xs.map((x) => exp(sub(x, peak))))), peak);
}

export function logSoftmax(logits) {
  const peak = Math.max(...logits.map(({ value }) => value));
  const shifted = logits.map((z) => sub(z, peak));
  const normaliser = logSumExp(shifted);
  return shifted.map((z) => sub(z, normaliser));
}

export const softmax = (logits) => logSoftmax(logits).map(exp);

/** A subject that returns `loss(input)` with its gradient. The loss gets nodes for the logits or scores. */
export const differentiated =
  (loss, { precision } = {}) =>
  (input) => {
    [tape, round] = [[], precision === 'float32' ? Math.fround : Number];
    const deep = (change) => (x) => (Array.isArray(x) ? x.map(change) : change(x));
    const name = input.logits ? 'logits' : 'scores';
    const leaves = input[name].map(deep((x) => node(x)));
    const result = loss({ ...input, [name]: leaves });
    for (const each of [result].flat()) each.gradient += 1;
    for (const { gradient, edges } of tape.reverse()) {
      if (gradient !== 0) for (const [to, slope] of edges) to.gradient = round(to.gradient + gradient * slope);
    }
    return { value: deep(({ value }) => value)(result), gradient: leaves.map(deep(({ gradient }) => gradient)) };
  };

/** The loss of each row, reduced as the conventions say, with its gradient. */
export const trained = (conventions, rowLoss) =>
  differentiated((input) => {
    const { labels, targets, weights } = input;
    const rows = input.logits ?? input.scores;
    const kept = rows.map((_, i) => (labels && labels[i] === conventions.ignoreLabel ? 0 : (weights?.[i] ?? 1)));
    const lossOf = (row, i) =>
      targets ? total(targets[i].map((q, k) => mul(q, rowLoss(k, row, input)))) : rowLoss(labels[i], row, input);
    const losses = rows.map((row, i) => (kept[i] ? mul(kept[i], lossOf(row, i)) : node(0)));
    if (conventions.reduction === 'none') return losses;
    return conventions.reduction === 'sum' ? total(losses) : div(total(losses), total(kept));
  }, conventions);
