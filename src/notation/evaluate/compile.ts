// The way in to evaluation.
//
//   const compiled = compileFormula(formula);               // once; it takes an Objective too
//   compiled.work({ X: 3 });                                // about how many operations a case of these sizes takes
//   const evaluation = compiled.at({ X: 3 }, { D, s, rho }, { effort: 'quick' });
//   evaluation.assume(0); evaluation.show();                // Checks, with Evaluated leaves
//
// `at` computes nothing, and each method computes only what it needs. So `values` may lack the variables that a method
// does not read: `ends` reads only earlier ones. Make a new evaluation after changing a value. Old evaluations, and the
// leaves of their checks, stay usable.
//
// A value is a Rational, in nested arrays in the order of the variable's sets. Y = {+1, −1} is in that order, a
// distribution is its masses D[x][y], and a loss is a `Loss` of the model. Values are not checked against their types.
//
// A method throws an `UndefinedError`, whose message starts with file:line:column, if something has no value. It throws
// `TooCostly` rather than pass the limit on work, or meet a number beyond exp(1e15).
import { Rational, rational } from '../../exact/rational.ts';
import { TooCostly, UNDECIDED } from '../../exact/real/enclosures.ts';
import { middle } from '../../exact/real/interval.ts';
import { UndefinedError } from '../../exact/undefined-error.ts';
import type { Check, Difference } from '../../logic/check.ts';
import { type Core, type Index, nodesOf, type Term } from '../core.ts';
import { type End, type Formula, type Let, type Objective, rootsOf, type Variable } from '../formula.ts';
import { LIMITS } from '../limits.ts';
import { placeText } from '../syntax/mistake.ts';
import { type Builder, Checks, labelOf, type Members, type Owner, orNoValue } from './checks.ts';
import { Levels, unlessCostly } from './levels.ts';
import { Plan, type Sizes } from './plan.ts';
import { type Effort, type Spent, State, type Value } from './state.ts';

export { memberText } from './checks.ts';
export type { Table, Value } from './state.ts';
export { type Sizes, TooCostly };

export interface Options {
  /**
   * `quick`, the default, uses doubles and fractions, which tell apart sides of any size that differ in the first 12
   * digits or so. `full` goes on to long decimals where those do not. An identity with logarithms then costs milliseconds.
   * `guess` also takes sides of ordinary size that agree to 150 digits as equal. It is no proof, so it must refute nothing.
   */
  readonly effort?: Effort;
  /** The limit on operations, by default LIMITS.work. Each takes some tens of nanoseconds. */
  readonly work?: number;
}

/** An end of a variable's interval. An irrational one is moved inwards, by about 1e-15 of its size. */
export interface Bound {
  readonly value: Rational;
  readonly isIncluded: boolean;
}

export interface Computed {
  /** The value, if it is a fraction. */
  readonly exact: Rational | undefined;
  /** A double near it. It may be infinite, and is NaN if the enclosures were too wide. */
  readonly approximate: number;
  /** A short fraction, or else a decimal with so many significant digits. */
  text(digits?: number): string;
}

export type TextTable = string | readonly TextTable[];

export interface ShownLet {
  readonly name: string;
  /** One for each level of `value`, over a named set. */
  readonly indices: readonly Index[];
  readonly value: TextTable;
}

/** A comparison that was met inside […], P or if, in the user's own text. */
export interface Jump {
  /** The same in every case, and different for each comparison in the core. */
  readonly name: string;
  /** Where its free indices stood: positions in sets, numbers of ranges, and for a sample its count among all samples. */
  readonly at: readonly number[];
  readonly relation: '=' | '≤' | '<';
  readonly difference: Difference;
}

export interface Evaluation {
  /** An end is missing if there is none. They may cross, and then the variable has no value. */
  ends(variable: Variable): { readonly low?: Bound; readonly high?: Bound };
  assume(position: number): Check;
  /** All the `show` lines. A list if there are several. */
  show(): Check;
  /** Any number in the formula's core. `at` gives the place of each of its free indices, in their order. */
  value(term: Term, at?: readonly number[]): Computed;
  /** Those that are numbers, or functions on named sets. */
  lets(): ShownLet[];
  /** It evaluates the whole formula once more, quickly, and skips what has no value. */
  jumps(): Jump[];
}

export interface Compiled {
  /** A range whose ends need variables counts as one number, and is paid for when its length is known. */
  work(sizes: Sizes): number;
  spent(): Spent;
  at(sizes: Sizes, values: Readonly<Record<string, Value>>, options?: Options): Evaluation;
}

/** Whether it always stays in fractions. */
export function isRational(setting: Formula | Objective): boolean {
  const { isRational } = new Plan(setting);
  return [...setting.assumes, ...('of' in setting ? [setting.of] : setting.shows)].every(({ core }) =>
    isRational(core),
  );
}

export function compileFormula(setting: Formula | Objective): Compiled {
  const machine = new Machine(setting);
  return {
    work: (sizes) => machine.plan.work(sizes),
    spent: () => machine.levels.spent,
    at: (sizes, values, options = {}) => new Case(machine, sizes, values, options),
  };
}

/** The closures of one formula. They hold one case at a time. */
class Machine {
  readonly setting: Formula | Objective;
  readonly plan: Plan;
  readonly state = new State();
  readonly levels: Levels;
  readonly assumes: readonly Builder[];
  readonly show: Builder;
  readonly nodes: ReadonlyMap<number, Core>;
  loaded: Case | undefined = undefined;
  /** The greatest sizes whose work has been found to be within a limit, and that work. */
  #affordable: { readonly sizes: Sizes; readonly work: number } = { sizes: {}, work: Infinity };

  constructor(setting: Formula | Objective) {
    this.setting = setting;
    this.plan = new Plan(setting);
    const nodes = nodesOf([...rootsOf(setting), ...setting.lets.flatMap(({ table }) => (table ? [table.core] : []))]);
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    const ranged = new Set(
      nodes.flatMap((node) => (node.kind === 'draws' && node.each.domain.kind === 'range' ? node.samples : [])),
    );
    const context = {
      plan: this.plan,
      state: this.state,
      slotOf: (name: string) => setting.variables.findIndex((variable) => variable.name === name),
      isCountedByRange: (sample: Index) => ranged.has(sample),
    };
    this.levels = new Levels(context);
    const checks = new Checks(context, this.levels);
    this.assumes = setting.assumes.map(({ core }) => checks.builder(core));
    this.show = checks.allOf('shows' in setting ? setting.shows.map(({ core }) => core) : []);
  }

  requireAffordable(sizes: Sizes, limit: number): void {
    const known = this.#affordable;
    if (
      known.work <= limit &&
      this.setting.sets.every(({ name, isFixed }) => isFixed || sizes[name] <= known.sizes[name])
    )
      return;
    const work = this.plan.work(sizes);
    if (!(work <= limit)) throw new TooCostly(`sets of these sizes take more than ${limit} operations`);
    if (known.work > limit || work > known.work) this.#affordable = { sizes: { ...sizes }, work };
  }
}

class Case implements Evaluation, Owner {
  readonly #machine: Machine;
  readonly #sizes: Sizes;
  readonly #values: Readonly<Record<string, Value>>;
  readonly #options: Options;

  constructor(machine: Machine, sizes: Sizes, values: Readonly<Record<string, Value>>, options: Options) {
    this.#machine = machine;
    this.#sizes = sizes;
    this.#values = values;
    this.#options = options;
  }

  within<T>(members: Members | undefined, run: () => T): T {
    const { state, nodes } = this.#machine;
    if (this.#machine.loaded !== this) this.#load();
    for (let each = members; each; each = each.outer) state.move(state.cursor(each.index), each.at);
    try {
      return run();
    } catch (error) {
      const place = nodes.get(state.current)?.place;
      throw error instanceof UndefinedError && place
        ? new UndefinedError(`${placeText(place)}: ${error.message}`)
        : error;
    }
  }

  assume(position: number): Check {
    return this.#check(this.#machine.assumes[position]);
  }

  show(): Check {
    return this.#check(this.#machine.show);
  }

  ends({ type }: Variable): { low?: Bound; high?: Bound } {
    if (type.kind !== 'real' && type.kind !== 'whole') return {};
    const bound = (end: End | undefined, inwards: 1 | -1): Bound | undefined =>
      end && this.within(undefined, () => this.#bound(end, inwards, type.kind === 'whole'));
    return { low: bound(type.low, 1), high: bound(type.high, -1) };
  }

  value(term: Term, at: readonly number[] = []): Computed {
    const { levels } = this.#machine;
    const members = term.free.reduce<Members | undefined>(
      (outer, index, i) => ({ index, at: at[i], outer }),
      undefined,
    );
    const value = this.within(members, () => unlessUndecided(levels.exact.term(term))) ?? Number.NaN;
    return {
      exact: value instanceof Rational ? value : undefined,
      approximate: typeof value === 'number' ? value : middle(levels.exact.numbers.rough(value)),
      text: (digits = 6) => this.within(members, () => levels.text(term, digits)),
    };
  }

  lets(): ShownLet[] {
    const tabulate = (table: NonNullable<Let['table']>, level: number, outer?: Members): TextTable => {
      const index = table.indices[level];
      if (!index) return this.within(outer, () => orNoValue(() => this.#machine.levels.text(table.core, 6)));
      const length = this.#machine.levels.exact.span(index.domain).last() + 1;
      return Array.from({ length }, (_, at) => tabulate(table, level + 1, { index, at, outer }));
    };
    this.#load();
    return this.#machine.setting.lets.flatMap(({ name, table }) =>
      table ? [{ name, indices: table.indices, value: tabulate(table, 0) }] : [],
    );
  }

  jumps(): Jump[] {
    const { state, setting, levels, assumes, show } = this.#machine;
    const found = new Map<string, Jump>();
    const names = new Map<Core, string>();
    this.#machine.requireAffordable(this.#sizes, this.#options.work ?? LIMITS.work);
    this.#load();
    state.listener = (node, difference) => {
      const name = names.get(node) ?? `${labelOf(node)} #${node.id}`;
      const at = node.free.map((index) => state.cursor(index).at);
      names.set(node, name);
      found.set(`${node.id} ${at}`, { name, at, relation: node.relation, difference });
    };
    try {
      for (const builder of [...assumes, show]) builder(this, 'spare', undefined);
      if ('of' in setting) orNoValue(() => `${typeof unlessCostly(levels.exact.term(setting.of.core))}`);
    } finally {
      state.listener = undefined;
      this.#machine.loaded = undefined;
    }
    return [...found.values()];
  }

  #load(): void {
    const { state, setting, levels } = this.#machine;
    this.#machine.loaded = this;
    for (let i = 0; i < setting.variables.length; i++) state.values[i] = this.#values[setting.variables[i].name];
    state.sizes = this.#sizes;
    state.effort = this.#options.effort ?? 'quick';
    state.epoch++;
    levels.start(this.#options.work ?? LIMITS.work);
  }

  #check(builder: Builder): Check {
    this.#machine.requireAffordable(this.#sizes, this.#options.work ?? LIMITS.work);
    return this.within(undefined, () => builder(this, 'needed', undefined).check);
  }

  #bound({ value: term, isIncluded }: End, inwards: 1 | -1, isWhole: boolean): Bound | undefined {
    const { exact } = this.#machine.levels;
    const value = unlessUndecided(exact.term(term));
    if (value === -inwards * Infinity) return undefined;
    if (typeof value === 'number') throw exact.noValue(term, 'no number lies beyond this end');
    if (value && isWhole && exact.numbers.isSurelyNotWhole(value))
      throw exact.noValue(term, 'the end of a range must be a whole number');
    if (value instanceof Rational) return { value, isIncluded };
    const { low, high, exponent } = value ? exact.numbers.rough(value) : { low: 0, high: 0, exponent: Infinity };
    if (isWhole || Math.abs(exponent) > MOST_END_BITS)
      throw new TooCostly('the end of an interval could not be worked out');
    return { value: Rational.ofDouble(inwards > 0 ? high : low).mul(rational(2).pow(exponent)), isIncluded: true };
  }
}

const MOST_END_BITS = 4096;

function unlessUndecided<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (error !== UNDECIDED) throw error;
    return undefined;
  }
}
