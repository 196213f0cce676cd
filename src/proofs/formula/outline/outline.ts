// A proof in a few lines: what the claim comes to on one member, and which facts settle that.
import { type Core, nodesOf } from '../../../notation/core.ts';
import type { Formula as Claim } from '../../../notation/formula.ts';
import { type Formula, NIL, variablesOf } from '../../algebra/formula.ts';
import { listOf, type Polynomial, product, unique, type Variable } from '../../algebra/polynomial.ts';
import type { Refutation } from '../argue/step.ts';
import type { Lowering } from '../lower/lowering.ts';
import { AT_LEAST, NON_ZERO } from '../terms/evident.ts';
import { Fold } from '../terms/folds.ts';
import { Binder, onlyVariable, variablesWithin } from '../terms/named.ts';
import { isRoot } from '../terms/steps.ts';
import { byCases, type Possible } from './by-cases.ts';
import { Printer, setText } from './text.ts';

/** A `show` line and its proof. It has none if it was proved before the sizes were fixed. */
export interface Shown {
  readonly line: number;
  readonly core: Core;
  readonly found?: Refutation;
}

const MOST = { characters: 170, sums: 2 };

const HOW = {
  'tangents of log': 'bound each log by its tangent (Gibbs), and ',
  'tangent at the means': 'take the tangent at the means (Jensen), and ',
};

const mainSteps = (step: Refutation): Refutation[] => [step, ...step.from.flatMap(mainSteps)];
const allSteps = (step: Refutation): Refutation[] => [
  step,
  ...[...step.from, ...(step.lemmas ?? [])].flatMap(allSteps),
];
const ifShort = (text: string): string | undefined => (text.length > MOST.characters ? undefined : text);

/** Those laws of the normal form that a line calls on. */
function lawsIn(core: Core): string[] {
  const nodes = nodesOf([core]);
  const applies = (name: string): boolean => nodes.some((node) => node.kind === 'apply' && node.operation === name);
  const has = (kind: Core['kind']): boolean => nodes.some((node) => node.kind === kind);
  return [
    ...(has('sum') || has('mean') ? [`sums are linear and commute${has('mean') ? ', and chances sum to 1' : ''}`] : []),
    ...(has('draws') ? ['the mean of a product of independent draws is the product of the means'] : []),
    ...(applies('log') ? ['log(ab) = log a + log b'] : []),
    ...(applies('exp') ? ['exp(u + v) = exp u · exp v'] : []),
  ];
}

/** What Z3 was told, beside the ranges and hypotheses. */
function factsOf({ fault, facts = [] }: Refutation): string[] {
  const defined = variablesOf(fault)
    .flatMap((each) => variablesWithin(product([each])))
    .flatMap((each) => {
      if (isRoot(each)) return ['sqrt(a)^2 = a'];
      const isExtreme = each instanceof Fold && each.which !== 'prod';
      return isExtreme ? [`a ${each.which} bounds each value, and is one of them`] : [];
    });
  return [...defined, ...facts];
}

export class Outline {
  readonly #lowering: Lowering;
  readonly #possible: (known: readonly Formula[]) => Possible;
  /** The sums and extremes that the claim's `let` lines name. */
  readonly #names = new Map<Variable, string>();

  constructor(claim: Claim, lowering: Lowering, possible: (known: readonly Formula[]) => Possible) {
    [this.#lowering, this.#possible] = [lowering, possible];
    const used = nodesOf([...claim.assumes, ...claim.shows].map(({ core }) => core));
    for (const { name, table } of claim.lets) {
      const only =
        table?.indices.length === 0 && used.includes(table.core) && onlyVariable(lowering.term(table.core).value);
      if (only instanceof Binder) this.#names.set(only, name);
    }
  }

  async of(shown: readonly Shown[]): Promise<string[]> {
    const laws = unique(shown.flatMap(({ core }) => lawsIn(core)));
    const lines = laws.length > 0 ? [`multiply out: ${laws.join('; ')}`] : [];
    for (const each of shown) {
      const [first, ...rest] = await this.#linesFor(each);
      if (shown.length > 1) lines.push(`line ${each.line}: ${first}`, ...rest.map((text) => `  ${text}`));
      else lines.push(first, ...rest);
    }
    return lines;
  }

  async #linesFor({ core, found }: Shown): Promise<string[]> {
    if (!found) return ['it is proved for every size'];
    // Gibbs's or Jensen's argument is shown once: it comes back in the cases of its own terms.
    const once = mainSteps(found).filter(({ how }, i, all) => !how || all.findIndex((each) => each.how === how) === i);
    const sums = once.filter(({ over }) => over);
    const steps = once.filter((each) => sums.indexOf(each) < MOST.sums);
    const own = new Map<string, string[]>();
    for (const step of steps) {
      const lines = await this.#linesOfStep(step);
      if (lines.length > 0) own.set(lines.join(), lines);
    }
    const asked = allSteps(found).filter(({ rule }) => rule === 'Z3');
    const more = sums.length > MOST.sums ? ['the other sums go term by term too'] : [];
    const what = own.size > 0 ? 'what is left' : 'it';
    const bothSides = own.size === 0 ? this.#bothSides(core) : undefined;
    const last =
      asked.length > 0
        ? `Z3 derives ${what} from the ranges and hypotheses`
        : (bothSides ?? `${what} follows by algebra from the ranges`);
    return [
      ...[...own.values()].flat(),
      ...more,
      last,
      ...unique(asked.flatMap(factsOf)).map((fact) => `  using ${fact}`),
    ];
  }

  async #linesOfStep(step: Refutation): Promise<string[]> {
    const { rule, from, lemmas = [] } = step;
    const printer = new Printer(this.#names);
    const value = step.value && rule !== 'term by term' ? ifShort(printer.compact(step.value)) : undefined;
    switch (rule) {
      case 'equations':
        return ['put the assumed equations into the sums'];
      case 'exp of both sides':
        return ['take exp of both sides'];
      case 'signs':
        return from.length > 1 ? [`take cases on the sign of ${value ?? 'a branch, divisor or factor'}`] : [];
      case 'two parts':
        return [`take away ${value ?? 'a multiple of a hypothesis'}, whose sign is known`];
      case 'lemmas':
        return unique(lemmas.map((each) => each.rule)).flatMap((each) => {
          if (each === 'summed') return ['sum the hypotheses about each member'];
          return each === 'term by term' ? ['bound the sums, term by term'] : [];
        });
      case 'term by term':
        return this.#termByTerm(step, printer);
      default:
        return [];
    }
  }

  async #termByTerm({ fault, value, over = [], how, known = [] }: Refutation, printer: Printer): Promise<string[]> {
    const members = `${over.map((atom) => printer.atom(atom)).join(', ')} in ${setText(listOf(over[0]))}`;
    const isEquation = fault.kind === 'sign' && fault.signs === NON_ZERO;
    printer.shortenSumsIn(value as Polynomial);
    const cases = await byCases(value as Polynomial, isEquation ? NIL : AT_LEAST, this.#possible(known), printer);
    const lead = `${how ? HOW[how] : ''}${over.length > 1 ? 'add both orders of each pair' : 'compare the terms of each'} ${members}`;
    if (cases.length === 0) return [`${lead}: they ${isEquation ? 'cancel' : 'have the right sign'}, in each case`];
    return [
      `${lead}. It is enough that`,
      ...[...cases, ...printer.meaningsIn(cases.join())].map((text) => `  ${text}`),
    ];
  }

  #bothSides(core: Core): string | undefined {
    if (core.kind === 'all') return this.#bothSides(core.body);
    if (core.kind !== 'compare' || core.relation !== '=') return undefined;
    const sides = this.#lowering.sides.filter(({ node }) => node === core.left || node === core.right);
    const isOne = sides.length === 2 && sides[0].value.value === sides[1].value.value;
    const text = isOne ? ifShort(new Printer(this.#names).compact(sides[0].value.value)) : undefined;
    return `both sides come to ${text ?? 'the same polynomial'}`;
  }
}
