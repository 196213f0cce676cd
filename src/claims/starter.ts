// What `noisecheck init claim` writes. The conjecture is false, so that the first run shows a counterexample.

export const FORMULA_STARTER = `# "Noise never lowers the hinge risk." That is false, and verify finds the smallest case that shows it.
claim noise-raises-risk
  for D distribution        # any number of atoms x, with labels +1 and -1
  for s(X) real             # a score for each atom
  for rho in [0, 1/2)
  # A hypothesis can mend it, and verify then says whether the hypothesis is needed. Try this one:
  # assume all(x in X: s(x) * (2*eta(D, x) - 1) >= 0)
  show risk(s, D, hinge) <= risk(s, sln(D, rho), hinge)
`;

export const SCRIPT_STARTER = `// Check this file with: npx noisecheck verify --file conjecture.ts
import { atMost, claim, hinge, risk, scoredProblems, symmetricNoise } from 'noisecheck';

// "Noise never lowers the hinge risk." That is false, and verify finds the smallest case that shows it.
export const conjecture = claim({
  id: 'noise-raises-risk',
  statement: 'L(s; D) ≤ L(s; D̄)',

  // Other kinds of noise: classNoise, instanceNoise, instanceLabelNoise, consistentNoise.
  forAll: { problem: scoredProblems({ noise: symmetricNoise }) },

  // A hypothesis can mend it, and verify then says whether the hypothesis is needed. Try this one:
  // assuming: {
  //   's has the sign of 2η − 1': ({ problem: { clean, scorer } }) =>
  //     scorer.every((s, i) => s.sign === clean.eta[i].compare('1/2')),
  // },

  // Values are exact fractions: write a.add(b) and a.lt(b), not a + b and a < b.
  check: ({ problem: { clean, noisy, scorer } }) => atMost(risk(scorer, clean, hinge), risk(scorer, noisy, hinge)),
});
`;
