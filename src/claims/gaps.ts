// A check returns both sides of each comparison, so each case tells how far it is from making the check true or false.
import { Rational } from '../exact/rational.ts';
import type { Gap } from '../search/guided/gap.ts';
import type { Check, Comparison, Side } from './facts.ts';
import { exactSides, isList, judge, order, type Tolerance } from './judge.ts';

/** One way for a check to have the wanted truth value. */
interface Way extends Gap {
  /** It is so already. In a numeric claim, it is so by more than the tolerance, and so not through rounding. */
  readonly isMet: boolean;
  /** Its distance says something. That of a boolean is only 0 or 1. */
  readonly hasSlope: boolean;
}

export interface Survey {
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

/** The ways to make a check true. */
export function survey(check: Check, tolerance: Tolerance): Survey {
  const notes = { tolerance, region: '', unlabelled: 0 };
  const nearestByName = new Map<string, Way>();
  const ways = waysOf(check, true, notes);
  // 0 ≤ 0 would always be the nearest, and hide the other comparisons of its name.
  const distance = ({ relative, isVoid, isMet }: Way): number => (isVoid && !isMet ? 2 : relative);
  for (const way of ways) {
    if (!way.hasSlope) continue;
    const nearest = nearestByName.get(way.name);
    if (!nearest || distance(way) < distance(nearest)) nearestByName.set(way.name, way);
  }
  return { region: notes.region, gaps: [...nearestByName.values()], isClearlyMet: ways.some(({ isMet }) => isMet) };
}

/** `needsAll` is whether each part must have its truth value, or one is enough. */
function joined(parts: readonly (readonly Way[])[], needsAll: boolean): Way[] {
  if (needsAll) return together(parts);
  // A check may have thousands of parts, and `flat` takes several times as long.
  const all: Way[] = [];
  for (const ways of parts) for (const way of ways) all.push(way);
  return all;
}

function waysOf(check: Check, wanted: boolean, notes: Notes): Way[] {
  if (typeof check === 'boolean') {
    notes.region += Number(check);
    return [flat(check === wanted)];
  }
  const ofEach = (parts: readonly Check[]): Way[][] => parts.map((part) => waysOf(part, wanted, notes));
  if (isList(check)) return joined(ofEach(check), wanted);
  switch (check?.relation) {
    case 'not':
      return waysOf(check.check, !wanted, notes);
    case 'or':
      return joined(ofEach(check.checks), !wanted);
    case '⇒':
      return joined([waysOf(check.premise, !wanted, notes), waysOf(check.conclusion, wanted, notes)], !wanted);
    case '⇔': {
      const withFirst = (first: boolean): Way[] =>
        together([waysOf(check.first, first, notes), waysOf(check.second, first === wanted, notes)]);
      return [...withFirst(true), ...withFirst(false)];
    }
    default:
      try {
        if (check.relation === 'in' || check.relation === 'same set' || !isNumeric(check.left, check.right)) {
          return waysOf(judge(check, notes.tolerance).holds, wanted, notes);
        }
        const name = `${check.label || notes.unlabelled++ % MOST_UNLABELLED} ${check.relation} ${wanted}`;
        return [(check.relation === '=' ? equation : inequality)(check, name, wanted, notes)];
      } catch {
        // The verdict did not need this comparison, as when its premise is false, so it need not be defined.
        return [flat(false)];
      }
  }
}

function isNumeric(left: Side, right: Side): boolean {
  if (isList(left) && isList(right)) {
    return left.length === right.length && left.every((entry, i) => isNumeric(entry, right[i]));
  }
  return [left, right].some((side) => side instanceof Rational || typeof side === 'number');
}

/** Each way of the last part that has a slope, with what the nearest way of each other part still lacks. */
function together(parts: readonly (readonly Way[])[]): Way[] {
  if (parts.some(({ length }) => length === 0)) return [];
  if (parts.length === 0) return [flat(true)];
  const sloped = parts.findLastIndex((ways) => ways.some(({ hasSlope }) => hasSlope));
  const main = sloped === -1 ? 0 : sloped;
  const lacking = parts
    .filter((ways, i) => i !== main && !ways.some(({ isMet }) => isMet))
    .map((ways) => ways.reduce((a, b) => (b.relative < a.relative ? b : a)));
  if (lacking.length === 0) return [...parts[main]];
  return parts[main].map((way) => {
    const open = way.isMet ? lacking : [...lacking, way];
    const total = (measure: 'relative' | 'absolute'): number =>
      open.reduce((sum, each) => sum + Math.max(0, each[measure]), 0);
    const isBlocked = open.some((each) => each.isBlocked || !each.hasSlope);
    const { residuals } = open.find((each) => each.residuals) ?? {};
    const { name, isVoid, hasSlope } = way;
    const [relative, absolute] = [total('relative'), total('absolute')];
    return { name, relative, absolute, isVoid, residuals, isBlocked, isMet: false, hasSlope };
  });
}

/** left − right, and the size of the two, as doubles. */
function difference(left: Rational, right: Rational): { gap: number; size: number } {
  const [x, y] = [left.toNumber(), right.toNumber()];
  const size = Math.abs(x) + Math.abs(y);
  if (!Number.isFinite(size)) return { gap: left.compare(right), size: 1 };
  if (Math.abs(x - y) > 1e-9 * size) return { gap: x - y, size };
  return { gap: left.eq(right) ? 0 : left.sub(right).toNumber(), size: size || 1 };
}

function inequality({ relation, left, right }: Comparison, name: string, wanted: boolean, notes: Notes): Way {
  const [a, b] = exactSides(left, right);
  const { gap, size } = difference(a, b);
  const sign = notes.tolerance ? order(left, right, notes.tolerance) : Math.sign(gap);
  const tieWillDo = (relation === '≤') === wanted;
  const absolute = wanted ? gap : -gap;
  // Rounding makes ties, so in a numeric claim a tie does not break a strict inequality.
  const isMet = sign === 0 ? tieWillDo && gap === 0 && (wanted || !notes.tolerance) : absolute < 0;
  notes.region += Number(sign < 0 || (sign === 0 && relation === '≤'));
  return { name, relative: absolute / size, absolute, isVoid: gap === 0 && a.sign === 0, isMet, hasSlope: true };
}

function equation(fact: Comparison, name: string, wanted: boolean, notes: Notes): Way {
  const { tolerance } = notes;
  const { holds } = judge(fact, tolerance);
  if (!wanted && !tolerance) {
    notes.region += Number(holds);
    return flat(!holds);
  }
  const [lefts, rights] = [fact.left, fact.right].map((side) => [side as unknown].flat(8) as Side[]);
  const pairs = lefts.map((left, i) => exactSides(left, rights[i]));
  const gaps = pairs.map(([a, b]) => difference(a, b));
  const floor = tolerance?.relative ? 0 : 1;
  const error = Math.max(0, ...gaps.map(({ gap, size }) => Math.abs(gap) / Math.max(floor, size / 2)));
  if (!wanted) {
    notes.region += Number(holds);
    // An approximation can be pushed past its tolerance. Rounding errors are not worth following.
    const room = 1 - error / (tolerance?.tolerance || 1);
    return error > BEYOND_ROUNDING
      ? { name, relative: room, absolute: room, isMet: !holds, hasSlope: true }
      : flat(false);
  }
  notes.region += holds || pairs.length > 1 ? Number(holds) : gaps[0].gap < 0 ? '<' : '>';
  return {
    name,
    relative: gaps.reduce((sum, { gap, size }) => sum + Math.abs(gap) / size, 0) / (gaps.length || 1),
    absolute: gaps.reduce((sum, { gap }) => sum + Math.abs(gap), 0),
    residuals: pairs.length <= MOST_RESIDUALS ? pairs.map(([a, b]) => a.sub(b)) : undefined,
    isMet: holds && (!tolerance || error <= ROUNDING),
    hasSlope: true,
  };
}
