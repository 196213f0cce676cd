import type * as js from 'acorn';
import { Unsupported } from '../../algebra/attempt.ts';
import { type Cell, currentOwner, noteRead, requireWritable } from '../symbolic/state.ts';
import { Opaque } from '../symbolic/values.ts';

interface Binding extends Cell {
  value: unknown;
}

/** The value of a name that is declared, but not yet reached. */
export const UNSET = Symbol('unset');

const tooEarly = (name: string): Unsupported =>
  new Unsupported(
    `the use of ${name} where it has no value`,
    name === 'this' ? 'call it as a method, or call super first' : 'declare it first, with const or let',
  );

// biome-ignore format: a table
const GLOBALS: Readonly<Record<string, unknown>> = Object.assign(Object.create(null), {
  undefined, NaN, Infinity, Math, Object, Array, Number, String, Boolean, BigInt, JSON, Error, RangeError, TypeError,
});

/** The variables of a block, within those of its function's closure, which cannot be changed. */
export class Scope {
  readonly #bindings = new Map<string, Binding>();
  readonly #outer: Scope | readonly Readonly<Record<string, unknown>>[];

  constructor(outer: Scope | readonly Readonly<Record<string, unknown>>[]) {
    this.#outer = outer;
  }

  declare(name: string, value: unknown, isConstant = false): void {
    const binding = this.#bindings.get(name);
    if (binding) binding.value = value;
    else this.#bindings.set(name, { value, owner: currentOwner(), frozen: isConstant });
  }

  read(name: string): unknown {
    const binding = this.#bindings.get(name);
    if (binding && binding.value !== UNSET) {
      noteRead(binding);
      return binding.value;
    }
    if (!binding) {
      if (this.#outer instanceof Scope) return this.#outer.read(name);
      for (const variables of this.#outer) if (Object.hasOwn(variables, name)) return variables[name];
      if (name in GLOBALS) return GLOBALS[name];
    }
    if (binding) throw tooEarly(name);
    throw new Unsupported(`the use of ${name}`, 'a proof can use only lists, plain objects and pure functions');
  }

  write(name: string, value: unknown): void {
    const binding = this.#bindings.get(name);
    if (!binding && this.#outer instanceof Scope) this.#outer.write(name, value);
    else {
      if (binding?.value === UNSET) throw tooEarly(name);
      requireWritable(binding, name, typeof value === 'number');
      this.declare(name, value);
    }
  }

  /** Each turn of a `for` loop has variables of its own. */
  copy(): Scope {
    const next = new Scope(this.#outer);
    for (const [name, { value, frozen }] of this.#bindings) next.declare(name, value, frozen);
    return next;
  }
}

/** A function that interpreted code has made. It can only be called. */
export class Closure extends Opaque {
  readonly type = 'function';
  readonly node: js.Function;
  readonly scope: Scope;

  constructor(node: js.Function, scope: Scope) {
    super();
    [this.node, this.scope] = [node, scope];
  }

  refusal(operation: string): Unsupported {
    return new Unsupported(`${operation} on a function`, 'only call it');
  }
}

/** A function's `arguments`. Outside strict mode its entries follow the parameters, so only its length may be read. */
export class Arguments extends Opaque {
  readonly type = 'object';
  readonly inputs: readonly unknown[];

  constructor(inputs: readonly unknown[]) {
    super();
    this.inputs = inputs;
  }

  refusal(operation: string): Unsupported {
    return new Unsupported(`${operation} on arguments`, 'name the parameters, or use ...rest');
  }
}
