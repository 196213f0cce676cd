// Stand-ins for the functions that catch slips in a real run.
import { refuseSurplus } from '../../exact/surplus.ts';
import { Unsupported } from '../algebra/attempt.ts';
import type { StandIn } from './built-ins.ts';
import { isList } from './list-methods.ts';
import { realList } from './objects.ts';
import { typeOf } from './operators.ts';
import { Arguments } from './scope.ts';

/** The real guard decides, on values of the same types. */
const surplus: StandIn = ([given, ...others]) => {
  const inputs = given instanceof Arguments ? given.inputs : realList(given, 'arguments');
  const alike = inputs.map((input) => (isList(input) ? [] : typeOf(input) === 'number' ? 0 : undefined));
  try {
    refuseSurplus(alike, ...(others as [number, string, string]));
  } catch (error) {
    throw new Unsupported('an argument too many', (error as Error).message);
  }
};

export const GUARDS = new Map<unknown, StandIn>([[refuseSurplus, surplus]]);
