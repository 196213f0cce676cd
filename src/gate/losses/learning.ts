// A loss must learn: with logits that strongly favour one class, that label must cost the least.
import { record } from '../../domains/compose.ts';
import type { Value } from '../contract/answer.ts';
import { classCounts, FEW_CLASSES } from '../contract/classes.ts';
import { allowance, type Conventions } from '../contract/conventions.ts';
import type { Fault, Probe, Search } from '../contract/probe.ts';
import { rangeOf } from '../inputs/numbers.ts';
import { lossCall, lossIn, lossPlace, lossShape } from './open-loss.ts';

/** For each K, a row for each label. In the first table the logits favour that label, and in each other, another class. */
function probeOf(conventions: Conventions): Probe {
  const logit = Math.min(3, rangeOf(conventions));
  const groups = classCounts(conventions).map((classes) => {
    const some = [...Array(Math.min(classes, FEW_CLASSES)).keys()];
    const favouring = (favoured: number): number[] =>
      Array.from({ length: classes }, (_, k) => (k === favoured % classes ? logit : -logit));
    return some.map((shift) =>
      lossCall(
        some.map((label) => ({ label, logits: favouring(label + shift) })),
        conventions,
      ),
    );
  });
  const calls = groups.flat();

  function judge(values: readonly Value[]): Fault | undefined {
    const losses = groups.map((group) => group.map((call) => lossIn(values[calls.indexOf(call)])));
    /** Whether the favoured label costs less than this other (−1), more (+1), or the same (0). */
    const sides = losses.map(([own, ...others]) =>
      others.map((other) => (Math.abs(own - other) > allowance(own, conventions) ? Math.sign(own - other) : 0)),
    );
    const group = sides.findIndex((each) => each.some((side) => side >= 0));
    if (group === -1) return undefined;
    const rival = 1 + sides[group].findIndex((side) => side >= 0);
    const backwards = sides.flat().every((side) => side > 0);
    return {
      check: 'learns',
      severity: backwards ? undefined : 'warn',
      message: backwards
        ? 'it trains backwards: a label that the logits strongly favour always costs the most'
        : 'a label that the logits strongly favour does not cost the least',
      calls: [groups[group][rival], groups[group][0]],
      got: losses[group][0],
      expected: losses[group][rival],
      captions: ['this loss', 'with another class favoured'],
      assertion: { form: 'less', lower: lossPlace(-1, conventions), higher: lossPlace(-2, conventions) },
    };
  }

  return { calls, shapeOf: (i) => lossShape(calls[i], conventions), expectedOf: () => 'a finite number', judge };
}

export function learningSearch(conventions: Conventions): Search {
  const domain = record({}).map(() => ({ traits: [], probe: () => probeOf(conventions) }));
  return { name: 'learning', tier: 'ordinary', domain, cases: 1, small: 1 };
}
