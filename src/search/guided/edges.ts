// A statement that is true on most of its range often fails in a narrow window beside a hypothesis or a premise.
import type { Rational } from '../../exact/rational.ts';
import { sourceOf } from '../cases/draw.ts';
import type { Raw } from '../cases/shape.ts';
import type { Observation, SearchSpace } from './gap.ts';
import { groupOf } from './neighbours.ts';
import { placeOf } from './place.ts';
import { borrowed, isSame, type NumberSlot, position, valueNear, withValues } from './slots.ts';

type Value = Rational | number;

/** A value of a column, as close as can be to one that gave another region. */
export interface Edge {
  readonly column: string;
  readonly value: Value;
  /** The cases beyond it were left out. */
  readonly isBorder: boolean;
}

const SIMPLE_VALUES = 12;

interface Point {
  readonly value: Value;
  readonly reading: Observation | undefined;
}

/** The cases that differ from one case only in the value of some slots. */
interface Line {
  readonly slot: NumberSlot;
  /** The least step along it. */
  readonly finest: number;
  at(value: Value): Point;
}

function lineThrough({ look, resolution }: SearchSpace, raw: Raw, group: readonly NumberSlot[]): Line {
  const { low, high, whole } = group[0].shape.range;
  return {
    slot: group[0],
    finest: whole ? 1 : resolution * Math.min(1, high.sub(low).toNumber()),
    at: (value) => ({ value, reading: look(withValues(raw, group, (slot) => borrowed(slot, value))) }),
  };
}

/** Narrows two points of different regions down to neighbours. Every case on the way is looked at. */
function bisect({ dice }: SearchSpace, { slot, finest, at }: Line, from: Point, to: Point): [Point, Point] {
  let [near, far] = [from, to];
  /** How many steps in a row have moved the near end, or if negative the far one. */
  let run = 0;
  for (let width = position(far.value) - position(near.value); Math.abs(width) > finest && far.reading; ) {
    // An end that stays put is probably the edge itself, so the steps towards it grow.
    const share = Math.max(2 ** -(2 ** Math.max(0, Math.abs(run) - 2)), finest / Math.abs(width) / 2);
    const target = run > 0 ? position(far.value) - share * width : position(near.value) + share * width;
    const value = valueNear(slot, target, Math.abs(width) * share * (dice.chance(0.3) ? 0.95 : 0.3));
    if (value === undefined || isSame(value, near.value) || isSame(value, far.value)) {
      if (run === 0) break;
      run = 0;
      continue;
    }
    const middle = at(value);
    if (middle.reading?.region === from.reading?.region) [near, run] = [middle, Math.max(run, 0) + 1];
    else [far, run] = [middle, Math.min(run, 0) - 1];
    width = position(far.value) - position(near.value);
  }
  return [near, far];
}

/** Changes one value of `start` until the region changes, and finds where it does. The turns take each column, each way. */
export function findEdges(space: SearchSpace, start: Raw, turn: number): Edge[] {
  const { shape, dice } = space;
  const place = placeOf(shape, start);
  if (place.numbers.length === 0) return [];
  const columns = [...new Set(place.numbers.map(({ column }) => column))];
  const chosen = columns[turn % columns.length];
  const one = dice.pick(place.numbers.filter(({ column }) => column === chosen));
  const line = lineThrough(space, start, dice.chance(0.85) ? [one] : groupOf(place, dice));
  const { slot, finest, at } = line;
  const ends = [-1, 1].map((side) => valueNear(slot, side * Number.MAX_VALUE, 0) ?? slot.raw);

  function edgesFrom(home: Point, others: readonly Value[], mayPassHole: boolean): Edge[] {
    const isHome = ({ reading }: Point): boolean => reading?.region === home.reading?.region;
    const other = others.reduce((last, value) => (isHome(last) ? at(value) : last), home);
    if (isHome(other)) return [];
    const points = bisect(space, line, home, other);
    const [admitted, [leftOut]] = [true, false].map((is) => points.filter(({ reading }) => !!reading?.gaps === is));
    // Listed and random cases often have a simple value, so an edge that lies at one needs no second visit.
    const unusual = points.some(({ value }) => slot.shape.rank(value) < SIMPLE_VALUES) ? [] : admitted;
    const edges = unusual.map(({ value }) => ({ column: slot.column, value, isBorder: leftOut !== undefined }));
    if (!leftOut || admitted.length === 0 || !mayPassHole) return edges;
    // What is left out may be a single point, as under ρ ≠ ½, with more of the range behind it.
    const side = Math.sign(position(leftOut.value) - position(admitted[0].value));
    const behind = at(valueNear(slot, position(leftOut.value) + side * finest, finest / 2) ?? leftOut.value);
    return behind.reading?.gaps ? [...edges, ...edgesFrom(behind, [ends[(side + 1) / 2]], false)] : edges;
  }
  const drawn = slot.shape.draw(sourceOf(dice.int)) as Value;
  const [first, last] = Math.floor(turn / columns.length) % 2 === 0 ? ends.toReversed() : ends;
  return edgesFrom(at(slot.raw), dice.chance(0.5) ? [drawn, first, last] : [first, drawn, last], true);
}

/** An edge often lies at the same value whatever the rest of a case is, so this tries another case there. */
export function revisitEdge(space: SearchSpace, start: Raw, { column, value }: Edge): void {
  const { shape, dice } = space;
  const slots = placeOf(shape, start).numbers.filter((slot) => slot.column === column);
  if (slots.length > 0) lineThrough(space, start, dice.chance(0.5) ? slots : [dice.pick(slots)]).at(value);
}
