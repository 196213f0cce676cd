// Code in a subject's own language that makes the calls that show a fault, and asserts what is right.

import { javascriptSnippet } from './javascript.ts';
import { pythonSnippet } from './python.ts';
import type { Script, SnippetTarget } from './script.ts';
import { shellSnippet } from './shell.ts';

export type { Script };

export function snippet(target: SnippetTarget, script: Script): string {
  const write = { javascript: javascriptSnippet, python: pythonSnippet, exec: shellSnippet };
  return write[target.source.language](target, script).join('\n');
}
