import type { Domains, ValuesOf } from '../domains/compose.ts';
import { type Rational, rational, ZERO } from '../exact/rational.ts';
import { UndefinedError } from '../exact/undefined-error.ts';
import type { Comparison } from '../logic/check.ts';
import { deriveSeed } from '../search/cases/cases.ts';
import type { Raw } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import { CaseSearch, DEFAULT_RUNS, type Goal, PATIENCE, SMALL_CASES } from './case-search.ts';
import { claim, type ForAll, type ForAllClaim } from './claim.ts';
import { equal } from './facts.ts';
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

/** The greatest value of an expression that the search finds, and the case that has it. */
export async function supremum<const D extends Domains>(
  { of, ...space }: Expression<D>,
  { seed = 1, runs = DEFAULT_RUNS }: Pick<VerifyOptions, 'seed' | 'runs'> = {},
): Promise<Supremum> {
  checkRuns(runs);
  if (typeof of !== 'function') throw new TypeError('supremum needs { forAll, of }, where "of" is a function');
  const check: ForAll<D, undefined>['check'] = (values) => {
    const value = of(values);
    if (Number.isNaN(value)) throw new UndefinedError('it is NaN');
    return equal(rational(value), rational(value));
  };
  const declared = claim<D>({ ...space, id: 'supremum', statement: 'a value', check }) as ForAllClaim;
  const setting = { claim: declared, domain: declared.domain, guided: true };
  const valueIn = ({ check: fact }: Judged): Rational => (fact as Comparison).left as Rational;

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
