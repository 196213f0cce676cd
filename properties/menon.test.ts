import { testCatalogue } from '../tests/catalogue.ts';
import { menon } from './menon/index.ts';

testCatalogue(menon);
