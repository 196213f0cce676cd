// The cases of `tight along`.
import { type Rational, rational } from '../../exact/rational.ts';
import type { NamedSet } from '../../notation/core.ts';
import { compileFormula } from '../../notation/evaluate/compile.ts';
import type { Objective, Sequence, Setting } from '../../notation/formula.ts';
import { MOST } from './tuning.ts';

/** The nth case, as it would be saved. The members of a set are 1, 2, …, labels are ±1, and a loss is the 0-1 loss. */
export function caseAlong({ sets, variables }: Setting, { values }: Sequence, n: number): Record<string, unknown> {
  function functionOf(name: string): (members: readonly number[]) => Rational {
    const objective = values.get(name) as Objective;
    const compiled = compileFormula(objective);
    return (members) => {
      const given = [n, ...members].map((value, i) => [objective.variables[i].name, rational(value)]);
      const { exact } = compiled.at({}, Object.fromEntries(given)).value(objective.of.core);
      if (!exact) throw new RangeError(`"with" must give ${name} fractions, and at n = ${n} it does not`);
      return exact;
    };
  }

  function membersOf({ name, isSigns, isFixed, least }: NamedSet): number[] {
    if (isSigns) return [1, -1];
    const length = isFixed ? least : functionOf(name)([]).toNumber();
    if (Number.isInteger(length) && length >= least && length <= MOST.members)
      return Array.from({ length }, (_, i) => i + 1);
    throw new RangeError(`"with" must give ${name} a size from ${least} to ${MOST.members}, not ${length}`);
  }

  const tables = variables.map(({ name, type, sets }) => {
    if (type.kind === 'loss') return [name, { name: 'zero-one' }];
    const [at, lists] = [functionOf(name), sets.map(membersOf)];
    const table = (members: readonly number[]): unknown =>
      lists[members.length]?.map((next) => table([...members, next])) ?? `${at(members)}`;
    return [name, table([])];
  });
  return Object.fromEntries([...sets.map((set) => [set.name, membersOf(set).length]), ...tables]);
}
