// A guard on the translation: on real cases, the derived formulas must give just what the check gives.
import type { ForAllClaim } from '../claims/claim.ts';
import { tryCase } from '../claims/trial.ts';
import type { Rational } from '../exact/rational.ts';
import { casesOf, deriveSeed } from '../search/cases/cases.ts';
import { partsOf, type Raw, replaceAt, type Shape } from '../search/cases/shape.ts';
import { holdsAt } from './algebra/formula.ts';
import { listOf, type Point, type Variable } from './algebra/polynomial.ts';
import { entriesOf } from './algebra/sums.ts';
import { type Statement, statementOf } from './language/check.ts';
import { holdsAtoms } from './symbolic/cases.ts';
import { type Branch, explore, pathsOf } from './symbolic/paths.ts';

const SIZES = [1, 2, 3, 4, 5, 6, 8, 12];
const BEYOND_TESTING = 67;
const CASES_OF_A_SIZE = 3;
const MOST_DRAWS = 400;

function pointOf(raw: Raw): Point {
  const values = new Map<string, Rational>();
  const at = (positions: Point['positions']): Point => ({
    raw,
    positions: new Proxy(positions, { get: (known, atom: string) => known[atom] ?? 0 }),
    each: (atom) => entriesOf(listOf(atom), raw).map((_, i) => at({ ...positions, [atom]: i })),
    valueOf(variable: Variable) {
      const key = `${variable.id} ${variable.atoms.map((atom) => positions[atom])}`;
      if (!values.has(key)) values.set(key, variable.evaluate(this));
      return values.get(key) as Rational;
    },
  });
  return at({});
}

/** The case with each list of atoms cut or filled to the size, with the atoms of earlier cases. */
function resized(shape: Shape, raw: Raw, size: number, seen: Map<Shape, Raw[]>): Raw {
  let result = raw;
  for (const { shape: list, path } of partsOf(shape, raw).reverse()) {
    if (list.kind !== 'list' || !holdsAtoms(list)) continue;
    const own = path.reduce((part, step) => (part as Record<string, Raw>)[step], result) as Raw[];
    const pool = [...own, ...(seen.get(list) ?? [])].slice(0, 100);
    seen.set(list, pool);
    const length = pool.length === 0 ? 0 : Math.max(list.min, size < BEYOND_TESTING ? Math.min(size, list.max) : size);
    result = replaceAt(
      result,
      path,
      Array.from({ length }, (_, i) => pool[i % pool.length]),
    );
  }
  return result;
}

function agreesOn(claim: ForAllClaim, paths: readonly Branch<Statement | undefined>[], raw: Raw): boolean | 'judged' {
  const [trial, point] = [tryCase({ claim, domain: claim.domain }, raw), pointOf(raw)];
  const outcome = paths.find(({ conditions }) => conditions.every((each) => holdsAt(each, point)))?.outcome;
  if (!outcome) return false;
  if ('thrown' in outcome) return trial.outcome === 'threw';
  if (!outcome.value || trial.outcome !== 'judged') return !outcome.value && trial.outcome === 'skipped';
  const [real] = pathsOf(explore(undefined, () => statementOf(trial.check).sides(point)).tree);
  const sameSides = 'value' in real.outcome && `${real.outcome.value}` === `${outcome.value.sides(point)}`;
  return sameSides && holdsAt(outcome.value.formula, point) === trial.holds && 'judged';
}

/** How many cases met the hypotheses, or undefined if the formulas and the check differ on one. */
export function casesAgreed(
  claim: ForAllClaim,
  paths: readonly Branch<Statement | undefined>[],
  most = Infinity,
): number | undefined {
  const { shape } = claim.domain;
  const seen = new Map<Shape, Raw[]>();
  const sizes = SIZES.filter((size) => size <= most).flatMap((size) => Array(CASES_OF_A_SIZE).fill(size));
  if (most === Infinity) sizes.push(BEYOND_TESTING);
  let [judged, draws] = [0, 0];
  for (const drawn of casesOf(shape, { seed: deriveSeed(1, claim.id, 'agreement'), small: 0 })) {
    // Where hypotheses leave out the first cases, small ones follow until some are judged.
    const size = sizes[draws++] ?? Math.min(most, 1 + (draws % 3));
    const agreed = agreesOn(claim, paths, resized(shape, drawn, size, seen));
    if (!agreed) return undefined;
    if (agreed === 'judged') judged++;
    if (draws >= MOST_DRAWS || (draws >= sizes.length && judged >= 10)) break;
  }
  return judged;
}
