import { InvalidArgumentError, Option } from 'commander';

const DEFAULT_SEED = 1;
const MAX_SEED = 2 ** 31 - 1;

/** Reads an option's value as a whole number from `min` to `max`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*[+-]?\d[\d_]*(e\d+)?\s*$/i.test(text) ? Number(text.replaceAll('_', '')) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** Reads an option's value as a decimal or a fraction such as 1/24, from `min` to `max`. */
export function realNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const parts = text.split('/').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
    const value = parts.length > 2 ? Number.NaN : parts[0] / (parts[1] ?? 1);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

/** Reads a comma-separated list with `read`. */
export function commaList<T>(read: (text: string) => T): (text: string) => T[] {
  return (text) => text.split(',').map((item) => read(item));
}

/** `--seed`: fixed by default so that CI repeats. Every command prints the seed that it used. */
export function seedOption(): Option {
  return new Option('--seed <seed>', 'a whole number, or "random" to explore')
    .default(DEFAULT_SEED)
    .argParser((text) => (text === 'random' ? Math.floor(Math.random() * MAX_SEED) : wholeNumber(0, MAX_SEED)(text)));
}
