// A guard on the lowering: on real cases, what it made must say what the evaluator says.
import { Rational } from '../../exact/rational.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import type { Check } from '../../logic/check.ts';
import type { Computed } from '../../notation/evaluate/compile.ts';
import { and, or } from '../algebra/formula.ts';
import { truthOf, unlessRefused } from './cases.ts';
import type { Truth } from './lower/extended.ts';
import type { Side } from './lower/lowering.ts';
import { isAtom } from './lower/variables.ts';
import { type CasePoint, isRounded, pointOf, roughly, type Sample, truthAt } from './samples.ts';

const MOST_SIDES = 40;
const NO_VALUE = Symbol('no value');

/** Undefined if the evaluator cannot tell. */
function evaluated<T>(run: () => T): T | typeof NO_VALUE | undefined {
  return unlessRefused(() => {
    try {
      return run();
    } catch (thrown) {
      if (thrown instanceof UndefinedError) return NO_VALUE;
      throw thrown;
    }
  });
}

function isSameNumber(
  { value: { value, above, below } }: Side,
  point: CasePoint,
  { exact, approximate }: Computed,
): boolean {
  const [isAbove, isBelow] = [above, below].map((each) => truthAt(each, point));
  if (isAbove === undefined || isBelow === undefined || Number.isNaN(approximate)) return true;
  if (isAbove || isBelow) return approximate === (isAbove ? Infinity : -Infinity);
  if (exact && !isRounded(value)) return exact.eq(value.evaluate(point));
  const { middle, radius } = roughly(value, point);
  const isTooLarge = !Number.isFinite(radius) || radius > 1e200;
  return isTooLarge || Math.abs(middle - (exact ? Rational.nearestDouble(exact) : approximate)) <= 1e3 * radius + 1e-12;
}

function agreesOnSide(side: Side, sample: Sample, start: CasePoint): boolean {
  const { node, members, value } = side;
  if (members.some((member, i) => isAtom(member) && node.free[i].domain.kind === 'range')) return true;
  const points = members.filter(isAtom).reduce((found, atom) => found.flatMap((each) => each.each(atom)), [start]);
  return points.every((point) => {
    const computed = evaluated(() =>
      sample.evaluation.value(
        node,
        members.map((member) => (isAtom(member) ? point.positions[member] : member)),
      ),
    );
    if (computed === undefined || truthAt(value.fails, point) !== false) return true;
    return computed !== NO_VALUE && isSameNumber(side, point, computed);
  });
}

function agreesOnTruth({ holds, fails }: Truth, check: () => Check, point: CasePoint): boolean {
  const truth = evaluated(() => truthOf(check()));
  if (truth === undefined || truthAt(fails, point) !== false) return true;
  return truth !== NO_VALUE && truthAt(holds, point) !== !truth;
}

export interface Lowered {
  readonly assumes: readonly Truth[];
  readonly shows: readonly Truth[];
  readonly sides: readonly Side[];
}

/** Wherever the lowering promises a value, the evaluator has the same one: for each line, and each side of a comparison. */
export function agrees({ assumes, shows, sides }: Lowered, sample: Sample): boolean {
  const [point, { evaluation }] = [pointOf(sample), sample];
  const all: Truth = { holds: and(shows.map(({ holds }) => holds)), fails: or(shows.map(({ fails }) => fails)) };
  return (
    assumes.every((each, i) => agreesOnTruth(each, () => evaluation.assume(i), point)) &&
    agreesOnTruth(all, () => evaluation.show(), point) &&
    sides.slice(-MOST_SIDES).every((side) => agreesOnSide(side, sample, point))
  );
}
