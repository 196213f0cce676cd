// jiti finds and compiles users' files, but does not run them: it would try Node first on JavaScript and run a file
// that fails again, and its view of a CommonJS package either lacks the named exports or freezes and rebinds them.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';
import type { Jiti } from 'jiti';

const require = createRequire(import.meta.url);
/**
 * Only when a file is loaded, and by `require`, which takes half the time. Its cache is off, as that would leave a copy
 * of the user's source where others can read it.
 */
const createJiti: typeof import('jiti').createJiti = (file, options) =>
  require('jiti').createJiti(file, { ...options, fsCache: false });

/** How a module is asked for. It picks among a package's exports, and only `import` can wait for a top-level await. */
export type Way = 'import' | 'require';

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file);

/** Under Yarn's Plug'n'Play, jiti reaches a package only through `require`, and so would miss its ES module. */
function importedByYarn(parent: string, specifier: string): string | undefined {
  if (!process.versions.pnp) return undefined;
  try {
    return require('pnpapi').resolveRequest(specifier, parent, { conditions: new Set(['node', 'import']) });
  } catch {
    // It is no dependency, but may be one of tsconfig.json's paths.
    return undefined;
  }
}

/**
 * The file that `specifier` names in `parent`, by the rules of Node and of the nearest tsconfig.json. noisecheck is the
 * running copy, with or without a local install: another copy would have other classes, and `instanceof` would fail.
 */
export function resolveFrom(parent: string, specifier: string, way: Way): string {
  if (/^noisecheck($|\/)/.test(specifier)) return require.resolve(specifier);
  let jiti: Jiti;
  try {
    jiti = createJiti(parent, { tsconfigPaths: !specifier.startsWith('.') });
  } catch (error) {
    throw new Error(`the nearest tsconfig.json cannot be read: ${(error as Error).message}`);
  }
  if (way === 'require') return jiti.resolve(specifier);
  return importedByYarn(parent, specifier) ?? fileURLToPath(jiti.esmResolve(specifier));
}

/** What compiled code sees as its module's own variables. The last two stand for `import` and `import.meta.resolve`. */
export interface ModuleScope {
  readonly exports: unknown;
  readonly require: (specifier: string) => unknown;
  readonly module: { exports: unknown };
  readonly __filename: string;
  readonly __dirname: string;
  readonly jitiImport: (specifier: string) => Promise<unknown>;
  readonly jitiESMResolve: (specifier: string) => string;
}

const FAILED = 'exports.__JITI_ERROR__ = ';
const HAD_EXPORTS = 'compiled from a module';

/** A Babel plugin. Once compiled, an ES module looks just like CommonJS that another tool has compiled. */
const markModules = {
  visitor: {
    Program({ node }: { node: { body: { type: string; exportKind?: string }[]; directives: object[] } }): void {
      if (!node.body.some(({ type, exportKind }) => type.startsWith('Export') && exportKind !== 'type')) return;
      node.directives.push({ type: 'Directive', value: { type: 'DirectiveLiteral', value: HAD_EXPORTS } });
    },
  },
};

/** The file as a function, with each line where it was. */
export function compile(filename: string, way: Way): { run(scope: ModuleScope): unknown; readonly isModule: boolean } {
  const code = createJiti(filename, { interopDefault: false }).transform({
    filename,
    source: readFileSync(filename, 'utf8'),
    ts: isTypeScript(filename),
    async: way === 'import',
    babel: { sourceType: 'unambiguous', parserOpts: { allowReturnOutsideFunction: true }, plugins: [markModules] },
  });
  if (code.startsWith(FAILED)) {
    const { message, line, column } = JSON.parse(code.slice(FAILED.length));
    const error = new SyntaxError(message.trim());
    throw Object.assign(error, { stack: `${error}\n    at ${filename}:${line}:${column + 1}` });
  }
  const head = way === 'import' ? 'async function' : 'function';
  return {
    run: (scope) =>
      runInThisContext(`(${head} (${Object.keys(scope)}) {${code}\n})`, { filename }).apply(
        scope.exports,
        Object.values(scope),
      ),
    isModule: code.includes(`"${HAD_EXPORTS}";`),
  };
}
