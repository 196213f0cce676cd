import { HALF, type Rational, ZERO } from '../exact/rational.ts';
import type { Distribution } from '../model/distribution.ts';
import { ClassNoise, Noise, SymmetricNoise } from '../model/noise.ts';
import type { ByLabel } from '../model/pointwise.ts';
import { withBound } from './compose.ts';
import type { Domain } from './domain.ts';
import { fractions, probabilities } from './fractions.ts';

type Rates = Readonly<Record<string, Rational>>;
type RateDomains = Readonly<Record<string, Domain<Rational>>>;

/** A kind of noise for `problems` to draw. */
export interface NoiseDomain<N extends Noise> {
  /** The rates that all atoms share, and those that each atom has. */
  readonly shared: RateDomains;
  readonly perAtom: RateDomains;
  make(shared: Rates, atoms: readonly Rates[], clean: Distribution): N;
}

/** Noise with ρ₊ + ρ₋ < 1. `unrestricted` is the same kind with any rates in [0, 1]. */
export interface BoundedNoiseDomain<N extends Noise> extends NoiseDomain<N> {
  readonly unrestricted: NoiseDomain<N>;
}

const belowHalf = fractions({ min: 0, below: HALF });
const belowOne = withBound(fractions({ min: 0, below: 1 }), { text: 'ρ₊ + ρ₋ < 1', isDefault: false });

const same = ({ rho }: Rates): ByLabel => ({ plus: rho, minus: rho });
const pair = ({ rhoPlus, rhoMinus }: Rates): ByLabel => ({ plus: rhoPlus, minus: rhoMinus });

/** Folds the unit square onto its half ρ₊ + ρ₋ < 1. A filter would reject nearly every case with many atoms. */
export function foldedPair({ rhoPlus, rhoMinus }: Rates): ByLabel {
  const side = rhoPlus.compare(rhoMinus.complement());
  if (side < 0) return { plus: rhoPlus, minus: rhoMinus };
  if (side > 0) return { plus: rhoMinus.complement(), minus: rhoPlus.complement() };
  return { plus: rhoPlus.div(2), minus: rhoMinus.div(2) };
}

/** The consistent rates that follow `last` and are closest to `wanted`, where η rises from `from` to `to`. */
function nextConsistent(last: ByLabel, wanted: ByLabel, from: Rational, to: Rational): ByLabel {
  if (from.eq(to)) return last;
  const difference = last.plus.sub(last.minus);
  let { plus, minus } = wanted;
  if (to.lt(HALF)) [plus, minus] = [plus.max(last.plus), minus.max(last.minus)];
  if (from.gt(HALF)) [plus, minus] = [plus.min(last.plus), minus.min(last.minus)];
  if (plus.sub(minus).gt(difference)) {
    if (from.gt(HALF)) minus = plus.sub(difference);
    else [plus, minus] = [minus.add(difference).max(0), minus.max(difference.neg())];
  }
  return plus.add(minus).lt(1) ? { plus, minus } : last;
}

/** Mends the rates in order of η. Consistent rates are left alone, so every consistent noise can be drawn. */
export function madeConsistent(wanted: readonly ByLabel[], { eta }: Pick<Distribution, 'eta'>): ByLabel[] {
  const rates = [...wanted];
  const order = [...eta.keys()].sort((a, b) => eta[a].compare(eta[b]));
  for (const [i, atom] of order.slice(1).entries()) {
    rates[atom] = nextConsistent(rates[order[i]], wanted[atom], eta[order[i]], eta[atom]);
  }
  return rates;
}

export const noNoise: NoiseDomain<SymmetricNoise> = {
  shared: {},
  perAtom: {},
  make: () => new SymmetricNoise(same({ rho: ZERO })),
};

const anySymmetric: NoiseDomain<SymmetricNoise> = {
  shared: { rho: probabilities },
  perAtom: {},
  make: (rates) => new SymmetricNoise(same(rates)),
};

export const symmetricNoise: BoundedNoiseDomain<SymmetricNoise> = {
  ...anySymmetric,
  shared: { rho: belowHalf },
  unrestricted: anySymmetric,
};

export const classNoise: BoundedNoiseDomain<ClassNoise> = {
  shared: { rhoPlus: belowOne, rhoMinus: belowOne },
  perAtom: {},
  make: (rates) => new ClassNoise(foldedPair(rates)),
  unrestricted: {
    shared: { rhoPlus: probabilities, rhoMinus: probabilities },
    perAtom: {},
    make: (rates) => new ClassNoise(pair(rates)),
  },
};

const anyInstance: NoiseDomain<Noise> = {
  shared: {},
  perAtom: { rho: probabilities },
  make: (_, atoms) => new Noise(atoms.map(same)),
};

export const instanceNoise: BoundedNoiseDomain<Noise> = {
  ...anyInstance,
  perAtom: { rho: belowHalf },
  unrestricted: anyInstance,
};

export const instanceLabelNoise: BoundedNoiseDomain<Noise> = {
  shared: {},
  perAtom: { rhoPlus: belowOne, rhoMinus: belowOne },
  make: (_, atoms) => new Noise(atoms.map(foldedPair)),
  unrestricted: {
    shared: {},
    perAtom: { rhoPlus: probabilities, rhoMinus: probabilities },
    make: (_, atoms) => new Noise(atoms.map(pair)),
  },
};

/** Probabilistically consistent noise. Its `unrestricted` form keeps none of the conditions. */
export const consistentNoise: BoundedNoiseDomain<Noise> = {
  ...instanceLabelNoise,
  make: (_, atoms, clean) => new Noise(madeConsistent(atoms.map(foldedPair), clean)),
};
