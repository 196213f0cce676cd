import { claimOf, readConventions } from './contract/declared.ts';
import { inputsFor } from './contract/input.ts';
import type { Kind } from './contract/kind.ts';
import { COMMAND } from './process/source.ts';

const indented = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

const snake = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** A convention as a keyword argument, given its value as JSON. */
export const inPython = (name: string, json: string): string =>
  `${snake(name)}=${{ true: 'True', false: 'False' }[json] ?? json}`;

function partsOf(kind: Kind): NonNullable<Kind['starter']> & { inputs: string[]; meaning: string } {
  if (!kind.starter) throw new Error(`${kind.name} has no starter`);
  const conventions = readConventions(kind, kind.starter.conventions ?? {}, kind.starter.reference !== undefined);
  const { inputs: _, ...declared } = kind.starter.conventions ?? {};
  const inputs = inputsFor(kind.inputs, conventions).map(([name]) => name);
  const meaning = `Right means: ${claimOf({ kind, conventions }).statement}.`;
  return { ...kind.starter, conventions: declared, inputs, meaning };
}

export function typescriptStarter(kind: Kind, file: string): string {
  const { conventions = {}, inputs, meaning, typescript, imports, reference } = partsOf(kind);
  const declared = Object.entries(conventions).map(
    ([name, value]) => `${name}: ${JSON.stringify(value).replaceAll('"', "'")}`,
  );
  return `// Check this file with: ${COMMAND} gate ${file}
import { defineGate } from 'noisecheck';
${imports ? `import { ${imports} } from 'noisecheck/estimators';\n` : ''}
export default defineGate([
  {
    name: 'my-${kind.name}',
    kind: '${kind.name}',${declared.length > 0 ? `\n    conventions: { ${declared.join(', ')} },` : ''}
    // ${meaning}
    // Replace the body with a call of your own code.
    run: ({ ${inputs.join(', ')} }) => {
${indented(typescript, 6)}
    },${reference ? `\n    reference: ({ ${inputs.join(', ')} }) =>\n      ${reference.typescript},` : ''}
  },
]);
`;
}

export function pythonStarter(kind: Kind, file: string): string {
  const { conventions = {}, inputs, meaning, python, reference } = partsOf(kind);
  const declared = Object.entries(conventions).map(([name, value]) => `, ${inPython(name, JSON.stringify(value))}`);
  const body = python.replace(/\w+/g, (word) => (inputs.includes(word) ? snake(word) : word));
  const imports = ['math', 'random'].filter((name) => python.includes(`${name}.`)).map((name) => `import ${name}\n\n`);
  return `# Check this file with: ${COMMAND} gate ${file}
# With the package pytest-noisecheck, this works too: pytest ${file}
${imports.join('')}from noisecheck import subject


${reference ? `def plainly(${inputs.join(', ')}):\n    return ${reference.python}\n\n\n` : ''}# ${meaning}
# Replace the body with a call of your own code.
@subject("${kind.name}"${declared.join('')}${reference ? ', reference=plainly' : ''})
def my_${kind.name.replaceAll('-', '_')}(${inputs.map(snake).join(', ')}):
${indented(body, 4)}
`;
}
