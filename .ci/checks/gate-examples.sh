#!/usr/bin/env bash
# The gate on real libraries in Python and JavaScript, and on C.
set -euo pipefail
cd "$(dirname "$0")/../.."

source .ci/python.sh
npm run --silent build
npm ci --prefix examples/gate/npm --no-audit --no-fund
if python_has torchmetrics cleanlab snorkel; then export NOISECHECK_ALL_LIBRARIES=1; fi
NOISECHECK_GATE_FULL=1 npx vitest run tests/gate/examples.test.ts
