#!/usr/bin/env bash
# Holds every kind of enclosure to mpmath's interval arithmetic, on random expressions.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/python.sh
python_has mpmath || exit 0
node .ci/checks/enclosures.mjs "$@" | "$NOISECHECK_PYTHON" .ci/checks/enclosures.py
