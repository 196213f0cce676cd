// Kinds with a right answer for each input. They share their searches, laws and conventions.
import * as v from 'valibot';
import { Domain } from '../../domains/domain.ts';
import { mapFields, type Raw } from '../../search/cases/shape.ts';
import { byClasses, classCounts, commonCounts, FEW_CLASSES, greatestClasses } from './classes.ts';
import type { Conventions, ConventionTable, ValuesIn } from './conventions.ts';
import { readFields } from './declared.ts';
import { type DrawnInput, inputsFor } from './input.ts';
import { isMulticlass, type Kind, type NoConventions, RESULT_FORMS, type ResultForm, type Signature } from './kind.ts';
import { drifting, largerCases, largeSamples, perfected } from './large.ts';
import { formulaProbe } from './laws.ts';
import { isHalf } from './precision.ts';
import type { Case, Search } from './probe.ts';
import { emptied, isEmpty } from './row-conventions.ts';
import { type AnyFormula, type KindFormula, rulesOf, weighsRows } from './rules.ts';
import { type DrawnInputs, drawnSamples, type SampleOf, traitsIn } from './samples.ts';
import { TIERS, type Tier, tierOf } from './tiers.ts';
import { countOf, type RowSample } from './weighted-rows.ts';

const RUNS = 400;
/** A case of this many numbers costs as much as two small ones. */
const NUMBERS_A_CASE = 2000;
const LARGE_ROWS_A_CASE = 10_000;
/** Rows that shrinking may not drop are the costliest: each of its steps goes over them all. */
const LEAST_ROWS_A_CASE = 32;
const GREATEST_COST = 32;
/** Where K is not fixed, large cases have no more classes than this, so that they can have the most rows. */
const LARGE_CLASSES = 4;
/** A nearly perfect case leaves one row in this many as it was drawn. */
const SPARED = 50;

function searchesOf(formula: AnyFormula, conventions: Conventions, runs: number): Search[] {
  const { inputs, tiers = ['ordinary'] } = formula;
  const { minRows = 0, precision, reference, whenEmpty } = conventions;
  const has = (name: string): boolean => inputsFor(inputs, conventions).some(([each]) => each === name);
  const rules = rulesOf(formula, conventions);
  const counts = isMulticlass(formula, conventions) ? classCounts(conventions) : undefined;
  const widthAt = (classes: number): number =>
    has('logits') || (has('probabilities') && inputs.probabilities.field) ? classes : 1;

  function costOf({ rows, classes }: RowSample): number {
    if (rows[0]?.copies) return countOf(rows) / LARGE_ROWS_A_CASE;
    const numbers = rows.length * widthAt(classes) + (has('transition') ? classes ** 2 : 0);
    return (classes > FEW_CLASSES ? numbers / NUMBERS_A_CASE : 0) + minRows / LEAST_ROWS_A_CASE;
  }
  function caseOf(sample: RowSample): Case {
    const counted = { ...sample, rows: sample.rows.filter(({ ignored }) => !ignored) };
    const traits = isEmpty(sample, conventions)
      ? []
      : [...traitsIn(counted, inputs, conventions), ...(formula.traits?.(counted) ?? [])];
    const cost = Math.min(GREATEST_COST, Math.max(1, costOf(sample)));
    const isInput = (sample.rows[0]?.copies || sample.rows.length >= minRows) && formula.admits?.(sample) !== false;
    return { traits, cost, probe: () => (isInput ? formulaProbe(rules, sample, tierOf(traits)) : undefined) };
  }
  function samples(tier: Tier, drawn: readonly number[] | undefined, chosen = conventions): Domain<RowSample> {
    const member = (classes: number): Domain<object> =>
      formula.samples?.(chosen, tier, classes) ?? drawnSamples(inputs, chosen, tier, classes);
    const all = drawn ? byClasses(chosen, member, drawn) : member(2).map((sample) => ({ classes: 2, ...sample }));
    return all as Domain<RowSample>;
  }
  type Change = (sample: RowSample) => RowSample;
  function search(name: string, tier: Tier, share: number, drawn?: readonly number[], change?: Change): Search {
    const cases = Math.ceil(runs * share);
    const isWide = (drawn?.[0] ?? 2) > FEW_CLASSES || minRows > FEW_CLASSES || name !== tier;
    const domain = samples(tier, drawn).map((sample) => caseOf(change?.(sample) ?? sample));
    return { name, tier, domain, cases, small: isWide ? 0 : Math.ceil(cases / 3) };
  }

  const few = counts && commonCounts(conventions);
  const own =
    conventions.weights || conventions.classWeights ? TIERS : typeof tiers === 'function' ? tiers(conventions) : tiers;
  // A reference is also asked where the kind has no value, as with one class. The 16-bit types have no room for extremes.
  const isReached = (tier: Tier): boolean =>
    (own.includes(tier) || (tier === 'edge' && !!reference && has('labels'))) &&
    !(tier === 'extreme' && isHalf(precision));
  const regimes = (tier: Tier): Record<string, Change> => ({
    ...(tier === 'ordinary' && has('logits') && { confident: perfected }),
    ...(tier === 'ordinary' && whenEmpty !== undefined && { empty: (sample) => emptied(sample, conventions) }),
    ...formula.regimes?.(conventions, tier),
  });
  const greatest = greatestClasses(conventions);
  const all = [
    ...TIERS.filter(isReached).map((tier) => search(tier, tier, tier === 'ordinary' ? 1 : 1 / 4, few)),
    ...(few?.length === counts?.length
      ? []
      : [search('most-classes', 'ordinary', greatest > FEW_CLASSES ? 1 / 2 : 1 / 8, [greatest])]),
    ...TIERS.flatMap((tier) =>
      Object.entries(regimes(tier)).map(([name, change]) => search(name, tier, 1 / 8, few, change)),
    ),
  ];
  // A fault is reported on the most ordinary input that shows it.
  const searches = all.sort((a, b) => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier));
  if (!Object.values(inputs).some(({ field }) => field)) return searches;
  const classes = counts?.findLast((count) => count <= LARGE_CLASSES) ?? counts?.[0] ?? 2;
  const drawn = samples('ordinary', counts && [classes], { ...conventions, minRows: undefined });
  const width = counts ? widthAt(classes) : 1;
  const large = (name: string, change: Change): Search => ({
    name,
    tier: 'ordinary',
    domain: largeSamples(drawn, width, minRows).map((sample) => caseOf(change(sample))),
    cases: 1,
    small: 0,
    larger: (raw) => (isHalf(precision) ? [] : largerCases(raw as Raw, width)),
  });
  searches.push(large('large', (sample) => (weighsRows(formula) ? drifting(sample, rules.right) : sample)));
  // Products of counts are greatest where nearly every prediction is right.
  if (formula.countsHits) searches.push(large('nearly-perfect', (sample) => perfected(sample, SPARED)));
  return searches;
}

const isDrawnInput = ({ domain, field }: DrawnInput): boolean =>
  domain instanceof Domain || typeof domain === 'function' || (domain === undefined && typeof field === 'string');

/** What a declaration in plain JavaScript most often lacks. */
const ESSENTIALS = {
  name: v.pipe(v.string('must be text'), v.nonEmpty('must be text')),
  inputs: v.record(
    v.string(),
    v.custom((data) => isDrawnInput(Object(data)), 'must each be perRow(field, domain) or perCall(domain)'),
    'must be an object',
  ),
  result: v.looseTuple([v.picklist(RESULT_FORMS, `must be one of ${RESULT_FORMS.join(', ')}`)], 'must be text'),
  meaning: v.string('must say in a sentence what right means'),
  right: v.function('must be a function'),
  variants: v.optional(v.function('must be a function that gives the wrong formulas, each under its diagnosis')),
};

/** A kind from its inputs and a formula for the right result. */
export function defineKind<
  const Name extends string,
  In extends DrawnInputs,
  Form extends ResultForm,
  Own extends ConventionTable = NoConventions,
>(
  declaration: Omit<Signature<Name, Own, In, Form>, 'result'> & {
    readonly result: Form | readonly [form: Form, words: string];
  } & KindFormula<SampleOf<In>, Conventions & ValuesIn<Own>>,
): Kind<Name, Own, In, Form> {
  const given = declaration.result;
  const result = typeof given === 'string' ? ([given, given] as const) : given;
  const formula = { ...declaration, result } as unknown as AnyFormula;
  const essentials = mapFields(ESSENTIALS, (_, field) => formula[field as keyof AnyFormula]);
  const missing = (field: string): string => `defineKind needs "${field}"`;
  readFields(ESSENTIALS, essentials, { missing, stray: missing });
  const searches = (conventions: Conventions, runs: number): Search[] => searchesOf(formula, conventions, runs);
  return { ...declaration, result, hasFormula: true, runs: RUNS, searches };
}
