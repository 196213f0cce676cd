// The names that every claim starts with: the built-in functions, and then the library.
import { CLASS_LOSSES } from '../class-losses.ts';
import type { Operation, Term } from '../core.ts';
import { LIBRARY, PRIVATE } from '../library.ts';
import { parseLines } from '../syntax/parse.ts';
import type { Definition } from '../syntax/tree.ts';
import type { Nodes } from './nodes.ts';
import { extended, type Scope } from './scope.ts';
import { type Callable, described, isNumber, mistake, sumsToOne, type Value } from './values.ts';

const OPERATIONS = {
  abs: ['a'],
  sqrt: ['a'],
  exp: ['a'],
  log: ['a'],
  min: ['a', 'b'],
  max: ['a', 'b'],
  choose: ['n', 'k'],
} satisfies { [name in Operation]?: string[] };

export function builtIn(name: string, parameters: readonly string[], run: Callable['run']): Callable {
  return { name, source: 'library', parameters, domain: () => undefined, run };
}

export function arithmetic(nodes: Nodes): Callable[] {
  const operations = Object.entries(OPERATIONS).map(([name, parameters]) =>
    builtIn(name, parameters, (args, site) => {
      const wrong = args.find((arg) => !isNumber(arg));
      if (wrong) throw mistake(site, `${name} takes numbers, but is given ${described(wrong)}`);
      return nodes.apply(name as Operation, args as Term[], site.place);
    }),
  );
  const size = builtIn('size', ['set'], ([set], site) => {
    if (set.kind !== 'set') throw mistake(site, `size takes a set, but is given ${described(set)}`);
    return set.isFixed ? nodes.number(set.least, site.place) : nodes.make({ kind: 'size', set }, site.place);
  });
  return [...operations, size];
}

/** Noise moves mass between labels, and so keeps its sum. */
export function keepsSum(name: string, args: readonly Value[]): boolean {
  const count = { sln: 2, idn: 2, ccn: 3, iln: 3, mass: 1, corrupt: 2 }[name];
  if (args.length !== count || !sumsToOne(args[0])) return false;
  const [, matrix] = args;
  return name !== 'corrupt' || (matrix.kind === 'function' && hasRowsOfOne(matrix.callable, matrix.args));
}

function hasRowsOfOne(callable: Callable, args: readonly Value[]): boolean {
  // For a variable, only the count of arguments matters.
  return callable.source === 'variable' && callable.sumsToOne?.([...args, args[0]]) === true;
}

let scopes: { readonly own: Scope; readonly users: Scope } | undefined;

/** What the library sees, and what users see of it. It is parsed on first use. */
export function libraryScopes(): { readonly own: Scope; readonly users: Scope } {
  if (scopes) return scopes;
  let own: Scope = { name: 'K', meaning: 'supplied' };
  let users = own;
  const add = (name: string, meaning: Scope['meaning']): void => {
    own = extended(own, name, meaning);
    if (!PRIVATE.test(name)) users = extended(users, name, meaning);
  };
  for (const name of [...Object.keys(OPERATIONS), 'size', 'least', 'undefined', 'X', 'Y']) add(name, 'supplied');
  for (const definition of parseLines((LIBRARY + CLASS_LOSSES).split('\n'), 'library') as Definition[]) {
    add(definition.name.name, { kind: 'defined', definition, scope: own, isLibrary: true });
  }
  scopes = { own, users };
  return scopes;
}
