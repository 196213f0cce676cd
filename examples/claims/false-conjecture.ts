// A false conjecture: instance-dependent noise never helps a scorer that ranks better than chance.
//   npx noisecheck verify --file examples/claims/false-conjecture.ts
import { atMost, auc, claim, HALF, instanceNoise, scoredProblems } from 'noisecheck';

export const noiseLowersAuc = claim({
  id: 'noise-lowers-auc',
  statement: 'AUC(s; D̄) ≤ AUC(s; D)',
  forAll: { problem: scoredProblems({ noise: instanceNoise, bothClasses: true }) },
  assuming: { 'AUC(s; D) > ½': ({ problem: { clean, scorer } }) => auc(scorer, clean).gt(HALF) },
  check: ({ problem: { clean, noisy, scorer } }) => atMost(auc(scorer, noisy), auc(scorer, clean)),
});
