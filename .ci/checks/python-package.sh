#!/usr/bin/env bash
# Lints the Python, builds the wheel, installs it outside the checkout, and runs python/tests with it.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/python.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if python_has ruff; then
  "$NOISECHECK_PYTHON" -m ruff check
  "$NOISECHECK_PYTHON" -m ruff format --check python
fi
(cd python && "$NOISECHECK_PYTHON" -m mypy --cache-dir ../.cache/mypy noisecheck noisecheck_worker.py)

npm run --silent wheel -- "$scratch" | tail -n 1
cp -r python/tests "$scratch/tests"
cd "$scratch"

test_under() {
  "$1" -m pip install --quiet --no-index --root-user-action ignore ./*.whl
  "$1" -m pytest --quiet -rs tests "${@:2}"
}

"$NOISECHECK_PYTHON" -m venv --system-site-packages --without-pip newest
test_under newest/bin/python --numprocesses auto

if command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --prefix "$scratch/oldest" --override-channels --channel conda-forge \
    python=3.9 pytest=7.0 pip
  test_under oldest/bin/python -k 'each_subject or modules_import or pdb'
else
  echo "skipped: Python 3.9 with pytest 7.0 needs micromamba"
fi
