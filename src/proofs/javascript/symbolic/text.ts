// Text with unknown fractions in it. Names, labels and messages are made of such text, and nothing reads them.
import { Rational } from '../../../exact/rational.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import { NIL } from '../../algebra/formula.ts';
import { compares, type Fraction, isFraction, polynomialOf } from './numbers.ts';
import { isPrimitive, Opaque, refusal, Sealed } from './values.ts';

const ADVICE = 'compare the fractions themselves, with eq or equal';

/** Text of which only some words are known. */
export class Unreadable extends Sealed {
  readonly words: readonly string[];

  constructor(words: readonly string[]) {
    super('string', 'text that depends on the case', ADVICE);
    this.words = words;
  }
}

export const unreadable = (...words: string[]): Unreadable => new Unreadable(words);

export class Text extends Opaque {
  readonly type = 'string';
  /** One more than there are fractions, which stand between them. */
  readonly words: readonly string[];
  readonly fractions: readonly Fraction[];

  constructor(words: readonly string[], fractions: readonly Fraction[]) {
    super();
    [this.words, this.fractions] = [words, fractions];
  }

  refusal(operation: string): Unsupported {
    return new Unsupported(`${operation} on a fraction that was turned into text`, ADVICE);
  }

  /** Texts with the same words are equal just if their fractions are, provided that each fraction's end shows. */
  equals(other: unknown): boolean {
    const alike = other instanceof Text && JSON.stringify(other.words) === JSON.stringify(this.words);
    if (!alike || !this.words.slice(1, -1).every((word) => /^[^\d/-]/.test(word))) throw this.refusal('a comparison');
    return this.fractions.every((each, i) => compares(polynomialOf(each), NIL, polynomialOf(other.fractions[i])));
  }
}

/** The values as text, one after another. */
export function textOf(values: readonly unknown[]): string | Opaque {
  const [words, fractions]: [string[], Fraction[]] = [[''], []];
  const write = (value: unknown): boolean => {
    if (value instanceof Text) {
      return value.words.every((word, i) => write(word) && (i === value.fractions.length || write(value.fractions[i])));
    }
    if (value instanceof Unreadable) words.push(...value.words);
    if (value instanceof Opaque) return false;
    if (isFraction(value)) {
      fractions.push(value);
      words.push('');
    } else if (isPrimitive(value) && typeof value !== 'symbol') words[words.length - 1] += String(value);
    else throw refusal('turning an object into text');
    return true;
  };
  if (!values.map(write).every(Boolean)) return unreadable(...words);
  if (!fractions.every((each) => each instanceof Rational)) return new Text(words, fractions);
  return words.map((word, i) => `${word}${fractions[i] ?? ''}`).join('');
}
