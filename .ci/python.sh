# Source this to get NOISECHECK_PYTHON: an interpreter that has scikit-learn and Hypothesis.
# It is kept if already set. Otherwise it comes from conda-forge or, without micromamba, from Debian.
if [ -z "${NOISECHECK_PYTHON:-}" ]; then
  noisecheck_env="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.cache/python"
  noisecheck_ready() { "$1" -c 'import hypothesis, sklearn' 2>/dev/null; }
  if command -v micromamba >/dev/null; then
    NOISECHECK_PYTHON="$noisecheck_env/bin/python"
    if ! noisecheck_ready "$NOISECHECK_PYTHON"; then
      rm -rf "$noisecheck_env"
      micromamba create --quiet --yes --prefix "$noisecheck_env" --override-channels --channel conda-forge \
        python=3.12 scikit-learn hypothesis >&2
    fi
  else
    NOISECHECK_PYTHON=/usr/bin/python3
    if ! noisecheck_ready "$NOISECHECK_PYTHON"; then
      noisecheck_sudo=$([ "$(id -u)" = 0 ] || echo sudo)
      $noisecheck_sudo apt-get update -qq >&2
      $noisecheck_sudo apt-get install -qq --yes python3-sklearn python3-hypothesis >&2
    fi
  fi
fi
export NOISECHECK_PYTHON
