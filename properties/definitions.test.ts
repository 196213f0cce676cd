import { testCatalogue } from '../tests/catalogue.ts';
import { definitions } from './definitions/index.ts';

testCatalogue(definitions, 100);
