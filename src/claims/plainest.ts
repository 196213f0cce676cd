// The smallest counterexample often fails by a hair, or has a tie or an absent class that it does not need. This keeps
// its size, and trades some simplicity for a case that a reader can take at a glance.
import { type RationalLike, rational } from '../exact/rational.ts';
import { compareCases } from '../search/cases/order.ts';
import { type Leaf, partsOf, type Raw, replaceAt, type Scalar } from '../search/cases/shape.ts';
import type { FormulaHooks } from './claim.ts';
import { type Setting, tryCase } from './trial.ts';

const MOST_VALUES = 24;
/** How many of the simplest values are tried in a place. */
const CHOICES = 24;
/** Sides that differ by this share of their sum show it in their second digit. */
const PLAIN_MARGIN = 0.005;

const isLong = (value: Raw): boolean => /[1-9]\d{3,}[1-9]/.test(`${value}`);

/** The simplest values, and the powers of ten around one that is long. */
function choicesFor(leaf: Leaf, value: Scalar): Scalar[] {
  const size = isLong(value)
    ? Math.round(Math.log10(Math.abs(rational(value as RationalLike).toNumber())))
    : Number.NaN;
  const powers = Number.isFinite(size) ? [-2, -1, 0, 1, 2].map((step) => rational(10).pow(size + step)) : [];
  const round = powers
    .flatMap((power) => [power, power.neg()])
    .map((each) => leaf.readBeyond?.(each) ?? leaf.read(leaf.range?.whole ? each.toNumber() : each));
  return [...leaf.simplest.slice(0, CHOICES), ...round.filter((each) => each !== undefined)];
}

/** The case with one value changed, or all the equal values of a kind. */
function* variantsOf({ domain }: Setting, raw: Raw): Generator<Raw> {
  const leaves = partsOf(domain.shape, raw).filter(({ shape }) => shape.kind === 'leaf' && shape.range);
  if (leaves.length > MOST_VALUES) return;
  for (const leaf of leaves) {
    const equals = leaves.filter((other) => other.shape === leaf.shape && `${other.raw}` === `${leaf.raw}`);
    for (const group of equals.length > 1 && equals[0] === leaf ? [[leaf], equals] : [[leaf]]) {
      for (const value of choicesFor(leaf.shape as Leaf, leaf.raw as Scalar)) {
        yield group.reduce((changed, { path }) => replaceAt(changed, path, value), raw);
      }
    }
  }
}

export function plainest(setting: Setting, hooks: FormulaHooks, start: Raw): Raw {
  /** One for each long number and each oddity, and for each digit more that it takes to see the failure. */
  function flawsOf(raw: Raw): number {
    const trial = tryCase(setting, raw, () => raw === start);
    if (trial.outcome !== 'judged' || trial.holds) return Number.POSITIVE_INFINITY;
    const fact = trial.findings.at(-1)?.fact;
    const margin = (fact && 'difference' in fact && Math.abs(fact.difference.relative)) || 1;
    const long = partsOf(setting.domain.shape, raw).filter((part) => part.shape.kind === 'leaf' && isLong(part.raw));
    return long.length + hooks.oddities(trial.values) + Math.max(0, Math.ceil(Math.log10(PLAIN_MARGIN / margin)));
  }
  let best = { raw: start, flaws: flawsOf(start) };
  for (let last: Raw | undefined; best.flaws > 0 && best.raw !== last; ) {
    const { flaws: before } = best;
    last = best.raw;
    for (const raw of variantsOf(setting, last)) {
      const flaws = flawsOf(raw);
      const isSimpler = flaws < before && flaws === best.flaws && compareCases(setting.domain.shape, raw, best.raw) < 0;
      if (flaws < best.flaws || isSimpler) best = { raw, flaws };
    }
  }
  return best.raw;
}
