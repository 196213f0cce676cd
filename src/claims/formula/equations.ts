// No random case meets a hypothesis that is an equation. So a case is moved onto it, by solving for entries of a
// variable in which it is linear. Nothing here is trusted: the hypothesis is judged afterwards like any other.
import { ONE, type Rational, ZERO } from '../../exact/rational.ts';
import { scale, subtract, type Vector } from '../../exact/vector.ts';
import { type Check, isList } from '../../logic/check.ts';
import { nodesOf, type Proposition } from '../../notation/core.ts';
import type { Table } from '../../notation/evaluate/compile.ts';
import type { Variable } from '../../notation/formula.ts';
import { mapAt } from './encodings.ts';
import { EQUATIONS } from './tuning.ts';

/** The equations that a formula requires, whatever else is so. */
function equationsIn(node: Proposition): Proposition[] {
  if (node.kind === 'and') return [node.left, node.right].flatMap(equationsIn);
  if (node.kind === 'all') return equationsIn(node.body);
  // An unknown loss is linear in nothing.
  const isSolvable = (): boolean => nodesOf([node]).every(({ kind }) => kind !== 'loss');
  return node.kind === 'compare' && node.relation === '=' && isSolvable() ? [node] : [];
}

/** The variables that the equations of these formulas may be solved for, the last first. */
export function unknownsOf(formulas: readonly Proposition[], variables: readonly Variable[]): Variable[] {
  const nodes = nodesOf(formulas.flatMap(equationsIn));
  return variables.filter(({ name }) => nodes.some((node) => node.kind === 'variable' && node.name === name)).reverse();
}

/** left − right of each required equation whose sides are fractions. */
export function residualsIn(check: Check): Rational[] {
  if (isList(check)) return check.flatMap(residualsIn);
  const residual = typeof check === 'object' && check.relation === '=' && 'residual' in check && check.residual();
  return residual ? [residual] : [];
}

/** Small changes of the entries that keep the sums of a law. Each takes from the greatest entry of its row. */
function* stepsOf({ type }: Variable, entries: Vector, width: number): Generator<Vector> {
  const isLaw = type.kind === 'simplex' || type.kind === 'distribution';
  const spans = type.kind === 'distribution' && width < entries.length ? [width, entries.length] : [width];
  for (const span of spans) {
    for (let i = entries.length - 1; i >= 0; i--) {
      const start = i - (i % span);
      const row = entries.slice(start, start + span);
      const giver = isLaw ? start + row.reduce((best, entry, k) => (entry.gt(row[best]) ? k : best), 0) : -1;
      const size = isLaw ? entries[giver].div(2) : ONE;
      if (i !== giver) yield entries.map((_, k) => (k === i ? size : k === giver ? size.neg() : ZERO));
    }
  }
}

/** A change of the entries, and what it does to the residuals. */
interface Move {
  readonly step: Vector;
  readonly effect: Vector;
}

/** The move less the multiple of each pivot that clears that pivot's first residual. */
function reduced(move: Move, pivots: readonly Move[]): Move {
  return pivots.reduce(({ step, effect }, pivot) => {
    const at = pivot.effect.findIndex(({ sign }) => sign !== 0);
    const factor = effect[at].div(pivot.effect[at]);
    if (factor.sign === 0) return { step, effect };
    return { step: subtract(step, scale(pivot.step, factor)), effect: subtract(effect, scale(pivot.effect, factor)) };
  }, move);
}

export const areZero = (residuals: Vector): boolean => residuals.every(({ sign }) => sign === 0);

/** Values of the variable at which the residuals would vanish, were they linear in it. They change few entries. */
export function* solutionsFor(
  variable: Variable,
  table: Table,
  residuals: Vector,
  residualsAt: (table: Table) => Vector | undefined,
): Generator<Table> {
  const depth = variable.sets.length;
  const entries = [table as unknown].flat(depth) as Rational[];
  if (entries.length * residuals.length > EQUATIONS.coefficients) return;
  const tableOf = (values: Vector): Table => {
    let next = 0;
    return mapAt<Table>(table, depth, () => values[next++]);
  };
  const width = depth === 0 ? 1 : ([table as unknown].flat(depth - 1)[0] as Vector).length;
  let [tried, restarts] = [0, 0];
  let pivots: Move[] = [];
  for (const step of stepsOf(variable, entries, width)) {
    if (tried++ === EQUATIONS.unknowns) return;
    const moved = residualsAt(tableOf(entries.map((entry, i) => entry.add(step[i]))));
    if (moved?.length !== residuals.length) continue;
    const pivot = reduced({ step, effect: subtract(moved, residuals) }, pivots);
    if (areZero(pivot.effect)) continue;
    pivots.push(pivot);
    const rest = reduced({ step: entries, effect: residuals }, pivots);
    if (!areZero(rest.effect)) continue;
    yield tableOf(rest.step);
    if (restarts++ === EQUATIONS.restarts) return;
    pivots = [];
  }
}
