// The table of hinge against unhinged on 800 noisy samples of three points, with every minimiser found exactly.
import {
  type Check,
  type Claim,
  claim,
  distribution,
  dot,
  hinge,
  inBand,
  linearScorer,
  minimisers,
  type Rational,
  rational,
  risk,
  scale,
  solve,
  topic,
  type Vector,
  zeroOne,
} from 'noisecheck';
import seedrandom from 'seedrandom';

type Learner = 'hinge' | 'unhinged';

/** The clean error's mean and standard deviation at each of `RATES`, to two decimals, over `trials` trials. */
interface Row {
  readonly learner: Learner;
  readonly gamma: string;
  readonly trials: number;
  readonly means: readonly number[];
  readonly deviations: readonly number[];
}

const SAMPLES = 800;
const RATES = [0.1, 0.2, 0.3, 0.4, 0.49];
const FALSE_ALARM = 1e-6;

const TABLE: readonly Row[] = [
  { learner: 'hinge', gamma: '1/2', trials: 1000, means: [0, 0, 0, 0.01, 0.36], deviations: [0, 0, 0, 0.05, 0.36] },
  {
    learner: 'hinge',
    gamma: '1/24',
    trials: 1000,
    means: [0.4, 0.5, 0.5, 0.49, 0.49],
    deviations: [0.2, 0, 0, 0.05, 0.17],
  },
  {
    learner: 'hinge',
    gamma: '1/60',
    trials: 1000,
    means: [0.5, 0.5, 0.5, 0.49, 0.49],
    deviations: [0.02, 0, 0, 0.05, 0.17],
  },
  {
    learner: 'unhinged',
    gamma: '1/2',
    trials: 1000,
    means: [0, 0, 0.01, 0.08, 0.41],
    deviations: [0, 0, 0.06, 0.18, 0.26],
  },
  { learner: 'unhinged', gamma: '1/60', trials: 1000, means: [0, 0, 0, 0, 0.4], deviations: [0, 0, 0, 0, 0.46] },
  { learner: 'unhinged', gamma: '1/1000', trials: 1000, means: [0, 0, 0, 0, 0.4], deviations: [0, 0, 0, 0, 0.48] },
];

const TALK_HINGE: Row = {
  learner: 'hinge',
  gamma: '1/2',
  trials: 125,
  means: [0.15, 0.21, 0.38, 0.42, 0.47],
  deviations: [0.27, 0.3, 0.37, 0.36, 0.38],
};

/** How often each atom was drawn with label +1, then with label −1. */
function drawCounts(rho: number, random: () => number): Vector {
  const counts = [0, 0, 0, 0, 0, 0];
  for (let i = 0; i < SAMPLES; i++) {
    // The whole part of 4u picks the atom, and its fractional part, which is independent of that, the label.
    const draw = 4 * random();
    const quarter = Math.floor(draw);
    counts[Math.min(2, quarter) + (draw - quarter < rho ? 3 : 0)]++;
  }
  return counts.map((count) => rational(count));
}

/** The clean error of the sample's minimiser, as a function of the counts. */
function cleanErrorOf(learner: Learner, gamma: Rational): (counts: Vector) => number {
  const x = [
    [rational(1), rational(0)],
    [gamma, gamma.mul(5)],
    [gamma, gamma.neg()],
  ];
  const clean = distribution({ mass: ['1/4', '1/4', '1/2'], eta: [1, 1, 1], x });
  const error = (w: Vector): number => risk(linearScorer(w, clean), clean, zeroOne).toNumber();
  const signed = [...x, ...x.map((point) => scale(point, -1))];
  if (learner === 'unhinged') {
    const coordinates = [0, 1].map((j) => signed.map((point) => point[j]));
    return (counts) => error(coordinates.map((coordinate) => dot(counts, coordinate)));
  }
  // Some minimiser gives two of the atoms scores of ±1. Of equally good ones, a vanishing penalty prefers the shortest.
  const vertices = signed
    .flatMap((a, i) => signed.filter((_, k) => k % 3 > i % 3).map((b) => solve([a, b], [rational(1), rational(1)])))
    .sort((v, w) => dot(v, v).compare(dot(w, w)))
    .map((w) => ({ error: error(w), losses: signed.map((point) => hinge.at(dot(w, point)).plus) }));
  return (counts) => vertices[minimisers(vertices, ({ losses }) => dot(counts, losses))[0]].error;
}

/**
 * A printed mean stands for the true one to within its rounding and four of its own standard errors. Around that,
 * Bernstein's inequality bounds a mean of errors in [0, 1], also where nearly every trial gives the same error.
 */
function agreesWith(rows: readonly Row[], seed: number, trials: number): Check {
  const level = Math.log((2 * rows.length * RATES.length) / FALSE_ALARM);
  return rows.flatMap(({ learner, gamma, means, deviations, trials: printedTrials }) => {
    const cleanError = cleanErrorOf(learner, rational(gamma));
    return RATES.map((rho, k) => {
      const name = `${learner} error at γ = ${gamma}, ρ = ${rho}`;
      const random = seedrandom.alea(`${seed}/${name}`);
      let total = 0;
      for (let trial = 0; trial < trials; trial++) total += cleanError(drawCounts(rho, random));
      // n trials can miss an outcome whose chance is 4/n, and so print a deviation of 0.
      const spread = Math.max(deviations[k] + 0.005, Math.sqrt(4 / printedTrials));
      const printed = 0.005 + (4 * spread) / Math.sqrt(printedTrials);
      const reach = printed + spread * Math.sqrt((2 * level) / trials) + (2 * level) / (3 * trials);
      return inBand(total / trials, means[k] - reach, means[k] + reach, name);
    });
  });
}

export const longServedioTable: Claim[] = topic('long-servedio-table', [
  claim({
    id: 'long-servedio-table',
    statement: 'On 800 noisy samples, the errors are as tabulated: hinge fails at γ = 1/24 and 1/60, not at γ = 1/2',
    statistical: {
      falseAlarm: FALSE_ALARM,
      power: {
        quick: 'rejects, 99 times in 100, a mean error that is off by 0.14 (by 0.28 at ρ = 0.49)',
        thorough: 'rejects, 99 times in 100, a mean error that is off by 0.08 (by 0.17 at ρ = 0.49)',
      },
    },
    simulate: ({ seed, thorough }) => agreesWith(TABLE, seed, thorough ? 2000 : 500),
  }),
  claim({
    id: 'long-servedio-table-talk',
    statement: 'At γ = 1/2 the hinge minimiser has clean errors 0.15, 0.21, 0.38, 0.42 and 0.47',
    expected: 'refuted',
    remark: 'a solver that has not converged gives such figures: see long-servedio-table',
    statistical: { falseAlarm: FALSE_ALARM, power: 'rejects a mean error of 0 at any ρ from 0.2 to 0.4' },
    simulate: ({ seed }) => agreesWith([TALK_HINGE], seed, 1000),
  }),
]);
