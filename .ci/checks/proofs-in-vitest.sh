#!/usr/bin/env bash
# `testClaims(…, { prove: true })` from the installed package: it proves under coverage and in each of vitest's pools,
# and fails where it cannot.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
npm pack --silent --pack-destination "$scratch" > /dev/null
cd "$scratch"
echo '{ "private": true, "type": "module" }' > package.json
npm install --silent --save-dev ./noisecheck-*.tgz vitest@4.1 @vitest/coverage-istanbul@4.1 @vitest/coverage-v8@4.1 z3-solver@5.2

cat > claims.ts <<'END'
import { atMost, claim, probabilities, problems, type Rational } from 'noisecheck';

function variance(p: Rational, scale = 1): Rational {
  if (p.lt(0)) return p;
  return p.mul(p.complement()).mul(scale ?? 1);
}

export const bound = claim({
  id: 'bound',
  statement: 'η(1 − η) ≤ 1/4',
  expected: 'proved',
  forAll: { problem: problems() },
  check: ({ problem }) => problem.clean.eta.map((eta) => atMost(variance(eta), '1/4')),
});

export const needle = claim({
  id: 'needle',
  statement: 'p is never 370/1013',
  expected: 'refuted',
  forAll: { p: probabilities },
  check: ({ p }) => !p.eq('370/1013'),
});

export const plain = claim({
  id: 'plain',
  statement: 'p ≤ 1',
  forAll: { p: probabilities },
  check: ({ p }) => atMost(p, 1),
});
END
cat > proofs.test.ts <<'END'
import { testClaims } from 'noisecheck/vitest';
import * as claims from './claims.ts';

testClaims(claims, { prove: true, runs: 30 });
END
cat > no-inspector.test.ts <<'END'
import { Session } from 'node:inspector';
import { testClaims } from 'noisecheck/vitest';
import { plain } from './claims.ts';

Session.prototype.post = () => {};
testClaims(plain, { prove: true, runs: 30 });
END

export NO_COLOR=1
run() { npx --no vitest run "$@" > log 2>&1; }
fail() { cat log; exit 1; }
for options in --pool=vmThreads --pool=vmForks '--coverage --coverage.provider=v8' \
  '--coverage --coverage.provider=istanbul' '--coverage --coverage.provider=istanbul --pool=vmThreads'; do
  # shellcheck disable=SC2086
  run proofs.test.ts $options || fail
  grep -q 'Tests  3 passed' log || fail
  [[ $options != *coverage* ]] || grep -q 'claims.ts *|' log || fail
  echo "Proved with $options."
done
if run no-inspector.test.ts; then fail; fi
grep -q 'node:inspector, which does not work here' log || fail
echo 'Without node:inspector, the test fails and says why.'
