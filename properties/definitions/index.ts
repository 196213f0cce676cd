// Every other claim trusts the model. These hold each of its functions to its definition, on up to 64 atoms.
import { type Claim, topic } from 'noisecheck';
import { stated } from '../topics.ts';
import { distributions } from './distributions.ts';
import { linear } from './linear.ts';
import { marginLosses } from './margin-losses.ts';

export const definitions: Claim[] = stated(
  'definitions/definitions',
  topic('definitions', [...distributions, ...marginLosses, ...linear]),
);
