import type { Rational } from '../../exact/rational.ts';
import { meant } from '../contract/conventions.ts';
import { defineKind } from '../contract/formula.ts';
import { perCall } from '../contract/input.ts';
import { LEAST_DETERMINANT } from '../contract/tiers.ts';
import { doubles, exactly } from '../inputs/numbers.ts';

type Test = Readonly<Record<'observed' | 'tpr' | 'tnr', number>>;

const FORMULA = '(observed + tnr − 1)/(tpr + tnr − 1)';
const SHARES = [0, 1, 0.5, 0.25, 0.75, 0.1, 0.9, 0.125, 0.875, 0.01, 0.99];
const RATES = [1, 0.75, 0.875, 0.5, 0.625, 0.9, 0.8, 0.7, 0.25, 0.95, 0.99];
const EXTREME_RATES = [0.5, 0.5 + 2 ** -10, 0.75, 0.25 + 2 ** -14, 0.5625];

const youden = ({ tpr, tnr }: Test): number => tpr + tnr - 1;

function prevalence(test: Test, clip: boolean): Rational {
  const falsePositives = exactly(test.tnr).complement();
  const value = exactly(test.observed).sub(falsePositives).div(exactly(test.tpr).sub(falsePositives));
  return clip ? value.max(0).min(1) : value;
}

const rate = perCall(({ precision }, tier) => doubles(precision, 0.2, 1, tier === 'extreme' ? EXTREME_RATES : RATES));

export const priorCorrection = defineKind({
  name: 'prior-correction',
  inputs: { observed: perCall(({ precision }) => doubles(precision, 0, 1, SHARES)), tpr: rate, tnr: rate },
  result: ['number', 'prevalence'],
  conventions: { clip: meant([false, true], 'it differs in whether it clips to [0, 1]') },
  tiers: ['ordinary', 'extreme'],
  meaning: `${FORMULA}, clipped to [0, 1] if declared`,
  claim: ({ clip }) => ({ id: 'corrected-rate', statement: FORMULA + (clip ? ', clipped to [0, 1]' : '') }),
  admits: (test) => youden(test) >= 1e-6,
  traits: (test) => (youden(test) < LEAST_DETERMINANT ? ['nearly singular noise'] : []),
  right: (test, { clip }) => prevalence(test, clip),
  withEpsilon(test, epsilon, { clip }) {
    const value = (prevalence(test, false).toNumber() * youden(test)) / (youden(test) + epsilon);
    return [clip ? Math.min(1, Math.max(0, value)) : value];
  },
  magnitude: (test) => 1 / youden(test) ** 2,
  variants: ({ clip }) => ({
    'the result is clipped at 0 only': (test) => prevalence(test, false).max(0),
    'the result is clipped at 1 only': (test) => prevalence(test, false).min(1),
    'tpr and tnr are swapped': (test) => prevalence({ ...test, tpr: test.tnr, tnr: test.tpr }, clip),
    'no correction is applied': ({ observed }) => observed,
    'the noise is applied, not undone': ({ observed, tpr, tnr }) => observed * tpr + (1 - observed) * (1 - tnr),
  }),
  starter: {
    conventions: { clip: true },
    typescript: 'return Math.min(1, Math.max(0, (observed + tnr - 1) / (tpr + tnr - 1)));',
    python: 'return min(1, max(0, (observed + tnr - 1) / (tpr + tnr - 1)))',
  },
});
