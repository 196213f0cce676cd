// How names look in mathematics: rhoPlus is ρ₊, eta is η, and q1 is q₁.

/** In the order of Unicode, from α. */
const LETTERS =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega';
const CAPITALS = 'Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega';

const GREEK: ReadonlyMap<string, string> = new Map(
  LETTERS.split(' ').flatMap((name, i) => {
    const [letter, capital] = [String.fromCodePoint(0x3b1 + i), name[0].toUpperCase() + name.slice(1)];
    const small: [string, string][] = name === 'omicron' ? [] : [[name, letter]];
    return CAPITALS.split(' ').includes(capital) ? [...small, [capital, letter.toUpperCase()]] : small;
  }),
);

export interface Symbolic {
  /** One letter, or a word. */
  readonly base: string;
  /** Digits, + or −. */
  readonly subscript: string;
  readonly primes: number;
}

const PLAIN = '0123456789+−';
const LOWERED = '₀₁₂₃₄₅₆₇₈₉₊₋';

export function lowered(subscript: string): string {
  return subscript.replace(/./g, (sign) => LOWERED[PLAIN.indexOf(sign)]);
}

export function symbolOf(name: string): Symbolic {
  if (name === 'inf') return { base: '∞', subscript: '', primes: 0 };
  const [, stem, suffix = '', primes] = /^(.+?)(Plus|Minus|_?\d{1,9}|[₀-₉₊₋]{1,9})?(['′]{0,9})$/su.exec(name) ?? [
    '',
    name,
    '',
    '',
  ];
  const base = GREEK.get(stem) ?? stem;
  if (!/^\p{L}\p{M}*$/u.test(base)) return { base: stem + suffix, subscript: '', primes: primes.length };
  const digits = suffix.replace('_', '').replace(/[₀-₉₊₋]/g, (sign) => PLAIN[LOWERED.indexOf(sign)]);
  return { base, subscript: suffix === 'Plus' ? '+' : suffix === 'Minus' ? '−' : digits, primes: primes.length };
}

/** The parts of a number such as 2.5e-07. The exponent is empty if there is none. */
export function scientific(digits: string): { mantissa: string; exponent: string } {
  const [mantissa, exponent] = digits.split(/e/i);
  return { mantissa, exponent: exponent ? `${Number(exponent)}` : '' };
}
