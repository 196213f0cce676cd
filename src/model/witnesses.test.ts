// The values in fixtures/witnesses.json were computed apart from this code, so they check the model from outside.
import * as model from 'noisecheck';
import { describe, expect, test } from 'vitest';
import witnesses from './fixtures/witnesses.json' with { type: 'json' };

const { ccn, corrected, rational, risk, zeroOne } = model;

const reshape = (loss, convert) => ({ name: 'derived', at: (score) => convert(loss.at(score), score) });
const LOSSES = {
  ...model,
  clippedHinge: reshape(model.hinge, ({ plus, minus }) => ({ plus: plus.min(1), minus: minus.min(1) })),
  constant: model.lossTable([{ score: 0, plus: '1/2', minus: '1/2' }]),
  cost3to1: reshape(zeroOne, ({ plus, minus }) => ({ plus: plus.mul(3), minus })),
  labelBlind: reshape(zeroOne, (_, v) => ({ plus: v.mul(v), minus: v.mul(v).add(1) })),
};

const QUANTITIES = {
  eta: ({ on }) => on.eta,
  prior: ({ on }) => on.prior,
  scores: ({ s }) => s,
  risk: ({ s, on, loss }) => risk(s, on, loss),
  regret: ({ s, on, loss }) => model.regret(s, on, loss),
  balancedRisk: ({ s, on, loss }) => model.balancedRisk(s, on, loss),
  cleanWeightedRisk: ({ s, on, clean }) =>
    risk(s, on, model.costSensitive(clean.prior)).div(clean.prior.mul(clean.prior.complement())),
  correctedRisk: ({ s, on, loss, noise }) => risk(s, on, corrected(loss, noise)),
  correctedLoss: ({ v, y, loss, noise }) =>
    v.map((score) => corrected(loss, noise).at(rational(score))[y === '1' ? 'plus' : 'minus']),
  lossSum: ({ v, loss }) => v.map((score) => model.sum(Object.values(loss.at(rational(score))))),
  auc: ({ s, on, tie }) => model.auc(s, on, { strict: tie === '0' }),
  aucRegret: ({ s, on, tie }) => model.aucRegret(s, on, { strict: tie === '0' }),
  meanOperator: ({ on }) => model.meanOperator(on),
  centroidGap: ({ on }) => model.subtract(model.centroids(on).plus, model.centroids(on).minus),
  squareMinimiser: ({ on }) => model.squareMinimiser(on),
  hingeVertices: ({ on }) => model.hingeMinimisers(on),
  svmMinimiser: ({ on, lambda }) => model.svmMinimiser(on, lambda),
  meanEtaOnPositives: ({ on }) =>
    model.dot(
      model.classConditionals(on).map(({ plus }) => plus),
      on.eta,
    ),
  // These witnesses have a surely positive atom and then a surely negative one.
  alphaBeta: ({ noisy }) => [model.classConditionals(noisy)[1].plus, model.classConditionals(noisy)[0].minus],
  f1({ s, on }) {
    const { truePositives, falsePositives, falseNegatives } = model.confusion(s, on);
    return truePositives.mul(2).div(truePositives.mul(2).add(falsePositives).add(falseNegatives));
  },
};

test('only misprinted formulas and catalogue-only quantities are left out', () => {
  const quantities = new Set(witnesses.flatMap(({ values }) => values.map(({ quantity }) => quantity)));
  expect([...quantities].filter((quantity) => !QUANTITIES[quantity]).sort()).toEqual([
    'isotronWeights',
    'noisySlopeAtLog',
    'printedCcnRisk',
    'printedRegret',
  ]);
});

describe('the model gives every value of', () => {
  const known = ({ values }) => values.filter(({ quantity }) => QUANTITIES[quantity]);
  for (const witness of witnesses.filter((each) => known(each).length > 0)) {
    test(witness.id, () => {
      const clean = model.distribution(witness);
      const noisy = model.corrupt(clean, model.iln(witness.rhoPlus, witness.rhoMinus));
      const noise = ccn(witness.rhoPlus[0], witness.rhoMinus[0]);
      for (const entry of known(witness)) {
        const s = entry.w ? model.linearScorer(entry.w, clean) : entry.s;
        const inputs = { ...entry, s, clean, noisy, noise, on: { clean, noisy }[entry.on], loss: LOSSES[entry.loss] };
        expect(JSON.parse(JSON.stringify(QUANTITIES[entry.quantity](inputs))), entry.quantity).toEqual(entry.value);
      }
    });
  }
});
