import { type Rational, type RationalLike, ZERO } from '../exact/rational.ts';
import { refuseSurplus } from '../exact/surplus.ts';
import { greatest, least } from '../exact/vector.ts';
import { classConditionals, Distribution } from './distribution.ts';
import { readList, readProbability } from './fields.ts';
import { type ByLabel, blend, flip } from './pointwise.ts';

/** Label noise. Any rates in [0, 1] are allowed: that they are small enough is a claim's hypothesis. */
export class Noise {
  /** ρ₊ and ρ₋ for each atom, or one pair for all. */
  readonly rates: readonly ByLabel[] | ByLabel;

  constructor(rates: readonly ByLabel[] | ByLabel) {
    this.rates = rates;
  }

  /** The chance that a positive label, and that a negative label, is flipped at an atom. */
  at(atom: number): ByLabel {
    return 'plus' in this.rates ? this.rates : this.rates[atom];
  }

  /** ρmax = ½·max(ρ₊ + ρ₋), which is the greatest rate if the noise ignores the label. */
  get maxRate(): Rational {
    return greatest(this.totals()).div(2);
  }

  /** ρmin = ½·min(ρ₊ + ρ₋). */
  get minRate(): Rational {
    return least(this.totals()).div(2);
  }

  toString(): string {
    return `flip rates ${JSON.stringify(this.rates)}`;
  }

  private totals(): Rational[] {
    return [this.rates].flat().map(({ plus, minus }) => plus.add(minus));
  }
}

/** Noise that depends on the label alone. */
export class ClassNoise extends Noise {
  declare readonly rates: ByLabel;

  get rhoPlus(): Rational {
    return this.rates.plus;
  }

  get rhoMinus(): Rational {
    return this.rates.minus;
  }

  /** κ = 1 − ρ₊ − ρ₋. */
  get kappa(): Rational {
    return this.rhoPlus.complement().sub(this.rhoMinus);
  }
}

export class SymmetricNoise extends ClassNoise {
  get rho(): Rational {
    return this.rhoPlus;
  }
}

/** Symmetric label noise: every label flips with probability ρ. */
export function sln(rho: RationalLike): SymmetricNoise {
  refuseSurplus(arguments, 1, 'sln', 'for two rates, write ccn(rhoPlus, rhoMinus)');
  const rate = readProbability(rho, 'rho');
  return new SymmetricNoise({ plus: rate, minus: rate });
}

/** Class-conditional noise: positives flip with probability ρ₊, negatives with ρ₋. */
export function ccn(rhoPlus: RationalLike, rhoMinus: RationalLike): ClassNoise {
  refuseSurplus(arguments, 2, 'ccn', 'it has one rate for each label');
  return new ClassNoise({ plus: readProbability(rhoPlus, 'rhoPlus'), minus: readProbability(rhoMinus, 'rhoMinus') });
}

/** Each positive is labelled with probability `labelled`. Every other example counts as negative. */
export function positiveUnlabelled(labelled: RationalLike): ClassNoise {
  refuseSurplus(arguments, 1, 'positiveUnlabelled', 'it has one rate, the share of positives that is labelled');
  return ccn(readProbability(labelled, 'labelled').complement(), ZERO);
}

/** Instance-dependent noise: one rate for each atom, whatever its label. */
export function idn(rho: readonly RationalLike[]): Noise {
  refuseSurplus(arguments, 1, 'idn', 'for two lists of rates, write iln(rhoPlus, rhoMinus)');
  return new Noise(readList(rho, 'rho', readProbability).map((rate) => ({ plus: rate, minus: rate })));
}

/** Instance- and label-dependent noise: two rates for each atom. */
export function iln(rhoPlus: readonly RationalLike[], rhoMinus: readonly RationalLike[]): Noise {
  refuseSurplus(arguments, 2, 'iln', 'it has one list of rates for each label');
  const plus = readList(rhoPlus, 'rhoPlus', readProbability);
  const minus = readList(rhoMinus, 'rhoMinus', readProbability, plus.length);
  return new Noise(plus.map((rate, i) => ({ plus: rate, minus: minus[i] })));
}

export function requireRatesFor(of: Distribution, { rates }: Noise): void {
  if ('length' in rates && rates.length !== of.size) {
    throw new RangeError(`noise must have rates for ${of.size} atoms, not ${rates.length}`);
  }
}

/** D̄: the distribution of (x, noisy label). */
export function corrupt(clean: Distribution, noise: Noise): Distribution {
  refuseSurplus(arguments, 2, 'corrupt', 'for two noises, write corrupt(corrupt(clean, first), second)');
  requireRatesFor(clean, noise);
  return new Distribution(
    clean.joint.map((joint, i) => flip(joint, noise.at(i))),
    clean.x,
  );
}

export interface Contamination {
  /** The share of the noisy positives that is drawn from the clean negatives. */
  readonly alpha: RationalLike;
  /** The share of the noisy negatives that is drawn from the clean positives. */
  readonly beta: RationalLike;
  /** π̄, the noisy prior. */
  readonly prior: RationalLike;
}

/** Mutual contamination. Unlike label noise, it may change the masses of the atoms. */
export function contaminate(clean: Distribution, contamination: Contamination): Distribution {
  refuseSurplus(arguments, 2, 'contaminate', 'write contaminate(clean, { alpha, beta, prior })');
  const alpha = readProbability(contamination.alpha, 'alpha');
  const beta = readProbability(contamination.beta, 'beta');
  const prior = readProbability(contamination.prior, 'prior');
  const joint = classConditionals(clean).map((conditional) => {
    const { plus, minus } = blend(conditional, alpha, beta);
    return { plus: plus.mul(prior), minus: minus.mul(prior.complement()) };
  });
  const noisy = new Distribution(joint, clean.x);
  noisy.mass.forEach((mass, i) => {
    if (mass.eq(0)) throw new RangeError(`alpha, beta and prior leave atom ${i} without mass`);
  });
  return noisy;
}
