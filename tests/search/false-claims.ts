// False claims whose counterexamples lie where random cases seldom go, by the kind of region. Each says why it is false.
import * as n from 'noisecheck';

const { anyOf, atMost, determinant, equal, expectation, fractions, greatest, iff, implies, integers, least, lessThan } =
  n;
const { lists, not, ONE, probabilities, problems, rational, reals, regret, risk, scoredProblems, sum, tuples, ZERO } =
  n;

const numeric = { tolerance: 1e-12, reason: 'logarithms' };
const inside = fractions({ above: 0, below: 1 });
const times = (values) => values.reduce((a, b) => a.mul(b));
const variance = (on) =>
  expectation(
    on.eta.map((eta) => eta.sub(on.prior).pow(2)),
    on,
  );
const entropy = (p) => -p * Math.log(p) - (1 - p) * Math.log(1 - p);
const declare = (kind, claims) =>
  n.topic(
    kind,
    Object.entries(claims).map(([id, fields]) => n.claim({ id, statement: id, ...fields })),
  );

export const constants = declare('a constant that is slightly too small', {
  // The greatest value, at p = 13/30, is 1.21691e-9.
  'beta-peak': {
    forAll: { p: probabilities },
    check: ({ p }) => atMost(p.pow(13).mul(p.complement().pow(17)), '1.2168e-9'),
  },
  // At (1, 2, 3, 4)/10 it is 2.7648e-6.
  'simplex-peak': {
    forAll: { p: n.simplex(4) },
    check: ({ p }) => atMost(times(p.map((x, k) => x.pow(k + 1))), '2.76e-6'),
  },
  // Seven labellers at ¾ gain 0.179.
  'gain-of-seven': {
    forAll: { p: tuples(probabilities, 7) },
    check: ({ p }) => atMost(n.voteChance(p).sub(greatest(p)), '0.179'),
  },
  // The fourth central moment reaches 1/12.
  'fourth-moment': {
    forAll: { problem: problems({ noise: n.instanceNoise }) },
    check: ({ problem: { noisy } }) =>
      atMost(
        expectation(
          noisy.eta.map((eta) => eta.sub(noisy.prior).pow(4)),
          noisy,
        ),
        '0.08332',
      ),
  },
  // The points 0, ½ ± √5/10 and 1 give 0.017889.
  'spread-of-four': {
    forAll: { x: tuples(probabilities, 4) },
    check: ({ x }) => atMost(times(x.flatMap((a, i) => x.slice(i + 1).map((b) => a.sub(b).abs()))), '0.01788'),
  },
  // The three terms meet above 0.2705, on a ridge where no single value can rise.
  ridge: {
    forAll: { a: probabilities, b: probabilities },
    check: ({ a, b }) =>
      atMost(least([a.mul(b).mul('7/3'), a.complement().pow(3), b.complement().pow(2).mul('3/5')]), '0.2704'),
  },
  // On the boundary of the hypothesis, at (0.35, 0.175, 0.35/3), it is 0.0071458.
  'peak-on-a-boundary': {
    forAll: { a: probabilities, b: probabilities, c: probabilities },
    assuming: { budget: ({ a, b, c }) => a.add(b.mul(2)).add(c.mul(3)).le('1.05') },
    check: ({ a, b, c }) => atMost(a.mul(b).mul(c), '0.00712'),
  },
  // The best exponent is 1/ln 4 = 0.72135.
  'entropy-power': {
    forAll: { p: reals(1e-6, 1 - 1e-6) },
    numeric,
    check: ({ p }) => atMost(entropy(p), Math.LN2 * (4 * p * (1 - p)) ** 0.7215),
  },
  // At x = y = 1/√2 the error is 1/(2e) = 0.18394.
  approximation: {
    forAll: { x: reals(0, 3), y: reals(0, 3) },
    numeric: { tolerance: 0.18385, reason: 'an approximation' },
    check: ({ x, y }) => equal(x * y * Math.exp(-x * x - y * y), 0),
  },
  // The second inequality fails at p = 15/19, while the first is a tie wherever q = 0.
  'second-of-two': {
    forAll: { p: probabilities, q: probabilities, r: probabilities },
    check: ({ p, q, r }) => [
      atMost(p.mul(q.complement()), p),
      atMost(p.mul(p.complement()).mul(p.mul(2).sub(1)).sub(q.sub(r).pow(2)).sub(q.sub('0.37').abs()), '0.096'),
    ],
  },
});

export const arrangements = declare('several values specially arranged', {
  // Noise can reverse six atoms of equal mass, and so 5/6 of the pairs.
  'six-distinct-atoms': {
    forAll: { problem: problems({ noise: n.instanceNoise }) },
    check: ({ problem: { clean, noisy } }) => {
      const isReversed = (i, j) => clean.eta[i].compare(clean.eta[j]) * noisy.eta[i].compare(noisy.eta[j]) < 0;
      return atMost(
        sum(clean.mass.flatMap((a, i) => clean.mass.map((b, j) => (isReversed(i, j) ? a.mul(b) : ZERO)))),
        '0.82',
      );
    },
    runs: 500,
  },
  // Three dice of three faces can beat each other in a circle with chance 5/9.
  'circle-of-scorers': {
    forAll: { dice: tuples(tuples(probabilities, 3), 3) },
    check: ({ dice }) => {
      const wins = (a, b) => rational(a.flatMap((x) => b.filter((y) => x.gt(y))).length, 9);
      return atMost(least(dice.map((die, k) => wins(die, dice[(k + 1) % 3]))), '0.55');
    },
  },
  // Twelve equal shares give 11/12.
  'long-even-list': {
    forAll: { sizes: lists(fractions({ above: 0, max: 10 }), { max: 12 }) },
    check: ({ sizes }) => atMost(sum(sizes.map((size) => size.div(sum(sizes)).pow(2))).complement(), '0.9155'),
  },
  // Equality needs every rate at its greatest, and it then fails by the lost 0.2%.
  'beside-a-dull-tie': {
    forAll: { problem: scoredProblems({ noise: n.instanceNoise, atoms: { min: 3 } }) },
    check: ({ problem: { clean, noise, noisy, scorer } }) =>
      atMost(
        regret(scorer, clean, n.zeroOne).mul(noise.maxRate.mul('1.996').complement()),
        regret(scorer, noisy, n.zeroOne),
      ),
  },
  // With η = (0, 0.064) and ρ = (0, 0.49), the variance grows from 0.001 to just over 0.06.
  'far-in-a-corner': {
    forAll: { problem: problems({ noise: n.instanceNoise }) },
    assuming: { spread: ({ problem: { clean } }) => variance(clean).ge('1/1000') },
    check: ({ problem: { clean, noisy } }) => atMost(variance(noisy), variance(clean).mul(60)),
  },
  // Rows near (½, ½, 0), (⅓, ⅓, ⅓) and (0, ½, ½) give −1/12.
  'negative-determinant': {
    forAll: { T: n.transitionMatrices(3, { dominant: true }) },
    check: ({ T }) => atMost('-0.08', determinant(T)),
  },
});

export const windows = declare('a narrow window', {
  'beside-a-hypothesis': {
    forAll: { problem: scoredProblems({ noise: n.classNoise.unrestricted, bothClasses: true }) },
    assuming: { 'ρ₊ + ρ₋ ≤ 1.0001': ({ problem: { noise } }) => noise.rhoPlus.add(noise.rhoMinus).le('1.0001') },
    check: ({ problem: { clean, noisy } }) =>
      !noisy.eta.some((eta, i) => eta.compare(noisy.eta[0]) * clean.eta[i].compare(clean.eta[0]) < 0),
  },
  'behind-a-hole': {
    forAll: { rho: probabilities, a: probabilities, b: probabilities },
    assuming: { 'ρ ≤ 0.75003, ρ ≠ ¾': ({ rho }) => rho.le('0.75003') && !rho.eq('3/4') },
    check: ({ rho, a, b }) => a.compare(b) === a.sub(b).mul(rho.mul('4/3').complement()).sign,
  },
  'beside-a-premise': {
    forAll: { p: probabilities, q: probabilities },
    check: ({ p, q }) => implies(atMost(p.add(q), '1.41422'), atMost(p.mul(q), '1/2')),
  },
  'between-two-thresholds': {
    forAll: { p: probabilities, k: integers(1, 5) },
    check: ({ p, k }) => iff(lessThan(p.mul(p).mul(k), rational(k, 2)), lessThan(p, '0.70711')),
  },
  'between-two-branches': {
    forAll: { p: probabilities, q: inside },
    check: ({ p, q }) => anyOf(p.mul(q).lt('0.3137'), p.mul(q).gt('0.31371')),
  },
  'at-the-end-of-a-domain': {
    forAll: { problem: scoredProblems({ eta: fractions({ min: '0.49999999', max: 1 }) }) },
    check: ({ problem: { clean } }) =>
      regret(
        clean.eta.map(() => ONE),
        clean,
        n.zeroOne,
      ).eq(0),
  },
  'a-whole-number': {
    forAll: { m: integers(1, 1_000_000), p: inside },
    assuming: { 'm ≤ 46,341': ({ m }) => m <= 46_341 },
    check: ({ m }) => m * m < 2 ** 31,
  },
  'in-doubles': {
    forAll: { x: reals(0, 10), y: reals(0, 1) },
    numeric,
    assuming: { 'x ≤ 2.7184': ({ x }) => x <= 2.7184 },
    check: ({ x, y }) => atMost(Math.floor(Math.log(1e-9 + x)) * y, 0),
  },
});

export const coincidences = declare('a coincidence', {
  'equal-risks': {
    forAll: { problem: scoredProblems({ noise: n.symmetricNoise }) },
    check: ({ problem: { noisy, scorer } }) => not(equal(risk(scorer, noisy, n.unhinged), '371/1013')),
  },
  'a-singular-matrix': {
    forAll: { T: n.transitionMatrices(4, { dominant: true }) },
    assuming: { 'no entry is 0': ({ T }) => T.flat().every((entry) => entry.gt(0)) },
    check: ({ T }) => not(equal(determinant(T), 0)),
  },
  'only-the-masses-can-do-it': {
    forAll: { problem: problems({ eta: n.oneOf([ZERO, ONE]) }) },
    check: ({ problem: { clean } }) => not(equal(clean.prior, '137/911')),
  },
  'a-root-of-a-cubic': {
    forAll: { p: probabilities },
    check: ({ p }) => not(equal(n.voteChance([p, p, p]), n.voteChance(Array(3).fill(rational(83, 127))))),
  },
  'a-touching-point': {
    forAll: { p: probabilities, q: probabilities },
    check: ({ p, q }) => lessThan(0, p.sub('13/31').pow(2).add(q.sub('17/29').pow(2))),
  },
  'in-a-premise': {
    forAll: { a: inside, b: inside, c: inside },
    check: ({ a, b, c }) => implies(equal(a.mul(b).add(c.mul('101/997')), '299/701'), atMost(a, b)),
  },
  'two-equations': {
    forAll: { p: n.simplex(3), q: probabilities },
    check: ({ p, q }) => not(equal([p[0].mul(q), p[1]], ['11/97', '23/89'])),
  },
  'a-root-in-doubles': {
    forAll: { p: reals(0.01, 0.99) },
    numeric,
    check: ({ p }) => not(equal(entropy(p), 0.4)),
  },
});

const meanOf = (values) => sum(values).div(values.length);
const spread = (values) => meanOf(values.map((x) => x.pow(2))).sub(meanOf(values).pow(2));
const chanceThat = (on, isSo) => sum(on.mass.filter((_, i) => isSo(on.eta[i])));
const rowsOf = (fields, max) => lists(n.record(fields), { max, unordered: true });
/** The two sides of a true bound on the loss from ranking rows by their scores. */
function reversal(rows) {
  const loss = sum(rows.flatMap((a) => rows.filter((b) => a.score.lt(b.score)).map((b) => a.x.sub(b.x).max(0))));
  const error = sum(rows.map(({ x, score }) => x.sub(score).pow(2)));
  return [loss.pow(2).mul(3), error.mul(rows.length ** 3)];
}

export const attained = declare('a bound that other cases attain exactly', {
  // Equal on any two atoms. On n even ones the factor is 4/3·(1 − 1/n²), which passes 1.332 at n = 32.
  'mean-difference': {
    forAll: { problem: problems() },
    check: ({ problem: { clean } }) => {
      const from = (a) =>
        expectation(
          clean.eta.map((b) => a.sub(b).abs()),
          clean,
        );
      const factor = sum(clean.mass.map((mass) => mass.pow(3))).complement();
      return atMost(
        expectation(clean.eta.map(from), clean).pow(2),
        factor.mul('4/3').min('1.332').mul(variance(clean)),
      );
    },
  },
  // Equal on one row. Reversed about their mean, n even rows give 1 − 1/n² in place of 0.98.
  'equal-on-one-row': {
    forAll: { rows: rowsOf({ x: probabilities, score: probabilities }, 32) },
    check: ({ rows }) => {
      const [left, right] = reversal(rows);
      return rows.length === 1 ? atMost(right, right) : atMost(left, right.mul('0.98'));
    },
  },
  // Equal at ρ = 0. The ratio of the two variances tends to 1 only as ρ → ½ and the η close in on ½.
  'equal-without-noise': {
    forAll: { problem: problems({ noise: n.symmetricNoise, bothClasses: true }) },
    assuming: { varies: ({ problem: { clean } }) => variance(clean).gt(0) },
    check: ({ problem: { clean, noise, noisy } }) => {
      const share = noise.rho.mul(2);
      const sharpness = clean.prior.mul(clean.prior.complement()).mul(4).sub(variance(clean).mul(4));
      return atMost(
        variance(noisy).mul(share.mul(share.mul(sharpness).sub('0.9999')).add(1)),
        variance(clean).mul(share.complement().pow(2)),
      );
    },
  },
  // Equal at t = 0, and false only for t below 0.2, on many even rows as above.
  'just-beside-a-tie': {
    forAll: { rows: rowsOf({ x: probabilities, score: probabilities }, 32), t: probabilities },
    check: ({ rows, t }) => {
      const [left, right] = reversal(rows);
      return atMost(left.mul(t).add(right.mul(t.complement())), right.mul(t.mul(t.sub('0.2')).div(10).add(1)));
    },
  },
  // Equal on up to 30 evenly spaced values, and false on more.
  'least-spacing': {
    forAll: { x: lists(probabilities, { min: 2, max: 64, unordered: true }) },
    check: ({ x }) => {
      const sorted = x.toSorted((a, b) => a.compare(b));
      const spacing = least(sorted.slice(1).map((next, i) => next.sub(sorted[i])));
      return atMost(spacing.mul(x.length - 1).mul(Math.max(30, x.length)), 30);
    },
  },
  // Equal where all values but one are equal. With one value apart from n − 1, the left side is (n − 1)·variance.
  'equal-with-one-apart': {
    forAll: { x: lists(probabilities, { max: 48, unordered: true }) },
    check: ({ x }) => atMost(greatest(x).sub(meanOf(x)).pow(2), spread(x).mul(Math.min(x.length - 1, 30))),
  },
});

export const patterns = declare('tens of rows in a pattern, or a gap that jumps', {
  // 256 even masses have the entropy ln 256 = 5.5452.
  'even-masses': {
    forAll: { problem: problems({ atoms: { max: 256 } }) },
    numeric,
    check: ({ problem: { clean } }) =>
      atMost(
        clean.mass.reduce((total, mass) => total - mass.toNumber() * Math.log(mass.toNumber()), 0),
        5.54,
      ),
  },
  // Even masses at η = 1, ½, ⅓, … give the harmonic sum, which passes 4.5 at 51 atoms.
  'weak-norm': {
    forAll: { problem: problems() },
    check: ({ problem: { clean } }) =>
      atMost(clean.prior, greatest(clean.eta.map((a) => a.mul(chanceThat(clean, (b) => b.ge(a))))).mul('4.5')),
  },
  // With xₖ = 0.72ᵏ, each of 63 steps falls by 0.28.
  'geometric-steps': {
    forAll: { x: lists(fractions({ above: 0, max: 1 }), { min: 2, max: 64 }) },
    check: ({ x }) => atMost(least(x.slice(1).map((next, k) => next.div(x[k]).complement())).mul(x.length - 1), 17),
  },
  // With pₖ = 1/k², the factor is the harmonic sum, which is 5.187 on 100 values.
  'power-law': {
    forAll: { p: lists(reals(0, 1), { max: 100 }) },
    numeric,
    check: ({ p }) => {
      const total = (values) => values.reduce((a, b) => a + b, 0);
      const guesses = total(p.toSorted((a, b) => b - a).map((mass, k) => mass * (k + 1)));
      return atMost(total(p.map(Math.sqrt)) ** 2, 5.15 * guesses);
    },
  },
  // η = 0, ½, 1 with masses 1/18, 16/18, 1/18 give 1/9.
  'two-sided-tail': {
    forAll: { problem: problems() },
    assuming: { varies: ({ problem: { clean } }) => variance(clean).gt(0) },
    check: ({ problem: { clean } }) => {
      const far = variance(clean).mul(9);
      return atMost(
        chanceThat(clean, (eta) => eta.sub(clean.prior).pow(2).ge(far)),
        '0.11',
      );
    },
  },
});
