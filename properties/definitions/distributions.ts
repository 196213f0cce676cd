// Distributions, noise and risks, each against its definition.
import {
  balancedRisk,
  bayesRisk,
  type Claim,
  claim,
  classConditionals,
  contaminate,
  corrupt,
  distribution,
  dot,
  empirical,
  equal,
  expectation,
  fractions,
  greatest,
  idn,
  iln,
  integers,
  least,
  lists,
  losses,
  lossTable,
  minimisers,
  pcn,
  probabilities,
  problems,
  type Rational,
  rational,
  record,
  risk,
  scale,
  scoredProblems,
  scores,
  sum,
  type Vector,
  voteChance,
} from 'noisecheck';
import { add, spread } from '../menon/notation.ts';

const inside = fractions({ above: 0, below: 1 });
const counts = integers(1, 1_000_000).map((count) => rational(count));
const byLabel = (pairs: readonly Record<'plus' | 'minus', Rational>[]): Vector[] => [
  pairs.map(({ plus }) => plus),
  pairs.map(({ minus }) => minus),
];

export const distributions: Claim[] = [
  claim({
    id: 'distribution-parts',
    statement:
      'a distribution, and the sample that lists it, have the masses, η, prior and class conditionals of its atoms',
    forAll: { atoms: lists(record({ plus: counts, minus: counts }), { max: 64, unordered: true }) },
    check: ({ atoms }) => {
      const [positives, negatives] = byLabel(atoms);
      const total = sum(positives).add(sum(negatives));
      const mass = atoms.map(({ plus, minus }) => plus.add(minus).div(total));
      const eta = atoms.map(({ plus, minus }) => plus.div(plus.add(minus)));
      const sample = empirical({
        x: [...atoms.keys(), ...atoms.keys()].map((i) => [i]),
        labels: [1, -1].flatMap((label) => atoms.map(() => label)),
        weights: [...positives, ...negatives],
      });
      const conditionals = [positives, negatives].map((weights) => scale(weights, sum(weights).pow(-1)));
      return [distribution({ mass, eta }), sample].map((D) => [
        equal([D.mass, D.eta], [mass, eta], '(mass, η) = those of the atoms'),
        equal([D.prior, expectation(eta, D)], Array(2).fill(sum(positives).div(total)), '(π, Eη) = the positive share'),
        equal(byLabel(classConditionals(D)), conditionals, 'P(x | y) = the share of that class'),
      ]);
    },
  }),

  claim({
    id: 'noise-by-atom',
    statement: 'iln, idn and pcn flip each atom at its own rates, and ρmin and ρmax are the extremes of those',
    expected: 'proved',
    forAll: { problem: problems({ each: { up: probabilities, down: probabilities } }) },
    check: ({ problem: { clean, up, down } }) => {
      const flipped = (plus: Vector, minus: Vector): Vector =>
        clean.eta.map((eta, i) => eta.mul(plus[i].complement()).add(eta.complement().mul(minus[i])));
      const [noise, totals, bump] = [iln(down, up), add(down, up), clean.eta.map(spread)];
      return [
        equal(corrupt(clean, noise).eta, flipped(down, up), 'η̄ under iln = η(1 − ρ₊) + (1 − η)ρ₋'),
        equal(corrupt(clean, idn(up)).eta, flipped(up, up), 'η̄ under idn = η(1 − ρ) + (1 − η)ρ'),
        equal(corrupt(clean, pcn(clean, spread)).eta, flipped(bump, bump), 'η̄ under pcn = that with ρ of f(η)'),
        equal(
          scale([noise.minRate, noise.maxRate], 2),
          [least(totals), greatest(totals)],
          '2(ρmin, ρmax) = the extremes',
        ),
      ];
    },
  }),

  claim({
    id: 'contaminated-classes',
    statement: 'contamination has the prior π̄, and the classes (1 − α)P + αQ and βP + (1 − β)Q',
    expected: 'proved',
    forAll: { problem: problems({ bothClasses: true }), alpha: inside, beta: inside, prior: inside },
    check: ({ problem: { clean }, alpha, beta, prior }) => {
      const noisy = contaminate(clean, { alpha, beta, prior });
      const [P, Q] = byLabel(classConditionals(clean));
      const mixed = (share: Rational): Vector => add(scale(P, share), scale(Q, share.complement()));
      return equal(
        byLabel(noisy.joint),
        [scale(mixed(alpha.complement()), prior), scale(mixed(beta), prior.complement())],
        'P̄(x, y) = P̄(y) × the mixture',
      );
    },
  }),

  claim({
    id: 'risk-by-class',
    statement:
      'with L₊ and L₋ the mean losses of the two classes, the risk is πL₊ + (1 − π)L₋ and the balanced risk is L₊ + L₋',
    expected: 'proved',
    forAll: { problem: scoredProblems({ bothClasses: true }), loss: losses },
    check: ({ problem: { clean, scorer }, loss }) => {
      const [weights, costs] = [byLabel(clean.joint), byLabel(scorer.map((score) => loss.at(score)))];
      const means = weights.map((each, y) => dot(each, costs[y]).div(sum(each)));
      return [
        equal(risk(scorer, clean, loss), dot([clean.prior, clean.prior.complement()], means), 'L = πL₊ + (1 − π)L₋'),
        equal(balancedRisk(scorer, clean, loss), sum(means), 'B = L₊ + L₋'),
      ];
    },
  }),

  claim({
    id: 'minimisers-listed',
    statement: 'the minimisers of a class = the members that none beats',
    forAll: { values: lists(scores, { max: 64 }) },
    check: ({ values }) =>
      equal(
        minimisers(values, (value) => value),
        [...values.keys()].filter((i) => values.every((other) => values[i].le(other))),
      ),
  }),

  claim({
    id: 'loss-table-steps',
    statement: 'a loss table takes the row at or below a score, and its least risk is that of its best row',
    forAll: {
      rows: lists(record({ gap: inside, plus: scores, minus: scores }), { max: 64 }),
      eta: probabilities,
    },
    check: ({ rows, eta }) => {
      const table = rows.map(({ gap, plus, minus }, i) => ({ score: gap.add(i), plus, minus }));
      const loss = lossTable(table.toReversed());
      const risks = rows.map(({ plus, minus }) => dot([eta, eta.complement()], [plus, minus]));
      return [
        equal(byLabel(table.map(({ score }) => loss.at(score))), byLabel(rows), 'ℓ at each score = its row'),
        equal(
          byLabel(table.map(({ score }, i) => loss.at(score.add(i + 1).div(2)))),
          byLabel(rows),
          'ℓ above each score = its row',
        ),
        equal(
          bayesRisk(distribution({ mass: [1], eta: [eta] }), loss),
          least(risks),
          'least risk = that of the best row',
        ),
      ];
    },
  }),

  claim({
    id: 'panel-moments',
    statement:
      'for a panel of unequal labellers, the chance of +1 under a rule is the mean of that rule over their count of votes',
    remark: 'the rule zᵏ has the mean Π(1 − p + pz), and these means determine the law of the count k',
    forAll: { panel: lists(probabilities, { max: 64, unordered: true }), z: probabilities },
    check: ({ panel, z }) =>
      equal(
        voteChance(panel, (positives) => z.pow(positives)),
        panel.map((p) => p.complement().add(p.mul(z))).reduce((a, b) => a.mul(b)),
        'E zᵏ = Π(1 − p + pz)',
      ),
  }),
];
