// The public interface. What the docs show of it must keep working, so add only what a user needs.

export { type Claim, claim, type Hypothesis, topic } from './claims/claim.ts';
export {
  allOf,
  anyOf,
  atMost,
  equal,
  iff,
  implies,
  inBand,
  lessThan,
  not,
  sameSet,
} from './claims/facts.ts';
export { formulas } from './claims/formula/claim.ts';
export type { ClaimResult } from './claims/result.ts';
export { supremum } from './claims/supremum.ts';
export { type VerifyOptions, verifyClaim } from './claims/verify.ts';
export { family, lists, record, tuples } from './domains/compose.ts';
export type { Domain } from './domains/domain.ts';
export { fractions, probabilities, reals, scores } from './domains/fractions.ts';
export { losses, symmetricLosses } from './domains/losses.ts';
export { type MulticlassProblem, multiclassProblems, simplex, transitionMatrices } from './domains/multiclass.ts';
export {
  classNoise,
  consistentNoise,
  instanceLabelNoise,
  instanceNoise,
  type NoiseDomain,
  symmetricNoise,
} from './domains/noises.ts';
export {
  type ClassProblem,
  classProblems,
  type LinearProblem,
  linearProblems,
  type Problem,
  problems,
  type ScoredProblem,
  scoredProblems,
} from './domains/problems.ts';
export { integers, oneOf } from './domains/scalars.ts';
export { determinant, type Matrix, multiply, product, solve, transpose } from './exact/matrix.ts';
export { HALF, ONE, Rational, type RationalLike, rational, ZERO } from './exact/rational.ts';
export { UndefinedError } from './exact/undefined-error.ts';
export { dot, greatest, least, scale, subtract, sum, type Vector } from './exact/vector.ts';
export { defineKind } from './gate/contract/formula.ts';
export { perCall, perRow } from './gate/contract/input.ts';
export { defineGate, type Subject } from './gate/define.ts';
export type { Check } from './logic/check.ts';
export { auc, aucRegret } from './model/auc.ts';
export { consistency, pcn } from './model/consistent-noise.ts';
export { classConditionals, type Distribution, distribution, empirical, expectation } from './model/distribution.ts';
export { hingeMinimisers, svmMinimiser } from './model/hinge.ts';
export {
  centroids,
  features,
  linearScorer,
  meanOperator,
  secondMoment,
  squareMinimiser,
  unhingedMinimiser,
} from './model/linear.ts';
export {
  corrected,
  costSensitive,
  exponential,
  hinge,
  type Loss,
  leastRisk,
  logistic,
  lossTable,
  ramp,
  square,
  unhinged,
  zeroOne,
} from './model/losses.ts';
export {
  backwardCorrected,
  corruptMulticlass,
  type MulticlassDistribution,
  multiclassDistribution,
  multiclassRisk,
  transitionMatrix,
  uniformTransition,
} from './model/multiclass.ts';
export {
  type ClassNoise,
  ccn,
  contaminate,
  corrupt,
  idn,
  iln,
  type Noise,
  positiveUnlabelled,
  type SymmetricNoise,
  sln,
} from './model/noise.ts';
export type { ByLabel } from './model/pointwise.ts';
export * as pointwise from './model/pointwise.ts';
export { balancedRisk, bayesRisk, confusion, fnr, fpr, minimisers, regret, risk, type Scorer } from './model/risk.ts';
export { atLeastShare, majority, type VoteRule, voteChance, voteNoise } from './model/votes.ts';
