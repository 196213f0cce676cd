#!/usr/bin/env bash
# Uses the packed package with the oldest and the newest Node, vitest and fast-check that it admits.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if ! command -v micromamba >/dev/null; then
  echo "skipped: other versions of Node come from micromamba"
  exit
fi
tarball="$scratch/$(npm pack --silent --pack-destination "$scratch")"

try_with() (
  name=$1 nodejs=$2
  shift 2
  micromamba create --quiet --yes --prefix "$scratch/$name-node" --override-channels --channel conda-forge "$nodejs"
  PATH="$scratch/$name-node/bin:$PATH"
  echo "Node $(node --version) with $*"
  npx vitest run tests/load-file.test.ts --reporter=dot

  cp -r .ci/checks/versions "$scratch/$name"
  cd "$scratch/$name"
  echo '{ "private": true, "type": "module" }' > package.json
  npm install --silent --no-audit --save-dev "$tarball" "$@"
  "$root/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --module nodenext suite.test.ts
  npx --no noisecheck verify --file claims.ts at-most-one
  npx vitest run --sequence.concurrent --reporter=json --outputFile=report.json || true
  node check-report.mjs
)

try_with oldest nodejs=20.19 vitest@3.0.0 fast-check@4.0.0
try_with newest nodejs vitest@latest fast-check@latest
