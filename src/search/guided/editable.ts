import type { Raw, Shape } from '../cases/shape.ts';
import type { Random } from './random.ts';
import { isNumberSlot, type NumberSlot, position, type Slot, slotsOf, valueNear, withValues } from './slots.ts';
import { DECADES, MOVE, SLACK } from './tuning.ts';

/** A case, and what may be changed in it. */
export interface Editable {
  readonly shape: Shape;
  readonly raw: Raw;
  readonly slots: readonly Slot[];
  readonly numbers: readonly NumberSlot[];
}

export function editableOf(shape: Shape, raw: Raw, isFree: (slot: Slot) => boolean = () => true): Editable {
  const slots = slotsOf(shape, raw).filter(isFree);
  return { shape, raw, slots, numbers: slots.filter(isNumberSlot) };
}

/** A step on a random scale: that of the whole range, of the value itself, or of its distance from the nearer end. */
export function stepFor({ shape: { range }, raw }: NumberSlot, random: Random): number {
  const [low, at, high] = [range.low.toNumber(), position(raw), range.high.toNumber()];
  const usual = Math.min(high - low, Math.max(1, Math.abs(at)));
  const size =
    random.pick([usual, usual, high - low, MOVE.pastEnd * Math.min(at - low, high - at) || usual]) *
    random.scale(DECADES.wide);
  return random.sign() * (range.whole ? Math.ceil(size) : size);
}

/** The case with each of these slots moved by about its step. */
export function shifted(
  raw: Raw,
  slots: readonly NumberSlot[],
  stepOf: (slot: NumberSlot, index: number) => number,
): Raw {
  return withValues(raw, slots, (slot, i) => {
    const step = stepOf(slot, i);
    return step === 0 ? undefined : valueNear(slot, position(slot.raw) + step, Math.abs(step) * SLACK.usual);
  });
}
