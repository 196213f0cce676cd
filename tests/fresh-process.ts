// Test files share a process, and a rounded constant of one must not count against the claims of the next.
import { rounding } from '../src/exact/rounding.ts';

rounding.hasConstants = false;
