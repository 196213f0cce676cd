// How each type of variable is made from plain numbers that the search may move freely, and the way back.
import { EXCLUDED } from '../../domains/domain.ts';
import { readFraction } from '../../domains/fractions.ts';
import { exactLosses, savedLosses, symmetricLosses } from '../../domains/losses.ts';
import { HALF, ONE, Rational, rational, ZERO } from '../../exact/rational.ts';
import { sum } from '../../exact/vector.ts';
import { type Core, nodesOf } from '../../notation/core.ts';
import type { Table, Value } from '../../notation/evaluate/compile.ts';
import type { Variable } from '../../notation/formula.ts';
import type { Raw, RawRecord, Shape } from '../../search/cases/shape.ts';
import { type Ends, isWithin, realLeaf, weightLeaf, wholeLeaf } from './leaves.ts';

export interface Encoding {
  /** The shape for one member of its first set, given the sizes of the others. With no set, that of the variable. */
  row(sizes: readonly number[]): Shape;
  /** `raw` has one row for each member. `ends` are those of the variable's interval in this case. */
  decode(raw: Raw, ends: () => Ends): Value;
  /** Throws a RangeError if the table is no value of the variable. Its lengths are right. */
  encode(table: Table, ends: () => Ends): Raw;
}

function nested(item: Shape, sizes: readonly number[]): Shape {
  return sizes.reduceRight<Shape>(
    (inner, n) => ({ kind: 'list', item: inner, min: n, max: n, unordered: false }),
    item,
  );
}

/** Applies `convert` to what lies `depth` lists deep. */
export function mapAt<T>(table: unknown, depth: number, convert: (part: never) => T): T {
  if (depth === 0) return convert(table as never);
  return (table as unknown[]).map((part) => mapAt(part, depth - 1, convert)) as T;
}

function refuseUnless(isRight: boolean, { name, text }: Variable): void {
  if (!isRight) throw new RangeError(`${name} does not fit its line "for ${text}"`);
}

/** Even shares if every weight is 0. */
function sharesOf(weights: readonly (number | Rational)[]): Rational[] {
  const values = weights.map((weight) => rational(weight));
  const total = sum(values);
  return total.sign === 0 ? values.map(() => rational(1, values.length)) : values.map((value) => value.div(total));
}

const GREATEST_NUMBER = 2 ** 42;

function weightsOf(shares: readonly Rational[]): (number | Rational)[] {
  const common = shares.reduce((scale, share) => scale.mul(share.mul(scale).denominator), ONE);
  return shares
    .map((share) => share.mul(common))
    .map((whole) => (whole.le(GREATEST_NUMBER) ? whole.toNumber() : whole));
}

const isLaw = (masses: readonly Rational[], least: number): boolean =>
  masses.every(({ sign }) => sign >= least) && sum(masses).eq(ONE);

function simplex(variable: Variable, isPositive: boolean, hasExtremes: boolean): Encoding {
  const [leaf, depth] = [weightLeaf(isPositive, hasExtremes), variable.sets.length - 1];
  return {
    row: (sizes) => nested(leaf, sizes),
    decode: (raw) => mapAt<Table>(raw, depth, sharesOf),
    encode: (table) =>
      mapAt<Raw>(table, depth, (shares: Rational[]) => {
        refuseUnless(isLaw(shares, Number(isPositive)), variable);
        return weightsOf(shares);
      }),
  };
}

const UNIT: Ends = { low: { value: ZERO, isIncluded: true }, high: { value: ONE, isIncluded: true } };

/** Each atom has a weight, and either η or a weight for each class. */
function distribution(variable: Variable, hasExtremes: boolean): Encoding {
  const { isSigns } = variable.sets[1];
  const [weight, eta] = [
    weightLeaf(true, hasExtremes),
    isSigns ? realLeaf(UNIT, hasExtremes) : weightLeaf(false, hasExtremes),
  ];
  return {
    row: (sizes) => ({ kind: 'fields', fields: { weight, eta: isSigns ? eta : nested(eta, sizes) } }),
    decode(raw) {
      const atoms = raw as RawRecord[];
      return sharesOf(atoms.map((atom) => atom.weight as number)).map((mass, x) => {
        const own = atoms[x].eta;
        const given = own instanceof Rational ? [own, own.complement()] : sharesOf(own as number[]);
        return given.map((share) => mass.mul(share));
      });
    },
    encode(table) {
      const rows = table as Rational[][];
      const masses = rows.map((row) => sum(row));
      refuseUnless(isLaw(masses, 1) && isLaw(rows.flat(), 0), variable);
      return weightsOf(masses).map((own, x) => {
        const given = rows[x].map((mass) => mass.div(masses[x]));
        return { weight: own, eta: isSigns ? given[0] : weightsOf(given) };
      });
    },
  };
}

const isConstant = (node: Core): boolean =>
  nodesOf([node]).every(({ kind }) => !['variable', 'size', 'loss'].includes(kind));
const floorOf = ({ numerator, denominator }: Rational): Rational => rational(numerator / denominator);

/**
 * A number in an interval. Where the ends depend on the case, what is drawn is its share of the way between them, or
 * its distance from the only one. So it can lie exactly at an end, and stays inside when they move.
 */
function interval(
  variable: Variable,
  type: Variable['type'] & { kind: 'real' | 'whole' },
  endsAlone: () => Ends,
  hasExtremes: boolean,
): Encoding {
  const isWhole = type.kind === 'whole';
  const given = [type.low, type.high].filter((end) => end !== undefined);
  const fixed = given.every(({ value }) => isConstant(value)) ? endsAlone() : undefined;
  const isDirect = fixed && !(fixed.low && fixed.high?.value.le(fixed.low.value));
  const isShare = !isDirect && given.length === 2;
  const [from, to] = given.map(({ isIncluded }, i) => ({ value: rational(i), isIncluded }));
  const leaf = (isWhole && !isShare ? wholeLeaf : realLeaf)(isDirect ? fixed : { low: from, high: to }, hasExtremes);

  /** The value is origin + drawn·unit. */
  function lineOf({ low, high }: Ends): [origin: Rational, unit: Rational] {
    if (isShare ? !low || !high : !low && !high) throw EXCLUDED;
    if (!low) return [high?.value as Rational, ONE.neg()];
    return [low.value, high ? high.value.sub(low.value) : ONE];
  }

  return {
    row: (sizes) => nested(leaf, sizes),
    decode(raw, ends) {
      const depth = variable.sets.length;
      if (isDirect) return isWhole ? mapAt<Table>(raw, depth, (value: number) => rational(value)) : (raw as Table);
      const own = ends();
      const [origin, unit] = lineOf(own);
      return mapAt<Table>(raw, depth, (drawn: number | Rational) => {
        const step = unit.mul(drawn);
        const value = origin.add(isWhole && isShare ? floorOf(step.add(HALF)) : step);
        if (!isWithin(own, value)) throw EXCLUDED;
        return value;
      });
    },
    encode(table, ends) {
      const own = ends();
      return mapAt<Raw>(table, variable.sets.length, (value: Rational) => {
        refuseUnless(isWithin(own, value) && (!isWhole || value.denominator === 1n), variable);
        const [origin, unit] = isDirect ? [ZERO, ONE] : lineOf(own);
        const drawn = unit.sign === 0 ? ZERO : value.sub(origin).div(unit);
        const held = leaf.read(leaf.range?.whole ? drawn.toNumber() : drawn);
        refuseUnless(held !== undefined, variable);
        return held as Raw;
      });
    },
  };
}

/** A loss is saved as it is drawn: by its name, or as a table. */
function loss(isSymmetric: boolean): Encoding {
  const domain = isSymmetric ? symmetricLosses : savedLosses;
  return {
    row: () => (isSymmetric ? symmetricLosses : exactLosses).shape,
    decode: (raw) => domain.build(raw, { trivial: false }),
    encode: (saved) => domain.open(saved, 'a loss'),
  };
}

export function encodingOf(variable: Variable, endsAlone: () => Ends, hasExtremes: boolean): Encoding {
  const { type } = variable;
  if (type.kind === 'simplex') return simplex(variable, type.isPositive, hasExtremes);
  if (type.kind === 'distribution') return distribution(variable, hasExtremes);
  return type.kind === 'loss' ? loss(type.isSymmetric) : interval(variable, type, endsAlone, hasExtremes);
}

/** Saved fractions, in lists of these lengths. */
export function readTable(saved: unknown, lengths: readonly number[], field: string): Table {
  if (lengths.length === 0) {
    const value = readFraction(saved);
    if (!value) throw new RangeError(`${field} must be a number, not ${JSON.stringify(saved) ?? 'missing'}`);
    return value;
  }
  if (!Array.isArray(saved) || saved.length !== lengths[0]) {
    throw new RangeError(`${field} must be a list of ${lengths[0]} entries, not ${JSON.stringify(saved) ?? 'missing'}`);
  }
  return saved.map((entry, i) => readTable(entry, lengths.slice(1), `${field}[${i}]`));
}
