import { testCatalogue } from '../tests/catalogue.ts';
import { practice } from './practice/index.ts';

testCatalogue(practice, 200);
