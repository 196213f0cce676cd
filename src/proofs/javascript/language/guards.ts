// Stand-ins for the functions that catch slips in a real run.
import { built } from '../../../claims/slips.ts';
import { parseFraction } from '../../../exact/parse.ts';
import { refuseSurplus } from '../../../exact/surplus.ts';
import { Unsupported } from '../../algebra/attempt.ts';
import { natively } from '../symbolic/numbers.ts';
import { made } from '../symbolic/state.ts';
import { Text, Unreadable } from '../symbolic/text.ts';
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

/** A label must not be a number. One that depends on the case is none if it has a character that no number has. */
const label: StandIn = ([text]) => {
  if (text instanceof Text || text instanceof Unreadable) {
    if (text.words.some((word) => /[^\s\d+\-−./e]/i.test(word))) return undefined;
    throw new Unsupported('a label that may be a number', 'put a word in it');
  }
  const parts = natively(() => parseFraction(text as string));
  return parts && made(parts);
};

export const GUARDS = new Map<unknown, StandIn>([
  [refuseSurplus, surplus],
  [parseFraction, label],
  // Numbering facts only serves to find slips in real runs.
  [built, ([fact]) => fact],
]);
