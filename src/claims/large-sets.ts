// Some bounds fail only on hundreds of members of a few kinds, as one heavy class among many light ones. A formula's
// cases can be written as those few rows, each with its number of copies, and are then searched like any small case.
import { partsOf, type Raw, replaceAt } from '../search/cases/shape.ts';
import { shrink } from '../search/cases/shrink.ts';
import { CaseSearch, refutation } from './case-search.ts';
import { COPIES } from './formula/layout.ts';
import { boundsIn } from './judge.ts';
import { differenceOf } from './sides.ts';
import { type Judged, type Setting, type Trial, tryCase } from './trial.ts';

/** Of the claim's own number of cases, for the random cases and for the guided search. */
const SHARES = { drawn: 0.06, guided: 0.08 };
const PROBES = 12;
const SHRINKING = { isSpent: (calls: number): boolean => calls >= 1000 };

const gapsIn = (trial: Trial): string =>
  trial.outcome === 'judged'
    ? [
        ...new Set(
          boundsIn(trial.findings, ['≤', '<']).map(({ fact }) => differenceOf(fact, undefined).relative.toPrecision(6)),
        ),
      ].join()
    : '';

const isDecisive = (trial: Trial): boolean => trial.outcome === 'threw' || (trial.outcome === 'judged' && !trial.holds);

/** A case that fails or throws, as one of the claim's own domain. */
export async function amongLargeSets(
  own: Setting,
  seed: number,
  runs: number,
  onJudged: (trial: Judged) => void,
): Promise<Raw | undefined> {
  const domain = own.claim.hooks?.grouped();
  if (!domain || !own.guided) return undefined;
  const setting = { ...own, domain, staysRough: true };
  const doubled = (raw: Raw): Raw =>
    partsOf(domain.shape, raw).reduce<Raw>(
      (all, { path, raw: copies }) => (path.at(-1) === COPIES ? replaceAt(all, path, 2 * Number(copies)) : all),
      raw,
    );

  let found: Raw | undefined;
  /** Twice as many members of each kind change a gap. They do not where only means are compared. */
  let sizeMatters = false;
  let probes = 0;
  const search = new CaseSearch(setting, refutation(setting), {
    seed,
    small: 0,
    onTrial(raw, trial, drawn) {
      if (isDecisive(trial)) found ??= raw;
      if (trial.outcome !== 'judged') return;
      if (!trial.trivial) onJudged(trial);
      const twice = drawn && !sizeMatters && gapsIn(tryCase(setting, doubled(raw)));
      if (twice) sizeMatters = twice !== gapsIn(trial);
      probes++;
    },
  });
  search.draw(() => search.tries >= SHARES.drawn * runs || found !== undefined || (!sizeMatters && probes >= PROBES));
  if (found === undefined && sizeMatters) found = search.guided(SHARES.guided * runs) ?? found;
  if (found === undefined) return undefined;
  const { outcome } = tryCase(setting, found);
  const isAlike = (raw: Raw): boolean => {
    const trial = tryCase(setting, raw);
    return trial.outcome === outcome && isDecisive(trial);
  };
  const saved = domain.save(await shrink(domain.shape, found, isAlike, SHRINKING));
  return saved === undefined ? undefined : own.domain.open(saved);
}
