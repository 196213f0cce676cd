// What a snippet is to do, whatever its language.
import type { Assertion } from '../contract/assertion.ts';
import type { Call } from '../contract/call.ts';
import type { Imports } from '../process/protocol.ts';
import type { GateSource } from '../process/source.ts';

export interface SnippetTarget {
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
