// A fact is an object, so `every`, `&&` and `if` take it as true whatever it says. Nothing can see that happen. But
// such a check behaves differently when it gets `false` in place of the fact, and one that only leaves a fact unused
// does not. So a check that leaves facts out of its result is run again in that way.
import { format } from '../domains/shown.ts';
import { type Check, isList } from '../logic/check.ts';
import { type WastedCalls, wastedCalls } from './wasted-calls.ts';

/** Numbers the facts that are built while a run is watched. A copy of a fact keeps it. */
const SERIAL = Symbol('serial');
type Numbered = Check & { [SERIAL]?: number };

interface Watch {
  readonly first: number;
  readonly facts: Check[];
  /** Positions, in the order of building. */
  readonly falsified?: (position: number) => boolean;
  readonly traced?: readonly number[];
  readonly traces: Error[];
}

let watch: Watch | undefined;
let serial = 0;

/** Every fact passes through here. */
export function built<F extends Check>(fact: F): F {
  if (!watch) return fact;
  const position = watch.facts.push(fact) - 1;
  (fact as Numbered)[SERIAL] = serial++;
  if (watch.traced?.includes(position)) watch.traces.push(new Error());
  return watch.falsified?.(position) ? (false as F) : fact;
}

/** What user code gave for one case: a check, or nothing if the case is left out. */
type Run = { readonly check: Check } | undefined;
type Watched<R extends Run> = Watch & { readonly result: R };

function watchedRun<R extends Run>(run: () => R, how?: Pick<Watch, 'falsified' | 'traced'>): Watched<R> {
  const outer = watch;
  const own = { first: serial, facts: [], traces: [], result: undefined as R, ...how };
  watch = own;
  try {
    own.result = run();
    return own;
  } finally {
    watch = outer;
  }
}

/** It leaves out what lies within a part for which `see` gives false. */
function visit(check: Check | undefined, see: (part: Numbered) => unknown): void {
  if (check === undefined || check === null) return;
  if (see(check) === false || typeof check !== 'object') return;
  if (isList(check)) for (const part of check) visit(part, see);
  else if (check.relation === 'not') visit(check.check, see);
  else if (check.relation === 'or') visit(check.checks, see);
  else if (check.relation === '⇒') visit([check.premise, check.conclusion], see);
  else if (check.relation === '⇔') visit([check.first, check.second], see);
}

const positionOf = (part: Numbered, { first }: Watch): number => (part[SERIAL] ?? Number.NaN) - first;

function unusedIn(watched: Watched<Run>): number[] {
  const isUsed = new Uint8Array(watched.facts.length);
  visit(watched.result?.check, (part) => {
    if (positionOf(part, watched) >= 0) isUsed[positionOf(part, watched)] = 1;
  });
  const unused: number[] = [];
  for (let i = 0; i < isUsed.length; i++) {
    const fact = watched.facts[i];
    // The list of `allOf` may have been spread into another. Only that of facts which are all unused was surely not.
    if (!isUsed[i] && (!isList(fact) || isWasted(fact, watched, isUsed))) unused.push(i);
  }
  return unused;
}

function isWasted(list: readonly Check[], watched: Watch, isUsed: Uint8Array): boolean {
  return list.length > 0 && list.every((part) => !isList(part) && isUsed[positionOf(part, watched)] === 0);
}

/** The way that a run took, and what its result says, or would say with some facts replaced by `false`. */
function outlineOf(watched: Watched<Run>, falsified?: Watch['falsified']): string {
  const parts: unknown[] = [watched.facts.length];
  visit(watched.result?.check, (part) => {
    const own = falsified?.(positionOf(part, watched)) ? false : part;
    parts.push(typeof own !== 'object' ? own : isList(own) ? `[${own.length}` : positionOf(own, watched));
    if (typeof own === 'object' && 'left' in own) parts.push(format(own.left), format(own.right));
    return own !== false;
  });
  return parts.join();
}

/** A run that throws, or has an undefined side, shows nothing: it may have read a field of the `false`. */
function probe(run: () => Run, how: Parameters<typeof watchedRun>[1]): Watched<Run> | undefined {
  try {
    return watchedRun(run, how);
  } catch {
    return undefined;
  }
}

const ADVICE = {
  tested:
    'a fact was used as true or false, but it is an object, which JavaScript always takes as true. Write list.map(…) ' +
    'for every, anyOf(...list.map(…)) for some, [f, g] for &&, anyOf(f, g) for ||, not(f) for !, and implies(f, g) ' +
    'for if. A hypothesis needs a boolean, such as a.le(b)',
  overwritten:
    'a loop wrote each fact over the last, so only one was checked. Collect them in a list, as with list.map(…)',
  dropped: 'a fact was built and thrown away. It is no assertion: return it, in a list if there are several',
};

function slipAt(run: () => Run, position: number, advice: string): TypeError {
  const [trace = new Error()] = probe(run, { traced: [position] })?.traces ?? [];
  return Object.assign(new TypeError(advice), { stack: trace.stack });
}

/** Throws if the run wastes a fact. `check` is the user's function, for its text. */
export function withoutSlips<R extends Run>(run: () => R, check: object): R {
  const watched = watchedRun(run);
  const { facts, result } = watched;
  if (facts.length === 0) return result;
  const unused = facts.length === 1 && facts[0] === result?.check ? [] : unusedIn(watched);
  const wasted = wastedCalls(check);
  if (unused.length > 0) refuseTruthTests(run, watched, unused, wasted);
  if (wasted.testedRelations.size > 0) refuseTestedFacts(run, watched, wasted.testedRelations);
  return result;
}

/** A fact may be tested and returned too. Then `false` in its place changes more of the result than that place. */
function refuseTestedFacts(run: () => Run, watched: Watched<Run>, relations: ReadonlySet<string>): void {
  const isTested = watched.facts.map(
    (fact) => typeof fact === 'object' && 'relation' in fact && relations.has(fact.relation),
  );
  if (!isTested.includes(true)) return;
  const falsified = (position: number): boolean => isTested[position];
  const control = probe(run, {});
  if (!control || outlineOf(control) !== outlineOf(watched)) return;
  const other = probe(run, { falsified });
  const outline = other && outlineOf(other);
  if (outline && !outline.includes('undefined') && outline !== outlineOf(watched, falsified)) {
    throw slipAt(run, isTested.indexOf(true), ADVICE.tested);
  }
}

function refuseTruthTests(run: () => Run, watched: Watched<Run>, unused: number[], wasted: WastedCalls): void {
  const outline = outlineOf(watched);
  const differs = (other: Watched<Run> | undefined): boolean => {
    const own = other ? outlineOf(other) : outline;
    return own !== outline && !own.includes('undefined');
  };
  const ends = [...new Set([unused[0], unused[unused.length - 1]])];
  const control = probe(run, { traced: ends });
  // A check that keeps facts between runs cannot be probed: it would keep the `false`.
  if (!control || differs(control)) return;
  const all = new Set(unused);
  const choices = [(position: number) => position === unused[0], (position: number) => all.has(position)];
  if (choices.slice(0, ends.length).some((falsified) => differs(probe(run, { falsified })))) {
    throw slipAt(run, unused[0], ADVICE.tested);
  }
  // A list of facts is true whatever it holds, `false` too. Only the source and the stack show what became of it.
  const { tested, dropped, overwritten } = wasted;
  for (const [i, { stack = '' }] of control.traces.entries()) {
    const callers = [...stack.split('at watchedRun')[0].matchAll(/^\s+at (?:\S+\.)?(\S+) .*\(/gm)].map(
      ([, name]) => name,
    );
    if (callers.some((name) => tested.has(name))) throw slipAt(run, ends[i], ADVICE.tested);
    if (callers.some((name) => dropped.has(name))) throw slipAt(run, ends[i], ADVICE.dropped);
    if (callers.some((name) => overwritten.has(name))) throw slipAt(run, ends[i], ADVICE.overwritten);
  }
}

/**
 * `f || g` is f, and may not even build g. That matters only where f is false, and shows as another fact in its place
 * when the check gets `false` for it. `filter(Boolean)` only leaves it out.
 */
export function refuseAlternatives(run: () => Run, isFalse: (fact: Check) => boolean): void {
  const watched = watchedRun(run);
  const unused = new Set(unusedIn(watched));
  const wrong = watched.facts.map((fact, position) => !unused.has(position) && !isList(fact) && isFalse(fact));
  const other = wrong.includes(true) && probe(run, { falsified: (position) => wrong[position] });
  if (!other) return;
  const stillUnused = new Set(unusedIn(other));
  const isNew = (position: number): boolean => position >= wrong.length || unused.has(position);
  if (other.facts.some((_, position) => isNew(position) && !stillUnused.has(position))) {
    throw slipAt(run, wrong.indexOf(true), ADVICE.tested);
  }
}
