import { atMost, claim, type Domain, equal, iff, implies, integers, lessThan, oneOf, reals, topic } from 'noisecheck';
import {
  allLabelsLimit,
  type CrowdModel,
  type FitLimit,
  fitLimit,
  gaussianMean,
  type Link,
  links,
  majorityProbability,
  voteLimit,
} from 'noisecheck/asymptotics';
import { logisticRegression } from 'noisecheck/estimators';
import {
  BY_NEWTON,
  BY_QUADRATURE,
  type Crowd,
  chancesOn,
  crowds,
  designs,
  g,
  IN_THE_LIMIT,
  kinks,
  labellers,
  logisticLabellers,
  manyLabellers,
  namedCrowds,
  parameters,
  s,
  scaledLogisticCrowds,
  slopeAtZero,
  sPrime,
  spansPlane,
} from './crowds.ts';
import { normRate, varianceRate } from './majority-vote.ts';

const cubic: Link = { probability: (x) => s(x ** 3), slope: (x) => 3 * x * x * sPrime(x ** 3) };
const jump: Link = {
  probability: (x) => 0.5 + 0.3 * Math.sign(x),
  slope: (x) => (x === 0 ? Number.POSITIVE_INFINITY : 0),
};
const flatCrowds: Domain<Crowd> = oneOf(['σ(x) = s(x³), t* = 1']).map(() => ({
  link: cubic,
  norm: 1,
  isLogistic: false,
}));

/** V(m) = floor + noise/m. */
function floorAndNoise(crowd: CrowdModel): { floor: number; noise: number } {
  const t = allLabelsLimit(crowd, 1).norm;
  const mean = (f: (z: number) => number): number => gaussianMean(f, kinks(crowd));
  const b = mean((z) => z * g(crowd, z));
  return {
    floor: mean((z) => (s(t * z) - g(crowd, z)) ** 2) / b ** 2,
    noise: mean((z) => g(crowd, z) * g(crowd, -z)) / b ** 2,
  };
}

const advantage = (crowd: CrowdModel, m: number): [number, number] => [
  voteLimit(crowd, m).variance,
  allLabelsLimit(crowd, m).variance,
];

/** The masses of Bin(n, p), for 0 ≤ p ≤ ½ and n ≤ 1,000, where the first does not underflow. */
function binomialMasses(n: number, p: number): number[] {
  const masses = [(1 - p) ** n];
  for (let j = 0; j < n; j++) masses.push((masses[j] * (n - j) * p) / ((j + 1) * (1 - p)));
  return masses;
}

/** The fit to the majority of a fixed panel of m whose members follow s(first·z) and s(second·z) in turn. */
function panelLimit(first: number, second: number, m: number): FitLimit {
  return fitLimit((z) => {
    const some = binomialMasses(Math.ceil(m / 2), s(-first * Math.abs(z)));
    const others = binomialMasses(Math.floor(m / 2), s(-second * Math.abs(z)));
    const atLeast = [...others, 0];
    for (let j = others.length - 1; j >= 0; j--) atLeast[j] += atLeast[j + 1];
    const tail = (count: number): number => atLeast[Math.max(0, count)] ?? 0;
    const wrong = some.reduce(
      (total, mass, i) => total + (mass * (tail(Math.ceil(m / 2) - i) + tail(Math.floor(m / 2) + 1 - i))) / 2,
      0,
    );
    return { wrong, variance: wrong * (1 - wrong) };
  });
}

const slopes = reals(0.5, 3);
const middling = reals(1, 4);

export const wrongLink = topic('wrong-link', [
  claim({
    id: 'vote-robust',
    statement: 'whatever the link, tₘ/√m → a = (2π/√3)·g′(0) and √m·V → c = K·√(2π)/a',
    erratum: { condition: "The link's slope at 0 is positive and finite" },
    forAll: { crowd: crowds, m: manyLabellers },
    assuming: { '0 < σ′(0)': { holds: ({ crowd }) => slopeAtZero(crowd) > 0, without: { crowd: flatCrowds } } },
    check: ({ crowd, m }) => {
      const { norm, variance } = voteLimit(crowd, m);
      return [
        equal(norm / Math.sqrt(m), normRate(crowd), 'tₘ/√m = a'),
        equal(1 / (Math.sqrt(m) * variance), 1 / varianceRate(crowd), '1/(√m·V) = 1/c'),
      ];
    },
    numeric: IN_THE_LIMIT,
    runs: 40,
  }),
  claim({
    id: 'vote-robust-flat',
    statement: 'for σ(x) = s(x³), which is flat at 0, tₘ grows only like m^(1/6)',
    forAll: { m: integers(1_000_000, 10_000_000) },
    check: ({ m }) => {
      const t = (count: number): number => voteLimit({ link: cubic, norm: 1 }, count).norm;
      return equal(Math.log(t(64 * m) / t(m)) / Math.log(64), 1 / 6, 'the power of m in tₘ = 1/6');
    },
    numeric: { tolerance: 5e-3, reason: 'tₘ is only about 16 here, and O(1/tₘ²) terms remain' },
    runs: 10,
  }),
  claim({
    id: 'vote-robust-jump',
    statement: 'for a link that jumps from 0.2 to 0.8 at 0, tₘ grows exponentially: 3·tₘ < tₘ₊₁₀',
    forAll: { m: integers(1, 60) },
    check: ({ m }) => {
      const t = (count: number): number => voteLimit({ link: jump, norm: 1 }, count).norm;
      return lessThan(3 * t(m), t(m + 10), '3·tₘ < tₘ₊₁₀');
    },
    numeric: BY_QUADRATURE,
  }),
  claim({
    id: 'heterogeneous-labellers-rates',
    statement: 'for a fixed panel, a and c are those of the mean slope at 0',
    forAll: { first: slopes, second: slopes },
    check: ({ first, second }) => {
      const m = 2000;
      const { norm, variance } = panelLimit(first, second, m);
      const mean = { link: links.logistic, norm: (first + second) / 2 };
      return [
        equal(norm / Math.sqrt(m), normRate(mean), 'tₘ/√m = a'),
        equal(Math.sqrt(m) * variance, varianceRate(mean), '√m·V = c'),
      ];
    },
    nonTrivial: ({ first, second }) => first !== second,
    numeric: { tolerance: 1e-2, reason: 'the limit is read off at m = 2,000, where O(1/m) terms remain' },
    runs: 8,
  }),
  claim({
    id: 'heterogeneous-labellers-monotone',
    statement: 'for a fixed panel too, one more labeller never lowers tₘ',
    expected: 'refuted',
    remark: 'a weak labeller dilutes a strong one, and 2k labellers no longer act as 2k − 1',
    forAll: { first: slopes, second: slopes, m: integers(1, 10) },
    check: ({ first, second, m }) =>
      atMost(panelLimit(first, second, m).norm, panelLimit(first, second, m + 1).norm, 'tₘ ≤ tₘ₊₁'),
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'all-labels-floor',
    statement: 'a logistic fit to all labels has a limit that ignores m, and V = floor + noise/m',
    forAll: { crowd: crowds, m: labellers },
    check: ({ crowd, m }) => {
      const { floor, noise } = floorAndNoise(crowd);
      const { norm, variance } = allLabelsLimit(crowd, m);
      return [
        equal(m * variance, m * floor + noise, 'm·V = m·floor + noise'),
        equal(norm, voteLimit(crowd, 1).norm, 't = t₁'),
      ];
    },
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'all-labels-floor-zero',
    statement: 'there is no floor: m·V does not depend on m',
    forAll: { crowd: scaledLogisticCrowds, m: labellers },
    assuming: logisticLabellers,
    check: ({ crowd, m }) =>
      equal(m * allLabelsLimit(crowd, m).variance, allLabelsLimit(crowd, 1).variance, 'm·V(m) = V(1)'),
    nonTrivial: ({ m }) => m > 1,
    numeric: BY_QUADRATURE,
    runs: 80,
  }),
  claim({
    id: 'vote-more-robust',
    statement:
      'majority vote overtakes the logistic fit to all labels near m₀ = (c/floor)²: it loses at m₀/4 and wins at 2m₀',
    erratum: { condition: 'There are enough labellers: hundreds to millions' },
    forAll: { crowd: namedCrowds(['lapse', 'mixture', 'clippedLinear', 'probit'], middling) },
    assuming: {
      'a wrong link': {
        holds: ({ crowd }) => !crowd.isLogistic,
        without: { crowd: namedCrowds(['logistic'], oneOf([1])) },
      },
    },
    construct: ({ crowd }) => Math.min(5e8, Math.round((varianceRate(crowd) / floorAndNoise(crowd).floor) ** 2)),
    check: ({ crowd }, m0) => {
      const [vote, all] = advantage(crowd, Math.round(m0 / 4));
      return [
        lessThan(all, vote, 'V of all labels at m₀/4 < that of the vote'),
        lessThan(...advantage(crowd, 2 * m0), 'V of the vote at 2m₀ < that of all labels'),
      ];
    },
    numeric: BY_QUADRATURE,
    runs: 30,
  }),
  claim({
    id: 'vote-more-robust-crossover',
    statement: 'with the lapse link and t* = 4, the vote has the smaller V for odd m exactly from m = 303',
    forAll: { k: integers(2, 200) },
    check: ({ k }) =>
      iff(
        lessThan(...advantage({ link: links.lapse, norm: 4 }, 2 * k - 1)),
        2 * k - 1 >= 303,
        'the vote wins ⇔ 2k − 1 ≥ 303',
      ),
    numeric: BY_QUADRATURE,
    runs: 200,
  }),
  claim({
    id: 'direction-needs-gaussian',
    statement: 'on any design, a logistic fit to the majorities of logistic labellers is parallel to θ*',
    expected: 'refuted',
    remark: 'it needs E[W | Z] = 0, which Gaussian features give',
    forAll: { design: designs.filter((design) => spansPlane({ design })), theta: parameters, m: integers(1, 11) },
    check: ({ design, theta, m }) => {
      const majorities = chancesOn(design, links.logistic, theta).map((p) => majorityProbability(m, p));
      const {
        coefficients: [a, b],
        converged,
      } = logisticRegression(design, majorities);
      const angle = Math.atan2(theta[0] * b - theta[1] * a, theta[0] * a + theta[1] * b);
      return implies(converged && Math.hypot(a, b) > 0.1, equal(angle, 0, 'the angle from θ* = 0'));
    },
    numeric: BY_NEWTON,
  }),
]);
