// Elaborates the lines of one claim, or of one lone expression.
import { boundBy, type Core, type Index, type NamedSet, nodesOf, type Proposition, type Term } from '../core.ts';
import { type Let, rootsOf, type Setting, type Stated, type Variable } from '../formula.ts';
import { LIMITS } from '../limits.ts';
import { Mistake } from '../syntax/mistake.ts';
import type { Line, Name, Place } from '../syntax/tree.ts';
import { Elaborator } from './expressions.ts';
import { type Defined, extended, type Meaning, requireKnownNames, type Scope } from './scope.ts';
import { isNumber } from './values.ts';
import { declare } from './variables.ts';

export interface Elaborated {
  readonly setting: Setting;
  readonly shows: readonly Stated<Proposition>[];
  readonly ofs: readonly Stated<Term>[];
}

const SUPPLIED = new Map([
  ['X', 'the set of atoms'],
  ['Y', 'the set of labels'],
  ['K', 'the size of Y'],
]);

/** Adds a name to those that a file or a claim has declared. */
export function reserve(taken: Map<string, Place>, { name, place }: Name): void {
  if (SUPPLIED.has(name)) throw new Mistake(place, `"${name}" is always ${SUPPLIED.get(name)}: choose another name`);
  // Names are fields of a case, and every JavaScript object already has these, such as valueOf.
  if (name in Object.prototype) throw new Mistake(place, `"${name}" is reserved: choose another name`);
  const earlier = taken.get(name);
  if (earlier) throw new Mistake(place, `"${name}" is already declared, on line ${earlier.line}`);
  if (taken.size === LIMITS.names)
    throw new Mistake(place, `a claim may declare ${LIMITS.names} names, and so may a file`);
  taken.set(name, place);
}

export function elaborate(lines: readonly Line[], place: Place, outer: Scope, file: { steps: number }): Elaborated {
  const taken = new Map<string, Place>();
  let scope = outer;
  const add = (name: Name, meaning: Meaning): void => {
    reserve(taken, name);
    scope = extended(scope, name.name, meaning);
  };
  const sets = [anySize('X', 1), labelsOf(lines)];
  for (const name of lines.flatMap((line) => (line.kind === 'set' ? line.names : []))) {
    sets.push(anySize(name.name, 1));
    add(name, sets[sets.length - 1]);
  }

  const elaborator = new Elaborator(sets, file);
  const variables: Variable[] = [];
  const definitions: Defined[] = [];
  const stated = { assume: [] as Stated<Proposition>[], show: [] as Stated<Proposition>[], of: [] as Stated<Term>[] };
  for (const line of lines) {
    if (line.kind === 'for') {
      for (const [i, [variable, value]] of declare(line, scope, elaborator).entries()) {
        variables.push(variable);
        add(line.names[i].name, value);
      }
    } else if (line.kind === 'let') {
      requireKnownNames(line, scope);
      const defined: Defined = { kind: 'defined', definition: line, scope, isLibrary: false };
      elaborator.definition(defined, line);
      definitions.push(defined);
      add(line.name, defined);
    } else if (line.kind === 'assume' || line.kind === 'show') {
      stated[line.kind].push({ core: elaborator.proposition(line.body, scope), syntax: line.body });
    } else if (line.kind === 'provided') {
      stated.assume.push({ core: elaborator.proposition(line.body, scope), syntax: line.body, isUnaudited: true });
    } else if (line.kind === 'of') stated.of.push({ core: elaborator.term(line.body, scope), syntax: line.body });
  }

  const defines = [...elaborator.defined.keys()]
    .filter(({ definition, isLibrary }) => !isLibrary && definition.kind === 'define')
    .map(({ definition }) => definition)
    .sort((a, b) => a.name.place.line - b.name.place.line);
  const roots = rootsOf({ variables, assumes: stated.assume, shows: stated.show });
  const used = new Set([
    ...variables.flatMap((each) => each.sets),
    ...setsIn([...roots, ...stated.of.map(({ core }) => core)]),
  ]);
  const lets = definitions.map((defined): Let => {
    const table = tableOf(defined, elaborator);
    const needs = table ? [...table.indices.map(({ domain }) => domain as NamedSet), ...setsIn([table.core])] : [];
    const isShown = table && needs.every((set) => set.isFixed || used.has(set));
    return { name: defined.definition.name.name, syntax: defined.definition, ...(isShown && { table }) };
  });
  const setting = {
    place,
    sets: sets.filter((set) => used.has(set)),
    labels: sets[1],
    variables,
    lets,
    defines,
    assumes: stated.assume,
  };
  return { setting, shows: stated.show, ofs: stated.of };
}

function anySize(name: string, least: number): NamedSet {
  return { kind: 'set', name, least, isFixed: false, isSigns: false };
}

function labelsOf(lines: readonly Line[]): NamedSet {
  const count = lines.find((line) => line.kind === 'classes')?.count;
  if (!count) return { ...anySize('Y', 2), isFixed: true, isSigns: true };
  if (count.kind === 'name' && count.name === 'K') return anySize('Y', 2);
  const size = count.kind === 'number' ? Number(count.digits) : Number.NaN;
  if (Number.isInteger(size) && size >= 2 && size <= LIMITS.classes) return { ...anySize('Y', size), isFixed: true };
  throw new Mistake(
    count.place,
    `write "classes K" for any number of classes, or give a number from 2 to ${LIMITS.classes}`,
  );
}

function setsIn(roots: readonly Core[]): NamedSet[] {
  return nodesOf(roots)
    .flatMap((node) => (node.kind === 'size' ? [node.set] : boundBy(node).map(({ domain }) => domain)))
    .filter((domain) => domain.kind === 'set');
}

/** A parameter that names no set has one all the same, if the claim only ever gives it members of that set. */
function tableOf(defined: Defined, elaborator: Elaborator): Let['table'] {
  const { nodes, calls, seenSets } = elaborator;
  const site = { place: defined.definition.name.place };
  const indices: Index[] = [];
  let value = elaborator.definition(defined, site);
  while (value.kind === 'function') {
    const { callable, args } = value;
    const domain = callable.domain(args, site) ?? seenSets.get(defined.definition)?.[indices.length];
    if (domain?.kind !== 'set') return undefined;
    const index = nodes.index(callable.parameters[args.length], domain);
    indices.push(index);
    value = calls.apply(value, [nodes.make({ kind: 'index', index }, site.place)], site);
  }
  return isNumber(value) ? { indices, core: value as Term } : undefined;
}
