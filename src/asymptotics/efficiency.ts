import { logMajorityProbability, logMajoritySlope } from '../numeric/majority.ts';
import { gaussianMean } from '../numeric/quadrature.ts';
import { type CrowdModel, checkModel, kinksOf } from './crowd-model.ts';

/** The direction variance of a fit to all m labels with the loss that matches the link: E[g(1 − g)]/(m·E[g′]²). */
export function matchedVariance(model: CrowdModel, m: number): number {
  checkModel(model, m);
  const { link, norm } = model;
  const noise = gaussianMean((z) => link.probability(norm * z) * link.probability(-norm * z), kinksOf(model));
  return noise / (m * gaussianMean((z) => norm * link.slope(norm * z), kinksOf(model)) ** 2);
}

/** The Cramér–Rao bound on the direction variance from all m labels: 1/(m·E[g′²/(g(1 − g))]). */
export function allLabelsBound(model: CrowdModel, m: number): number {
  checkModel(model, m);
  return voteBound(model, 1) / m;
}

/** The Cramér–Rao bound when only the majority of m votes is kept: 1/E[p′²/(p(1 − p))], for p = Pₘ(g). */
export function voteBound(model: CrowdModel, m: number): number {
  checkModel(model, m);
  const { link, norm } = model;
  // Where one vote's chance runs into 0 at an angle, the integral diverges.
  if (m <= 2 && link.kinks?.some((kink) => link.probability(-kink) === 0)) return 0;
  const information = gaussianMean((z) => {
    const x = norm * Math.abs(z);
    const [p, q] = [link.probability(-x), link.probability(x)];
    if (p < 1e-300) return 0;
    const logWrong = logMajorityProbability(m, p, q);
    const logRise = logMajoritySlope(m, p, q) + Math.log((norm * link.slope(x)) / (p * q));
    return Math.exp(2 * logRise - logWrong) / -Math.expm1(logWrong);
  }, kinksOf(model));
  return 1 / information;
}
