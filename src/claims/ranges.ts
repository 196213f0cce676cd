// What a claim ranges over, read from the shape of its cases, so that no bound stays hidden in a domain.
import type { NamedValue } from '../logic/check.ts';
import type { Leaf, Shape } from '../search/cases/shape.ts';

const MOST_CHOICES = 8;

function either(values: readonly unknown[]): string {
  if (values.length > MOST_CHOICES) return `one of ${values.length} values`;
  return values.length === 1 ? `${values[0]}` : `${values.slice(0, -1).join(', ')} or ${values.at(-1)}`;
}

function valuesOf({ range, simplest, complete, description }: Leaf): string {
  if (!range) return complete ? `= ${either(simplest)}` : `is ${description}`;
  const { low, high, openLow, openHigh, whole } = range;
  return whole ? `in ${low}..${high}` : `in ${openLow ? '(' : '['}${low}, ${high}${openHigh ? ')' : ']'}`;
}

/** `path` holds the names of the fields above. A bound in its domain's own words may need none. */
function rangesIn(shape: Shape, path: readonly string[]): { path: readonly string[]; value: string }[] {
  const { bound } = shape;
  const worded = bound && [bound.isDefault ? { path: [], value: bound.text } : { path, value: `with ${bound.text}` }];
  if (shape.kind === 'leaf') return worded ?? [{ path, value: valuesOf(shape) }];
  if (shape.kind === 'list') {
    const { min, max, item } = shape;
    const isSaid = min < max || path.at(-1) === 'atoms';
    const length = { path: [...path, '#'], value: min === max ? `= ${min}` : `in ${min}..${max}` };
    return [...(worded ?? (isSaid ? [length] : [])), ...rangesIn(item, path)];
  }
  const members = shape.kind === 'fields' ? [shape.fields] : shape.members;
  const fields = members.flatMap(Object.entries).filter(([name]) => !worded || !('tag' in shape) || name !== shape.tag);
  return [...(worded ?? []), ...fields.flatMap(([field, child]) => rangesIn(child, [...path, field]))];
}

/** A problem's own name says nothing, and neither does the `name` of a loss. */
function nameOf(path: readonly string[], isProblem: (name: string) => boolean, problems: number): string {
  const own = path.filter(
    (step, i) => !(i === 0 && problems === 1 && isProblem(step)) && !(step === 'name' && i > 0) && step !== '#',
  );
  if (path.at(-1) === '#') return own.at(-1) === 'atoms' ? own.join('.') : `length of ${own.join('.')}`;
  return own.filter((step, i) => step !== 'atoms' || i === own.length - 1).join('.');
}

/** Each value and length of a case, with what it may be: { name: "eta", value: "in [0, 1]" }. */
export function rangesOf(shape: Shape): NamedValue[] {
  const all = rangesIn(shape, []);
  const problems = new Set(all.flatMap(({ path }) => (path[1] === 'atoms' ? [path[0]] : [])));
  const named = all.map(({ path, value }) => ({
    name: nameOf(path, (name) => problems.has(name), problems.size),
    value,
  }));
  return [...new Map(named.map((each) => [`${each.name} ${each.value}`, each])).values()];
}
