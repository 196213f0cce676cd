// What `noisecheck init KIND` writes: a correct subject, to be replaced by a call of the user's own code.
import { readConventions } from './kind/conventions.ts';
import type { Kind } from './kind/kind.ts';

const indented = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, ' '.repeat(spaces));

function meaning(kind: Kind): string {
  return `Right means: ${kind.claim(readConventions(kind, kind.starter.conventions ?? {})).statement}.`;
}

export function typescriptStarter(kind: Kind, file: string): string {
  const { conventions = {}, inputs, typescript } = kind.starter;
  const declared = Object.entries(conventions).map(
    ([name, value]) => `${name}: ${JSON.stringify(value).replaceAll('"', "'")}`,
  );
  return `// Check this file with: npx noisecheck gate ${file}
import { defineGate } from 'noisecheck';

export default defineGate([
  {
    name: 'my-${kind.name}',
    kind: '${kind.name}',${declared.length > 0 ? `\n    conventions: { ${declared.join(', ')} },` : ''}
    // ${meaning(kind)}
    // Replace the body with a call of your own code.
    run: ({ ${inputs.join(', ')} }) => {
${indented(typescript, 6)}
    },
  },
]);
`;
}

export function pythonStarter(kind: Kind, file: string): string {
  const { conventions = {}, inputs, python } = kind.starter;
  const literal = (value: string | boolean): string =>
    value === true ? 'True' : value === false ? 'False' : `"${value}"`;
  const declared = Object.entries(conventions).map(([name, value]) => `, ${name}=${literal(value)}`);
  const imports = ['math', 'random'].filter((name) => python.includes(`${name}.`)).map((name) => `import ${name}\n\n`);
  return `# Check this file with: npx noisecheck gate ${file}
${imports.join('')}from noisecheck import subject  # the command supplies this module


# ${meaning(kind)}
# Replace the body with a call of your own code.
@subject("${kind.name}"${declared.join('')})
def my_${kind.name.replaceAll('-', '_')}(${inputs.join(', ')}):
${indented(python, 4)}
`;
}
