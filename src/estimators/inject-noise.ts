import { type Random, seeded } from '../numeric/random.ts';
import { sigmoid } from '../numeric/sigmoid.ts';
import {
  badValue,
  checkList,
  checkPositive,
  checkProbability,
  type Numbers,
  readNumbers,
  readProbabilities,
} from './inputs.ts';

/** A flip rate: the same for every example, or one for each. */
export type Rate = number | Numbers;

/**
 * `rho` flips both classes alike: symmetric noise if it is a number, instance-dependent if it is a list.
 * `rhoPlus` and `rhoMinus` flip classes 1 and 0: class-conditional noise, or instance- and label-dependent.
 */
export type LabelNoise = { readonly rho: Rate } | { readonly rhoPlus: Rate; readonly rhoMinus: Rate };

/** A copy of 0/1 `labels` with each flipped independently. With one seed, higher rates flip a superset. */
export function flipLabels(labels: Numbers, noise: LabelNoise, seed: number | string): number[] {
  const classes = readClasses(labels, 2);
  const rateOf = (name: string, rate: Rate): Float64Array => {
    if (typeof rate === 'object') return readProbabilities(name, rate, classes.length);
    checkProbability(name, rate);
    return new Float64Array(classes.length).fill(rate);
  };
  if ('rho' in noise && ('rhoPlus' in noise || 'rhoMinus' in noise)) {
    throw new RangeError('give either rho, or rhoPlus and rhoMinus');
  }
  const rhoPlus = 'rho' in noise ? rateOf('rho', noise.rho) : rateOf('rhoPlus', noise.rhoPlus);
  const rhoMinus = 'rho' in noise ? rhoPlus : rateOf('rhoMinus', noise.rhoMinus);
  const random = readSeed(seed);
  return classes.map((label, i) => (random() < (label === 1 ? rhoPlus : rhoMinus)[i] ? 1 - label : label));
}

/** Redraws labels 0…K−1 independently, with `transition[i][j]` = P(noisy label j | class i). */
export function transitionLabels(labels: Numbers, transition: ArrayLike<Numbers>, seed: number | string): number[] {
  checkList('transition', transition);
  const rows = Array.from(transition, (given, i) => {
    const row = readProbabilities(`transition[${i}]`, given, transition.length);
    const total = row.reduce((sum, chance) => sum + chance);
    if (Math.abs(total - 1) > 1e-6) throw badValue(`the sum of transition[${i}]`, total, 'each row must sum to 1');
    return row.map((chance) => chance / total);
  });
  const random = readSeed(seed);
  return readClasses(labels, rows.length).map((label) => {
    let left = random();
    const drawn = rows[label].findIndex((chance) => {
      left -= chance;
      return left < 0;
    });
    return drawn >= 0 ? drawn : rows[label].findLastIndex((chance) => chance > 0);
  });
}

export interface Contamination {
  /** The share of the noisy positives that is drawn from the clean negatives. */
  readonly alpha: number;
  /** The share of the noisy negatives that is drawn from the clean positives. */
  readonly beta: number;
  /** The noisy P(label 1). */
  readonly prior: number;
}

/** Mutual contamination. It changes which examples occur, so it draws as many `rows` again, with replacement. */
export function contaminatedSample(
  labels: Numbers,
  { alpha, beta, prior }: Contamination,
  seed: number | string,
): { readonly rows: number[]; readonly labels: number[] } {
  for (const [name, value] of Object.entries({ alpha, beta, prior })) checkProbability(name, value);
  const classes = readClasses(labels, 2);
  const members = [0, 1].map((label) => [...classes.keys()].filter((i) => classes[i] === label));
  if (members.some(({ length }) => length === 0)) throw new RangeError('contamination needs both classes');
  const random = readSeed(seed);
  const noisy = classes.map(() => (random() < prior ? 1 : 0));
  const rows = noisy.map((label) => {
    const source = members[random() < (label === 1 ? alpha : beta) ? 1 - label : label];
    return source[Math.floor(random() * source.length)];
  });
  return { rows, labels: noisy };
}

/** Noise that is ½ on the boundary and fades with the margin z: ρ = σ(−|z|/α), α being the temperature. */
export function marginNoise(margins: Numbers, temperature: number): { readonly rho: number[] } {
  checkPositive('temperature', temperature);
  return { rho: Array.from(readNumbers('margins', margins), (z) => sigmoid(-Math.abs(z) / temperature)) };
}

function readClasses(labels: Numbers, classes: number): number[] {
  return Array.from(readNumbers('labels', labels), (label, i) => {
    if (Number.isInteger(label) && label >= 0 && label < classes) return label;
    throw badValue(`labels[${i}]`, label, `give a whole number from 0 to ${classes - 1}`);
  });
}

function readSeed(seed: number | string): Random {
  if (typeof seed !== 'string' && !Number.isFinite(seed)) throw badValue('seed', seed, 'give a number or a string');
  return seeded(seed, 'label-noise');
}
