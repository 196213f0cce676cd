// A true conjecture: symmetric noise never helps the best classifier.
//   npx noisecheck verify --file examples/claims/true-conjecture.ts
import { atMost, bayesRisk, claim, problems, symmetricNoise, zeroOne } from 'noisecheck';

export const noiseRaisesBayesRisk = claim({
  id: 'noise-raises-bayes-risk',
  statement: 'L*(D) ≤ L*(D̄)',
  forAll: { problem: problems({ noise: symmetricNoise }) },
  check: ({ problem: { clean, noisy } }) => atMost(bayesRisk(clean, zeroOne), bayesRisk(noisy, zeroOne)),
  tight: true,
});
