import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';

const include = process.env.MUTATION_STAGE === 'claims' ? ['mutation/claims.test.ts'] : ['src/{exact,model}/*.test.ts'];

export default defineConfig({ ...base, test: { ...base.test, include, setupFiles: ['mutation/setup.ts'] } });
