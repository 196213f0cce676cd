// One claim on one case.
import type { Domains, ValuesOf } from '../domains/compose.ts';
import type { Domain } from '../domains/domain.ts';
import type { Raw } from '../search/cases/shape.ts';
import { type ForAllClaim, normalHypothesis } from './claim.ts';
import type { Check } from './facts.ts';
import { type Judgement, judge } from './judge.ts';

type Values = ValuesOf<Domains>;

export interface Judged extends Judgement {
  readonly outcome: 'judged';
  readonly values: Values;
  readonly constructed: unknown;
  readonly check: Check;
  readonly trivial: boolean;
}

export type Trial = Judged | { readonly outcome: 'skipped' } | { readonly outcome: 'threw'; readonly thrown: unknown };

/** A claim and where to try it. */
export interface Setting {
  readonly claim: ForAllClaim;
  readonly domain: Domain<Values>;
  /** A hypothesis that must be false. The others must still hold. */
  readonly dropped?: string;
  /** Whether a guided search follows the random cases. */
  readonly guided?: boolean;
  /** Called before each case, so that a watcher can tell a slow search from a case that never ends. */
  readonly onCase?: () => void;
}

/** A condition's answer. Anything but a boolean is refused: `atMost(…)` is an object, and would always count as true. */
export function ask(condition: (values: Values) => boolean, values: Values, name: string): boolean {
  const answer = condition(values);
  if (typeof answer !== 'boolean') throw new TypeError(`"${name}" must return true or false, as a.lt(b) does`);
  return answer;
}

export function tryCase({ claim, domain, dropped, onCase }: Setting, raw: Raw): Trial {
  onCase?.();
  try {
    const built = domain.valueAt(raw);
    if (!built) return { outcome: 'skipped' };
    const values = built.value;
    for (const name in claim.assuming) {
      const met = ask(normalHypothesis(claim.assuming[name]).holds, values, name);
      if (met === (name === dropped)) return { outcome: 'skipped' };
    }
    const constructed = claim.construct?.(values);
    const check = claim.check(values, constructed);
    const { holds, findings } = judge(check, claim.numeric);
    const trivial =
      built.trivial ||
      findings.length === 0 ||
      (holds && !!claim.nonTrivial && !ask(claim.nonTrivial, values, 'nonTrivial'));
    return { outcome: 'judged', holds, findings, values, constructed, check, trivial };
  } catch (thrown) {
    return { outcome: 'threw', thrown };
  }
}

export function refutes(trial: Trial): boolean {
  return trial.outcome === 'judged' && !trial.holds;
}
