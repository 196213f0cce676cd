// What a `for` line declares.
import type { NamedSet, Term } from '../core.ts';
import type { End, Variable, VariableType } from '../formula.ts';
import { forText, notationText } from '../print/text.ts';
import { Mistake } from '../syntax/mistake.ts';
import type { Declared, Expression, ForLine, Type } from '../syntax/tree.ts';
import type { Elaborator } from './expressions.ts';
import type { Scope } from './scope.ts';
import { described, functionOf, isNumber, mistake, type Value } from './values.ts';

/** Each variable, with what its name stands for. */
export function declare(line: ForLine, scope: Scope, elaborator: Elaborator): [Variable, Value][] {
  const type = typeOf(line.type, scope, elaborator);
  const text = forText(line);
  return line.names.map((declared) => {
    const { name, place } = declared.name;
    const [X, Y] = ['X', 'Y'].map((set) => elaborator.set({ kind: 'name', name: set, place }, scope));
    const sets = setsOf(
      declared,
      type,
      declared.sets.map((set) => elaborator.set(set, scope)),
      [X, Y],
    );
    const variable = { name, place, sets, type, syntax: line, text };
    return [variable, meaningOf(variable, Y, elaborator)];
  });
}

function typeOf(type: Type, scope: Scope, elaborator: Elaborator): VariableType {
  const end = (expression: Expression, infinite: string, isIncluded: boolean): End | undefined => {
    const value = elaborator.term(expression, scope);
    const magnitude = value.kind === 'apply' && value.operation === 'neg' ? value.args[0] : value;
    if (magnitude.kind !== 'call' || magnitude.name !== 'inf') return { value, isIncluded };
    if ((magnitude === value ? 'inf' : '-inf') === infinite) return undefined;
    throw new Mistake(expression.place, `no number lies beyond ${notationText(expression)}`);
  };
  const between = (
    kind: 'real' | 'whole',
    from: Expression,
    to: Expression,
    hasLow: boolean,
    hasHigh: boolean,
  ): VariableType => {
    const [low, high] = [end(from, '-inf', hasLow), end(to, 'inf', hasHigh)];
    const [a, b] = [low, high].map((each) => (each?.value.kind === 'number' ? each.value.value : undefined));
    if (a && b && (hasLow && hasHigh ? a.gt(b) : a.ge(b)))
      throw new Mistake(from.place, 'no number lies between these ends');
    if (kind === 'whole' && [a, b].some((each) => each && each.denominator !== 1n)) {
      throw new Mistake(from.place, 'the ends of a range must be whole: write an interval as [a, b]');
    }
    return { kind, ...(low && { low }), ...(high && { high }) };
  };
  switch (type.kind) {
    case 'interval':
      return between('real', type.low, type.high, type.hasLow, type.hasHigh);
    case 'range':
      return between('whole', type.from, type.to, true, true);
    case 'simplex':
    case 'positive simplex':
      return { kind: 'simplex', isPositive: type.kind !== 'simplex' };
    case 'loss':
    case 'symmetric loss':
      return { kind: 'loss', isSymmetric: type.kind !== 'loss' };
    default:
      return { kind: type.kind };
  }
}

function setsOf(declared: Declared, { kind }: VariableType, sets: NamedSet[], [X, Y]: NamedSet[]): NamedSet[] {
  const { name, place } = declared.name;
  if (kind === 'simplex' && sets.length === 0) {
    throw new Mistake(place, `a simplex needs a set to sum over: write ${name}(Y) or ${name}(X)`);
  }
  if (kind === 'loss' && sets.length > 0) throw new Mistake(place, `a loss has no sets: write "for ${name} loss"`);
  if (kind === 'loss' && !Y.isSigns) {
    throw new Mistake(place, `a loss needs the labels 1 and -1: with "classes", write "for ${name}(X, Y) real"`);
  }
  if (kind !== 'distribution') return sets;
  if (sets.length === 0 || (sets.length === 2 && sets[0] === X && sets[1] === Y)) return [X, Y];
  throw new Mistake(place, 'a distribution is over X and Y: for a law on one set, write "simplex"');
}

function meaningOf({ name, place, sets, type }: Variable, Y: NamedSet, { nodes }: Elaborator): Value {
  if (type.kind === 'loss') {
    return functionOf({
      name,
      source: 'variable',
      parameters: ['y', 'v'],
      domain: (args) => (args.length === 0 ? Y : undefined),
      run([label, score], site) {
        if (!isNumber(score))
          throw mistake(site, `the score of ${name}(y, v) must be a number, but is ${described(score)}`);
        return nodes.make({ kind: 'loss', name, label: label as Term, score: score as Term }, site.place);
      },
    });
  }
  if (sets.length === 0) return nodes.make({ kind: 'variable', name, at: [] }, place);
  return functionOf({
    name,
    source: 'variable',
    parameters: sets.map((set) => set.name),
    domain: (args) => sets[args.length],
    run: (at, site) => nodes.make({ kind: 'variable', name, at: at as Term[] }, site.place),
    sumsToOne: ({ length }) =>
      type.kind === 'simplex' ? length === sets.length - 1 : type.kind === 'distribution' && length === 0,
  });
}
