import { inputText, requestLine } from '../contract/call.ts';
import type { Script, SnippetTarget } from './script.ts';

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** The requests, piped to the command. Reading the replies is left to the reader, who may have no JSON tool. */
export function shellSnippet({ source, name }: SnippetTarget, { calls, expected }: Script): string[] {
  return [
    `cd ${quote(process.cwd())} || exit`,
    "printf '%s\\n' \\",
    ...calls.map((call, i) => `  ${quote(requestLine(i + 1, name, inputText(call)))} \\`),
    `  | sh -c ${quote(source.target)}`,
    ...(expected === undefined ? [] : [`echo ${quote(`expected: ${JSON.stringify(expected)}`)}`]),
  ];
}
