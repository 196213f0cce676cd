#!/usr/bin/env bash
# Gives the prover false claims, without testing them first. It must prove none.
set -euo pipefail
cd "$(dirname "$0")/../.."

node .ci/checks/proofs-of-false-claims.mjs
