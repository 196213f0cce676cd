/** A list of numbers: an array or a typed array. */
export type Numbers = ArrayLike<number>;

/** One list of numbers for each example, all of one length. */
export type Features = ArrayLike<Numbers>;

/** Class-conditional flip rates: ρ₊ = P(label 0 | class 1) and ρ₋ = P(label 1 | class 0). */
export interface FlipRates {
  readonly rhoPlus: number;
  readonly rhoMinus: number;
}

export interface Weighted {
  /** One non-negative weight for each example. Only their ratios matter; a weight of 2 is a repeated row. */
  readonly weights?: Numbers;
}

export function badValue(name: string, value: unknown, wanted: string): RangeError {
  return new RangeError(`${name} is ${typeof value === 'string' ? `the text "${value}"` : String(value)}: ${wanted}`);
}

/** Refuses an option that `caller` does not have, such as `sampleWeight`: ignoring it would answer another question. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): void {
  const wanted = `its options are { ${known.join(', ')} }`;
  if (typeof options !== 'object' || options === null || Symbol.iterator in options) {
    throw new RangeError(`the last argument of ${caller} must be an object: ${wanted}`);
  }
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !known.some((each) => each === name)) {
      throw new RangeError(`${caller} has no option "${name}": ${wanted}`);
    }
  }
}

/** Checks that `list` is a non-empty list, with `length` entries if that is given. */
export function checkList(name: string, list: ArrayLike<unknown>, length?: number): void {
  if (typeof list !== 'object' || typeof list?.length !== 'number') throw badValue(name, list, 'give a list');
  if (length !== undefined && list.length !== length) {
    throw new RangeError(`${name} has length ${list.length}, not ${length}: the lengths must be equal`);
  }
  if (list.length === 0) throw new RangeError(`${name} is empty`);
}

/** A checked copy of a list of finite numbers from `min` to `max`. */
function readRange(name: string, list: Numbers, min: number, max: number, wanted: string, n?: number): Float64Array {
  checkList(name, list, n);
  const copy = new Float64Array(list.length);
  for (let i = 0; i < copy.length; i++) {
    const value = list[i];
    if (!(typeof value === 'number' && value >= min && value <= max)) throw badValue(`${name}[${i}]`, value, wanted);
    copy[i] = value;
  }
  return copy;
}

export function readNumbers(name: string, list: Numbers, length?: number): Float64Array {
  return readRange(name, list, -Number.MAX_VALUE, Number.MAX_VALUE, 'give a finite number', length);
}

export function readProbabilities(name: string, list: Numbers, length?: number): Float64Array {
  return readRange(name, list, 0, 1, 'give a number from 0 to 1', length);
}

/** Labels are 0 or 1. A value between them is a soft label: that share of the example's weight is positive. */
export function readLabels(labels: Numbers, length?: number, name = 'labels'): Float64Array {
  return readRange(name, labels, 0, 1, 'give 0, 1 or a share between them (recode −1 as 0)', length);
}

/** Each example's share of the total weight. */
export function readMasses(weights: Numbers | undefined, length: number): Float64Array {
  if (weights === undefined) return new Float64Array(length).fill(1 / length);
  const masses = readRange('weights', weights, 0, Number.MAX_VALUE, 'give a finite number that is at least 0', length);
  let largest = 0;
  for (let i = 0; i < length; i++) if (masses[i] > largest) largest = masses[i];
  if (largest === 0) throw new RangeError('every weight is 0');
  // Dividing by the largest weight first keeps the total finite.
  let total = 0;
  for (let i = 0; i < length; i++) {
    masses[i] /= largest;
    total += masses[i];
  }
  for (let i = 0; i < length; i++) masses[i] /= total;
  return masses;
}

export function checkProbability(name: string, value: number): void {
  if (!(typeof value === 'number' && value >= 0 && value <= 1))
    throw badValue(name, value, 'give a number from 0 to 1');
}

export function checkNonNegative(name: string, value: number): void {
  if (!(Number.isFinite(value) && value >= 0)) throw badValue(name, value, 'give a finite number that is at least 0');
}

export function checkPositive(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0)) throw badValue(name, value, 'give a finite number above 0');
}

export function checkCount(name: string, value: number): void {
  if (!(Number.isInteger(value) && value >= 1)) throw badValue(name, value, 'give a whole number that is at least 1');
}

/** κ = 1 − ρ₊ − ρ₋, the share of the signal that the noise leaves. Every correction divides by it. */
export function readKappa({ rhoPlus, rhoMinus }: FlipRates): number {
  checkProbability('rhoPlus', rhoPlus);
  checkProbability('rhoMinus', rhoMinus);
  const total = rhoPlus + rhoMinus;
  if (total >= 1) throw badValue('rhoPlus + rhoMinus', total, 'noise can be undone only if the sum is below 1');
  return 1 - total;
}
