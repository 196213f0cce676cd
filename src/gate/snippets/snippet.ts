// Code in a subject's own language that makes the calls that show a fault, and asserts what is right.
import { pathToFileURL } from 'node:url';
import { packageFile, WORKERS } from '../../runtime/package-files.ts';
import { type Call, dataText, inputOf, inputText, requestLine, rowCount, strideOf } from '../contract/call.ts';
import type { Fault } from '../contract/probe.ts';
import type { Host } from '../process/host.ts';
import { codeOf } from './assertions.ts';

/** Without an assertion, the snippet only prints. */
type Script = Pick<Fault, 'calls'> & Partial<Fault>;

/** Up to this many rows, a population is clearer written out. */
const MOST_LISTED = 24;
/** A JSON string is a Python string too. */
const quote = (data: unknown): string => JSON.stringify(data);
const shellQuote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** A long population becomes `population(rows, counts, stride)`, which the snippet imports. */
function inputsText(call: Call, equals: string): string {
  const texts = Object.entries(inputOf(call)).map(([name, data]) =>
    call.counts && rowCount(call) > MOST_LISTED && name in call.rows
      ? `${name}${equals}population(${dataText(call, name, call.rows[name])},[${call.counts}],${strideOf(call)})`
      : name + equals + dataText(call, name, data),
  );
  return texts.join(',').replaceAll(',', ', ');
}

/** The requests, piped to the command. Reading the replies is left to the reader, who may have no JSON tool. */
function inShell(command: string, name: string, { calls, expected }: Script): string[] {
  return [
    `cd ${shellQuote(process.cwd())} || exit`,
    "printf '%s\\n' \\",
    ...calls.map((call, i) => `  ${shellQuote(requestLine(i + 1, name, inputText(call)))} \\`),
    `  | sh -c ${shellQuote(command)}`,
    ...(expected === undefined ? [] : [`echo ${shellQuote(`expected: ${quote(expected)}`)}`]),
  ];
}

function inJavaScript(file: string, name: string, { calls, assertion }: Script): string[] {
  const [holds, named = {}] = assertion ? codeOf(assertion, false) : [];
  const body = [
    `const { population, replay, total } = await import(${quote(pathToFileURL(packageFile(WORKERS.replay)))});`,
    'const calls = [',
    ...calls.map((call) => `  { ${inputsText(call, ': ')} },`),
    '];',
    `const results = await replay(${quote(name)}, calls, ${quote({ folder: process.cwd(), file })});`,
    'const got = results.at(-1);',
    ...Object.entries(named).map(([each, code]) => `const ${each} = ${code};`),
    `console.log(${Object.keys(named).length > 0 ? `{ ${Object.keys(named).join(', ')} }` : 'got'});`,
    ...(holds ? [`if (!(${holds})) throw new Error('the fault is still there');`] : []),
  ];
  // The wrapper lets it run as a module or as a script.
  return ['(async () => {', ...body.map((line) => `  ${line}`), '})();'];
}

function inPython(imports: object, name: string, { calls, assertion }: Script): string[] {
  const [holds, named = {}] = assertion ? codeOf(assertion, true) : [];
  const body = [
    'calls = [',
    ...calls.map((call) => `    dict(${inputsText(call, '=').replaceAll('null', 'None')}),`),
    ']',
    `results = replay(${quote(name)}, calls, folder=${quote(process.cwd())}, imports=${quote(imports)})`,
    'got = results[-1]',
    ...Object.entries(named).map(([each, code]) => `${each} = ${code}`),
    `print(${
      Object.keys(named)
        .map((each) => `"${each}:", ${each}`)
        .join(', ') || 'got'
    })`,
    ...(holds ? [`assert ${holds}, "the fault is still there"`] : []),
  ];
  const head = `# With --pdb, this stops in the subject on its last call.
import sys

sys.path.insert(0, ${quote(packageFile('python'))})
from noisecheck.replay import population, replay, total

if __name__ == "__main__":`;
  return [head, ...body.map((line) => `    ${line}`)];
}

export async function snippet(host: Host, name: string, script: Script): Promise<string> {
  const { language, target } = host.source;
  if (language === 'python') return inPython((await host.start()).imports, name, script).join('\n');
  return (language === 'exec' ? inShell : inJavaScript)(target, name, script).join('\n');
}
