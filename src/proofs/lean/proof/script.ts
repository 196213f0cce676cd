// Proofs as Lean terms. Most that the search makes are never used, so a step is only written out when it is needed.
import { FIELD } from '../statement/basics.ts';
import { isFold, type Term } from './terms.ts';
import { remember, spend } from './work.ts';

/** `fun a b => body`. It binds hypotheses, members and indices. */
export interface Lambda {
  readonly binds: readonly Local[];
  readonly body: Proof | Term;
}

type Part = string | Term | Proof | Lambda;
type Local = Term | Proof;

export class Proof {
  /** It is stated once, under a name. */
  readonly isShared: boolean;
  /** It is a hypothesis, of this formula. */
  readonly assumes?: Term;
  readonly #make: () => readonly Part[];
  #parts?: readonly Part[];
  #needs?: ReadonlySet<Local>;

  constructor(make: () => readonly Part[], isShared = false, assumes?: Term) {
    this.#make = make;
    this.isShared = isShared;
    this.assumes = assumes;
  }

  get parts(): readonly Part[] {
    this.#parts ??= this.#make();
    return this.#parts;
  }

  get needs(): ReadonlySet<Local> {
    this.#needs ??= new Set(this.assumes ? [...this.assumes.free, this] : this.parts.flatMap(needsOf));
    return this.#needs;
  }
}

function needsOf(part: Part): readonly Local[] {
  if (typeof part === 'string') return [];
  if (part instanceof Proof) return [...part.needs];
  if (!('binds' in part)) return part.free;
  return [part.body, ...part.binds].flatMap(needsOf).filter((each) => !part.binds.includes(each));
}

export const hypothesis = (formula: Term): Proof => new Proof(() => [], false, formula);
export const lambda = (binds: readonly Local[], body: Proof | Term): Lambda => ({ binds, body });
/** The function that a fold ranges over. */
export const functionOf = ({ args: [index, body] }: Term): Lambda => lambda([index], body);

/** A lemma or a hypothesis with its arguments. */
export const by = (...words: readonly Part[]): Proof => new Proof(() => applied(words));
export const step = (make: () => readonly Part[]): Proof => new Proof(() => applied(make()), true);
export const later = (make: () => Proof): Proof => new Proof(() => [make()]);

function applied(words: readonly Part[]): Part[] {
  return words.length === 1 && typeof words[0] !== 'string'
    ? [...words]
    : ['(', ...words.flatMap((word, i) => (i === 0 ? [word] : [' ', word])), ')'];
}

export function listOf(items: readonly Part[], [open, close] = '[]'): Proof {
  return new Proof(() => [open, ...items.flatMap((item, i) => (i === 0 ? [item] : [', ', item])), close]);
}

const BINARY: Readonly<Record<string, string>> = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '=': 'Eq',
  '<': 'LT.lt',
  '≤': 'LE.le',
  same: 'Eq',
  and: 'And',
  or: 'Or',
  iff: 'Iff',
};
/** A term with more characters than this gets a name. */
const SHORT = 36;
const isTerm = (local: Local): local is Term => !(local instanceof Proof);

/**
 * Each step and each large term is a declaration of its own, since Lean's time grows with the square of a context. They
 * get the claim's sets and variables as the fields of one argument, `c`.
 */
export class Writer {
  readonly declarations: string[] = [];
  readonly #names = new Map<Proof | Term | string, string>();
  #hypotheses = 0;

  part(part: Part): string {
    spend(2);
    if (typeof part === 'string') return part;
    if ('binds' in part) return `(fun${this.#parameters(part.binds)} => ${this.part(part.body)})`;
    if (isTerm(part)) return this.#term(part);
    if (part.assumes) return remember(this.#names, part, () => `h${++this.#hypotheses}`);
    const written = (): string => part.parts.map((each) => this.part(each)).join('');
    if (!part.isShared) return written();
    return remember(this.#names, part, () => {
      const needs = [...part.needs];
      return this.#declare('def s', [...needs.filter(isTerm), ...needs.filter((each) => !isTerm(each))], written());
    });
  }

  #parameters(locals: readonly Local[]): string {
    return locals
      .map((each) => ` (${this.part(each)} : ${isTerm(each) ? each.set : this.part(each.assumes as Term)})`)
      .join('');
  }

  #declare(start: string, locals: readonly Local[], value: string): string {
    const rest = ` (c : Given ${FIELD})${this.#parameters(locals)} := ${value}`;
    return remember(this.#names, rest, () => {
      const count = this.declarations.push(`${start}${this.declarations.length + 1}${rest}`);
      return `(${[`${start.at(-1)}${count} c`, ...locals.map((each) => this.part(each))].join(' ')})`;
    });
  }

  #term(node: Term): string {
    return remember(this.#names, node, () => {
      const text = this.#unnamed(node);
      return text.length < SHORT ? text : this.#declare('noncomputable def t', node.free, text);
    });
  }

  #unnamed(node: Term): string {
    const { head, name, args } = node;
    const [a, b, c] = args.map((arg) => this.#term(arg));
    if (head === 'all' || head === 'some') return `(${head === 'all' ? '∀' : '∃'}${this.#parameters([args[0]])}, ${b})`;
    if (isFold(node)) return `(${head} ${membersOf(args[0].set)} fun ${a} => ${b})`;
    switch (head) {
      case 'number':
        return `(@num ${FIELD} _ ${name})`;
      case 'packed':
        return `(value [${args.map((arg) => this.#term(arg)).join(', ')}] (unpack ${name}))`;
      case 'index':
      case 'member':
      case 'call':
        return args.length === 0 ? name : `(${[name, ...args.map((arg) => this.#term(arg))].join(' ')})`;
      case 'true':
      case 'false':
        return head === 'true' ? 'True' : 'False';
      case 'neg':
        return `(neg ${a})`;
      case 'not':
        return `(Not ${a})`;
      case 'inv':
        return `(${a}⁻¹)`;
      case '^':
        return `(pow ${a} ${name})`;
      case 'ind':
        return `(ind ${a})`;
      case 'if':
        return `(ite ${a} ${b} ${c})`;
      default:
        return head === 'implies' ? `(${a} → ${b})` : `(${BINARY[head]} ${a} ${b})`;
    }
  }
}

export const membersOf = (set: string): string => `(@FiniteSet.members ${set} _)`;
