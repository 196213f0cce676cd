#!/usr/bin/env bash
# Compiles with pdflatex every form of the notation, under awkward names.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# That check installs it.
command -v pdflatex > /dev/null || bash .ci/checks/latex.sh

node .ci/checks/notation-latex.mjs > "$scratch/all.tex"
cd "$scratch"
pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape all.tex > /dev/null || { tail -n 30 all.log; exit 1; }
if grep 'Missing character' all.log; then exit 1; fi
echo "pdflatex compiles $(grep -c '^\\\[' all.tex) formulas."
