// The lines of a claim that are no part of its statement: its erratum, and the cases along which it is tight.
import type { Formula, Objective, Setting } from '../formula.ts';
import { Mistake } from '../syntax/mistake.ts';
import type { Line, Name } from '../syntax/tree.ts';
import type { Scope } from './scope.ts';
import { elaborate } from './setting.ts';

export function erratumOf(lines: readonly Line[]): Pick<Formula, 'erratum'> {
  const [printed, correct, condition] = ['printed', 'correct', 'condition'].map((kind) =>
    lines.find((line): line is Line & { text: string } => line.kind === kind),
  );
  if (printed && correct && !condition) return { erratum: { printed: printed.text, correct: correct.text } };
  const stray = printed ?? correct;
  if (stray) throw new Mistake(stray.place, 'an erratum has "printed" and "correct" lines, or else a "condition" line');
  return condition ? { erratum: { condition: condition.text } } : {};
}

export function sequenceOf(
  lines: readonly Line[],
  { sets, variables }: Setting,
  scope: Scope,
  file: { steps: number },
): Pick<Formula, 'sequence'> {
  const tight = lines.find((line) => line.kind === 'tight');
  const given = lines.flatMap((line) => (line.kind === 'with' ? line.values : []));
  if (!tight?.along) {
    if (given.length === 0) return {};
    throw new Mistake(given[0].name.place, '"with" needs a line such as "tight along a score that tends to 0"');
  }
  const wanted = new Map([
    ...sets.filter(({ isFixed }) => !isFixed).map(({ name }) => [name, 0] as const),
    ...variables.filter(({ type }) => type.kind !== 'loss').map(({ name, sets }) => [name, sets.length] as const),
  ]);
  const values = new Map<string, Objective>();
  for (const { name, members, body } of given) {
    const { place } = name;
    if (values.has(name.name)) throw new Mistake(place, `"${name.name}" is given twice`);
    const count = wanted.get(name.name);
    if (count === undefined)
      throw new Mistake(place, `"with" gives ${[...wanted.keys()].join(', ')}, and no "${name.name}"`);
    if (count !== members.length)
      throw new Mistake(place, `"${name.name}" needs a name for each of its sets, of which it has ${count}`);
    const n: Name = { kind: 'name', name: 'n', place };
    const names = [n, ...members].map((each) => ({ name: each, sets: [] }));
    const own: Line[] = [
      { kind: 'for', names, type: { kind: 'real' }, place },
      { kind: 'of', body, place },
    ];
    const { setting, ofs } = elaborate(own, place, scope, file);
    if (setting.sets.some(({ isFixed }) => !isFixed)) throw new Mistake(place, 'here, sum over a range such as 1..n');
    values.set(name.name, { ...setting, of: ofs[0] });
  }
  const missing = [...wanted.keys()].filter((name) => !values.has(name));
  if (missing.length > 0) throw new Mistake(tight.place, `add a "with" line that gives ${missing.join(', ')}`);
  return { sequence: { along: tight.along, values } };
}
