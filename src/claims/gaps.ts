// A check returns both sides of each comparison, so each case tells how far it is from making the check true or false.
import type { Rational } from '../exact/rational.ts';
import type { Atom, Check, Comparison, Difference, Evaluated } from '../logic/check.ts';
import { HOLDS_AT, meaning } from '../logic/meaning.ts';
import type { Gap } from '../search/guided/gap.ts';
import { truthOf } from './judge.ts';
import { differenceBetween, differenceOf, exactly, pairsIn, type Tolerance } from './sides.ts';

/** One way for a check to have the wanted truth value. */
interface Way extends Gap {
  /** It is so already. In a numeric claim, it is so by more than the tolerance, and so not through rounding. */
  readonly isMet: boolean;
  /** Its distance says something. That of a boolean is only 0 or 1. */
  readonly hasSlope: boolean;
}

export interface CheckGaps {
  readonly region: string;
  readonly gaps: readonly Gap[];
  readonly isClearlyMet: boolean;
}

interface Notes {
  readonly tolerance: Tolerance;
  region: string;
  unlabelled: number;
}

/** A check with a comparison for each atom is searched as if it had no more than this many. */
const MOST_UNLABELLED = 6;
const MOST_RESIDUALS = 16;
/** Numeric sides this close are equal up to rounding. Those that are this far apart differ by more than rounding. */
const [ROUNDING, BEYOND_ROUNDING] = [1e-13, 1e-10];

const flat = (isMet: boolean): Way => ({ name: '', relative: 1, absolute: 1, isMet, hasSlope: false });

/** The ways to give a check the truth value `wanted`. */
export function gapsIn(check: Check, wanted: boolean, tolerance: Tolerance): CheckGaps {
  const notes = { tolerance, region: '', unlabelled: 0 };
  const ways = meaning<readonly Way[]>(check, wanted, {
    join: (needsAll, parts, read) => (needsAll ? together : either)(parts.map((part) => read(part))),
    atom: (fact, value) => [wayOf(fact, value, notes)],
  });
  const nearestByName = new Map<string, Way>();
  // 0 ≤ 0 would always be the nearest, and hide the other comparisons of its name.
  const distance = ({ relative, isVoid, isMet }: Way): number => (isVoid && !isMet ? 2 : relative);
  for (const way of ways) {
    if (!way.hasSlope) continue;
    const nearest = nearestByName.get(way.name);
    if (!nearest || distance(way) < distance(nearest)) nearestByName.set(way.name, way);
  }
  return { region: notes.region, gaps: [...nearestByName.values()], isClearlyMet: ways.some(({ isMet }) => isMet) };
}

function either(parts: readonly (readonly Way[])[]): Way[] {
  // A check may have thousands of parts, and `flat` takes several times as long.
  const all: Way[] = [];
  for (const ways of parts) for (const way of ways) all.push(way);
  return all;
}

/** Each way of the last part that has a slope, with what the nearest way of each other part still lacks. */
function together(parts: readonly (readonly Way[])[]): readonly Way[] {
  if (parts.some(({ length }) => length === 0)) return [];
  if (parts.length === 0) return [flat(true)];
  const sloped = parts.findLastIndex((ways) => ways.some(({ hasSlope }) => hasSlope));
  const main = sloped === -1 ? 0 : sloped;
  let lacking = NOTHING_LACKING;
  for (let i = 0; i < parts.length; i++) {
    if (i === main || parts[i].some(({ isMet }) => isMet)) continue;
    const nearest = parts[i].reduce((a, b) => (b.relative < a.relative ? b : a));
    lacking = after(lacking, nearest);
  }
  return lacking === NOTHING_LACKING ? parts[main] : parts[main].map((way) => after(lacking, way));
}

const NOTHING_LACKING: Way = { name: '', relative: 0, absolute: 0, isMet: true, hasSlope: true };

/** A way that counts only once something else that is lacking has been met. */
function after(lacking: Way, way: Way): Way {
  const open = way.isMet ? NOTHING_LACKING : way;
  return {
    name: way.name,
    relative: lacking.relative + Math.max(0, open.relative),
    absolute: lacking.absolute + Math.max(0, open.absolute),
    isVoid: way.isVoid,
    residuals: lacking.residuals ?? open.residuals,
    isBlocked: lacking.isBlocked || open.isBlocked || !open.hasSlope,
    isMet: false,
    hasSlope: way.hasSlope,
  };
}

function plainWay(truth: boolean | undefined, wanted: boolean, notes: Notes): Way {
  notes.region += Number(truth ?? true);
  return flat(truth === wanted);
}

/** A formula may compare each pair of its members, and a name that is built anew is slow to look up. */
const formulaNames = new Map<string, readonly string[]>();

function nameOf(fact: Comparison | Evaluated, wanted: boolean, notes: Notes): string {
  const { label, relation } = fact;
  if (!('difference' in fact)) return `${label || notes.unlabelled++ % MOST_UNLABELLED} ${relation} ${wanted}`;
  let names = formulaNames.get(fact.label);
  if (!names) {
    names = [false, true].map((each) => `${label} ${each}`);
    formulaNames.set(fact.label, names);
  }
  return names[Number(wanted)];
}

function wayOf(fact: Atom | boolean, wanted: boolean, notes: Notes): Way {
  if (typeof fact === 'boolean') return plainWay(fact, wanted, notes);
  try {
    const { relation } = fact;
    if (relation === 'in' || relation === 'same set' || !('difference' in fact || pairsIn(fact.left, fact.right))) {
      return plainWay(truthOf(fact, notes.tolerance), wanted, notes);
    }
    const name = nameOf(fact, wanted, notes);
    if (relation === '=') return (wanted ? toEquality : fromEquality)(fact, name, notes);
    const { sign, relative, absolute, isVoid } = differenceOf(fact, notes.tolerance);
    const holds = HOLDS_AT[relation].includes(sign ?? 0);
    notes.region += Number(holds);
    // Rounding makes ties, so in a numeric claim a tie does not break a strict inequality.
    const isClear = sign === 0 ? absolute === 0 && (wanted || !notes.tolerance) : sign !== undefined;
    const [isMet, turn] = [holds === wanted && isClear, wanted ? 1 : -1];
    return { name, relative: turn * relative, absolute: turn * absolute, isVoid, isMet, hasSlope: true };
  } catch {
    // The verdict did not need this comparison, as when its premise is false, so it need not be defined.
    return flat(false);
  }
}

function differencesIn(fact: Comparison | Evaluated): Difference[] {
  if ('difference' in fact) return [fact.difference];
  return (pairsIn(fact.left, fact.right) ?? []).map(([left, right]) => differenceBetween(left, right, undefined));
}

/** The greatest difference, in the unit of a tolerance. */
function errorOf(differences: readonly Difference[], tolerance: Tolerance): number {
  const errors = differences.map(({ relative, absolute }) =>
    Math.min(2 * Math.abs(relative), tolerance?.relative ? Number.POSITIVE_INFINITY : Math.abs(absolute)),
  );
  return errors.reduce((a, b) => Math.max(a, b), 0);
}

function fromEquality(fact: Comparison | Evaluated, name: string, notes: Notes): Way {
  const { tolerance } = notes;
  const way = plainWay(truthOf(fact, tolerance), false, notes);
  if (!tolerance) return way;
  // An approximation can be pushed past its tolerance. Rounding errors are not worth following.
  const error = errorOf(differencesIn(fact), tolerance);
  const room = 1 - error / (tolerance.tolerance || 1);
  return error > BEYOND_ROUNDING ? { ...way, name, relative: room, absolute: room, hasSlope: true } : flat(false);
}

function residualsOf(fact: Comparison | Evaluated): Rational[] | undefined {
  try {
    if (!('difference' in fact)) return pairsIn(fact.left, fact.right)?.map(([a, b]) => exactly(a).sub(exactly(b)));
    const residual = fact.residual();
    return residual && [residual];
  } catch {
    // As in `wayOf`.
    return undefined;
  }
}

function toEquality(fact: Comparison | Evaluated, name: string, notes: Notes): Way {
  const { tolerance } = notes;
  const holds = truthOf(fact, tolerance) === true;
  const differences = differencesIn(fact);
  const total = (measure: 'relative' | 'absolute'): number =>
    differences.reduce((sum, each) => sum + Math.abs(each[measure]), 0);
  notes.region += holds || differences.length !== 1 ? Number(holds) : differences[0].absolute < 0 ? '<' : '>';
  return {
    name,
    relative: total('relative') / (differences.length || 1),
    absolute: total('absolute'),
    residuals: differences.length <= MOST_RESIDUALS ? () => residualsOf(fact) : undefined,
    isMet: holds && (!tolerance || errorOf(differences, tolerance) <= ROUNDING),
    hasSlope: true,
  };
}
