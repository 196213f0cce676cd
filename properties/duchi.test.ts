import { testCatalogue } from '../tests/catalogue.ts';
import { duchi } from './duchi/index.ts';

testCatalogue(duchi);
