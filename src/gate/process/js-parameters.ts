// Whether a JavaScript subject fails because it asks for inputs that its kind does not have.
import type { FunctionExpression } from 'acorn';
import { plain } from './js-subjects.ts';

const GIVEN_UNDER: Readonly<Record<string, string>> = {
  weights: 'weights: true',
  classWeights: 'classWeights: true',
  probabilities: 'input: "probabilities"',
  targets: 'targets: "soft"',
};

/** The names that a function takes out of its one parameter. */
export async function parameterNames(run: unknown): Promise<string[]> {
  const { parseExpressionAt } = await import('acorn');
  // A method reads as a function once it has the keyword.
  const text = `${run}`.replace(/^(async\s+)?(?!async\b|function\b)\w+\s*\(/, '$1function (');
  if (text.includes('[native code]')) return [];
  const [first] = (
    parseExpressionAt(text, 0, { ecmaVersion: 'latest', allowImportExportEverywhere: true }) as FunctionExpression
  ).params;
  if (first?.type !== 'ObjectPattern') return [];
  return first.properties.flatMap((each) =>
    each.type === 'Property' && each.key.type === 'Identifier' ? each.key.name : [],
  );
}

/** What is wrong with the function's parameters, if a call with this input shows that they are why it fails. */
export async function wrongParameters(run: (input: unknown) => unknown, input: object): Promise<string | undefined> {
  const read = new Set<string | symbol>();
  const watched = new Proxy(input, {
    get(target, name) {
      read.add(name);
      return Reflect.get(target, name);
    },
  });
  let failure: string;
  try {
    const result = JSON.stringify(plain(await run(watched)));
    if (!/NaN|undefined|null/.test(result)) return undefined;
    failure = `it returned ${result.slice(0, 100)}`;
  } catch (error) {
    failure = `it raised ${error}`;
  }
  const names = Object.keys(input);
  const advice = `Its one parameter is { ${names.join(', ')} }`;
  const unread = names.some((name) => !read.has(name));
  if (run.length > 1 && unread) return `it has ${run.length} parameters, and ${failure}. ${advice}`;

  // Code that several kinds share may read an input that is absent, and give it a default.
  const hasDefault = (name: string): boolean => new RegExp(`\\b${name}\\s*(=[^=>]|\\?)`).test(`${run}`);
  const absent = [...read].filter(
    (name) => typeof name === 'string' && /^\w+$/.test(name) && name !== 'then',
  ) as string[];
  const lacking = absent.filter((name) => !(name in input) && !hasDefault(name));
  if (lacking.length === 0 || !(unread || /TypeError/.test(failure))) return undefined;
  const convention = lacking.map((name) => GIVEN_UNDER[name]).find(Boolean);
  const hint = convention ? `, and has that only under the convention ${convention}` : '';
  return `it reads ${lacking.join(', ')}, which it is not given, and ${failure}. ${advice}${hint}`;
}
