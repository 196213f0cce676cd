// The cases of a formula. One is saved as the values of its variables, whatever the search made them from.
import { Domain, EXCLUDED } from '../../domains/domain.ts';
import type { Vector } from '../../exact/vector.ts';
import {
  type Compiled,
  type Evaluation,
  isRational,
  type Options,
  type Sizes,
  type Table,
  TooCostly,
  type Value,
} from '../../notation/evaluate/compile.ts';
import type { Formula, Objective, Setting, Variable } from '../../notation/formula.ts';
import { LIMITS } from '../../notation/limits.ts';
import { mapFields, type Raw } from '../../search/cases/shape.ts';
import { type Encoding, encodingOf, readTable } from './encodings.ts';
import { areZero, residualsIn, solutionsFor, unknownsOf } from './equations.ts';
import { Layout } from './layout.ts';
import { migrated } from './migration.ts';
import { showAssignment } from './show.ts';
import { MOST } from './tuning.ts';

type Effort = 'quick' | 'full' | 'guess' | 'opened';
type Values = Readonly<Record<string, Value>>;

/** What a formula's hypotheses and check are given. */
export type Assignment = {
  readonly sizes: Sizes;
  readonly values: Values;
  readonly evaluation: Evaluation;
};

/** What all the domains of one formula share. */
export class Variables {
  readonly setting: Setting;
  readonly layout: Layout;
  /** Saved cases. They may take more work than the search allows itself. */
  readonly opened: WeakSet<object> = new WeakSet();
  readonly #compiled: Compiled;
  readonly #encodings: ReadonlyMap<Variable, Encoding>;
  readonly #options: Record<Effort, Options>;

  constructor(setting: Formula | Objective, compiled: Compiled, isGrouped = false) {
    [this.setting, this.#compiled] = [setting, compiled];
    const least = Object.fromEntries(setting.sets.map(({ name, least }) => [name, least]));
    const work = compiled.work(least) > MOST.work / 4 || setting.sets.length === 0 ? LIMITS.work : MOST.work;
    this.#options = {
      quick: { effort: 'quick', work },
      full: { effort: 'full', work },
      guess: { effort: 'guess', work },
      opened: { effort: 'full' },
    };
    const hasExtremes = !isRational(setting);
    this.#encodings = new Map(
      setting.variables.map((each) => [each, encodingOf(each, () => compiled.at(least, {}).ends(each), hasExtremes)]),
    );
    this.layout = new Layout(setting, compiled, this.#encodings, isGrouped);
  }

  at(sizes: Sizes, values: Values, effort: Effort = 'quick'): Assignment {
    return { sizes, values, evaluation: this.#compiled.at(sizes, values, this.#options[effort]) };
  }

  decode(raw: Raw): Assignment {
    const { sizes, raws } = this.layout.parts(raw);
    const values: Record<string, Value> = {};
    for (const [variable, { decode }] of this.#encodings) {
      values[variable.name] = decode(raws[variable.name], () => this.#compiled.at(sizes, values).ends(variable));
    }
    return this.at(sizes, values, this.opened.has(raw as object) ? 'opened' : 'quick');
  }

  decodeLoss(variable: Variable, raw: Raw): Value {
    return (this.#encodings.get(variable) as Encoding).decode(raw, () => ({}));
  }

  /** Throws a RangeError unless the table is a value of the variable, given those before it. */
  encode(variable: Variable, table: Table, { evaluation }: Assignment): Raw {
    return (this.#encodings.get(variable) as Encoding).encode(table, () => evaluation.ends(variable));
  }
}

/** Undefined if the formula has no value there, or a variable is outside its range. */
function attempt<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (thrown) {
    if (thrown instanceof RangeError || thrown instanceof TooCostly || thrown === EXCLUDED) return undefined;
    throw thrown;
  }
}

/** Moves a case onto the equations among these hypotheses, if it can. */
function solver(variables: Variables, hypotheses: readonly number[]): (drawn: Assignment) => Assignment {
  const { assumes, variables: all } = variables.setting;
  const equations = hypotheses.filter((i) => unknownsOf([assumes[i].core], all).length > 0);
  const unknowns = unknownsOf(
    equations.map((i) => assumes[i].core),
    all,
  );
  const fits = (moved: Assignment): boolean =>
    all.every(
      (each) =>
        each.type.kind === 'loss' ||
        attempt(() => variables.encode(each, moved.values[each.name] as Table, moved)) !== undefined,
    );

  /** With one variable changed. */
  function solved(start: Assignment, positions: readonly number[]): Assignment | undefined {
    const own = (each: Assignment): Vector | undefined =>
      attempt(() => positions.flatMap((i) => residualsIn(each.evaluation.assume(i))));
    const residuals = own(start);
    if (!residuals || areZero(residuals)) return start;
    for (const unknown of unknowns) {
      const at = (table: Table): Assignment => variables.at(start.sizes, { ...start.values, [unknown.name]: table });
      for (const table of solutionsFor(unknown, start.values[unknown.name] as Table, residuals, (each) =>
        own(at(each)),
      )) {
        const moved = at(table);
        const left = fits(moved) && own(moved);
        if (left && areZero(left)) return moved;
      }
    }
    return undefined;
  }
  // Each equation in turn, with those before it: they may need different variables.
  return (drawn) =>
    equations.reduce((now: Assignment | undefined, _, i) => now && solved(now, equations.slice(0, i + 1)), drawn) ??
    drawn;
}

export class FormulaDomain extends Domain<Assignment> {
  readonly #variables: Variables;

  /** `dropped` is the position of a hypothesis that its cases need not meet. */
  constructor(variables: Variables, dropped?: number) {
    const { setting, layout } = variables;
    const solve = solver(
      variables,
      [...setting.assumes.keys()].filter((i) => i !== dropped),
    );
    const build = (raw: Raw): Assignment => solve(variables.decode(raw));
    super({ kind: 'fields', fields: {} }, build, (raw) => {
      const { sizes, values } = build(raw);
      return showAssignment(setting, variables.at(sizes, values, 'full'));
    });
    Object.defineProperty(this, 'shape', { get: () => layout.shape });
    this.#variables = variables;
  }

  /** Each variable by its name, as lists in the order of its sets, and the size of each set that no variable shows. */
  override save(raw: Raw): unknown {
    const { setting, layout } = this.#variables;
    const { sizes, raws } = layout.parts(raw);
    const built = attempt(() => this.build(raw, { trivial: false }));
    if (!built) return undefined;
    const hidden = setting.sets.filter(
      (set) => !set.isFixed && !setting.variables.some(({ sets }) => sets.includes(set)),
    );
    const saved = [
      ...hidden.map(({ name }) => [name, sizes[name]]),
      ...setting.variables.map(({ name, type }) => [name, type.kind === 'loss' ? raws[name] : built.values[name]]),
    ];
    return JSON.parse(JSON.stringify(Object.fromEntries(saved)));
  }

  override open(saved: unknown, field = 'values'): Raw {
    const { setting, layout } = this.#variables;
    if (typeof saved !== 'object' || saved === null || Array.isArray(saved))
      throw new RangeError(`${field} must be an object`);
    const given = migrated(setting, saved as Readonly<Record<string, unknown>>, field);
    const names = [...setting.sets, ...setting.variables].map(({ name }) => name);
    const stray = Object.keys(given).find((name) => !names.includes(name));
    if (stray) throw new RangeError(`${field} has no field "${stray}"`);

    const sizes = mapFields(Object.fromEntries(setting.sets.map((set) => [set.name, set])), (set) => {
      if (set.isFixed) return set.least;
      const variable = setting.variables.find(({ sets }) => sets.includes(set));
      const list = variable && [given[variable.name]].flat(variable.sets.indexOf(set))[0];
      const size = variable ? Array.isArray(list) && list.length : given[set.name];
      if (typeof size === 'number' && Number.isInteger(size) && size >= set.least && size <= layout.mostOf(set))
        return size;
      const expected = `${variable ? 'lists over' : 'the size of'} ${set.name}, from ${set.least} to ${layout.mostOf(set)}`;
      throw new RangeError(`${field}.${variable?.name ?? set.name} must give ${expected}`);
    });
    const values: Record<string, Value> = {};
    const raws: Record<string, Raw> = {};
    for (const variable of setting.variables) {
      const { name, sets, type } = variable;
      const table =
        type.kind === 'loss'
          ? (given[name] as Table)
          : readTable(
              given[name],
              sets.map((set) => sizes[set.name]),
              `${field}.${name}`,
            );
      raws[name] = this.#variables.encode(variable, table, this.#variables.at(sizes, values));
      values[name] = type.kind === 'loss' ? this.#variables.decodeLoss(variable, raws[name]) : table;
    }
    const raw = layout.joined({ sizes, raws });
    this.#variables.opened.add(raw as object);
    return raw;
  }
}
