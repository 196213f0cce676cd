// The margin losses whose values are irrational, each against the equations that determine it.
import { type Claim, claim, equal, exponential, fractions, logistic, ONE } from 'noisecheck';

const moderate = fractions({ min: -30, max: 30 });
const ROUNDED = { tolerance: 1e-13, reason: 'a score up to 60 is rounded to a double, and so is each loss' };

export const marginLosses: Claim[] = [
  claim({
    id: 'margin-losses-smooth',
    statement: 'exponential loss is e^(−yv), and logistic loss is ln(1 + e^(−yv))',
    forAll: { v: moderate, w: moderate },
    check: ({ v, w }) => {
      const { plus, minus } = exponential.at(v);
      const logs = [plus, minus].map((value) => Math.log1p(value.toNumber()));
      return [
        equal(exponential.at(ONE).minus, Math.E, 'ℓ₋(1) = e'),
        equal(plus.mul(minus), 1, 'ℓ₊(v)·ℓ₋(v) = 1'),
        equal(exponential.at(v.add(w)).plus.div(exponential.at(w).plus).div(plus), 1, 'ℓ₊(v + w)/(ℓ₊(v)·ℓ₊(w)) = 1'),
        equal([logistic.at(v).plus, logistic.at(v).minus], logs, 'logistic = ln(1 + exponential)'),
      ];
    },
    numeric: ROUNDED,
    runs: 300,
  }),
];
