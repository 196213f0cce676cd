import { classNoise, instanceNoise, probabilities, problems, symmetricNoise } from 'noisecheck';
import { expect, test } from 'vitest';

test.each([
  ['rho', { noise: symmetricNoise, shared: { rho: probabilities } }],
  ['rhoPlus', { noise: classNoise, shared: { rhoPlus: probabilities } }],
  ['rho', { noise: instanceNoise, each: { rho: probabilities } }],
  ['eta', { each: { eta: probabilities } }],
  ['weight', { each: { weight: probabilities } }],
  ['mass', { each: { mass: probabilities } }],
  ['atoms', { shared: { atoms: probabilities } }],
  ['noisy', { shared: { noisy: probabilities } }],
  ['clean', { each: { clean: probabilities } }],
  ['t', { each: { t: probabilities }, shared: { t: probabilities } }],
])('a further value cannot replace %s', (name, options) => {
  expect(() => problems(options)).toThrow(`a problem already has a "${name}"`);
});

test('a name that the noise does not use is free', () => {
  expect(problems({ noise: classNoise, shared: { rho: probabilities } }).shape.fields).toHaveProperty('rho');
});
