// One attempt at a formula's proof, with some sizes fixed or with none.
import type { ClaimResult } from '../../claims/result.ts';
import { refutedBy } from '../../claims/verify.ts';
import type { Formula as Claim } from '../../notation/formula.ts';
import { conform } from '../../search/cases/read-case.ts';
import type { Raw } from '../../search/cases/shape.ts';
import { allowSteps, beginAttempt, stepsRemaining, TooLarge, Unsupported } from '../algebra/attempt.ts';
import { and, FALSE, type Formula, negation, TRUE } from '../algebra/formula.ts';
import { Solver } from '../solver/solver.ts';
import { agrees, type Lowered } from './agreement.ts';
import { Asker } from './argue/ask.ts';
import { Prover } from './argue/prover.ts';
import { conjunctsOf } from './argue/question.ts';
import type { Refutation } from './argue/step.ts';
import { type Cases, type Drawn, truthOf, unlessRefused } from './cases.ts';
import { notReal } from './lower/extended.ts';
import { isWhole } from './lower/indices.ts';
import { Lowering } from './lower/lowering.ts';
import { type Scope, writtenSize } from './lower/variables.ts';
import { type Proof, type Purpose, proofOf } from './record.ts';
import { pointOf, Samples } from './samples.ts';
import { NON_ZERO } from './terms/evident.ts';

export interface Limits {
  readonly steps: number;
  /** How many questions to Z3 may get more than a quick try. */
  readonly hard: number;
  readonly deadline: number;
  /** How many samples guide the search. With none, only the rules stand between a false claim and a proof. */
  readonly samples?: number;
}

export type Outcome = { readonly spent: number } & (
  | { readonly status: 'proved'; readonly proof: Proof; readonly isMet: boolean }
  | { readonly status: 'refuted'; readonly refutation: ClaimResult }
  | { readonly status: 'unknown'; readonly reason: string }
);

/** No case may meet both `known` and `fault`. */
export interface Obligation extends Purpose {
  readonly known: readonly Formula[];
  readonly fault: Formula;
}

const GUARD = { steps: 3_000_000, samples: 10 };

/** That a divisor is not 0 is worth knowing once it is proved. */
const isAboutDivisor = (formula: Formula): boolean =>
  formula.kind === 'every' ? isAboutDivisor(formula.body) : formula.kind === 'sign' && formula.signs === NON_ZERO;

/** Each line has a value where the hypotheses before it hold, and each `show` holds where all of them do. */
function obligationsOf(claim: Claim, lowering: Lowering, { assumes, shows }: Lowered): Obligation[] {
  const found: Obligation[] = claim.variables.flatMap(({ type, place }) =>
    ('low' in type || 'high' in type ? [type.low, type.high] : []).flatMap((end): Obligation[] => {
      if (!end) return [];
      const lowered = lowering.term(end.value);
      const fault = type.kind === 'whole' && !isWhole(lowered.value) ? TRUE : notReal(lowered);
      return [{ kind: 'has a value', line: place.line, known: [], fault }];
    }),
  );
  let known: Formula[] = [];
  const stated = [...claim.assumes, ...claim.shows];
  for (const [i, { holds, fails }] of [...assumes, ...shows].entries()) {
    const { line } = stated[i].syntax.place;
    found.push({ kind: 'has a value', line, known, fault: fails });
    known = [...known, ...conjunctsOf(negation(fails)).filter(isAboutDivisor)];
    if (i < assumes.length) known = [...known, ...conjunctsOf(holds)];
    else found.push({ kind: 'holds', line, known, fault: negation(holds) });
  }
  return found.filter(({ kind, fault }) => kind === 'holds' || fault !== FALSE);
}

const isCounterexample = ({ meetsHypotheses, evaluation }: Drawn): boolean =>
  meetsHypotheses && unlessRefused(() => truthOf(evaluation.show())) === false;

export async function attempt(cases: Cases, scope: Scope, limits: Limits): Promise<Outcome> {
  const { claim } = cases;
  const { formula } = claim;
  beginAttempt(limits.steps);
  const spent = (): number => limits.steps - stepsRemaining();
  const verdictOn = (raw: Raw): Promise<ClaimResult | undefined> => refutedBy(claim, conform(claim.domain.shape, raw));
  const open = (reason: string): Outcome => ({ status: 'unknown', reason, spent: spent() });
  try {
    const lowering = new Lowering(formula, scope);
    const [assumes, shows] = [formula.assumes, formula.shows].map((lines) =>
      lines.map(({ core }) => lowering.truth(core)),
    );
    const lowered = { assumes, shows, sides: lowering.sides };
    const drawn = cases.drawn(scope, limits.samples);
    const wrong = drawn.find(isCounterexample);
    const seen = wrong && (await verdictOn(wrong.raw));
    if (seen) return { status: 'refuted', refutation: seen, spent: spent() };

    const asker = new Asker(new Solver(limits.deadline, limits.hard), lowering.logarithms);
    const prover = new Prover(asker, new Samples(drawn), lowering.sums);
    const isWrittenOut = formula.sets.every((set) => writtenSize(set, scope) !== undefined);
    const steps: [Obligation, Refutation][] = [];
    for (const obligation of obligationsOf(formula, lowering, lowered)) {
      const { known, fault, kind, line } = obligation;
      const earlier = steps.flatMap(([each]) => (each.kind === 'holds' ? conjunctsOf(negation(each.fault)) : []));
      const found = (await prover.refute(known, fault)) ?? (await prover.refute([...known, ...earlier], fault));
      if (found) {
        steps.push([obligation, found]);
        continue;
      }
      const model = isWrittenOut ? await asker.model(and([...known, fault])) : undefined;
      const [other] = drawn.length > 0 ? drawn : cases.drawn(scope, 1);
      const raw = model?.status === 'sat' && other && cases.ofModel(model.values, lowering.unknowns, pointOf(other));
      const refutation = raw && (await verdictOn(raw));
      if (refutation) return { status: 'refuted', refutation, spent: spent() };
      if (kind === 'has a value') return open(`line ${line} may have no value, as by dividing by 0`);
      return open(
        isWrittenOut ? `Z3 did not settle line ${line}` : `no argument term by term was found for line ${line}`,
      );
    }

    const used = spent();
    allowSteps(GUARD.steps);
    const checked = [...drawn.slice(0, GUARD.samples), ...drawn.slice(GUARD.samples).slice(-GUARD.samples / 2)];
    if (!checked.every((sample) => agrees(lowered, sample)))
      return open('its algebra and its evaluation differ on a case');
    const isMet =
      drawn.some(({ meetsHypotheses }) => meetsHypotheses) ||
      (isWrittenOut && (await asker.model(and(assumes.map(({ holds }) => holds)))).status === 'sat');
    return { status: 'proved', proof: proofOf(steps, formula, lowered), isMet, spent: used };
  } catch (thrown) {
    if (thrown instanceof TooLarge) return open(thrown.message);
    if (thrown instanceof Unsupported) return open(`no rule covers ${thrown.operation}`);
    if (thrown instanceof RangeError && /call stack/.test(thrown.message)) return open('it is nested too deeply');
    throw thrown;
  }
}
