// Builds the wheel into the folder given, or the working directory. It holds the Python package and, inside that, a
// copy of the npm package with its dependencies bundled in. Each file keeps its place, so the copy finds its workers.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { noticeOf } from './notices.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PYTHON = process.env.NOISECHECK_PYTHON ?? (process.platform === 'win32' ? 'py' : 'python3');
/** These read their own files as they run, so they are copied and not bundled. */
const COPIED = ['jiti'];

function copy(path, to) {
  cpSync(join(ROOT, path), to, { recursive: true, filter: (from) => !/^(__pycache__|\..*)$/.test(basename(from)) });
}

/** Returns the files that went in. */
async function bundle(engine) {
  const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const external = ['noisecheck', ...COPIED, ...Object.keys(peerDependencies)];
  // The compiler leaves the output of a source that has since been deleted.
  const hasSource = (path) => [path, path.replace(/js$/, 'ts')].some((each) => existsSync(join(ROOT, each)));
  const built = readdirSync(join(ROOT, 'dist'), { recursive: true });
  const scripts = built.filter((path) => /\.m?js$/.test(path) && hasSource(path));
  const { output } = await build({
    cwd: ROOT,
    input: scripts.map((path) => join(ROOT, 'dist', path)),
    platform: 'node',
    external: (name) => external.includes(name.split('/')[0]),
    logLevel: 'silent',
    output: {
      dir: engine,
      preserveModules: true,
      preserveModulesRoot: ROOT,
      // Under node_modules, Node would not take them for ES modules.
      entryFileNames: ({ name, facadeModuleId }) =>
        name.replaceAll('node_modules', 'vendor') + (facadeModuleId?.endsWith('.mjs') ? '.mjs' : '.js'),
    },
  });
  return output.flatMap(({ moduleIds = [] }) => moduleIds);
}

const packageOf = (file) => file.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0];

const stage = mkdtempSync(join(tmpdir(), 'noisecheck-wheel-'));
try {
  const engine = join(stage, 'noisecheck/engine');
  copy('python/noisecheck', join(stage, 'noisecheck'));
  copy('python/pyproject.toml', join(stage, 'pyproject.toml'));
  copy('LICENSE', join(stage, 'LICENSE'));
  const copied = COPIED.map((name) => `node_modules/${name}`);
  for (const path of ['package.json', 'python/noisecheck', 'python/noisecheck_worker.py', ...copied]) {
    copy(path, join(engine, path));
  }
  for (const path of readdirSync(join(ROOT, 'properties'), { recursive: true })) {
    if (path.endsWith('.claims')) copy(join('properties', path), join(engine, 'dist/properties', path));
  }
  const bundled = (await bundle(engine)).sort();
  const packages = new Set([...bundled.map(packageOf).filter(Boolean), ...copied.map((path) => join(ROOT, path))]);
  const scriptsOf = (folder) => bundled.filter((file) => packageOf(file) === folder && /\.[cm]?js$/.test(file));
  const notices = [...packages].map((folder) => noticeOf(folder, scriptsOf(folder)));
  writeFileSync(join(stage, 'NOTICE'), notices.join(`\n${'-'.repeat(80)}\n`));

  // Without hatchling at hand, pip fetches it.
  const offline = spawnSync(PYTHON, ['-c', 'import hatchling']).status === 0 ? ['--no-build-isolation'] : [];
  const flags = ['--no-deps', '--no-cache-dir', ...offline, '--wheel-dir', resolve(process.argv[2] ?? '.')];
  const { status, error } = spawnSync(PYTHON, ['-m', 'pip', 'wheel', ...flags, stage], { stdio: 'inherit' });
  if (error) console.error(`error: ${PYTHON} cannot be run: set NOISECHECK_PYTHON to an interpreter that has pip`);
  process.exitCode = status ?? 1;
} finally {
  rmSync(stage, { recursive: true, force: true });
}
