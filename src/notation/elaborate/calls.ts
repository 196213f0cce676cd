// Applies functions: checks each argument against its parameter's set, and inlines each distinct call once.
import { isProposition, type NamedSet, type Proposition, type Term } from '../core.ts';
import type { Nodes } from './nodes.ts';
import {
  counted,
  described,
  functionOf,
  isNumber,
  mistake,
  NO_SIGNS,
  type Partial,
  type Site,
  setOfMember,
  signature,
  type Value,
} from './values.ts';

export class Calls {
  readonly #nodes: Nodes;
  readonly #results = new Map<number, Value>();
  readonly #spend: <T>(site: Site, work: () => T) => T;

  /** `spend` runs one step of inlining, within the limits. */
  constructor(nodes: Nodes, spend: <T>(site: Site, work: () => T) => T) {
    this.#nodes = nodes;
    this.#spend = spend;
  }

  /** With too few arguments the result is a function of the rest. Any that are left over go to the result. */
  apply(callee: Partial, args: readonly Value[], site: Site): Value {
    let result: Value = callee;
    for (const arg of args) {
      if (result.kind !== 'function') {
        const { callable } = callee;
        const takes = counted(callable.parameters.length, 'argument');
        throw mistake(site, `${signature(callable)} takes ${takes}, but is given ${callee.args.length + args.length}`);
      }
      const next: Partial = result;
      result = this.#spend(site, () => this.#applyOne(next, arg, site));
    }
    return result;
  }

  /** `if`, for numbers, formulas and functions alike. */
  branch(condition: Proposition, yes: Value, no: Value, site: Site): Value {
    const [nodes, { place }] = [this.#nodes, site];
    if (yes.kind === 'function' && no.kind === 'function') {
      return functionOf({
        name: yes.callable.name,
        source: 'user',
        parameters: [yes.callable.parameters[yes.args.length]],
        domain: () => yes.callable.domain(yes.args, site),
        run: (args, at) => this.branch(condition, this.apply(yes, args, at), this.apply(no, args, at), site),
      });
    }
    if (isProposition(yes) && isProposition(no)) {
      const fails = nodes.make({ kind: 'not', body: condition }, place);
      const left = nodes.make({ kind: 'implies', left: condition, right: yes }, place);
      const right = nodes.make({ kind: 'implies', left: fails, right: no }, place);
      return nodes.make({ kind: 'and', left, right }, place);
    }
    if (!isNumber(yes) || !isNumber(no)) {
      const found = `the first is ${described(yes)} and the second ${described(no)}`;
      const advice = isNumber(yes) && isProposition(no) ? '. To compare an "if", put (…) around it' : '';
      throw mistake(site, `the branches of "if" must be two numbers or two formulas, but ${found}${advice}`);
    }
    if (condition.kind === 'compare' && condition.left.kind === 'number' && condition.right.kind === 'number') {
      const sign = condition.left.value.compare(condition.right.value);
      return { '=': sign === 0, '≤': sign <= 0, '<': sign < 0 }[condition.relation] ? yes : no;
    }
    return nodes.make({ kind: 'if', condition, yes: yes as Term, no: no as Term }, place);
  }

  #applyOne(callee: Partial, arg: Value, at: Site): Value {
    const { callable } = callee;
    const site = (callable.source === 'library' && callee.site) || at;
    const domain = callable.domain(callee.args, site);
    const wantsNumber = domain?.kind === 'range' || domain?.isSigns;
    if (domain && (wantsNumber ? !isNumber(arg) : setOfMember(arg) !== domain)) {
      const wanted = domain.kind === 'set' ? `a member of ${domain.name}` : 'a whole number';
      const which = `argument ${callee.args.length + 1} of ${signature(callable)}`;
      const advice = arg.kind === 'number' && domain.kind === 'set' && domain.name === 'Y' ? NO_SIGNS : '';
      throw mistake(site, `${which} must be ${wanted}, but is ${described(arg)}${advice}`);
    }
    if (domain?.kind === 'set' && domain.isSigns && !isPlainSign(arg))
      return this.#bySign(callee, arg as Term, domain, at);
    const key = this.#nodes.serial(`${this.#keyOf(callee)} ${this.#keyOf(arg)}`);
    const args = [...callee.args, arg];
    if (args.length < callable.parameters.length) return { kind: 'function', callable, args, key, site };
    const result = this.#results.get(key) ?? callable.run(args, site);
    this.#results.set(key, result);
    return result;
  }

  #keyOf(value: Value): number {
    return value.kind === 'function' ? (value.key ?? this.#nodes.serial(value.callable)) : this.#nodes.serial(value);
  }

  /** f(t) for a computed label t is `if t = 1 then f(1) else f(−1)`, and has no value if t is neither. */
  #bySign(callee: Partial, label: Term, set: NamedSet, site: Site): Value {
    const [nodes, { place }] = [this.#nodes, site];
    const reason = `argument ${callee.args.length + 1} of ${signature(callee.callable)} must be in ${set.name}: 1 or -1`;
    if (label.kind === 'number') throw mistake(site, reason);
    const equals = (left: Term, sign: number): Proposition =>
      nodes.make({ kind: 'compare', relation: '=', left, right: nodes.number(sign, place) }, place);
    const none = nodes.make({ kind: 'undefined', reason }, place);
    const size = nodes.apply('abs', [label], place);
    const checked = isSign(label) ? label : (this.branch(equals(size, 1), label, none, site) as Term);
    const [plus, minus] = [1, -1].map((sign) => this.apply(callee, [nodes.number(sign, place)], site));
    return this.branch(equals(checked, 1), plus, minus, site);
  }
}

function isPlainSign(value: Value): boolean {
  return value.kind === 'number' ? value.value.abs().eq(1) : setOfMember(value) !== undefined;
}

/** Whether it is sure to be 1 or −1, from a look at its top few levels. */
function isSign(term: Term, levels = 4): boolean {
  if (isPlainSign(term)) return true;
  const isProduct = term.kind === 'apply' && ['neg', '*'].includes(term.operation);
  const parts = isProduct ? term.args : term.kind === 'if' ? [term.yes, term.no] : [];
  return levels > 0 && parts.length > 0 && parts.every((part) => isSign(part, levels - 1));
}
