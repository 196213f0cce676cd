#!/usr/bin/env bash
# Runs every claim with its proof, has Lean check what can be carried over, and then opens the HTML report of that run in Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/lean.sh

mkdir -p reports
node dist/bin/noisecheck.js verify --prove --lean reports/lean --json --html reports/verify.html > reports/verify.json ||
  { node .ci/checks/proofs.mjs; exit 1; }
node .ci/checks/proofs.mjs
if has_lean; then node .ci/checks/lean.mjs; else echo "skipped: there is no Lean $noisecheck_lean_version to check the files"; fi

if ! command -v chromium > /dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core > /dev/null
fi
node .ci/checks/report.mjs "$(command -v chromium)"
