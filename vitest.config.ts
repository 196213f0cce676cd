import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`./src/${path}`, import.meta.url));

export default defineConfig({
  // The catalogue imports the package by name. It must reach the source, or mutation testing would miss it.
  resolve: {
    alias: [
      { find: /^noisecheck$/, replacement: source('index.ts') },
      { find: /^noisecheck\/asymptotics$/, replacement: source('asymptotics/index.ts') },
      { find: /^noisecheck\/estimators$/, replacement: source('estimators/index.ts') },
      { find: /^noisecheck\/vitest$/, replacement: source('vitest/index.ts') },
    ],
  },
  test: {
    include: ['{src,properties,proofs-notes,tests}/**/*.test.ts'],
    // Stryker runs these, on mutated copies of the source.
    exclude: ['tests/mutation/**', '**/node_modules/**'],
    // No test measures time. The limit only ends a run that hangs.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    isolate: false,
    setupFiles: ['tests/fresh-process.ts'],
    maxWorkers: '100%',
  },
});
