// Turns a simulation design into a statistical claim, and works out its false-alarm rate and power.
import { type Check, type Claim, claim, equal, inBand, not } from 'noisecheck';
import { type CrowdModel, type CrowdSample, chiSquareOutside, normalCdf, sampleCrowd } from 'noisecheck/asymptotics';
import type { CrowdFit } from 'noisecheck/estimators';
import { laplaceCdf, looksNormal, SHAPE_FALSE_ALARM, shapePower } from './normal-shape.ts';

const DIMENSION = 5;
/** Bands reach this many standard deviations to each side. */
const SIGMAS = 4.5;
/** With finitely many items a variance exceeds its limit, and so does the mean norm. These are allowed for. */
const VARIANCE_BIAS = 1.05;
const NORM_BIAS = 1.03;
/** The direction's error is symmetric. The norm's mean is too high by up to a quarter of its standard deviation. */
const DIRECTION_SHAPE = { variance: VARIANCE_BIAS, shift: 0 };
const NORM_SHAPE = { variance: VARIANCE_BIAS, shift: 0.25 };
/** A plain run makes this share of the replicates. */
const QUICK_SHARE = 1 / 2;

/** An estimator, and the limit that it should follow. */
export interface Fit {
  readonly name: string;
  readonly fit: (sample: CrowdSample, seed: string) => CrowdFit;
  readonly variance: number;
  /** The limit t of the norm and its variance R, or else a band for the mean norm. */
  readonly norm: { readonly t: number; readonly R: number } | { readonly low: number; readonly high: number };
  /** The norm must be normal with the variance R, as the direction always must with V. */
  readonly checksNormLaw?: boolean;
  /** Wrong values of the variance, by name, that every run must reject. */
  readonly rejects?: Readonly<Record<string, number>>;
  /** Those that only a thorough run has the power to reject. */
  readonly rejectsIfThorough?: Readonly<Record<string, number>>;
}

export interface Design {
  readonly id: string;
  readonly statement: string;
  readonly crowd: CrowdModel;
  readonly labellers: number;
  readonly items: number;
  readonly replicates: number;
  readonly fits: readonly Fit[];
}

function replicatesOf(design: Design, thorough: boolean): number {
  return Math.ceil(design.replicates * (thorough ? 1 : QUICK_SHARE));
}

/** The band of χ²/ν. */
function band(degrees: number): [number, number] {
  const reach = SIGMAS * Math.sqrt(2 / degrees);
  return [1 - reach, 1 + reach];
}

/** The chance that `ratio`·χ²/ν falls outside the band. */
function outside(degrees: number, ratio: number): number {
  const [low, high] = band(degrees);
  return chiSquareOutside(degrees, low / ratio, high / ratio);
}

function rejected(fit: Fit, thorough: boolean): [string, number][] {
  return Object.entries({ ...fit.rejects, ...(thorough ? fit.rejectsIfThorough : {}) });
}

/** The chance that a run fails to reject a wrong variance, with or without the finite-sample bias. */
function missChance(degrees: number, fit: Fit, wrong: number): number {
  return 1 - Math.min(...[1, VARIANCE_BIAS].map((bias) => outside(degrees, (bias * fit.variance) / wrong)));
}

/** A union bound over everything that one run checks. */
function falseAlarm(design: Design, thorough: boolean): number {
  const replicates = replicatesOf(design, thorough);
  const degrees = (DIMENSION - 1) * replicates;
  const chances = design.fits.flatMap((fit) => [
    outside(degrees, VARIANCE_BIAS),
    2 * normalCdf(-SIGMAS),
    shapeFalseAlarm(fit),
    fit.checksNormLaw ? outside(replicates - 1, VARIANCE_BIAS) : 0,
    ...rejected(fit, thorough).map(([, wrong]) => missChance(degrees, fit, wrong)),
  ]);
  return chances.reduce((a, b) => a + b);
}

function power(design: Design, thorough: boolean): string {
  const replicates = replicatesOf(design, thorough);
  let percent = 100;
  while (outside((DIMENSION - 1) * replicates, percent / 100) < 0.99) percent++;
  const ofVariance = `a variance ${(percent / 100).toFixed(2)} times the claimed one 99% of the time`;
  return `${replicates} replicates catch ${ofVariance}, and ${powerOnShape(replicates)}`;
}

function powerOnShape(replicates: number): string {
  const percent = Math.floor(100 * shapePower(laplaceCdf, (DIMENSION - 1) * replicates, DIRECTION_SHAPE));
  return `a Laplace law in place of the normal at least ${Math.min(99, percent)}% of the time`;
}

/** √n·(û − u*)/√V is standard normal along each axis but the first, and so is √n·(‖θ̂‖ − t)/√R. */
function judgeShape(
  { items }: Design,
  { name, variance, norm, checksNormLaw }: Fit,
  results: readonly CrowdFit[],
): Check {
  const lengths = results.map(({ coefficients }) => Math.hypot(...coefficients));
  const sideways = results.flatMap(({ coefficients }, i) =>
    coefficients.slice(1).map((entry) => (entry / lengths[i]) * Math.sqrt(items / variance)),
  );
  const direction = looksNormal(sideways, DIRECTION_SHAPE, `${name}, direction`);
  if (!checksNormLaw || 'low' in norm) return direction;
  const lengthwise = lengths.map((length) => (length - norm.t) * Math.sqrt(items / norm.R));
  return [direction, looksNormal(lengthwise, NORM_SHAPE, `${name}, norm`)];
}

const shapeFalseAlarm = ({ checksNormLaw }: Fit): number => SHAPE_FALSE_ALARM * (checksNormLaw ? 2 : 1);

function judgeFits(design: Design, fit: Fit, results: readonly CrowdFit[], thorough: boolean): Check {
  const { name, variance, norm } = fit;
  const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b) / values.length;
  const replicates = results.length;
  const lengths = results.map(({ coefficients }) => Math.hypot(...coefficients));
  // ‖û − u*‖² = 2 − 2û₁, as u* is the first axis.
  const squaredError = mean(results.map(({ coefficients }, i) => 2 - (2 * coefficients[0]) / lengths[i]));
  const statistic = (claimed: number): number => (design.items * squaredError) / ((DIMENSION - 1) * claimed);
  const directionBand = band((DIMENSION - 1) * replicates);
  const length = mean(lengths);
  const checks: Check[] = [
    equal(results.filter(({ converged }) => !converged).length, 0, `${name}: fits that did not converge = 0`),
    inBand(statistic(variance), ...directionBand, `${name}: direction variance over V`),
    judgeShape(design, fit, results),
    rejected(fit, thorough).map(([wrongName, wrong]) =>
      not(inBand(statistic(wrong), ...directionBand, `${name}: over ${wrongName}`)),
    ),
  ];
  if ('low' in norm) return [...checks, inBand(length, norm.low, norm.high, `${name}: mean norm`)];
  const reach = (SIGMAS * Math.sqrt(norm.R / (design.items * replicates))) / norm.t;
  checks.push(inBand(length / norm.t, 1 - reach, NORM_BIAS + reach, `${name}: mean norm over t`));
  if (!fit.checksNormLaw) return checks;
  const spread = (mean(lengths.map((each) => (each - length) ** 2)) * replicates) / (replicates - 1);
  return [
    ...checks,
    inBand((design.items * spread) / norm.R, ...band(replicates - 1), `${name}: variance of the norm over R`),
  ];
}

/** Each fit's results on the same samples. */
function runFits(design: Design, seed: number, thorough: boolean): CrowdFit[][] {
  const { crowd, items, labellers, fits } = design;
  const replicates = Array.from({ length: replicatesOf(design, thorough) }, (_, replicate) => {
    const stream = `${seed}/${replicate}`;
    const sample = sampleCrowd(crowd, { items, labellers, dimension: DIMENSION }, stream);
    return fits.map(({ fit }) => fit(sample, stream));
  });
  return fits.map((_, index) => replicates.map((results) => results[index]));
}

/** Up to one significant digit. */
function roundedUp(chance: number): number {
  const unit = 10 ** Math.floor(Math.log10(chance));
  return Number((Math.ceil(chance / unit) * unit).toPrecision(1));
}

export function designClaim(design: Design): Claim {
  const { id, statement, fits } = design;
  return claim({
    id,
    statement,
    statistical: {
      // A fault in the limits can push the bound past 1. That should fail this claim, not stop the catalogue from loading.
      falseAlarm: roundedUp(Math.min(0.5, Math.max(falseAlarm(design, false), falseAlarm(design, true)))),
      power: { quick: power(design, false), thorough: power(design, true) },
    },
    simulate: ({ seed, thorough }) =>
      runFits(design, seed, thorough).map((results, index) => judgeFits(design, fits[index], results, thorough)),
  });
}

/** Shape alone. It takes many replicates, and with so many, a test of the variance would see the finite-sample bias. */
export function shapeClaim(design: Design): Claim {
  const { id, statement, fits } = design;
  const [quick, thorough] = [false, true]
    .map((full) => replicatesOf(design, full))
    .map((count) => `${count} replicates catch ${powerOnShape(count)}`);
  return claim({
    id,
    statement,
    statistical: {
      falseAlarm: roundedUp(fits.map(shapeFalseAlarm).reduce((a, b) => a + b)),
      power: { quick, thorough },
    },
    simulate: (run) =>
      runFits(design, run.seed, run.thorough).map((results, index) => judgeShape(design, fits[index], results)),
  });
}
