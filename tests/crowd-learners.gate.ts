// The crowd estimators, held to the gate. The fit to majorities is here to be refuted.
import { defineGate } from 'noisecheck';
import {
  allLabelsRegression,
  crowdProbabilities,
  majorityLabels,
  majorityVoteRegression,
  repairedMajorityRegression,
} from 'noisecheck/estimators';

const learner = (name, fit) => ({
  name,
  kind: 'crowd-learner',
  run: ({ features, votes, queries }) => crowdProbabilities(fit(features, votes), queries),
});

export default defineGate([
  learner('all labels', allLabelsRegression),
  learner('all labels, with an intercept', (features, votes) =>
    allLabelsRegression(features, votes, { intercept: true }),
  ),
  learner('repaired majority', (features, votes) =>
    repairedMajorityRegression(features, majorityLabels(votes), votes[0].length),
  ),
  learner('majority vote', majorityVoteRegression),
  {
    name: 'majority labels',
    kind: 'majority-vote',
    conventions: { maxClasses: 2 },
    run: ({ votes }) => majorityLabels(votes, { tieSeed: 1 }),
  },
]);
