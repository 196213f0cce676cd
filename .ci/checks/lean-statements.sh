#!/usr/bin/env bash
# Holds what is printed for Lean to what the formula means. proofs-and-report.sh has Lean check the catalogue.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/lean.sh

if ! has_lean; then
  echo "skipped: Lean $noisecheck_lean_version is not on the path, and there is no micromamba to install it"
  exit 0
fi
npm run --silent build
NOISECHECK_LEAN=1 npx vitest run tests/proofs/lean/kernel
