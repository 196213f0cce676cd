// Code in a subject's own language that makes the calls that show a fault, and asserts what is right.

import type { Assertion } from '../kind/assertion.ts';
import type { Call } from '../kind/call.ts';
import type { Imports } from '../process/protocol.ts';
import type { GateSource } from '../process/source.ts';
import { javascriptSnippet } from './javascript.ts';
import { pythonSnippet } from './python.ts';
import { shellSnippet } from './shell.ts';

export interface Target {
  readonly source: GateSource;
  readonly imports: Imports;
  readonly name: string;
}

export interface Script {
  readonly calls: readonly Call[];
  /** Without one, the snippet only prints. */
  readonly assertion?: Assertion;
  readonly expected?: unknown;
}

export function snippet(target: Target, script: Script): string {
  const write = { javascript: javascriptSnippet, python: pythonSnippet, exec: shellSnippet };
  return write[target.source.language](target, script).join('\n');
}
