#!/usr/bin/env bash
# Each sharp bound of the catalogue, tightened by 1%, must fall to the search alone.
set -euo pipefail
cd "$(dirname "$0")/../.."

npm run --silent sharpness
