// Where a formula's sets and variables lie in a case.
//
// A set that is only ever a variable's first index is a list of rows, which the search can add, drop and pattern. One
// that is a later index gives the length of lists inside rows, so its size is a choice that comes first.

import { EXCLUDED } from '../../domains/domain.ts';
import { choiceLeaf, integers } from '../../domains/scalars.ts';
import type { NamedSet } from '../../notation/core.ts';
import type { Compiled, Sizes } from '../../notation/evaluate/compile.ts';
import type { Setting, Variable } from '../../notation/formula.ts';
import type { FieldShapes, Fields, Leaf, Raw, RawRecord, Shape, Source } from '../../search/cases/shape.ts';
import type { Encoding } from './encodings.ts';
import { isChosen, wantsOnlySimple } from './leaves.ts';
import { GROUPS, MOST, SIZES } from './tuning.ts';

/** What remains of a case once a size is chosen. No name of the notation looks like this. */
const REST = '…';
/** How many members a row stands for. */
export const COPIES = '×';
const sizeField = ({ name }: NamedSet): string => `|${name}|`;

/** A case taken apart. A variable over a set has a list of rows. */
export interface Parts {
  readonly sizes: Sizes;
  readonly raws: Readonly<Record<string, Raw>>;
}

export class Layout {
  #shape: Shape | undefined;
  readonly #setting: Setting;
  readonly #compiled: Compiled;
  readonly #encodings: ReadonlyMap<Variable, Encoding>;
  readonly #isGrouped: boolean;
  readonly #chosen: readonly NamedSet[];
  readonly #rows: ReadonlyMap<NamedSet, readonly Variable[]>;
  readonly #scalars: readonly Variable[];

  /** With `isGrouped`, a few rows stand for many members, so that a search can tune a large set as it does a small one. */
  constructor(setting: Setting, compiled: Compiled, encodings: ReadonlyMap<Variable, Encoding>, isGrouped: boolean) {
    this.#isGrouped = isGrouped;
    const { sets, variables } = setting;
    [this.#setting, this.#compiled, this.#encodings] = [setting, compiled, encodings];
    this.#chosen = sets.filter((set) => !set.isFixed && variables.some((each) => each.sets.lastIndexOf(set) > 0));
    this.#rows = new Map(sets.map((set) => [set, variables.filter((each) => each.sets[0] === set)]));
    this.#scalars = variables.filter((each) => each.sets.length === 0);
  }

  /** It is made on first use, since a worker loads many claims and searches few. */
  get shape(): Shape {
    this.#shape ??= this.#shapeAt(Object.fromEntries(this.#setting.sets.map(({ name, least }) => [name, least])), 0);
    return this.#shape;
  }

  parts(raw: Raw): Parts {
    const sizes: Record<string, number> = {};
    const raws: Record<string, Raw> = {};
    let record = raw as RawRecord;
    for (const set of this.#chosen)
      [sizes[set.name], record] = [record[sizeField(set)] as number, record[REST] as RawRecord];
    for (const [set, variables] of this.#rows) {
      const given = record[set.name] as RawRecord[] | undefined;
      const rows = this.#isGrouped
        ? given?.flatMap((row) => Array<RawRecord>(Number(row[COPIES] ?? 1)).fill(row))
        : given;
      if (rows && rows.length > MOST.members && !set.isFixed) throw EXCLUDED;
      sizes[set.name] ??= rows?.length ?? (record[sizeField(set)] as number | undefined) ?? set.least;
      for (const { name } of variables) raws[name] = (rows as RawRecord[]).map((row) => row[name]);
    }
    for (const { name } of this.#scalars) raws[name] = record[name];
    return { sizes, raws };
  }

  /** The greatest size that a case can hold. */
  mostOf(set: NamedSet): number {
    return this.#chosen.includes(set) ? MOST.columns : MOST.members;
  }

  joined({ sizes, raws }: Parts): Raw {
    const record: Record<string, Raw> = {};
    for (const [set, variables] of this.#rows) {
      const row = (i: number): Raw => Object.fromEntries(variables.map(({ name }) => [name, (raws[name] as Raw[])[i]]));
      if (variables.length > 0) record[set.name] = Array.from({ length: sizes[set.name] }, (_, i) => row(i));
      else if (!set.isFixed && !this.#chosen.includes(set)) record[sizeField(set)] = sizes[set.name];
    }
    for (const { name } of this.#scalars) record[name] = raws[name];
    return this.#chosen.reduceRight<Raw>((rest, set) => ({ [sizeField(set)]: sizes[set.name], [REST]: rest }), record);
  }

  /** The greatest size of one set, up to `most`, at which a case is affordable. */
  #greatest(set: NamedSet, sizes: Sizes, most: number, work: number): number {
    const entries = (all: Sizes): number =>
      this.#setting.variables.reduce((total, { sets }) => total + sets.reduce((n, { name }) => n * all[name], 1), 0);
    const fits = (all: Sizes): boolean =>
      this.#compiled.work(all) <= work && (!this.#chosen.includes(set) || entries(all) <= MOST.entries);
    if (fits({ ...sizes, [set.name]: most })) return most;
    let [low, high] = [set.least, most];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits({ ...sizes, [set.name]: middle })) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #sizesOf(set: NamedSet, sizes: Sizes, most: number): { max: number; draw(source: Source): number } {
    const max = this.#greatest(set, sizes, most, MOST.work);
    const limits = SIZES.map(({ spread, work }) => this.#greatest(set, sizes, Math.min(max, set.least + spread), work));
    // Even a costly formula is tried beyond its smallest size.
    const urn = SIZES.flatMap(({ chance }, i) =>
      Array<number>(chance).fill(Math.max(limits[i], Math.min(max, set.least + 1))),
    );
    return {
      max,
      draw(source) {
        // Many long fractions take far longer to add than their number says.
        return source.int(
          set.least,
          urn[source.int(0, urn.length - 1 - (wantsOnlySimple(source) ? 0 : SIZES[SIZES.length - 1].chance))],
        );
      },
    };
  }

  #shapeAt(sizes: Sizes, depth: number): Shape {
    const set = this.#chosen[depth];
    if (!set) return { kind: 'fields', fields: this.#fieldsAt(sizes) };
    const { max, draw } = this.#sizesOf(set, sizes, MOST.columns);
    const choices = Array.from({ length: max - set.least + 1 }, (_, i) => set.least + i);
    const [tag, options] = [sizeField(set), { ...choiceLeaf(choices), draw }];
    const members = choices.map((size) => ({
      [tag]: options,
      [REST]: this.#shapeAt({ ...sizes, [set.name]: size }, depth + 1),
    }));
    return { kind: 'family', tag, options, members, optional: true };
  }

  #groupsOf(set: NamedSet, { fields }: Fields, sizes: Sizes): Shape {
    const most = Math.max(1, this.#greatest(set, sizes, MOST.members, GROUPS.work) - GROUPS.rows);
    const draw = (source: Source): number =>
      isChosen(GROUPS.single, source) ? 1 : Math.ceil(most * 2 ** (-source.int(0, 40) / 10));
    const copies = { ...(integers(1, most).shape as Leaf), complete: false, draw };
    const item: Shape = { kind: 'fields', fields: { [COPIES]: copies, ...fields } };
    return { kind: 'list', item, min: set.least, max: GROUPS.rows, unordered: true };
  }

  #fieldsAt(sizes: Sizes): FieldShapes {
    const fieldsOf = (variables: readonly Variable[]): [string, Shape][] =>
      variables.map((variable) => {
        const inner = variable.sets.slice(1).map(({ name }) => sizes[name]);
        return [variable.name, (this.#encodings.get(variable) as Encoding).row(inner)];
      });
    const ofSets = [...this.#rows].flatMap(([set, variables]): [string, Shape][] => {
      const item: Fields = { kind: 'fields', fields: Object.fromEntries(fieldsOf(variables)) };
      const size = sizes[set.name];
      if (set.isFixed || this.#chosen.includes(set)) {
        return variables.length > 0 ? [[set.name, { kind: 'list', item, min: size, max: size, unordered: false }]] : [];
      }
      const { max, draw } = this.#sizesOf(set, sizes, MOST.members);
      if (this.#isGrouped && variables.length > 0) return [[set.name, this.#groupsOf(set, item, sizes)]];
      if (variables.length > 0)
        return [[set.name, { kind: 'list', item, min: set.least, max, unordered: true, drawLength: draw }]];
      // The sizes go on without end, however few of them can be tried.
      return [[sizeField(set), { ...(integers(set.least, max).shape as Leaf), complete: false, draw }]];
    });
    return Object.fromEntries([...ofSets, ...fieldsOf(this.#scalars)]);
  }
}
