// Lists of unknown length. They hold no entries: they compute the entry at any one atom when it is asked for.
import { ZERO } from '../../../exact/rational.ts';
import { nextId, Unsupported } from '../../algebra/attempt.ts';
import { and, type Formula, ifElse, or, quantified, TRUE } from '../../algebra/formula.ts';
import { type Atom, constant, type Polynomial } from '../../algebra/polynomial.ts';
import { sumOver } from '../../algebra/sums.ts';
import { indicator, unknown } from '../../algebra/variables.ts';
import { isFraction, polynomialOf } from './numbers.ts';
import { aboutAtoms, decide, explore, IMPOSSIBLE, pathsOf, type Tree } from './paths.ts';
import { cellOf, isolated, noteRead } from './state.ts';
import { Index, Opaque, refusal, Sealed, Thrown } from './values.ts';

/** A way to combine one result for each entry. */
export interface Fold<T> {
  join(parts: readonly T[]): T;
  branch(condition: Formula, yes: T, no: T): T;
  over(atom: Atom, result: T): T;
}

export const ALL: Fold<Formula> = { join: and, branch: ifElse, over: (atom, body) => quantified('every', atom, body) };

export const TOTAL: Fold<Polynomial> = {
  join: (parts) => parts.reduce((a, b) => a.add(b), constant(0)),
  branch(condition, yes, no) {
    if (condition.kind !== 'sign') throw refusal('a sum whose terms each ask about all atoms');
    return no.add(indicator(condition).mul(yes.sub(no)));
  },
  over: sumOver,
};

type Visit<T> = (entry: unknown, index: Opaque) => T;

const lostIndex = (): Opaque =>
  new Sealed('number', 'a position in a filtered or joined list', 'map before you filter');

/** Entries that come from atoms, in a number that is unknown and may be 0. */
export class Entries extends Opaque {
  readonly type = 'object';
  readonly fold: <T>(how: Fold<T>, visit: Visit<T>) => T;

  constructor(fold: Entries['fold']) {
    super();
    this.fold = fold;
  }

  refusal(operation: string): Unsupported {
    const advice = 'use map, filter, flatMap, every, some, sum, least or greatest';
    return new Unsupported(`${operation} on a list over atoms`, advice, /^(slice|length|at|\[)/.test(operation));
  }

  /** Each entry replaced by the entries of a list, which may be a real one. */
  expand(convert: Visit<unknown>): Entries {
    const fold: Entries['fold'] = (how, visit) =>
      this.fold(how, (entry, index) =>
        foldAny(
          isolated(() => noted(convert(entry, index))),
          how,
          visit,
        ),
      );
    return uncatchable(() => computed(new Entries(fold)));
  }

  map(convert: Visit<unknown>): Entries {
    return this.expand((entry, index) => [convert(entry, index)]);
  }
}

/** A real run might stop before it reaches the entry that throws, so a `catch` must not rely on the error. */
export function uncatchable<T>(run: () => T): T {
  try {
    return run();
  } catch (thrown) {
    throw thrown instanceof Thrown ? new Thrown(thrown.value, false) : thrown;
  }
}

/** A real list is computed when it is made. So is this one, to meet whatever it throws and to note what it reads. */
function computed<L extends Entries>(list: L): L {
  list.fold(ALL, () => TRUE);
  return list;
}

export function foldAny<T>(list: unknown, how: Fold<T>, visit: Visit<T>): T {
  if (list instanceof Entries) return list.fold(how, (entry) => visit(entry, lostIndex()));
  if (!Array.isArray(list)) throw refusal('a value where a list should be', list);
  return how.join(withoutHoles(noted(list)).map((entry) => visit(entry, lostIndex())));
}

/** A real list that is read now, and will be again whenever a list that is made from it is asked for an entry. */
function noted<T>(list: T): T {
  if (Array.isArray(list)) noteRead(cellOf(list));
  return list;
}

/** Some operations skip a hole, and others read it as undefined. */
export function withoutHoles(list: unknown[]): unknown[] {
  for (let i = 0; i < list.length; i++) {
    if (!(i in list)) throw new Unsupported('a list with holes', 'give it every entry, as Array(n).fill(ZERO) does');
  }
  return list;
}

/** Lists, real or not, one after another. */
export function joined(lists: readonly unknown[]): Entries {
  const copies = lists.map((list) => (Array.isArray(list) ? list.slice() : list));
  return new Entries((how, visit) => how.join(copies.map((list) => foldAny(list, how, visit))));
}

/** The outcomes as one value. A branch that throws is left out: the caller has made sure that no atom takes it. */
function merged<T>(tree: Tree<T>, how: Fold<T>): T | undefined {
  if (!tree || !('condition' in tree)) return tree && 'value' in tree ? tree.value : undefined;
  const [yes, no] = [merged(tree.yes, how), merged(tree.no, how)];
  return yes === undefined || no === undefined ? (yes ?? no) : yes === no ? yes : how.branch(tree.condition, yes, no);
}

/** One entry for each atom of a list in the case. */
export class Column extends Entries {
  readonly list: string;
  readonly #entry: (index: Index) => unknown;
  /** Entries that have been computed, each with what was then assumed. */
  readonly #known: { atom: Atom; assumed: readonly Formula[]; entry: unknown }[] = [];
  #throwsNothing = false;

  private constructor(list: string, entry: (index: Index) => unknown) {
    super((how, visit) => {
      const { atom, tree } = explore(list, (index) => visit(this.at(index), index));
      const throws = pathsOf(tree).flatMap(({ conditions, outcome }) =>
        'thrown' in outcome ? [{ where: and(conditions), thrown: outcome.thrown }] : [],
      );
      // Which atom throws first is unknown, so an error cannot be caught. A domain's filter throws one fixed symbol.
      const excludes = ({ value, catchable }: Thrown): boolean =>
        catchable && typeof value === 'symbol' && value === throws[0].thrown.value;
      for (const catchable of [false, true]) {
        const found = throws.filter(({ thrown }) => excludes(thrown) === catchable);
        if (decide(quantified('some', atom, or(found.map(({ where }) => where))))) {
          throw new Thrown(found[0].thrown.value, catchable);
        }
      }
      const result = merged(tree, how);
      if (result === undefined) throw IMPOSSIBLE;
      return how.over(atom, result);
    });
    [this.list, this.#entry] = [list, entry];
  }

  static of(list: string, entry: (index: Index) => unknown): Column {
    const column = computed(new Column(list, entry));
    column.#throwsNothing = true;
    return column;
  }

  at(index: unknown): unknown {
    if (!(index instanceof Index) || index.list !== this.list) throw this.refusal('[…] at a number');
    const assumed = aboutAtoms();
    const known = this.#known.find(
      (each) => each.atom === index.atom && each.assumed.every((condition) => assumed.includes(condition)),
    );
    if (known) return known.entry;
    try {
      const entry = isolated(() => this.#entry(index));
      this.#known.push({ atom: index.atom, assumed: aboutAtoms(), entry });
      return entry;
    } catch (thrown) {
      throw thrown instanceof Thrown && this.#throwsNothing ? IMPOSSIBLE : thrown;
    }
  }

  override map(convert: Visit<unknown>): Column {
    return Column.of(this.list, (index) => convert(this.at(index), index));
  }

  /** The entries, which are fractions, as one polynomial in an atom. It may depend on no other. */
  formula(): { atom: Atom; value: Polynomial } {
    let atom = '';
    const over = (name: Atom, value: Polynomial): Polynomial => {
      atom = name;
      return value;
    };
    const value = this.fold({ ...TOTAL, over }, termOf);
    if (value.atoms.some((each) => each !== atom)) throw this.refusal('an extreme that depends on another atom');
    return { atom, value };
  }
}

export function termOf(entry: unknown): Polynomial {
  if (!isFraction(entry)) throw refusal('adding or ordering what is not a Rational', entry);
  return polynomialOf(entry);
}

/** What `add` adds to a running total, at each entry. It must not depend on that total in any other way. */
export function increments(list: Entries, add: (total: Polynomial, entry: unknown, index: Opaque) => unknown): Entries {
  const mark = `total#${nextId()}`;
  const total = unknown({ name: 'running total', value: () => ZERO }, [mark]);
  return list.map((entry, index) => {
    const added = termOf(add(total, entry, index)).sub(total);
    if (added.atoms.includes(mark)) throw list.refusal('a reduce that does more than add');
    return added;
  });
}
