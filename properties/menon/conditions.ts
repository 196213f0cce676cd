// Hypotheses and domains that several claims share.
import {
  consistency,
  type Domain,
  features,
  fractions,
  HALF,
  oneOf,
  type Problem,
  secondMoment,
  solve,
  UndefinedError,
} from 'noisecheck';

export interface On<V, Wider> {
  readonly holds: (values: V) => boolean;
  readonly without: Wider;
}

type OnProblem<P> = On<{ readonly problem: Problem }, { readonly problem: Domain<P> }>;

export function isFunctionOfEta({ clean, noise }: Problem): boolean {
  return consistency(clean, noise).functionOfEta;
}

function consistentIn<P>(condition: keyof ReturnType<typeof consistency>, wider: Domain<P>): OnProblem<P> {
  return { holds: ({ problem }) => consistency(problem.clean, problem.noise)[condition], without: { problem: wider } };
}

/** Conditions (i) to (iii) of probabilistically consistent noise. */
export function consistentShape<P>(wider: Domain<P>): Record<string, OnProblem<P>> {
  return {
    'f± rise to η = ½, then fall': consistentIn('unimodal', wider),
    'f₊ − f₋ does not rise': consistentIn('differenceFalls', wider),
    'f₊ + f₋ < 1': consistentIn('totalBelowOne', wider),
  };
}

/** Those three, and that the rates are functions of η at all. */
export function consistent<P>(wider: Domain<P>): Record<string, OnProblem<P>> {
  return { 'ρ± = f±(η)': consistentIn('functionOfEta', wider), ...consistentShape(wider) };
}

/** The `strict` option of `auc`. */
export const tieRules = oneOf<boolean>([false, true]);
export const halfCreditTies = ({ strict }: { readonly strict: boolean }): boolean => !strict;

export const penalties = fractions({ above: 0, max: 20 });
export const properRates = fractions({ above: 0, below: HALF });

export const ROUNDED_REGRET = {
  tolerance: 1e-12,
  reason: 'the losses and their least values are rounded to doubles, each by a relative 1e-15 or less',
};

function isDefined(compute: () => unknown): boolean {
  try {
    compute();
    return true;
  } catch (error) {
    if (error instanceof UndefinedError) return false;
    throw error;
  }
}

export const hasInvertibleMoment = ({ clean }: Problem): boolean =>
  isDefined(() => solve(secondMoment(clean), features(clean)[0]));
