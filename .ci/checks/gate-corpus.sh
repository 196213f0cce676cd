#!/usr/bin/env bash
# What npm test samples, in full: every snippet, every starter, and one job against several.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm run --silent build
NOISECHECK_GATE_FULL=1 npx vitest run tests/gate/corpus.test.ts tests/gate/command.slow.test.ts
