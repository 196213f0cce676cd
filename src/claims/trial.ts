// One claim on one case.
import type { Domains, ValuesOf } from '../domains/compose.ts';
import { type Domain, EXCLUDED } from '../domains/domain.ts';
import { TooCostly } from '../exact/real/enclosures.ts';
import type { Check } from '../logic/check.ts';
import type { Raw } from '../search/cases/shape.ts';
import { type ForAllClaim, type FormulaHooks, normalHypothesis } from './claim.ts';
import { type Doubles, examineFailure, withDoubles } from './doubles.ts';
import { type Judgement, judge } from './judge.ts';
import type { Tolerance } from './sides.ts';
import { refuseAlternatives, withoutSlips } from './slips.ts';

type Values = ValuesOf<Domains>;

interface Checked {
  readonly values: Values;
  readonly constructed: unknown;
  readonly check: Check;
  readonly trivial: boolean;
}

export interface Judged extends Checked, Judgement {
  readonly outcome: 'judged';
  /** It is no counterexample. */
  readonly holds: boolean;
  readonly doubles: Doubles;
  /** It fails, but by no more than rounding can explain. */
  readonly isRounding: boolean;
  /** It would fail if the sides that could not be told apart were equal. So it shows nothing either way. */
  readonly isUndecided?: boolean;
}

export type Trial =
  | Judged
  | { readonly outcome: 'skipped'; readonly tooCostly?: string }
  | { readonly outcome: 'threw'; readonly thrown: unknown };

/** A claim and where to try it. */
export interface Setting {
  readonly claim: ForAllClaim;
  readonly domain: Domain<Values>;
  /** A hypothesis that must be false. The others must still hold. */
  readonly dropped?: string;
  /** Whether a guided search follows the random cases. */
  readonly guided?: boolean;
  /** Its cases are too large to be given more digits than a double has. */
  readonly staysRough?: boolean;
  /** Called before each case, so that a watcher can tell a slow search from a case that never ends. */
  readonly onCase?: () => void;
}

/** A condition's answer. Anything but a boolean is refused: `atMost(…)` is an object, and would always count as true. */
function ask(condition: (values: Values) => boolean, values: Values, name: string): boolean {
  const answer = condition(values);
  if (typeof answer !== 'boolean') throw new TypeError(`"${name}" must return true or false, as a.lt(b) does`);
  return answer;
}

/** The same for a condition that has no part in the verdict on a case. */
export function askAlone(condition: (values: Values) => boolean, values: Values, name: string): boolean {
  return withDoubles(() => withoutSlips(() => ({ check: ask(condition, values, name) }), condition))[0].check;
}

/** All of the user's code that decides a case. It gives nothing if the case is left out. */
export function runCase({ claim, domain, dropped }: Setting, raw: Raw): Checked | undefined {
  const built = domain.valueAt(raw);
  if (!built) return undefined;
  const values = built.value;
  for (const name in claim.assuming) {
    const met = ask(normalHypothesis(claim.assuming[name]).holds, values, name);
    if (met === (name === dropped)) return undefined;
  }
  const constructed = claim.construct?.(values);
  return { values, constructed, check: claim.check(values, constructed), trivial: built.trivial };
}

function judged(checked: Checked | undefined, tolerance: Tolerance): (Checked & Judgement) | undefined {
  if (!checked) return undefined;
  const { truth, findings } = judge(checked.check, tolerance);
  const { values, constructed, check, trivial } = checked;
  return { values, constructed, check, trivial, truth, findings };
}

function judgeScript(setting: Setting, raw: Raw): Trial {
  const { claim } = setting;
  const run = (): Checked | undefined => runCase(setting, raw);
  const [first, seen] = withDoubles(() => judged(withoutSlips(run, claim.check), claim.numeric));
  if (!first) return { outcome: 'skipped' };
  const { values, constructed, check, truth } = first;
  if (truth === false || claim.hasAlternatives) {
    withDoubles(() => refuseAlternatives(run, (fact) => judge(fact, claim.numeric).truth === false));
  }
  const again = (tolerance: Tolerance): Judgement | undefined => {
    try {
      return judged(run(), tolerance);
    } catch {
      return undefined;
    }
  };
  const { doubles, findings, isRounding } =
    truth === false
      ? withDoubles(() => examineFailure({ ...first, doubles: seen }, { ...claim, again }))[0]
      : { doubles: seen, findings: first.findings, isRounding: false };
  const holds = truth !== false || isRounding;
  const trivial =
    first.trivial ||
    (findings.length === 0 && truth !== undefined) ||
    (holds && !!claim.nonTrivial && !askAlone(claim.nonTrivial, values, 'nonTrivial'));
  return { outcome: 'judged', holds, truth, findings, values, constructed, check, trivial, doubles, isRounding };
}

function judgeFormula(setting: Setting, hooks: FormulaHooks, raw: Raw, mayTakeLong: () => boolean): Trial {
  let trial = judged(runCase(setting, raw), undefined);
  if (trial && trial.truth === undefined && !setting.staysRough && mayTakeLong()) {
    const values = hooks.precisely(trial.values);
    trial = judged({ ...trial, values, check: setting.claim.check(values, undefined) }, undefined);
  }
  if (!trial) return { outcome: 'skipped' };
  const { values, check, truth, findings } = trial;
  const isUndecided = truth === undefined && !judge(check, undefined, 0).truth;
  const trivial = isUndecided || (findings.length === 0 && truth !== undefined);
  const holds = truth !== false;
  return {
    outcome: 'judged',
    holds,
    truth,
    findings,
    values,
    constructed: undefined,
    check,
    trivial,
    doubles: undefined,
    isRounding: false,
    isUndecided,
  };
}

/** `mayTakeLong` is asked before a formula is evaluated with more digits than a double has. */
export function tryCase(setting: Setting, raw: Raw, mayTakeLong = (): boolean => true): Trial {
  setting.onCase?.();
  const { hooks } = setting.claim;
  try {
    return hooks ? withDoubles(() => judgeFormula(setting, hooks, raw, mayTakeLong))[0] : judgeScript(setting, raw);
  } catch (thrown) {
    if (thrown instanceof TooCostly) return { outcome: 'skipped', tooCostly: thrown.message };
    return thrown === EXCLUDED ? { outcome: 'skipped' } : { outcome: 'threw', thrown };
  }
}

export function seemsToFail({ claim }: Setting, { values }: Judged): boolean {
  try {
    return claim.hooks?.seemsToFail(values) === true;
  } catch {
    // More digits may find too much work, or no value. Neither shows a tie.
    return false;
  }
}

export function refutes(trial: Trial): boolean {
  return trial.outcome === 'judged' && !trial.holds;
}
