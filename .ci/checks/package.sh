#!/usr/bin/env bash
# Installs the package outside the checkout, from a tarball and from a git URL, and uses it as the docs say.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
source .ci/python.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

new_project() {
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' > package.json
}

new_project from-git
echo 'allow-git=root' > .npmrc
npm install --silent --save-dev "git+file://$root"
npx --no noisecheck verify basics | tail -n 1

new_project from-tarball
(cd "$root" && npm pack --silent --pack-destination "$scratch/from-tarball")
git init --quiet
printf 'node_modules\n*.tgz\n' > .gitignore
grep '# in your project' "$root/README.md" | bash -e > /dev/null

# The docs' GitHub job, in a checkout that has only what was committed. npm could take the tarball from its cache.
npx --no noisecheck init auc > /dev/null
git add .
git checkout-index --all --prefix="$scratch/runner/checkout/"
(
  cd "$scratch/runner/checkout"
  test -f "$(node -p 'require("./package.json").devDependencies.noisecheck.replace("file:", "")')"
  sed -n 's/^ *- run: //p' "$(grep -l -e '- run: npx noisecheck gate' "$root"/docs/*.md)" | bash -e | tail -n 1
  test -s gate.xml
)

megabytes=$(du -sm node_modules | cut -f 1)
echo "Installed without its optional peers, the package takes $megabytes MB."
test "$megabytes" -lt 40
formula_files() { (cd "$1" && find . -name '*.claims' | sort); }
diff <(formula_files "$root/properties") <(formula_files node_modules/noisecheck/dist/properties)
npx --no noisecheck verify | tail -n 9

npm install --silent --save-dev vitest@4.1 z3-solver@5.2 typescript@6.0 @types/node@20
node "$root/python/build-wheel.mjs" "$scratch" > /dev/null
"$NOISECHECK_PYTHON" -m pip install --quiet --no-index --no-deps --root-user-action ignore --target "$scratch/wheel" "$scratch"/*.whl
grep -q 'Copyright 2019 David Bau' "$(find "$scratch"/wheel/*.dist-info -name NOTICE)"
export PYTHONPATH="$scratch/wheel" PATH="$scratch/wheel/bin:$(dirname "$(command -v "$NOISECHECK_PYTHON")"):$PATH"
diff <(formula_files "$root/properties") <(formula_files "$scratch/wheel/noisecheck/engine/dist/properties")

# The wheel on its own, in a folder from which no npm package can be found.
mkdir "$scratch/from-wheel"
(
  cd "$scratch/from-wheel"
  noisecheck verify sln-corrected-loss | tail -n 1
  cp "$root/examples/claims/lemmas.claims" .
  noisecheck verify --file lemmas.claims | tail -n 1
  noisecheck init claim > /dev/null
  (pytest --quiet || true) | tail -n 1 | grep '^1 failed, 10 passed'
)

node "$root/.ci/checks/doc-examples.mjs" "$root"
