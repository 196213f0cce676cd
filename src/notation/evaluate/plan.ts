// Which values are kept within a case, and how much work a case then is.
import { boundBy, type Core, childrenOf, type Domain, type Index, isProposition, nodesOf } from '../core.ts';
import { type Formula, type Objective, rootsOf } from '../formula.ts';
import { rationality, wholeness } from './traits.ts';

/** By the names of sets. A fixed set may be left out. */
export type Sizes = Readonly<Record<string, number>>;

/** A value is kept for each member of one or two named sets, or until the innermost of its indices moves on. */
export type Keeping = 'table' | 'last';

export class Plan {
  readonly isWhole: (node: Core) => boolean;
  readonly isRational: (node: Core) => boolean;
  /** Some `loss` variable is read at a score that may be irrational. */
  readonly roundsScores: boolean;
  readonly #roots: readonly Core[];
  /** Each after its parts. */
  readonly #nodes: readonly Core[];
  readonly #kept = new Map<Core, Keeping>();
  readonly #works = new Map<string, number>();
  readonly #parts = new Map<Core, (readonly [child: Core, around: readonly Index[]])[]>();
  readonly #weights = new Map<Index, number>();

  constructor(setting: Formula | Objective) {
    const wholes = setting.variables.filter(({ type }) => type.kind === 'whole').map(({ name }) => name);
    this.isWhole = wholeness(new Set(wholes));
    this.isRational = rationality(this.isWhole);
    this.#roots = rootsOf(setting);
    this.#nodes = nodesOf(this.#roots);
    this.roundsScores = this.#nodes.some((node) => node.kind === 'loss' && !this.isRational(node.score));

    const all = nodesOf([...this.#roots, ...setting.lets.flatMap(({ table }) => (table ? [table.core] : []))]);
    const samples = new Set(all.flatMap((node) => (node.kind === 'draws' ? node.samples : [])));
    const isPlain = (index: Index): boolean => index.domain.kind === 'set' && !samples.has(index);
    const seen = new Set<Core>();
    for (const node of all) {
      for (const index of node.free) this.#weights.set(index, this.weight(index) + 1);
      const parts = childrenOf(node).map((child) => [child, boundAround(node, child)] as const);
      this.#parts.set(node, parts);
      for (const [child, around] of parts) {
        const isRepeated = seen.has(child) || child.free.length < node.free.length + around.length;
        seen.add(child);
        if (isRepeated) this.#kept.set(child, child.free.length <= 2 && child.free.every(isPlain) ? 'table' : 'last');
      }
    }
  }

  keeping(node: Core): Keeping | undefined {
    return this.#kept.get(node);
  }

  /** The work of one step of a loop over an index, apart from the loops inside it. */
  weight(index: Index): number {
    return this.#weights.get(index) ?? 1;
  }

  /** About how many operations a case takes. A range whose ends need variables counts as one number. */
  work(sizes: Sizes): number {
    const key = JSON.stringify(sizes);
    const work =
      this.#works.get(key) ?? this.workByNode(sizes).reduce((total, [node, runs]) => total + runs * costOf(node), 0);
    this.#works.set(key, work);
    return work;
  }

  /** How often each node is evaluated, from the outside in. */
  workByNode(sizes: Sizes): [Core, number][] {
    const count = (domain: Domain): number => {
      if (domain.kind === 'set') return sizes[domain.name] ?? domain.least;
      const length = constantOf(domain.to, count) - constantOf(domain.from, count) + 1;
      return Number.isNaN(length) ? 1 : Math.max(0, length);
    };
    const choices = (indices: readonly Index[]): number => indices.reduce((n, { domain }) => n * count(domain), 1);
    const visits = new Map<Core, number>(this.#roots.map((root) => [root, 1]));
    const moves = new Map<Index, number>();
    return this.#nodes.toReversed().map((node) => {
      // A formula that is shown is built as a tree, so nothing of it is kept.
      const keeping =
        isProposition(node) && !('relation' in node) && visits.get(node) !== 1 ? undefined : this.keeping(node);
      const distinct = keeping === 'table' ? choices(node.free) : keeping && moves.get(node.free[node.free.length - 1]);
      const runs = Math.min(visits.get(node) ?? 0, distinct ?? Infinity);
      for (const [child, around] of this.#parts.get(node) ?? []) {
        const isDrawn = node.kind === 'draws' && around === node.samples;
        const steps = runs && runs * (isDrawn ? choices(around) ** count(node.each.domain) : choices(around));
        for (const index of around) moves.set(index, steps);
        visits.set(child, (visits.get(child) ?? 0) + steps);
      }
      return [node, runs];
    });
  }
}

/** A comparison that the user wrote is also a gap, which the search records and follows. */
const costOf = (node: Core): number => (node.kind === 'compare' && node.written ? 12 : 1);

/** The indices over which a node loops around one of its parts. */
function boundAround(node: Core, child: Core): readonly Index[] {
  if (node.kind === 'draws' && child === node.body) return node.samples;
  if (node.kind === 'draws' && child === node.law.mass) return [node.each, ...node.law.outcomes];
  return ('body' in node && child === node.body) || ('law' in node && child === node.law.mass) ? boundBy(node) : [];
}

/** The value of simple arithmetic on numbers and sizes, and otherwise NaN. */
function constantOf(node: Core, count: (domain: Domain) => number, levels = 4): number {
  if (node.kind === 'number') return Number(node.value.numerator) / Number(node.value.denominator);
  if (node.kind === 'size') return count(node.set);
  if (node.kind !== 'apply' || levels === 0) return Number.NaN;
  const [a, b] = node.args.map((arg) => constantOf(arg, count, levels - 1));
  const results: Record<string, number> = { '+': a + b, '-': a - b, '*': a * b, '^': a ** b, neg: -a };
  return results[node.operation] ?? Number.NaN;
}
