// The bounds that a domain chose for its tests. An attempt at a proof does without all but those that it is told to keep.
import { TABLE_ROWS } from '../../../domains/losses.ts';
import { ONE_PREDICTOR } from '../../../domains/multiclass.ts';
import { FEW_SCORERS } from '../../../domains/problems.ts';
import { DRAWN_MASSES } from '../../../domains/weights.ts';
import { type Bound, byDefault, type List, type Shape, shapesIn } from '../../../search/cases/shape.ts';
import { unique } from '../../algebra/polynomial.ts';

const NOT_EMPTY = byDefault('lists that are not empty');

let kept: readonly Bound[] = [];

export function keepBounds(bounds: readonly Bound[]): void {
  kept = bounds;
}

export const isDropped = (bound: Bound | undefined): boolean => !!bound?.isDefault && !kept.includes(bound);

const isNotEmptyByDefault = (shape: Shape): boolean => shape.kind === 'list' && !!shape.defaults?.includes('min');

export const leastLength = (list: List): number => (isNotEmptyByDefault(list) && isDropped(NOT_EMPTY) ? 0 : list.min);
export const greatestLength = ({ max, defaults }: List): number => (defaults?.includes('max') ? Infinity : max);

export interface DefaultBounds {
  /** Ranges of numbers, which an attempt may keep or drop. */
  readonly ranges: readonly Bound[];
  /** Lengths of lists, likewise. */
  readonly lengths: readonly Bound[];
  /** Those that it must keep, as it goes through their options one by one. */
  readonly fixed: readonly Bound[];
}

/** With few atoms, a class of scorers has each of its sizes in turn. Otherwise it may have any. */
export function defaultBoundsOf(shape: Shape, hasFewAtoms: boolean): DefaultBounds {
  const shapes = shapesIn(shape);
  const ofKind = (kind: Shape['kind']): Bound[] =>
    unique(shapes.flatMap((each) => (each.kind === kind && each.bound?.isDefault ? [each.bound] : [])));
  const counts = (bound: Bound): boolean => leavesOutsideTables(shape).some((leaf) => leaf.bound === bound);
  const fixed = ofKind('family').filter((bound) => hasFewAtoms || bound !== FEW_SCORERS);
  const lengths = ofKind('list').filter((bound) => [ONE_PREDICTOR, FEW_SCORERS].includes(bound));
  return {
    ranges: ofKind('leaf').filter((bound) => bound !== DRAWN_MASSES && counts(bound)),
    lengths: [
      ...lengths.filter((bound) => !fixed.includes(bound)),
      ...(shapes.some(isNotEmptyByDefault) ? [NOT_EMPTY] : []),
    ],
    fixed,
  };
}

function leavesOutsideTables(shape: Shape): Shape[] {
  if (shape.kind === 'leaf') return [shape];
  if (shape.kind === 'list') return shape.bound === TABLE_ROWS ? [] : leavesOutsideTables(shape.item);
  const members = shape.kind === 'fields' ? [shape.fields] : shape.members;
  return members.flatMap((fields) => Object.values(fields).flatMap(leavesOutsideTables));
}
