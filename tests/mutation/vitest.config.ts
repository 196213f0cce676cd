import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

const include =
  process.env.MUTATION_STAGE === 'claims' ? ['tests/mutation/claims.test.ts'] : ['src/{exact,model}/*.test.ts'];

export default defineConfig({
  ...base,
  test: { ...base.test, include, exclude: [], setupFiles: ['tests/mutation/setup.ts'] },
});
