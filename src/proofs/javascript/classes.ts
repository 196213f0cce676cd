// A claim about several numbers of classes, cut down to the least of them.
import type { ForAllClaim } from '../../claims/claim.ts';
import { Domain } from '../../domains/domain.ts';
import { choiceLeaf } from '../../domains/scalars.ts';
import { byDefault, type Family, type FieldShapes, mapFields, type Shape, shapesIn } from '../../search/cases/shape.ts';
import { unique } from '../algebra/polynomial.ts';

const isByClasses = ({ tag, options }: Family): boolean =>
  tag === 'classes' && options.simplest.every(Number.isInteger);
const countsOf = ({ options }: Family): readonly number[] => options.simplest as readonly number[];

/** Only the choices of K that are among `kept` stay. */
function narrowed(shape: Shape, kept: readonly number[]): Shape {
  const inner = (fields: FieldShapes): FieldShapes => mapFields(fields, (field) => narrowed(field, kept));
  if (shape.kind === 'leaf') return shape;
  if (shape.kind === 'list') return { ...shape, item: narrowed(shape.item, kept) };
  if (shape.kind === 'fields') return { ...shape, fields: inner(shape.fields) };
  if (!isByClasses(shape)) return { ...shape, members: shape.members.map(inner) };
  const own = countsOf(shape).filter((count) => kept.includes(count));
  const options = choiceLeaf(own);
  const members = own.map((count) => ({ ...inner(shape.members[shape.options.rank(count)]), classes: options }));
  const listed = kept.join(', ').replace(/, (\d+)$/, ' and $1');
  return { ...shape, options, members, bound: byDefault(`K = ${listed}`) };
}

/** The claim for its least K, then for its least two, and so on, short of all. Each names its limit as a default bound. */
export function withFewerClasses(claim: ForAllClaim): ForAllClaim[] {
  const { shape, build, show } = claim.domain;
  const families = shapesIn(shape)
    .filter((each) => each.kind === 'family')
    .filter(isByClasses);
  const counts = unique(families.flatMap(countsOf)).sort((a, b) => a - b);
  return counts
    .map((_, i) => counts.slice(0, i))
    .filter((kept) => families.every((family) => countsOf(family).some((count) => kept.includes(count))))
    .map((kept) => ({ ...claim, domain: new Domain(narrowed(shape, kept), build, show) }));
}
