import type { Domains, ValuesOf } from '../domains/compose.ts';
import { Rational, rational, ZERO } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import type { Check, Comparison } from '../logic/check.ts';
import { readExpression } from '../notation/read.ts';
import { deriveSeed } from '../search/cases/cases.ts';
import type { Raw } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import { CaseSearch, DEFAULT_RUNS, type Goal, PATIENCE, SMALL_CASES } from './case-search.ts';
import { claim, declared, type ForAll, type ForAllClaim } from './claim.ts';
import { equal } from './facts.ts';
import { searchable } from './formula/claim.ts';
import type { Assignment } from './formula/domain.ts';
import type { ShownCase } from './result.ts';
import { showCase } from './show-case.ts';
import { type Judged, tryCase } from './trial.ts';
import { checkRuns, type VerifyOptions } from './verify.ts';

export interface Expression<D extends Domains> extends Pick<ForAll<D, undefined>, 'forAll' | 'assuming'> {
  /** A case in which it divides by zero, or is NaN, is passed over. */
  readonly of: (values: ValuesOf<D>) => Rational | number;
}

export interface Supremum extends ShownCase {
  /** The value in this case, so the true supremum is no smaller. */
  readonly value: Rational;
}

/** The case is made as simple as it can be without giving up more than this share of the value. */
const SLACK = 1e-7;

/** The value travels through the runner as both sides of an equation. */
function carrying(value: Rational | number): Check {
  if (Number.isNaN(value)) throw new UndefinedError('it is NaN');
  return equal(rational(value), rational(value));
}

const HEADING = { id: 'supremum', statement: 'a value' };

function ofScript<D extends Domains>({ of, ...space }: Expression<D>): ForAllClaim {
  if (typeof of !== 'function')
    throw new TypeError('supremum needs a formula, or { forAll, of }, where "of" is a function');
  return claim<D>({ ...space, ...HEADING, check: (values) => carrying(of(values)) }) as ForAllClaim;
}

function ofFormula(text: string): ForAllClaim {
  const objective = readExpression(text, 'supremum');
  const check: ForAllClaim['check'] = (given) => {
    const { exact, approximate } = (given as Assignment).evaluation.value(objective.of.core);
    return carrying(exact ?? (Number.isFinite(approximate) ? Rational.ofDouble(approximate) : Number.NaN));
  };
  return { ...HEADING, ...declared({}), ...searchable(objective), check };
}

const valueIn = ({ check }: Judged): Rational => (check as Comparison).left as Rational;

/**
 * The greatest value of an expression that the search finds, and the case that has it. A formula has the lines of a
 * claim, with `of EXPRESSION` in place of `show`.
 */
export async function supremum<const D extends Domains>(
  expression: string | Expression<D>,
  { seed = 1, runs = DEFAULT_RUNS }: Pick<VerifyOptions, 'seed' | 'runs'> = {},
): Promise<Supremum> {
  checkRuns(runs);
  const objective = typeof expression === 'string' ? ofFormula(expression) : ofScript(expression);
  const setting = { claim: objective, domain: objective.domain, guided: true };

  let best: { raw: Raw; value: Rational } | undefined;
  const goal: Goal = {
    isMet: () => false,
    gapsIn(trial) {
      const value = valueIn(trial).toNumber();
      return { region: '', gaps: [{ name: '', relative: -Math.asinh(value), absolute: -value }], isClearlyMet: false };
    },
    progress: 1e-6,
  };
  let cases = 0;
  const search = new CaseSearch(setting, goal, {
    seed: deriveSeed(seed, 'supremum'),
    small: Math.min(SMALL_CASES, Math.ceil(runs / 5)),
    listUpTo: runs,
    onTrial(raw, trial) {
      if (trial.outcome === 'threw' && !(trial.thrown instanceof UndefinedError)) throw trial.thrown;
      if (trial.outcome !== 'judged') return;
      cases++;
      if (!best?.value.ge(valueIn(trial))) best = { raw, value: valueIn(trial) };
    },
  });
  search.draw(() => cases >= runs || search.tries >= PATIENCE * runs);
  search.guided(2 * runs);
  if (!best) throw new RangeError('supremum found no case that meets the hypotheses and gives the expression a value');

  const valueAt = (raw: Raw): Rational | undefined => {
    const trial = tryCase(setting, raw);
    return trial.outcome === 'judged' ? valueIn(trial) : undefined;
  };
  const least = best.value.sub(best.value.abs().mul(SLACK));
  const raw = await shrink(setting.domain.shape, best.raw, (simpler) => valueAt(simpler)?.ge(least) ?? false);
  return { value: valueAt(raw) ?? ZERO, ...showCase(setting, raw, () => undefined) };
}
