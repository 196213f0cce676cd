import { type Fields, mapFields, type Raw, type RawRecord } from '../search/shape.ts';
import { Domain, format, type Shown } from './domain.ts';
import { choiceLeaf } from './scalars.ts';

export type Domains = Readonly<Record<string, Domain<unknown>>>;
export type ValuesOf<D extends Domains> = { readonly [K in keyof D]: D[K] extends Domain<infer T> ? T : never };

function requireDomain(domain: unknown, name: string): void {
  if (domain instanceof Domain) return;
  const hint =
    typeof domain === 'function'
      ? `: call it, as in ${domain.name}()`
      : ', such as scoredProblems(), losses, fractions() or integers()';
  throw new TypeError(`${name} must be a noisecheck domain${hint}`);
}

/** Tables side by side. A name that an earlier part has taken gets its own part's name in front. */
function mergeShown(parts: Readonly<Record<string, Shown>>): Shown {
  const atoms: Record<string, string>[] = [];
  const parameters: Record<string, string> = {};
  for (const [name, part] of Object.entries(parts)) {
    const prefix = atoms.length === 0 ? '' : `${name}.`;
    for (const [i, row] of part.atoms.entries()) {
      atoms[i] ??= {};
      for (const column in row) atoms[i][prefix + column] = row[column];
    }
    for (const [key, value] of Object.entries(part.parameters)) {
      parameters[key in parameters ? `${name}.${key}` : key] = value;
    }
  }
  return { atoms, parameters };
}

/** One value from each named domain. */
export function record<const D extends Domains>(domains: D): Domain<ValuesOf<D>> {
  mapFields(domains, requireDomain);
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
export function lists<T>(item: Domain<T>, options: Lengths & { readonly unordered?: boolean } = {}): Domain<T[]> {
  requireDomain(item, 'the item of a list');
  const { min = 1, max = Math.max(min, 8), unordered = false } = options;
  if (!Number.isInteger(min) || !Number.isInteger(max) || min < 0 || min > max || max > MAX_LENGTH) {
    throw new RangeError(`lengths must be whole numbers with 0 ≤ min ≤ max ≤ ${MAX_LENGTH}, not ${min} and ${max}`);
  }
  const build: Domain<T[]>['build'] = (raw, remarks) => (raw as Raw[]).map((entry) => item.build(entry, remarks));
  const show: Domain<T[]>['show'] = (raw, name) => {
    const entries = (raw as Raw[]).map((entry) => item.show(entry, name));
    if (entries.some(({ atoms }) => atoms.length > 0)) return { atoms: [], parameters: { [name]: format(raw) } };
    const rows = entries.map(({ parameters }) => parameters);
    const isTable = rows.some((row) => !(name in row));
    return isTable
      ? { atoms: rows, parameters: {} }
      : { atoms: [], parameters: { [name]: format(rows.map((row) => row[name])) } };
  };
  return new Domain({ kind: 'list', item: item.shape, min, max, unordered }, build, show);
}

/** Lists of one length. */
export function tuples<T>(item: Domain<T>, length: number): Domain<T[]> {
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
