// Laws with finitely many outcomes, so that the mean and variance of a statistic are exact sums.
import { ONE, type Rational, sum, type Vector } from 'noisecheck';
import { groups } from '../groups.ts';

export type Law<T> = readonly { readonly chance: Rational; readonly value: T }[];

export const average = (values: Vector): Rational => sum(values).div(values.length);

export const meanOf = <T>(law: Law<T>, statistic: (value: T) => Rational): Rational =>
  sum(law.map(({ chance, value }) => chance.mul(statistic(value))));

/** The law of `combine(a, b)`, for independent a and b. */
export function independent<A, B, C>(first: Law<A>, second: Law<B>, combine: (a: A, b: B) => C): Law<C> {
  return first.flatMap((a) =>
    second.map((b) => ({ chance: a.chance.mul(b.chance), value: combine(a.value, b.value) })),
  );
}

/** The law of the mean of n independent draws. */
export function sampleMean(draw: Law<Rational>, n: number): Law<Rational> {
  let totals = merged(draw);
  for (let drawn = 1; drawn < n; drawn++) totals = merged(independent(totals, draw, (a, b) => a.add(b)));
  return totals.map(({ chance, value }) => ({ chance, value: value.div(n) }));
}

/** The same law, with each value once and no impossible one. */
function merged(law: Law<Rational>): Law<Rational> {
  const possible = law.filter(({ chance }) => chance.gt(0));
  return groups(possible, ({ value }) => `${value}`).map((same) => ({
    chance: meanOf(same, () => ONE),
    value: same[0].value,
  }));
}
