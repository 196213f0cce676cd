// Kinds with a right answer for each input. They share the samples, the laws and the commonest wrong variants.
import type { Domain } from '../../domains/domain.ts';
import type { Answer } from './answer.ts';
import type { Conventions, ConventionTable, ValuesIn } from './conventions.ts';
import { isMulticlass, type Kind, type NoConventions, type ResultForm, type Signature } from './kind.ts';
import { formulaProbe, type Variants } from './laws.ts';
import type { Case, Search } from './probe.ts';
import {
  byClasses,
  callFor,
  type DrawnInputs,
  drawnSamples,
  type RowSample,
  type SampleOf,
  traitsIn,
} from './samples.ts';
import { TIERS, type Tier, type Trait, tierOf } from './tiers.ts';

const RUNS = 400;

export interface Formula<Sample, Chosen> {
  /** The tiers that its inputs can reach: only the ordinary one, unless it says so. Weights reach them all. */
  readonly tiers?: readonly Tier[];
  /** Replaces the samples that the inputs' domains give, for values that must be drawn together. Use `record`. */
  samples?(conventions: Chosen, tier: Tier, classes: number): Domain<Omit<Sample, 'classes'>>;
  /** Traits that no one input has. */
  traits?(sample: Sample): readonly Trait[];
  /** Throws `UndefinedError` where anything goes. */
  right(sample: Sample, conventions: Chosen): Answer;
  /** The size of the terms that cancel in the answer. On extreme inputs, their rounding is no fault. */
  magnitude?(sample: Sample, conventions: Chosen): number;
  /** Known wrong formulas, each under its diagnosis. */
  variants?(conventions: Chosen): Variants<Sample>;
}

type AnyFormula = Signature<string, ConventionTable, DrawnInputs, ResultForm> & Formula<RowSample, Conventions>;

function searchesOf(formula: AnyFormula, conventions: Conventions, runs: number): Search[] {
  const { inputs, result, tiers = ['ordinary'] } = formula;
  const rules = {
    conventions,
    perRow: result[0] === 'per-row',
    call: (sample: RowSample) => callFor(sample, inputs, conventions),
    right: (sample: RowSample) => formula.right(sample, conventions),
    variants: formula.variants?.(conventions) ?? {},
  };
  function caseOf(sample: RowSample): Case {
    const traits = [...traitsIn(sample, inputs, conventions), ...(formula.traits?.(sample) ?? [])];
    const magnitude = (): number => formula.magnitude?.(sample, conventions) ?? 0;
    return { traits, probe: () => formulaProbe(rules, sample, tierOf(traits), magnitude) };
  }
  return (conventions.weights ? TIERS : tiers).map((tier) => {
    const member = (classes: number): Domain<object> =>
      formula.samples?.(conventions, tier, classes) ?? drawnSamples(inputs, conventions, tier, classes);
    const samples = isMulticlass(formula, conventions)
      ? byClasses(conventions, member)
      : member(2).map((sample) => ({ classes: 2, ...sample }));
    const cases = tier === 'ordinary' ? runs : Math.ceil(runs / 4);
    return { name: tier, tier, domain: (samples as Domain<RowSample>).map(caseOf), cases, small: Math.ceil(cases / 3) };
  });
}

/** A kind from its inputs and a formula for the right result. */
export function defineKind<
  const Name extends string,
  In extends DrawnInputs,
  Form extends ResultForm,
  Own extends ConventionTable = NoConventions,
>(
  declaration: Signature<Name, Own, In, Form> & Formula<SampleOf<In>, Conventions & ValuesIn<Own>>,
): Kind<Name, Own, In, Form> {
  const formula = declaration as unknown as AnyFormula;
  return { ...declaration, runs: RUNS, searches: (conventions, runs) => searchesOf(formula, conventions, runs) };
}
