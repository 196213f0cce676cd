# Source this to get NOISECHECK_PYTHON: an interpreter that has the libraries and tools of the checks.
# It is kept if already set. Otherwise it comes from conda-forge or, without micromamba, from Debian.
if [ -z "${NOISECHECK_PYTHON:-}" ]; then
  if command -v micromamba >/dev/null; then
    noisecheck_env="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.cache/python"
    noisecheck_packages="python=3.12 scikit-learn hypothesis pandas pytorch-cpu torchmetrics cleanlab munkres
      pytest pytest-xdist ruff mypy hatchling pip mpmath"
    NOISECHECK_PYTHON="$noisecheck_env/bin/python"
    if [ "$(cat "$noisecheck_env/packages.txt" 2>/dev/null)" != "$noisecheck_packages" ]; then
      rm -rf "$noisecheck_env"
      micromamba create --quiet --yes --prefix "$noisecheck_env" --override-channels --channel conda-forge \
        $noisecheck_packages >&2
      # The recipe of snorkel 0.10 pins a Python and libraries of 2020, which it does not need. So it goes in alone.
      micromamba create --quiet --yes --prefix "$noisecheck_env/alone" --override-channels --channel conda-forge \
        --no-deps snorkel=0.10 >&2
      cp -r "$noisecheck_env"/alone/snorkel* "$noisecheck_env/lib/python3.12/site-packages"
      echo "$noisecheck_packages" > "$noisecheck_env/packages.txt"
    fi
  else
    noisecheck_packages="python3-sklearn python3-hypothesis python3-pandas python3-torch python3-pytest
      python3-pytest-xdist python3-mypy python3-hatchling python3-pip python3-venv python3-mpmath"
    NOISECHECK_PYTHON=/usr/bin/python3
    if ! dpkg --status $noisecheck_packages >/dev/null 2>&1; then
      noisecheck_sudo=$([ "$(id -u)" = 0 ] || echo sudo)
      $noisecheck_sudo apt-get update -qq >&2
      $noisecheck_sudo apt-get install -qq --yes --no-install-recommends $noisecheck_packages >&2
    fi
  fi
fi
export NOISECHECK_PYTHON

# True if the interpreter has all these modules. Otherwise it says what is skipped: Debian lacks some.
python_has() {
  "$NOISECHECK_PYTHON" -c '
import importlib.util, sys
missing = [name for name in sys.argv[1:] if not importlib.util.find_spec(name)]
sys.exit("skipped: this Python has no " + ", ".join(missing) if missing else 0)' "$@"
}
