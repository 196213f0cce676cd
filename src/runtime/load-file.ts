// Users' files load in one way, whatever their extension and their package's type: each is compiled, and runs once.
// Installed packages are left to Node.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compile, isTypeScript, resolveFrom, type Way } from './compile.ts';
import { packageFile } from './package-files.ts';
import { placeOf, usersFrames } from './stack.ts';

type Namespace = Record<string, unknown>;

interface Started {
  readonly module: { exports: unknown };
  readonly isModule: boolean;
  finished?: unknown;
}

const started = new Map<string, Started>();
const nodeRequire = createRequire(import.meta.url);

/** Node cannot load TypeScript, and would give a package that builds on noisecheck whichever copy lies beside it. */
function needsCompiling(file: string): boolean {
  if (isTypeScript(file)) return true;
  if (!/\.[cm]?js$/.test(file) || file.startsWith(packageFile(`dist${sep}`))) return false;
  const installedAt = file.match(/^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0];
  if (!installedAt) return true;
  const manifest = join(installedAt, 'package.json');
  const { dependencies, peerDependencies } = existsSync(manifest) && nodeRequire(manifest);
  return 'noisecheck' in { ...dependencies, ...peerDependencies };
}

/**
 * CommonJS exports as `import` sees them: each property by name, and the whole as the default. With `unwrap`, as in
 * TypeScript, an ES module that was compiled to CommonJS keeps its own default.
 */
function namespaceOf(exports: unknown, unwrap: boolean): Namespace {
  const whole = Object(exports);
  const value = unwrap && whole.__esModule && 'default' in whole ? whole.default : exports;
  const named = Object.getOwnPropertyDescriptors(whole);
  // biome-ignore lint/suspicious/noThenProperty: this hides an inherited `then`, so that the namespace is no promise
  return Object.create(whole, { ...named, default: { value, enumerable: true }, then: {} });
}

/** Starts a file, unless it has been started. `importers` are the files that are waiting for it. */
function start(file: string, way: Way, importers: readonly string[]): Started {
  const known = started.get(file);
  if (known) return known;
  const { run, isModule } = compile(file, way);
  const entry: Started = { module: { exports: {} }, isModule };
  const chain = [...importers, file];
  const require = (specifier: string): unknown => {
    const target = isBuiltin(specifier) ? specifier : resolveFrom(file, specifier, 'require');
    return needsCompiling(target) ? start(target, 'require', chain).module.exports : nodeRequire(target);
  };
  started.set(file, entry);
  try {
    entry.finished = run({
      exports: entry.module.exports,
      require: Object.assign(require, createRequire(file)),
      module: entry.module,
      __filename: file,
      __dirname: dirname(file),
      jitiImport: async (specifier) =>
        isBuiltin(specifier) || specifier.startsWith('data:')
          ? import(specifier)
          : importFile(resolveFrom(file, specifier, 'import'), isTypeScript(file), chain),
      jitiESMResolve: (specifier) =>
        isBuiltin(specifier) ? specifier : pathToFileURL(resolveFrom(file, specifier, 'import')).href,
    });
  } catch (error) {
    started.delete(file);
    throw error;
  }
  return entry;
}

async function importFile(file: string, unwrap: boolean, importers: readonly string[]): Promise<Namespace> {
  if (needsCompiling(file)) {
    const { module, isModule, finished } = start(file, 'import', importers);
    // In a cycle, waiting would never end.
    if (!importers.includes(file)) await finished;
    return isModule ? (module.exports as Namespace) : namespaceOf(module.exports, unwrap);
  }
  if (/\.(json|node)$/.test(file)) return namespaceOf(nodeRequire(file), false);
  const namespace = await import(pathToFileURL(file).href);
  const isCommonJs = file in nodeRequire.cache && nodeRequire.cache[file]?.exports === namespace.default;
  return isCommonJs ? namespaceOf(namespace.default, unwrap) : namespace;
}

/** The exports of a user's TypeScript or JavaScript file. Those of CommonJS are its `default` too. */
export async function loadUserFile(path: string): Promise<Namespace> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(`${path} ${stats ? 'is not a file' : 'does not exist'}`);
  try {
    return await importFile(realpathSync(path), true, []);
  } catch (error) {
    const message =
      error instanceof Error ? error.message.split('\nRequire stack')[0] + placeOf(usersFrames(error)) : String(error);
    throw new Error(`${path} did not load: ${message}`, { cause: error });
  }
}
