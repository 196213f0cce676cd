/** The second part of the library: the losses that the gate knows by name, beside the margin losses of the first. */
export const CLASS_LOSSES: string = `
define sigmoidLoss(y in Y, v) = 1 / (1 + exp(y * v))

# For any number of classes: the cost of the probabilities p when the label is y.

define crossEntropy(y in Y, p) = -log(p(y))
define mae(y in Y, p) = 1 - p(y)
define gce(q, y in Y, p) = (1 - p(y)^q) / q
define sce(alpha, beta, logZero, y in Y, p) = (
  alpha * crossEntropy(y, p) - beta * logZero * (sum(k in Y: p(k)) - p(y)))
define nce(y in Y, p) = log(p(y)) / sum(k in Y: log(p(k)))
define focal(gamma, y in Y, p) = (1 - p(y))^gamma * crossEntropy(y, p)
define smoothed(smoothing, y in Y, p) = (
  (1 - smoothing) * crossEntropy(y, p) + smoothing * sum(k in Y: crossEntropy(k, p)) / K)
define brier(y in Y, p) = sum(k in Y: p(k)^2) - 2 * p(y) + 1
`;
