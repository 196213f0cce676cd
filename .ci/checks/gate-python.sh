#!/usr/bin/env bash
# Python subjects under the npm package: starters, imports, snippets, debugging and hostile code.
set -euo pipefail
cd "$(dirname "$0")/../.."

source .ci/python.sh
npm run --silent build
NOISECHECK_GATE_FULL=1 npx vitest run tests/gate/python.test.ts
