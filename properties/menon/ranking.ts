import {
  atMost,
  auc,
  aucRegret,
  type Claim,
  claim,
  classConditionals,
  consistentNoise,
  type Distribution,
  equal,
  expectation,
  exponential,
  fractions,
  greatest,
  HALF,
  iff,
  instanceLabelNoise,
  logistic,
  minimisers,
  oneOf,
  type Problem,
  probabilities,
  problems,
  type Rational,
  rational,
  regret,
  type ScoredProblem,
  sameSet,
  scoredProblems,
  square,
  sum,
  topic,
  type Vector,
  ZERO,
} from 'noisecheck';
import {
  consistent,
  consistentShape,
  halfCreditTies,
  isFunctionOfEta,
  ROUNDED_REGRET,
  tieRules,
} from './conditions.ts';
import { labelMean, mean, overPairs, signalLeft, spread } from './notation.ts';

/** P(s(X) > s(X′)) + tie·P(s(X) = s(X′)), for X positive and X′ negative. The model sorts; this goes through every pair. */
function inOrder(scorer: Vector, { joint, prior }: Distribution, tie: Rational): Rational {
  const negatives = (counts: (other: Rational) => boolean): Rational =>
    sum(joint.map(({ minus }, j) => (counts(scorer[j]) ? minus : ZERO)));
  const beaten = scorer.map((score) =>
    negatives((other) => other.lt(score)).add(tie.mul(negatives((other) => other.eq(score)))),
  );
  return sum(joint.map(({ plus }, i) => plus.mul(beaten[i]))).div(spread(prior));
}

/** Every list of `length` entries from `values`. */
function allLists<T>(values: readonly T[], length: number): T[][] {
  return length === 0
    ? [[]]
    : allLists(values, length - 1).flatMap((start) => values.map((value) => [...start, value]));
}

const orderings: Vector[][] = [];

/** Every way to order n atoms, ties allowed: the lists of scores that use each of 0, …, k. */
function allOrderings(size: number): Vector[] {
  orderings[size] ??= allLists([...Array(size).keys()], size)
    .filter((ranks) => new Set(ranks).size === Math.max(...ranks) + 1)
    .map((ranks) => ranks.map((rank) => rational(rank)));
  return orderings[size];
}

/** No ordering has a greater AUC: each pair of atoms earns the better of its two orders, and an atom ties with itself. */
function bestByPairs(on: Distribution, strict: boolean): Rational {
  const given = classConditionals(on);
  const earns = (i: number, j: number): Rational => given[i].plus.mul(given[j].minus);
  const alone = strict ? ZERO : sum(given.map((_, i) => earns(i, i)));
  return sum(overPairs(on, (i, j) => earns(i, j).max(earns(j, i))))
    .add(alone)
    .div(2);
}

/** The best AUC. On up to four atoms it tries every ordering. */
function bestAuc(on: Distribution, strict: boolean): Rational {
  if (on.size > 4) return bestByPairs(on, strict);
  return greatest(allOrderings(on.size).map((scorer) => auc(scorer, on, { strict })));
}

/** Every ordering of up to four atoms. Of more, those by η and by η̄, with their ties kept or split either way. */
function orderingsOf({ clean, noisy }: Problem): Vector[] {
  if (clean.size <= 4) return allOrderings(clean.size);
  const ranks = ({ eta }: Distribution, split: number): Vector =>
    eta.map((own, i) => rational(eta.filter((other, j) => (own.compare(other) || split * (i - j)) > 0).length));
  return [clean, noisy].flatMap((on) => [0, 1, -1].map((split) => ranks(on, split)));
}

const respectsEta = (scorer: Vector, on: Distribution): boolean =>
  overPairs(on, (i, j) => on.eta[i].le(on.eta[j]) || scorer[i].gt(scorer[j])).every(Boolean);

const few = (max: number) => ({ bothClasses: true, atoms: { min: 2, max } });
const consistentProblems = scoredProblems({ ...few(32), noise: consistentNoise });
const anyNoiseProblems = scoredProblems({ ...few(3), noise: instanceLabelNoise.unrestricted });
const estimates = scoredProblems({ ...few(64), noise: consistentNoise, scores: probabilities });

const misranks = ({ problem }: { readonly problem: ScoredProblem }): boolean =>
  !respectsEta(problem.scorer, problem.clean);

/** K = 1/((1 − 2ρmax)·π(1 − π)). */
const constantK = ({ clean, noise }: Problem): Rational => signalLeft(noise.maxRate).mul(spread(clean.prior)).pow(-1);

/** An estimate between η̄ and the drawn scores. Scores alone are seldom near η̄, where the bound has least room. */
const estimateOf = ({ noisy, scorer }: ScoredProblem, t: Rational): Vector =>
  noisy.eta.map((eta, i) => eta.add(t.mul(scorer[i].sub(eta))));

const quarterNoise = { rhoPlus: '1/4', rhoMinus: '1/4' };

export const ranking: Claim[] = topic('ranking', [
  claim({
    id: 'auc-pairs',
    statement:
      'the AUC is the share of (positive, negative) pairs in order, where a tie counts ½, or for strict AUC nothing',
    forAll: { problem: scoredProblems({ bothClasses: true }), strict: tieRules },
    reaches: { 'a tie between atoms': ({ problem: { scorer } }) => new Set(scorer.map(String)).size < scorer.length },
    check: ({ problem: { clean, scorer }, strict }) => {
      const tie = strict ? ZERO : HALF;
      // By η, and where that is equal, by position.
      const ranks = clean.eta.map((eta, i) =>
        rational(clean.eta.filter((other, j) => (other.compare(eta) || j - i) < 0).length),
      );
      const share = inOrder(scorer, clean, tie);
      return [
        equal(auc(scorer, clean, { strict }), share, 'AUC = the share of pairs in order'),
        equal(
          aucRegret(scorer, clean, { strict }),
          inOrder(ranks, clean, tie).sub(share),
          'regret = its shortfall from ranking by η',
        ),
      ];
    },
  }),

  claim({
    id: 'auc-optimal-scorers',
    statement:
      's is optimal exactly when it orders unequal η rightly; for strict AUC it must also split equal η inside (0, 1)',
    forAll: { problem: scoredProblems(few(64)), strict: tieRules },
    reaches: { 'an optimal scorer': (values) => !misranks(values) },
    check: ({ problem: { clean, scorer }, strict }) => {
      const shortfall = bestAuc(clean, strict).sub(auc(scorer, clean, { strict }));
      const splits = overPairs(clean, (i, j) => !scorer[i].eq(scorer[j]) || spread(clean.eta[i]).eq(0)).every(Boolean);
      return [
        equal(aucRegret(scorer, clean, { strict }), shortfall, 'AUC regret = shortfall from the best ordering'),
        iff(shortfall.eq(0), respectsEta(scorer, clean) && (!strict || splits), 's is optimal ⇔ s orders as stated'),
      ];
    },
  }),

  claim({
    id: 'auc-minimisers',
    statement: 'under consistent noise, the AUC-optimal orderings of D = those of D̄',
    erratum: { condition: 'Ties count ½' },
    forAll: { problem: problems({ ...few(64), noise: consistentNoise }), strict: tieRules },
    assuming: {
      'ties count ½': halfCreditTies,
      ...consistent(problems({ ...few(3), noise: instanceLabelNoise.unrestricted })),
    },
    check: ({ problem, strict }) => {
      const all = orderingsOf(problem);
      const [before, after] = [problem.clean, problem.noisy].map((on) =>
        minimisers(all, (s) => auc(s, on, { strict }).neg()).map((i) => all[i]),
      );
      return sameSet(before, after);
    },
  }),

  claim({
    id: 'auc-regret',
    statement: 'AUC regret on D ≤ C/(1 − 2ρmax) × AUC regret on D̄, with C = π̄(1 − π̄)/(π(1 − π))',
    expected: 'proved',
    forAll: { problem: consistentProblems, strict: tieRules },
    assuming: consistentShape(anyNoiseProblems.filter(isFunctionOfEta)),
    nonTrivial: misranks,
    check: ({ problem, strict }) => {
      const [before, after] = [problem.clean, problem.noisy].map((on) => aucRegret(problem.scorer, on, { strict }));
      return atMost(before, constantK(problem).mul(spread(problem.noisy.prior)).mul(after));
    },
    tight: true,
  }),

  claim({
    id: 'proper-auc',
    statement: 'for an estimate p of η̄, its AUC regret on D ≤ K·E|p − η̄|, with K = 1/((1 − 2ρmax)π(1 − π))',
    erratum: { condition: 'Ties count ½, and the loss is strictly proper' },
    remark: 'in its cases, p = η̄ + t·(s − η̄)',
    forAll: { problem: estimates, t: probabilities, strict: tieRules },
    assuming: { 'ties count ½': halfCreditTies },
    nonTrivial: ({ problem, t }) => !respectsEta(estimateOf(problem, t), problem.clean),
    check: ({ problem, t, strict }) => {
      const [{ clean, noisy }, scorer] = [problem, estimateOf(problem, t)];
      const errors = scorer.map((p, i) => p.sub(noisy.eta[i]).abs());
      return atMost(aucRegret(scorer, clean, { strict }), constantK(problem).mul(expectation(errors, clean)));
    },
    tight: {
      along: 'a rare positive atom is estimated just below a common negative one',
      at: (n) => ({
        problem: {
          atoms: [
            { ...quarterNoise, weight: 1, eta: 1, scorer: '1/4' },
            { ...quarterNoise, weight: n, eta: 0, scorer: rational(1, n * n).add('1/4') },
          ],
        },
        t: 1,
        strict: false,
      }),
    },
  }),

  claim({
    id: 'proper-auc-square',
    statement:
      '(AUC regret of p on D)² ≤ K²·regret(2p − 1; D̄, square)/12, which is a third of K² times the Brier regret',
    forAll: { problem: estimates },
    nonTrivial: misranks,
    check: ({ problem }) => {
      const { clean, noisy, scorer } = problem;
      const squareRegret = regret(scorer.map(labelMean), noisy, square);
      const squareError = mean(noisy, (i) => scorer[i].sub(noisy.eta[i]).pow(2));
      const bound = constantK(problem).pow(2).mul(squareRegret).div(12);
      return [
        atMost(aucRegret(scorer, clean).pow(2), bound, '(AUC regret)² ≤ K²R̄/12'),
        equal(squareRegret, squareError.mul(4), 'R̄ = 4E(p − η̄)²'),
      ];
    },
    tight: {
      along: 'more and more equally spaced η are estimated near ½, in reverse order',
      at: (n) => {
        const steps = Math.ceil(Math.sqrt(n));
        const etas = Array.from({ length: steps + 1 }, (_, i) => rational(i, steps));
        const atoms = etas.map((eta) => ({
          ...quarterNoise,
          weight: 1,
          eta,
          scorer: HALF.sub(labelMean(eta).div(n * n)),
        }));
        return { problem: { atoms } };
      },
    },
  }),

  claim({
    id: 'proper-auc-smooth',
    statement: '(AUC regret on D/K)² ≤ regret(s; D̄, ℓ)/6, for logistic and exponential loss',
    numeric: ROUNDED_REGRET,
    forAll: {
      problem: scoredProblems({ ...few(64), noise: consistentNoise, scores: fractions({ min: -2, max: 2 }) }),
      loss: oneOf([logistic, exponential]),
    },
    nonTrivial: misranks,
    check: ({ problem, loss }) =>
      atMost(
        aucRegret(problem.scorer, problem.clean).div(constantK(problem)).pow(2),
        regret(problem.scorer, problem.noisy, loss).div(6),
      ),
    tight: {
      along: 'more and more equally spaced η close in on ½, and are scored near 0, in reverse order',
      at: (n) => {
        const steps = Math.ceil(Math.sqrt(n));
        const offsets = Array.from({ length: steps + 1 }, (_, i) => rational(i, steps).sub(HALF).div(steps));
        const atoms = offsets.map((by) => ({ ...quarterNoise, weight: 1, eta: HALF.add(by), scorer: by.div(-n * n) }));
        return { problem: { atoms }, loss: 'logistic' };
      },
    },
  }),
]);
