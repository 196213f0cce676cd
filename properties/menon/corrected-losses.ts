import { type Claim, claim, classNoise, corrected, equal, losses, regret, scoredProblems, topic } from 'noisecheck';

export const correctedLosses: Claim[] = topic('corrected-losses', [
  claim({
    id: 'ccn-corrected-loss-regret',
    statement: 'regret(s; D̄, T⁻¹ℓ) = regret(s; D, ℓ)',
    expected: 'proved',
    forAll: {
      problem: scoredProblems({ noise: classNoise }),
      loss: losses.filter((loss) => loss.leastRisk !== undefined),
    },
    check: ({ problem: { clean, noise, noisy, scorer }, loss }) =>
      equal(regret(scorer, noisy, corrected(loss, noise)), regret(scorer, clean, loss)),
  }),
]);
