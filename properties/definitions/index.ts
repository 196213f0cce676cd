// The claims in TypeScript trust the model. These hold its functions to their definitions, on up to 64 atoms, and
// src/notation/library.test.ts holds it to the library that formulas use.
import { type Claim, topic } from 'noisecheck';
import { stated } from '../topics.ts';
import { distributions } from './distributions.ts';
import { linear } from './linear.ts';

export const definitions: Claim[] = stated(
  'definitions/definitions',
  topic('definitions', [...distributions, ...linear]),
);
