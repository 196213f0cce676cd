import {
  type Bound,
  type Family,
  type Fields,
  type List,
  mapFields,
  type Raw,
  type RawRecord,
} from '../search/cases/shape.ts';
import { Domain } from './domain.ts';
import { arbitraryDomain, isArbitrary, type PlainArbitrary } from './fast-check.ts';
import { choiceLeaf } from './scalars.ts';
import { format, mergeShown, type Shown, showConverted, showData } from './shown.ts';

export type Domains = Readonly<Record<string, Domain<unknown> | PlainArbitrary<unknown>>>;
export type ValuesOf<D extends Domains> = {
  readonly [K in keyof D]: D[K] extends Domain<infer T> ? T : D[K] extends PlainArbitrary<infer T> ? T : unknown;
};

function readDomain<T>(domain: Domain<T> | PlainArbitrary<T>, name: string): Domain<T> {
  if (domain instanceof Domain) return domain;
  if (isArbitrary(domain)) return arbitraryDomain(domain);
  const given: unknown = domain;
  const hint =
    typeof given === 'function'
      ? `: call it, as in ${given.name}()`
      : ', such as scoredProblems(), losses, fractions() or integers(), or a fast-check arbitrary';
  throw new TypeError(`${name} must be a noisecheck domain${hint}`);
}

/** One value from each named domain. */
export function record<const D extends Domains>(named: D): Domain<ValuesOf<D>> {
  const domains = mapFields(named, readDomain);
  return new Domain(
    { kind: 'fields', fields: mapFields(domains, ({ shape }) => shape) },
    (raw, remarks) =>
      mapFields(domains, (domain, field) => domain.build((raw as RawRecord)[field], remarks)) as ValuesOf<D>,
    (raw) => mergeShown(mapFields(domains, (domain, field) => domain.show((raw as RawRecord)[field], field))),
  );
}

export interface Lengths {
  readonly min?: number;
  readonly max?: number;
}

const MAX_LENGTH = 1024;

/** Lists of 1 to 8 values, unless `min` and `max` say otherwise. `unordered` saves trying permutations. */
export function lists<T>(
  of: Domain<T> | PlainArbitrary<T>,
  options: Lengths & { readonly unordered?: boolean } = {},
): Domain<T[]> {
  const item = readDomain(of, 'the item of a list');
  const { min = 1, max = Math.max(min, 8), unordered = false } = options;
  if (!Number.isInteger(min) || !Number.isInteger(max) || min < 0 || min > max || max > MAX_LENGTH) {
    throw new RangeError(`lengths must be whole numbers with 0 ≤ min ≤ max ≤ ${MAX_LENGTH}, not ${min} and ${max}`);
  }
  const build: Domain<T[]>['build'] = (raw, remarks) => (raw as Raw[]).map((entry) => item.build(entry, remarks));
  const show: Domain<T[]>['show'] = (raw, name) => {
    const entries = (raw as Raw[]).map((entry) => item.show(entry, name));
    const values = build(raw, { trivial: false });
    const plainly = (): Shown => showData(raw, name);
    if (entries.some(({ atoms }) => atoms.length > 0)) return showConverted(values, name, plainly);
    const rows = entries.map(({ parameters }) => parameters);
    if (rows.some((row) => !(name in row))) return { atoms: rows, parameters: {} };
    const texts = rows.map((row) => row[name]);
    return showData(format(texts) === format(values) ? values : texts, name);
  };
  const defaults = (['min', 'max'] as const).filter((end) => options[end] === undefined);
  return new Domain({ kind: 'list', item: item.shape, min, max, defaults, unordered }, build, show);
}

/** The atoms of a problem: 1 to 64, unless `lengths` says otherwise. Every distribution has at least one. */
export function atomsOf<T>(row: Domain<T>, { min = 1, max }: Lengths = {}): Domain<T[]> {
  const { shape, build, show } = lists(row, { min, max: max ?? Math.max(min, 64), unordered: true });
  return new Domain({ ...(shape as List), defaults: max === undefined ? ['max'] : [] }, build, show);
}

/** Lists of one length. */
export function tuples<T>(item: Domain<T> | PlainArbitrary<T>, length: number): Domain<T[]> {
  return lists(item, { min: length, max: length });
}

/**
 * A domain that depends on a choice, such as a dimension. Each member is made with `record`. When the choice shrinks,
 * the case keeps whatever still fits, which fast-check's `chain` cannot do. `odds`, in whole numbers, weights the choice.
 */
export function family<const K extends string | number, T>(
  tag: string,
  options: readonly K[],
  member: (option: K) => Domain<T>,
  odds?: readonly number[],
): Domain<T> {
  const leaf = choiceLeaf(options, odds);
  const domains = options.map((option) => member(option));
  if (domains.some(({ shape }) => shape.kind !== 'fields')) throw new TypeError('make each member with record()');
  const domainOf = (raw: Raw): Domain<T> => domains[options.indexOf((raw as RawRecord)[tag] as K)];
  const members = domains.map(({ shape }) => ({ [tag]: leaf, ...(shape as Fields).fields }));
  return new Domain(
    { kind: 'family', tag, options: leaf, members },
    (raw, remarks) => domainOf(raw).build(raw, remarks),
    (raw, name) => domainOf(raw).show(raw, name),
  );
}

/** A family whose choices its user did not make, so that a hypothesis may rule some of them out. */
export function withOptionalChoices<T>({ shape, build, show }: Domain<T>): Domain<T> {
  return new Domain({ ...(shape as Family), optional: true }, build, show);
}

/** The same values, with the words for what limits them. */
export function withBound<T>({ shape, build, show }: Domain<T>, bound: Bound | undefined): Domain<T> {
  return new Domain(bound ? { ...shape, bound } : shape, build, show);
}
