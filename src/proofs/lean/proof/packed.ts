// Polynomials as single numbers, which `unpack` in tools.ts reads. The last three bits of a number give its operation.
import type { Rational } from '../../../exact/rational.ts';
import { spend } from './work.ts';

export interface PackedTerm {
  readonly coefficient: Rational;
  readonly variables: readonly number[];
}

const WIDTH_BITS = 20n;
const tagged = (tag: bigint, rest: bigint): bigint => (rest << 3n) | tag;

function pair(tag: bigint, low: bigint, high: bigint): bigint {
  const width = BigInt(4 * low.toString(16).length);
  if (width >> WIDTH_BITS) spend(Infinity);
  return tagged(tag, (((high << width) | low) << WIDTH_BITS) | width);
}

function balanced(tag: bigint, parts: readonly bigint[], none: bigint): bigint {
  const half = parts.length >> 1;
  if (half === 0) return parts[0] ?? packNumber(none);
  return pair(tag, balanced(tag, parts.slice(0, half), none), balanced(tag, parts.slice(half), none));
}

export const packVariable = (position: number): bigint => tagged(0n, BigInt(position));
export const packNumber = (value: bigint): bigint => tagged(1n, value);
export const packSquare = (root: bigint): bigint => tagged(3n, root);
export const packOver = (top: bigint, bottom: bigint): bigint => (bottom === 1n ? top : pair(4n, bottom - 1n, top));
export const packSum = (parts: readonly bigint[]): bigint => balanced(5n, parts, 0n);
export const packProduct = (parts: readonly bigint[]): bigint => balanced(6n, parts, 1n);
export const hex = (code: bigint): string => `0x${code.toString(16)}`;

/** By Horner's rule on the commonest variable, which is shorter and is multiplied out sooner. */
function packWhole(terms: readonly PackedTerm[], denominator: bigint): bigint {
  const counts = new Map<number, number>();
  for (const { variables } of terms)
    for (const each of new Set(variables)) counts.set(each, 1 + (counts.get(each) ?? 0));
  const [commonest, count] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  spend(terms.length);
  if (count > 1) {
    const having = terms.flatMap(({ coefficient, variables }) =>
      variables.includes(commonest)
        ? [{ coefficient, variables: variables.toSpliced(variables.indexOf(commonest), 1) }]
        : [],
    );
    const others = terms.filter(({ variables }) => !variables.includes(commonest));
    const first = packProduct([packVariable(commonest), packWhole(having, denominator)]);
    return others.length === 0 ? first : packSum([first, packWhole(others, denominator)]);
  }
  return packSum(
    terms.map(({ coefficient, variables }) => {
      const { numerator } = coefficient.abs().mul(denominator);
      const product = packProduct([
        ...(numerator === 1n ? [] : [packNumber(numerator)]),
        ...variables.map(packVariable),
      ]);
      return coefficient.sign < 0 ? tagged(2n, product) : product;
    }),
  );
}

export function packPolynomial(terms: readonly PackedTerm[], denominator: bigint): bigint {
  return packOver(packWhole(terms, denominator), denominator);
}
