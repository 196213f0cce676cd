// Drawn weights divided by their sum are taken as any point of a simplex, which saves a division in every formula.
import { shares } from '../../../domains/multiclass.ts';
import type { Vector } from '../../../exact/vector.ts';
import { and, literal, NEGATIVE, NIL, POSITIVE } from '../../algebra/formula.ts';
import { constant, type Polynomial, product } from '../../algebra/polynomial.ts';
import { possibleSigns } from '../../algebra/signs.ts';
import { type Definition, Unknown, unknown } from '../../algebra/variables.ts';
import type { SymbolicPart, SymbolicPlace } from './cases.ts';
import { type Fraction, fractionOf } from './numbers.ts';
import { made } from './state.ts';

export interface Share extends Definition {
  readonly position: number;
}

/** Where in the case a value is, if it is just as it was drawn and cannot be negative. */
export function drawnAt(value: Polynomial): SymbolicPlace | undefined {
  const [only] = value.variables;
  const isPlain = only instanceof Unknown && value === product([only]) && !(possibleSigns(value, []) & NEGATIVE);
  return isPlain ? (only.definition as Partial<SymbolicPart>).place : undefined;
}

/** Each share but the last is unknown, and the last is what they leave. No weight may be negative. */
export function anyShares(weights: readonly Polynomial[], otherwise?: Vector): Fraction[] {
  const signs = weights.every((weight) => possibleSigns(weight, []) === POSITIVE) ? POSITIVE : POSITIVE + NIL;
  const all = (inputs: readonly Polynomial[]): Polynomial[] => {
    const free = definitions.map((each) => unknown(each, [], inputs));
    return [...free, free.reduce((rest, share) => rest.sub(share), constant(1))];
  };
  const definitions = weights.slice(1).map(
    (_, position): Share => ({
      name: `share ${position}, of sign ${signs}, or of ${otherwise}`,
      position,
      facts: (_, __, inputs) =>
        and(all(inputs).flatMap((share) => [literal(share, signs), literal(constant(1).sub(share), signs)])),
      value: (_, __, inputs) => shares(inputs, otherwise)[position],
    }),
  );
  return made(all(weights).map(fractionOf));
}
