// Which numbers of classes a subject gets.
import { family } from '../../domains/compose.ts';
import type { Domain } from '../../domains/domain.ts';
import type { Conventions } from './conventions.ts';

/** Up to here every K is tried, and an ordinary input has every class. Beyond, a batch seldom has them all. */
export const FEW_CLASSES = 16;
/** Between the few and the greatest, these are only for shrinking. Each is one past a round number. */
const STEPS = [17, 33, 65, 101, 129, 257, 513];

/** Unless a subject says otherwise. */
const USUAL = [2, 3, 4, 10];

export function greatestClasses({ classes, maxClasses }: Conventions): number {
  return classes ?? maxClasses ?? Math.max(...USUAL);
}

/** How many small cases one is worth that holds a whole K × K matrix. */
export const matrixCost = (classes: number): number => Math.max(1, classes ** 2 / 100_000);

export function isClass(label: number | undefined, conventions: Conventions): boolean {
  return label !== undefined && label >= 0 && label < greatestClasses(conventions);
}

/** Each K that is drawn, in rising order. */
export function classCounts(conventions: Conventions): number[] {
  const greatest = greatestClasses(conventions);
  if (conventions.classes !== undefined) return [greatest];
  if (conventions.maxClasses === undefined) return USUAL;
  return [...Array.from({ length: Math.min(greatest - 1, FEW_CLASSES) - 1 }, (_, i) => i + 2), greatest];
}

/** Each K but one that lies far above the rest, and so has a shorter search of its own. */
export function commonCounts(conventions: Conventions): number[] {
  const all = classCounts(conventions);
  return all.filter((classes, i) => i === 0 || (classes === all[i - 1] + 1 && classes <= FEW_CLASSES));
}

/** A record for each number of classes, whose value also holds that number. Only those of `drawn` occur at random. */
export function byClasses<T extends object>(
  conventions: Conventions,
  member: (classes: number) => Domain<T>,
  drawn: readonly number[] = classCounts(conventions),
): Domain<T & { readonly classes: number }> {
  const counts = classCounts(conventions);
  const between = STEPS.filter((step) => step > counts[0] && step < greatestClasses(conventions));
  const options = counts.toSpliced(-1, 0, ...between);
  const odds = options.map((classes) => Number(drawn.includes(classes)));
  return family('classes', options, (classes) => member(classes).map((value) => ({ ...value, classes })), odds);
}
