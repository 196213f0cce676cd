// No random case makes two quantities equal. But most formulas are linear in each value, or a ratio of two linear
// terms, so a few cases give the value at which they are equal, exactly.
import { multiply, trySolve } from '../../exact/matrix.ts';
import { ONE, type Rational, rational } from '../../exact/rational.ts';
import { scale, subtract, type Vector } from '../../exact/vector.ts';
import type { Raw } from '../cases/shape.ts';
import { type Editable, editableOf } from './editable.ts';
import { gapNamed, type SearchSpace } from './gap.ts';
import { converted, DOUBLE_PRECISION, type NumberSlot, position, valueNear, withValues } from './slots.ts';
import { COINCIDENCES, DECADES, SLACK } from './tuning.ts';

/** The case with these values. Whole numbers are often weights, so a fraction among them scales their column up. */
function solvedCase({ raw, numbers }: Editable, unknowns: readonly NumberSlot[], values: Vector): Raw | undefined {
  const wanted = new Map(unknowns.map((slot, i) => [slot, values[i]]));
  for (const slot of unknowns.filter(({ shape }) => shape.range.whole)) {
    const { denominator } = wanted.get(slot) as Rational;
    for (const other of numbers.filter(({ column }) => column === slot.column)) {
      wanted.set(other, (wanted.get(other) ?? rational(other.raw)).mul(denominator));
    }
  }
  const held = [...wanted].map(([slot, value]) => converted(slot, value));
  return held.includes(undefined) ? undefined : withValues(raw, [...wanted.keys()], (_, i) => held[i]);
}

/** The root of the function (ax + b)/(cx + 1) or ax + b that passes through these points. */
function rootThrough(points: readonly (readonly [x: Rational, y: Rational])[]): Rational | undefined {
  // Its inverse, x = (αy + β)/(γy + 1), has the root as β.
  const rows = points.map(([x, y]) => [ONE, y, x.mul(y)].slice(0, points.length));
  return trySolve(
    rows,
    points.map(([x]) => x),
  )?.[0];
}

/** Changes a few values of `start` so that the residuals of one gap become 0: all at once, or one after another. */
export function solveCoincidence(space: SearchSpace, start: Raw, name: string): void {
  let raw: Raw | undefined = start;
  for (let round = 0; raw !== undefined && round < COINCIDENCES.mostUnknowns; round++) raw = solved(space, raw, name);
}

/** A case in which one more residual is 0, if this finds one. */
function solved({ shape, random, observe }: SearchSpace, start: Raw, name: string): Raw | undefined {
  const current = editableOf(shape, start);
  const residualsAt = (raw: Raw | undefined): Vector | undefined =>
    raw === undefined ? undefined : gapNamed(observe(raw), name)?.residuals?.();
  const residuals = residualsAt(start);
  const open = [...(residuals?.keys() ?? [])].filter((i) => residuals?.[i].sign !== 0);
  if (!residuals || open.length === 0 || current.numbers.length === 0) return undefined;
  const first = random.pick(open);
  const count = random.chance(COINCIDENCES.solvesOne)
    ? 1
    : Math.min(residuals.length, random.int(1, COINCIDENCES.mostUnknowns));
  const unknowns = [...new Set(Array.from({ length: count }, () => random.pick(current.numbers)))];

  const slopes: Vector[] = [];
  const points: [Rational, Rational][] = [[rational(unknowns[0].raw), residuals[first]]];
  for (const slot of unknowns) {
    const { low, high, whole } = slot.shape.range;
    const [at, width] = [position(slot.raw), high.sub(low).toNumber()];
    const step =
      random.sign() *
      (whole ? 1 : Math.min(width, Math.max(1, Math.abs(at))) * random.scale(DECADES.slope) * COINCIDENCES.slopeStep);
    const other = [step, -step].map((by) => valueNear(slot, at + by, Math.abs(by) / 2)).find(differsFrom(slot));
    const moved = other === undefined ? undefined : residualsAt(withValues(start, [slot], () => other));
    if (other === undefined || moved?.length !== residuals.length) return undefined;
    slopes.push(scale(subtract(moved, residuals), ONE.div(rational(other).sub(slot.raw))));
    points.push([rational(other), moved[first]]);
  }

  if (unknowns.length > 1) {
    // Least squares, which is the exact solution if the residuals are linear in these values together.
    const steps = trySolve(
      slopes.map((slope) => multiply(slopes, slope)),
      multiply(slopes, residuals),
    );
    const values = steps?.map((step, i) => step.neg().add(unknowns[i].raw));
    residualsAt(values && solvedCase(current, unknowns, values));
    return undefined;
  }
  for (let step = 0; step < COINCIDENCES.mostSteps; step++) {
    let root = rootThrough(points.slice(-3));
    if (root && (step > 1 || root.denominator > COINCIDENCES.greatestDenominator)) {
      // The residual is of neither form, so the steps only converge. Rounding keeps them short, and finds a simple root.
      const slack = Math.abs(root.sub(points[points.length - 1][0]).toNumber()) * SLACK.root;
      const rounded = valueNear(unknowns[0], root.toNumber(), slack + DOUBLE_PRECISION * Math.abs(root.toNumber()));
      root = rounded === undefined ? undefined : rational(rounded);
    }
    const raw = root && solvedCase(current, unknowns, [root]);
    const residual = residualsAt(raw)?.[first];
    if (!root || !residual) break;
    if (residual.sign === 0) return raw;
    points.push([root, residual]);
  }
  return undefined;
}

function differsFrom({ raw }: NumberSlot): (value: Rational | number | undefined) => boolean {
  return (value) => value !== undefined && !rational(value).eq(raw);
}
