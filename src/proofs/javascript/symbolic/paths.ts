// Runs code once for each way in which its comparisons can fall.
import { spend, Unsupported } from '../../algebra/attempt.ts';
import { differenceOf, type Formula, negation, type Signs } from '../../algebra/formula.ts';
import { atomOf, type Polynomial } from '../../algebra/polynomial.ts';
import { hasSign, possibleSigns } from '../../algebra/signs.ts';
import { isolated } from './state.ts';
import { Index, Thrown } from './values.ts';

/** Thrown where no real case can be. */
export const IMPOSSIBLE = Symbol('impossible');

export type Outcome<T> = { readonly value: T } | { readonly thrown: Thrown } | undefined;
export type Tree<T> = Outcome<T> | { readonly condition: Formula; readonly yes: Tree<T>; readonly no: Tree<T> };

/** One run: of the whole claim, or of a callback on one atom. */
interface Frame {
  readonly index: Index | undefined;
  readonly conditions: Formula[];
  /** Values that are right for as long as the run lasts. */
  readonly kept: Map<unknown, Map<string, unknown>>;
}

const frames: Frame[] = [];
const STEPS_OF_A_RUN = 50;

/** Each way through a callback on an atom, with the way that led to the callback. Whoever reads it clears it first. */
export const branchesOnAtoms = new Map<string, readonly Formula[]>();

function noteBranch(): void {
  const conditions = given();
  branchesOnAtoms.set(conditions.map(({ id }) => id).join(), conditions);
}

/** Every outcome of `run`: on the whole case, or on any one atom of a list. */
export function explore<T>(list: string | undefined, run: (index: Index) => T): { atom: string; tree: Tree<T> } {
  const atom = atomOf(list ?? '', frames.length);
  const visit = (assumed: readonly Formula[]): Tree<T> => {
    spend(STEPS_OF_A_RUN);
    const [index, conditions] = [new Index(atom), [...assumed]];
    let tree: Tree<T>;
    frames.push({ index: list === undefined ? undefined : index, conditions, kept: new Map() });
    try {
      tree = { value: isolated(() => run(index)) };
      if (list !== undefined && conditions.length > 0) noteBranch();
    } catch (thrown) {
      if (thrown instanceof Thrown) tree = { thrown };
      else if (thrown !== IMPOSSIBLE) throw thrown;
    } finally {
      frames.pop();
    }
    while (conditions.length > assumed.length) {
      const condition = conditions.pop() as Formula;
      tree = { condition, yes: tree, no: visit([...conditions, negation(condition)]) };
    }
    return tree;
  };
  return { atom, tree: visit([]) };
}

export interface Branch<T> {
  readonly conditions: readonly Formula[];
  readonly outcome: NonNullable<Outcome<T>>;
}

export function pathsOf<T>(tree: Tree<T>, conditions: readonly Formula[] = []): Branch<T>[] {
  if (!tree) return [];
  if (!('condition' in tree)) return [{ conditions, outcome: tree }];
  return [
    ...pathsOf(tree.yes, [...conditions, tree.condition]),
    ...pathsOf(tree.no, [...conditions, negation(tree.condition)]),
  ];
}

const given = (): Formula[] => ([] as Formula[]).concat(...frames.map(({ conditions }) => conditions));

/** That a value has one of the signs, simplified by what this run already knows. */
export const signHere = (value: Polynomial, signs: Signs): Formula => hasSign(value, signs, given());

/** The atom at position 0, which is the same throughout a case. */
export const firstOf = (list: string): Index => new Index(atomOf(list, 'first'));

/** What this run has assumed about the atoms that it is visiting. */
export const aboutAtoms = (): Formula[] => frames.slice(1).flatMap(({ conditions }) => conditions);

/** Whether a formula holds in this run. If that is open, it holds, and `explore` comes back for the other answer. */
export function decide(formula: Formula): boolean {
  if ('parts' in formula) return formula.parts[formula.kind === 'and' ? 'every' : 'some'](decide);
  // The answer belongs to the innermost run whose atom it depends on: it is the same for the atoms of any later one.
  const depths = formula.atoms.map((atom) =>
    atom.endsWith('#first') ? 0 : frames.findIndex(({ index }) => index?.atom === atom),
  );
  if (depths.includes(-1)) throw new Unsupported('comparing a running total', 'use sum, least or greatest');
  const { conditions } = frames[Math.max(0, ...depths)];
  if (formula.kind === 'sign') {
    const possible = possibleSigns(differenceOf(formula), conditions);
    if ((possible & formula.signs) === 0) return false;
    if ((possible & ~formula.signs) === 0) return true;
  }
  if (conditions.includes(negation(formula))) return false;
  if (!conditions.includes(formula)) conditions.push(formula);
  return true;
}

export function assume(holds: boolean): void {
  if (!holds) throw IMPOSSIBLE;
}

/** What this run or an enclosing one has kept under the two keys. Without that, `make` gives it, if it is there. */
export function kept<T>(owner: unknown, name: string, make?: () => T): T {
  const found = frames.find((each) => each.kept.get(owner)?.has(name));
  if (found || !make) return found?.kept.get(owner)?.get(name) as T;
  const [value, frame] = [make(), frames[frames.length - 1]];
  frame.kept.set(owner, (frame.kept.get(owner) ?? new Map()).set(name, value));
  return value;
}
