/**
 * The library, in the notation. These definitions are what theorems are about.
 *
 * Two names are built in, for this text alone. `undefined` has no value. `least(l, p, q)` is the definition
 * `least_NAME` of a named loss l, after that loss's own parameters.
 */
export const LIBRARY: string = `
define inf = -log(0)

# A distribution D(x, y) gives the mass of each atom x with each label y.

define mass(D, x in X) = sum(y in Y: D(x, y))
define eta(D, x in X) = D(x, 1) / mass(D, x)
define prior(D) = sum(x in X: D(x, 1))

# Noise gives another distribution. T(k, y) is the chance that the label k turns into y.

define corrupt(D, T, x in X, y in Y) = sum(k in Y: D(x, k) * T(k, y))
define ccn(D, rhoPlus, rhoMinus, x in X, y in Y) = D(x, y) + y * (rhoMinus * D(x, -1) - rhoPlus * D(x, 1))
define sln(D, rho, x in X, y in Y) = ccn(D, rho, rho, x, y)
define iln(D, rhoPlus, rhoMinus, x in X, y in Y) = ccn(D, rhoPlus(x), rhoMinus(x), x, y)
define idn(D, rho, x in X, y in Y) = ccn(D, rho(x), rho(x), x, y)

# A loss l(y, v) is the cost of the score v when the label is y.

define zeroOne(y in Y, v) = if y * v < 0 then 1 else if v = 0 then 1/2 else 0
define hinge(y in Y, v) = max(0, 1 - y * v)
define unhinged(y in Y, v) = 1 - y * v
define square(y in Y, v) = (1 - y * v)^2
define ramp(y in Y, v) = min(1, max(0, (1 - y * v) / 2))
define logistic(y in Y, v) = log(1 + exp(-(y * v)))
define exponential(y in Y, v) = exp(-(y * v))
define costSensitive(c, y in Y, v) = (if y = 1 then 1 - c else c) * zeroOne(y, v)
define corrected(l, rhoPlus, rhoMinus, y in Y, v) = (
  (if y = 1 then (1 - rhoMinus) * l(1, v) - rhoPlus * l(-1, v) else (1 - rhoPlus) * l(-1, v) - rhoMinus * l(1, v))
  / (1 - rhoPlus - rhoMinus))

# The infimum of p * l(1, v) + q * l(-1, v) over all scores v, for masses p and q. The unhinged loss has none.

define least_zeroOne(p, q) = min(p, q)
define least_hinge(p, q) = 2 * min(p, q)
define least_square(p, q) = 4 * p * q / (p + q)
define least_ramp(p, q) = min(p, q)
define least_logistic(p, q) = -(p * log(p / (p + q)) + q * log(q / (p + q)))
define least_exponential(p, q) = 2 * sqrt(p * q)
define least_costSensitive(c, p, q) = min((1 - c) * p, c * q)
define unflipped(rhoPlus, rhoMinus, p, q) = ((1 - rhoMinus) * p - rhoMinus * q) / (1 - rhoPlus - rhoMinus)
define least_corrected(l, rhoPlus, rhoMinus, p, q) = (
  if 0 <= unflipped(rhoPlus, rhoMinus, p, q) <= p + q
  then least(l, unflipped(rhoPlus, rhoMinus, p, q), p + q - unflipped(rhoPlus, rhoMinus, p, q))
  else undefined)

# A scorer s(x) gives a score for each atom. A score of 0 predicts each label half the time, and a tie counts 1/2.

define risk(s, D, l) = E(x, y ~ D: l(y, s(x)))
define bayesRisk(D, l) = sum(x in X: least(l, D(x, 1), D(x, -1)))
define regret(s, D, l) = risk(s, D, l) - bayesRisk(D, l)

define classRisk(s, D, l, y in Y) = sum(x in X: D(x, y) * l(y, s(x))) / sum(x in X: D(x, y))
define balancedRisk(s, D, l) = sum(y in Y: classRisk(s, D, l, y))
define fpr(s, D) = classRisk(s, D, zeroOne, -1)
define fnr(s, D) = classRisk(s, D, zeroOne, 1)

define auc(s, D) = (
  sum(x in X: D(x, 1) * sum(u in X: D(u, -1) * (if s(x) > s(u) then 1 else if s(x) = s(u) then 1/2 else 0)))
  / (prior(D) * sum(x in X: D(x, -1))))
define aucRegret(s, D) = auc(eta(D), D) - auc(s, D)
`;

/** Names that only the library sees. */
export const PRIVATE: RegExp = /^(least(_.*)?|undefined|unflipped|classRisk)$/;
