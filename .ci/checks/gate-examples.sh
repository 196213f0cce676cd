#!/usr/bin/env bash
# The gate on scikit-learn, on npm packages and on C.
set -euo pipefail
cd "$(dirname "$0")/../.."

source .ci/python.sh
npm run --silent build
npm ci --prefix examples/gate/npm --no-audit --no-fund
NOISECHECK_GATE_FULL=1 npx vitest run tests/gate/examples.test.ts
