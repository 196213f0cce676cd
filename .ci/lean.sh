# Source this to put Lean on the path, in the version that noisecheck writes for. It comes from conda-forge.
# Without micromamba, the path is left alone, and the checks say that Lean was skipped unless it is there already.
noisecheck_root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
noisecheck_lean_version=$(sed -n "s/^export const LEAN_VERSION = '\(.*\)';/\1/p" "$noisecheck_root/src/proofs/lean/kernel.ts")
has_lean() { lean --version 2>/dev/null | grep -q "version $noisecheck_lean_version,"; }
if ! has_lean && command -v micromamba >/dev/null; then
  PATH="$PATH:$noisecheck_root/.cache/lean/bin"
  has_lean || micromamba create --quiet --yes --prefix "$noisecheck_root/.cache/lean" --override-channels \
    --channel conda-forge "lean4=$noisecheck_lean_version" >&2
  has_lean || PATH="$noisecheck_root/.cache/lean/bin:$PATH"
fi
