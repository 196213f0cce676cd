// A statement that is true on most of its range often fails in a narrow window beside a hypothesis or a premise.
import type { Rational } from '../../exact/rational.ts';
import { sourceOf } from '../cases/draw.ts';
import type { Raw } from '../cases/shape.ts';
import { editableOf } from './editable.ts';
import type { Observation, SearchSpace } from './gap.ts';
import { groupOf } from './neighbours.ts';
import { converted, isSame, type NumberSlot, position, valueNear, withValues } from './slots.ts';
import { EDGES } from './tuning.ts';

type Value = Rational | number;

/** A value of a column, as close as can be to one that gave another region. */
export interface Edge {
  readonly column: string;
  readonly value: Value;
  /** The cases beyond it were left out. */
  readonly isOfHypothesis: boolean;
}

interface Point {
  readonly value: Value;
  readonly observation: Observation | undefined;
}

/** The cases that differ from one case only in the value of some slots. */
interface Line {
  readonly slot: NumberSlot;
  /** The least step along it. */
  readonly finest: number;
  at(value: Value): Point;
}

function lineThrough({ observe, resolution }: SearchSpace, raw: Raw, group: readonly NumberSlot[]): Line {
  const { low, high, whole } = group[0].shape.range;
  return {
    slot: group[0],
    finest: whole ? 1 : resolution * Math.min(1, high.sub(low).toNumber()),
    at: (value) => ({ value, observation: observe(withValues(raw, group, (slot) => converted(slot, value))) }),
  };
}

/** Narrows two points of different regions down to neighbours. Every case on the way is observed. */
function bisect({ random }: SearchSpace, { slot, finest, at }: Line, from: Point, to: Point): [Point, Point] {
  let [near, far] = [from, to];
  /** How many steps in a row have moved the near end, or if negative the far one. */
  let run = 0;
  for (let width = position(far.value) - position(near.value); Math.abs(width) > finest && far.observation; ) {
    // An end that stays put is probably the edge itself, so the steps towards it grow.
    const share = Math.max(2 ** -(2 ** Math.max(0, Math.abs(run) - EDGES.evenSteps)), finest / Math.abs(width) / 2);
    const target = run > 0 ? position(far.value) - share * width : position(near.value) + share * width;
    const slack = random.chance(EDGES.slack.wideChance) ? EDGES.slack.wide : EDGES.slack.usual;
    const value = valueNear(slot, target, Math.abs(width) * share * slack);
    if (value === undefined || isSame(value, near.value) || isSame(value, far.value)) {
      if (run === 0) break;
      run = 0;
      continue;
    }
    const middle = at(value);
    if (middle.observation?.region === from.observation?.region) [near, run] = [middle, Math.max(run, 0) + 1];
    else [far, run] = [middle, Math.min(run, 0) - 1];
    width = position(far.value) - position(near.value);
  }
  return [near, far];
}

/** Changes one value of `start` until the region changes, and finds where it does. The turns take each column, each way. */
export function findEdges(space: SearchSpace, start: Raw, turn: number): Edge[] {
  const { shape, random } = space;
  const current = editableOf(shape, start);
  if (current.numbers.length === 0) return [];
  const columns = [...new Set(current.numbers.map(({ column }) => column))];
  const chosen = columns[turn % columns.length];
  const one = random.pick(current.numbers.filter(({ column }) => column === chosen));
  const line = lineThrough(space, start, random.chance(EDGES.movesAlone) ? [one] : groupOf(current, random));
  const { slot, finest, at } = line;
  const ends = [-1, 1].map((side) => valueNear(slot, side * Number.MAX_VALUE, 0) ?? slot.raw);

  function edgesFrom(origin: Point, others: readonly Value[], mayPassExcluded: boolean): Edge[] {
    const isLikeOrigin = ({ observation }: Point): boolean => observation?.region === origin.observation?.region;
    const other = others.reduce((last, value) => (isLikeOrigin(last) ? at(value) : last), origin);
    if (isLikeOrigin(other)) return [];
    const points = bisect(space, line, origin, other);
    const [admitted, [leftOut]] = [true, false].map((is) =>
      points.filter(({ observation }) => !!observation?.gaps === is),
    );
    const unusual = points.some(({ value }) => slot.shape.rank(value) < EDGES.simpleValues) ? [] : admitted;
    const edges = unusual.map(({ value }) => ({ column: slot.column, value, isOfHypothesis: leftOut !== undefined }));
    if (!leftOut || admitted.length === 0 || !mayPassExcluded) return edges;
    // What is left out may be a single point, as under ρ ≠ ½, with more of the range behind it.
    const side = Math.sign(position(leftOut.value) - position(admitted[0].value));
    const behind = at(valueNear(slot, position(leftOut.value) + side * finest, finest / 2) ?? leftOut.value);
    return behind.observation?.gaps ? [...edges, ...edgesFrom(behind, [ends[(side + 1) / 2]], false)] : edges;
  }
  const drawn = slot.shape.draw(sourceOf(random.int)) as Value;
  const [first, last] = Math.floor(turn / columns.length) % 2 === 0 ? ends.toReversed() : ends;
  return edgesFrom(at(slot.raw), random.either() ? [drawn, first, last] : [first, drawn, last], true);
}

/** An edge often lies at the same value whatever the rest of a case is, so this tries another case there. */
export function revisitEdge(space: SearchSpace, start: Raw, { column, value }: Edge): void {
  const { shape, random } = space;
  const slots = editableOf(shape, start).numbers.filter((slot) => slot.column === column);
  if (slots.length > 0) lineThrough(space, start, random.either() ? slots : [random.pick(slots)]).at(value);
}
