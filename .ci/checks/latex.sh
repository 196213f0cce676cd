#!/usr/bin/env bash
# Compiles with pdflatex what --latex prints for the catalogue, and every character that a user's claim could hold.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if ! command -v pdflatex > /dev/null; then
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo apt-get install -y -qq --no-install-recommends texlive-latex-base > /dev/null
fi

node .ci/checks/latex.mjs > "$scratch/all.tex"
cd "$scratch"
pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape all.tex > /dev/null || { tail -n 30 all.log; exit 1; }
# A glyph that a font lacks is dropped, and is no error to TeX.
if grep 'Missing character' all.log; then exit 1; fi
echo "pdflatex compiles $(grep -c 'begin{gather' all.tex) displays."
