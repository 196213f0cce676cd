import fc from 'fast-check';
import * as model from 'noisecheck';
import { expect, test } from 'vitest';

const { distribution, dot, empirical, hinge, linearScorer, rational, risk } = model;

test('no step along an axis or a diagonal improves the SVM', () => {
  const steps = [-1, 0, 1].flatMap((i) =>
    [-1, 0, 1].flatMap((j) => [-1, 0, 1].map((k) => [i, j, k].map((sign) => rational(sign, 1e6)))),
  );
  const problems = model.linearProblems({
    atoms: { min: 2, max: 7 },
    eta: model.oneOf([0, 1, 0.25].map((eta) => rational(eta))),
  });
  const property = fc.property(problems.arbitrary, fc.constantFrom('1/50', '1/3', 2), ({ clean }, lambda) => {
    const objective = (w) =>
      dot(w, w)
        .mul(lambda)
        .div(2)
        .add(risk(linearScorer(w, clean), clean, hinge));
    const best = model.svmMinimiser(clean, lambda);
    const least = objective(best);
    return steps.every((step) => objective(best.map((value, i) => value.add(step[i]))).ge(least));
  });
  fc.assert(property, { numRuns: 150, seed: 1 });
});

test('the hinge vertices of one noisy atom', () => {
  const on = (eta) => model.hingeMinimisers(distribution({ mass: [1], eta: [eta], x: [[2]] })).join(' ');
  expect([0, '1/2', 1].map(on)).toEqual(['-1/2', '1/2 -1/2', '1/2']);
});

test('the unhinged minimiser is the mean operator over λ', () => {
  expect(model.unhingedMinimiser(empirical({ labels: [1, -1], x: [[3], [1]] }), 4).join()).toBe('1/4');
});
