#!/usr/bin/env bash
# The suites that npm test leaves out. gate-corpus.sh runs the one on the gate's command, in full.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm run --silent build
npx vitest run .slow.test.ts --exclude tests/gate/command.slow.test.ts
