// One attempt at a formula's proof, with some sizes fixed or with none.
import type { ClaimResult } from '../../claims/result.ts';
import { refutedBy } from '../../claims/verify.ts';
import type { Proposition } from '../../notation/core.ts';
import type { Formula as Claim } from '../../notation/formula.ts';
import { conform } from '../../search/cases/read-case.ts';
import type { Raw } from '../../search/cases/shape.ts';
import { allowSteps, beginAttempt, TooLarge, Unsupported } from '../algebra/attempt.ts';
import { and, FALSE, type Formula, negation, TRUE } from '../algebra/formula.ts';
import { Solver } from '../solver/solver.ts';
import { agrees, type Lowered } from './agreement.ts';
import { Asker } from './argue/ask.ts';
import { type Known, Prover } from './argue/prover.ts';
import { conjunctsOf } from './argue/question.ts';
import type { Refutation } from './argue/step.ts';
import { type Allowance, Budget, workOf } from './budget.ts';
import { type Cases, type Drawn, truthOf, unlessRefused } from './cases.ts';
import { notReal } from './lower/extended.ts';
import { isWhole } from './lower/indices.ts';
import { Lowering } from './lower/lowering.ts';
import { type Scope, writtenSize } from './lower/variables.ts';
import type { Possible } from './outline/by-cases.ts';
import { Outline, type Shown } from './outline/outline.ts';
import { pointOf, Samples } from './samples.ts';
import { NON_ZERO } from './terms/evident.ts';

/** The allowance is for the lowering, and again for each thing that has to be shown. */
export interface Limits extends Allowance {
  readonly deadline: number;
  /** How many samples guide the search. With none, only the rules stand between a false claim and a proof. */
  readonly samples?: number;
  /** The obligations that have been met for every size, by name. */
  readonly done?: readonly string[];
  readonly wantsOutline?: boolean;
}

/** `spent` is in steps, with Z3's work among them. */
export type Outcome = { readonly spent: number } & (
  | { readonly status: 'proved'; readonly obligations: number; readonly argument: string[]; readonly isMet: boolean }
  | { readonly status: 'refuted'; readonly refutation: ClaimResult }
  | { readonly status: 'unknown'; readonly reason: string; readonly done: readonly string[] }
);

/** No case may meet both `known` and `fault`. */
interface Obligation {
  readonly name: string;
  readonly line: number;
  /** The line, if it must hold. Otherwise it must have a value. */
  readonly shown?: Proposition;
  readonly known: readonly Formula[];
  readonly fault: Formula;
}

const HAS_VALUE = 'it always has a value: each divisor, logarithm, root and law was checked';
const GUARD = { steps: 3_000_000, samples: 10 };
const OUTLINE = { steps: 500_000, patience: 30 };
/** A claim of many lines gets no more than so many times the limits. */
const MOST_RENEWALS = 4;
/** Earlier lines may help or distract. So a line is tried without them before and after, with these shares of the limits. */
const ALONE = { first: 1 / 10, last: 1 / 3 };

/** That a divisor is not 0 is worth knowing once it is proved. */
const isAboutDivisor = (formula: Formula): boolean =>
  formula.kind === 'every' ? isAboutDivisor(formula.body) : formula.kind === 'sign' && formula.signs === NON_ZERO;

/** Each line has a value where the hypotheses before it hold, and each `show` holds where all of them do. */
function obligationsOf(claim: Claim, scope: Scope, { assumes, shows }: Lowered): Obligation[] {
  const found: Obligation[] = claim.variables.flatMap(({ name, type, place }) =>
    ('low' in type || 'high' in type ? [type.low, type.high] : []).flatMap((end, i): Obligation[] => {
      if (!end) return [];
      const lowered = new Lowering(claim, scope).term(end.value);
      const fault = type.kind === 'whole' && !isWhole(lowered.value) ? TRUE : notReal(lowered);
      return [{ name: `end ${i} of ${name}`, line: place.line, known: [], fault }];
    }),
  );
  let known: Formula[] = [];
  const stated = [...claim.assumes, ...claim.shows];
  for (const [i, { holds, fails }] of [...assumes, ...shows].entries()) {
    const { line } = stated[i].syntax.place;
    found.push({ name: `value ${i}`, line, known, fault: fails });
    known = [...known, ...conjunctsOf(negation(fails)).filter(isAboutDivisor)];
    if (i < assumes.length) known = [...known, ...conjunctsOf(holds)];
    else found.push({ name: `truth ${i}`, line, shown: stated[i].core, known, fault: negation(holds) });
  }
  return found.filter(({ shown, fault }) => shown || fault !== FALSE);
}

const isCounterexample = ({ meetsHypotheses, evaluation }: Drawn): boolean =>
  meetsHypotheses && unlessRefused(() => truthOf(evaluation.show())) === false;

export async function attempt(cases: Cases, scope: Scope, limits: Limits): Promise<Outcome> {
  const { claim } = cases;
  const { formula } = claim;
  beginAttempt(limits.steps);
  const lowering = new Lowering(formula, scope);
  const asker = new Asker(new Solver(limits.deadline, 0), lowering.logarithms);
  const budget = new Budget(asker, limits.steps);
  const done = [...(limits.done ?? [])];
  const open = (reason: string): Outcome => ({ status: 'unknown', reason, done, spent: budget.spent });
  const verdictOn = async (raw: Raw | undefined): Promise<Outcome | undefined> => {
    const refutation = raw && (await refutedBy(claim, conform(claim.domain.shape, raw)));
    return refutation ? { status: 'refuted', refutation, spent: budget.spent } : undefined;
  };
  try {
    const assumes = formula.assumes.map(({ core }) => lowering.assume(core));
    const lowered = { assumes, shows: formula.shows.map(({ core }) => lowering.truth(core)), sides: lowering.sides };
    const drawn = cases.drawn(scope, limits.samples);
    const seen = await verdictOn(drawn.find(isCounterexample)?.raw);
    if (seen) return seen;

    const samples = new Samples(drawn);
    const refute = async (known: Known, earlier: Known, fault: Formula): Promise<Refutation | undefined> => {
      const from = (given: Known, share: number): Promise<Refutation | undefined> =>
        budget.within(limits, share, () => new Prover(asker, samples, lowering.sums).refute(given, fault));
      if (earlier.length === 0) return from(known, 1);
      const [alone, wasCutShort] = [await from(known, ALONE.first), budget.isSpent];
      return alone ?? (await from([...known, ...earlier], 1)) ?? (wasCutShort ? from(known, ALONE.last) : undefined);
    };
    const isWrittenOut = formula.sets.every((set) => writtenSize(set, scope) !== undefined);
    const caseOf = async (wanted: Formula): Promise<Raw | undefined> => {
      const model = await asker.model(wanted);
      const [other] = drawn.length > 0 ? drawn : cases.drawn(scope, 1);
      return model.status === 'sat' && other
        ? cases.ofModel(model.values, lowering.unknowns, pointOf(other))
        : undefined;
    };
    const obligations = obligationsOf(formula, scope, lowered);
    const [lines, earlier]: [Shown[], Formula[]] = [[], []];
    for (const { name, line, shown, known, fault } of obligations) {
      if (budget.spent > MOST_RENEWALS * workOf(limits)) return open('it has too many hard lines');
      let found: Refutation | undefined;
      if (!done.includes(name)) {
        found = await refute(known, earlier, fault);
        if (!found) {
          const model = isWrittenOut ? await budget.within(limits, 1, () => caseOf(and([...known, fault]))) : undefined;
          const how = isWrittenOut ? 'Z3 did not settle' : 'no argument term by term was found for';
          const reason = shown ? `${how} line ${line}` : `line ${line} may have no value, as by dividing by 0`;
          return (await verdictOn(model)) ?? open(reason);
        }
        done.push(name);
      }
      if (!shown) continue;
      lines.push({ line, core: shown, found });
      earlier.push(...conjunctsOf(negation(fault)));
    }

    const { spent } = budget;
    allowSteps(GUARD.steps);
    const usable = drawn.filter(({ meetsHypotheses }) => meetsHypotheses || !lowering.isConditional);
    const checked = [...usable.slice(0, GUARD.samples), ...usable.slice(GUARD.samples).slice(-GUARD.samples / 2)];
    if (!checked.every((sample) => agrees(lowered, sample)))
      return open('its algebra and its evaluation differ on a case');
    const hypotheses = and(assumes.map(({ holds }) => holds));
    const isMet =
      drawn.some(({ meetsHypotheses }) => meetsHypotheses) ||
      (isWrittenOut && (await budget.within(limits, 1, () => asker.model(hypotheses)))?.status === 'sat');
    const possible = (known: readonly Formula[]): Possible => ({
      isSeen: (where) => samples.meet(known, where),
      isRuledOut: async (where) => (await asker.briefly(known, where)) !== undefined,
    });
    const outline = limits.wantsOutline
      ? await budget.within(OUTLINE, 1, () => new Outline(formula, lowering, possible).of(lines))
      : [];
    const ofValues = obligations.some(({ shown }) => !shown) ? [HAS_VALUE] : [];
    const argument = [...(outline ?? ['the argument is too long to print']), ...ofValues];
    return { status: 'proved', obligations: obligations.length, argument, isMet, spent };
  } catch (thrown) {
    if (thrown instanceof TooLarge) return open(thrown.message);
    if (thrown instanceof Unsupported) return open(`no rule covers ${thrown.operation}`);
    if (thrown instanceof RangeError && /call stack/.test(thrown.message)) return open('it is nested too deeply');
    throw thrown;
  }
}
