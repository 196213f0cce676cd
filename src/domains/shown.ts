// Values as a reader sees them.
import { Distribution } from '../model/distribution.ts';
import { ClassNoise, Noise, SymmetricNoise } from '../model/noise.ts';
import { mapFields } from '../search/cases/shape.ts';

type Texts = Readonly<Record<string, string>>;

/** A case as a table of atoms, and named parameters. */
export interface Shown {
  readonly atoms: readonly Texts[];
  readonly parameters: Texts;
  /** Those of the parameters that are matrices, entry by entry. */
  readonly matrices?: Readonly<Record<string, readonly (readonly string[])[]>>;
  /** How each name is printed, where the case is that of a formula. */
  readonly symbols?: Texts;
}

function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  if (value === null || typeof value !== 'object') return false;
  return value.toString === Object.prototype.toString || value.toString === undefined;
}

/** Fractions and words as they are, and lists in brackets. */
export function format(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(format).join(', ')})`;
  if (!isRecord(value)) return String(value);
  return `{${Object.entries(value)
    .map(([field, entry]) => `${field}: ${format(entry)}`)
    .join(', ')}}`;
}

function isMatrix(value: unknown): value is unknown[][] {
  if (!Array.isArray(value) || value.length < 2 || !(value[0]?.length > 1)) return false;
  const isEntry = (entry: unknown): boolean => !Array.isArray(entry) && !isRecord(entry);
  return value.every((row) => Array.isArray(row) && row.length === value[0].length && row.every(isEntry));
}

/** One parameter. */
export function showData(value: unknown, name: string): Shown {
  const shown = { atoms: [], parameters: { [name]: format(value) } };
  return isMatrix(value) ? { ...shown, matrices: { [name]: value.map((row) => row.map(format)) } } : shown;
}

/** Tables side by side. A name that an earlier part has taken gets its own part's name in front. */
export function mergeShown(parts: Readonly<Record<string, Shown>>): Shown {
  const atoms: Record<string, string>[] = [];
  const parameters: Record<string, string> = {};
  let matrices: Shown['matrices'];
  for (const [name, part] of Object.entries(parts)) {
    const prefix = atoms.length === 0 ? '' : `${name}.`;
    for (const [i, row] of part.atoms.entries()) {
      atoms[i] ??= {};
      for (const column in row) atoms[i][prefix + column] = row[column];
    }
    for (const [key, value] of Object.entries(part.parameters)) {
      const free = Object.hasOwn(parameters, key) ? `${name}.${key}` : key;
      parameters[free] = value;
      if (part.matrices?.[key]) matrices = { ...matrices, [free]: part.matrices[key] };
    }
  }
  return { atoms, parameters, ...(matrices && { matrices }) };
}

/** Whether `format` says all that there is to a value: it holds no function, and no object that hides its content. */
function isData(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isData);
  if (!isRecord(value)) return typeof value !== 'function';
  return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isData);
}

function tableOf(columns: Readonly<Record<string, readonly unknown[]>>): Texts[] {
  return Object.values(columns)[0].map((_, i) => mapFields(columns, (column) => format(column[i])));
}

/** The fields of a value that holds the distribution `clean`: its lists over atoms become columns. */
function showProblem({ clean, noise, noisy, ...rest }: Readonly<Record<string, unknown>>): Shown {
  const { mass, eta, x } = clean as Distribution;
  const columns: Record<string, readonly unknown[]> = { mass, eta, ...(x && { x }) };
  const shared: Record<string, unknown> = {};
  if (noise instanceof SymmetricNoise) shared.rho = noise.rho;
  else if (noise instanceof ClassNoise) Object.assign(shared, { rhoPlus: noise.rhoPlus, rhoMinus: noise.rhoMinus });
  else if (noise instanceof Noise) {
    columns.rhoPlus = mass.map((_, i) => noise.at(i).plus);
    columns.rhoMinus = mass.map((_, i) => noise.at(i).minus);
  } else if (noisy instanceof Distribution) columns['noisy.eta'] = noisy.eta;
  for (const [name, value] of Object.entries(rest).filter(([, each]) => isData(each))) {
    if (Array.isArray(value) && value.length === mass.length) columns[name] = value;
    else shared[name] = value;
  }
  return mergeShown({ '': { atoms: tableOf(columns), parameters: {} }, ...mapFields(shared, showData) });
}

/**
 * A value that was converted from another. A function has nothing to show, so where the value holds one, the values
 * that it was made from are shown too.
 */
export function showConverted(value: unknown, name: string, origin: () => Shown): Shown {
  if (value instanceof Distribution) return showProblem({ clean: value });
  if (!isRecord(value)) {
    if (!isData(value)) return origin();
    const isTable = Array.isArray(value) && value.length > 0 && value.every(isRecord);
    return isTable ? { atoms: value.map((row) => mapFields(row, format)), parameters: {} } : showData(value, name);
  }
  const isProblem = value.clean instanceof Distribution;
  const fields = Object.entries(value).filter(([field]) => !isProblem || field !== 'noise');
  const data = Object.fromEntries(fields.filter(([, entry]) => isData(entry)));
  const own = isProblem
    ? showProblem(value)
    : mergeShown(mapFields(data, (entry, field) => showConverted(entry, field, origin)));
  if (fields.length > 0 && fields.every(([field]) => field in data)) return own;
  const { atoms, parameters, matrices } = origin();
  return {
    atoms: own.atoms.length > 0 ? own.atoms.map((row, i) => ({ ...atoms[i], ...row })) : atoms,
    parameters: { ...parameters, ...own.parameters },
    matrices: { ...matrices, ...own.matrices },
  };
}
