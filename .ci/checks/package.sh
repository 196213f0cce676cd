#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from a git URL, and uses it as the docs say.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
source .ci/python.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install_into() {
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' > package.json
  echo 'allow-git=root' > .npmrc
  npm install --silent --save-dev "$2"
}

install_into from-git "git+file://$root"
npx --no noisecheck verify basics | tail -n 1

cd "$root"
install_into from-tarball "$scratch/$(npm pack --silent --pack-destination "$scratch")"
megabytes=$(du -sm node_modules | cut -f 1)
echo "Installed without its optional peers, the package takes $megabytes MB."
test "$megabytes" -lt 40
npx --no noisecheck verify | tail -n 9

npm install --silent --save-dev vitest@4.1 z3-solver@5.2 typescript@6.0 @types/node@20
node "$root/python/build-wheel.mjs" "$scratch" > /dev/null
"$NOISECHECK_PYTHON" -m pip install --quiet --no-index --no-deps --root-user-action ignore --target "$scratch/wheel" "$scratch"/*.whl
export PYTHONPATH="$scratch/wheel" PATH="$scratch/wheel/bin:$(dirname "$(command -v "$NOISECHECK_PYTHON")"):$PATH"
node "$root/.ci/checks/doc-examples.mjs" "$root"
