import { type Law, nodesOf, type Term } from '../../../notation/core.ts';
import { or, quantified } from '../../algebra/formula.ts';
import { type Atom, listOf } from '../../algebra/polynomial.ts';
import { multiplied } from '../terms/steps.ts';
import { foldFor, isNoLaw, type Members, meanFor, sumForEach, weighted } from './binders.ts';
import { type Bindings, bound, type Lower, type Of } from './bindings.ts';
import { Marks } from './draws.ts';
import { type Extended, notReal, real } from './extended.ts';
import type { Indices } from './indices.ts';
import { isAtom, type Member } from './variables.ts';

export class Means {
  readonly #indices: Indices;
  readonly #term: Lower;
  #depth = 0;

  constructor(indices: Indices, term: Lower) {
    [this.#indices, this.#term] = [indices, term];
  }

  /** While this holds, a value may have marks in it. */
  get isDrawing(): boolean {
    return this.#depth > 0;
  }

  mass({ outcomes, mass }: Law, at: Bindings, outcome: Members): Extended {
    return this.#term(
      mass,
      bound(
        at,
        outcomes.map(({ id }) => id),
        outcome,
      ),
    );
  }

  overDraws(node: Of<'draws'>, outer: Bindings): Extended {
    const { each, law, samples, body } = node;
    const members = this.#indices.members(each, outer);
    const massAt = (member: Member, at: Bindings) => (outcome: Members) =>
      this.mass(law, bound(at, [each.id], [member]), outcome);
    const setsAt = (member: Member, tag: string): Members[] =>
      law.outcomes.map((index) =>
        this.#indices.members(
          index,
          bound(outer, [each.id], [member]),
          `${tag}${index.id}.${member}`.replaceAll('#', ''),
        ),
      );
    const start =
      each.domain.kind === 'range'
        ? bound(
            outer,
            samples.map(({ id }) => `${id}@range`),
            samples.map(() => 0),
          )
        : outer;
    const [atom] = members;
    if (atom === undefined || !isAtom(atom)) {
      const from = ([next, ...rest]: Members, at: Bindings): Extended =>
        next === undefined
          ? this.#term(body, at)
          : meanFor(setsAt(next, 'd'), massAt(next, outer), (outcome) =>
              from(
                rest,
                bound(
                  at,
                  samples.map(({ id }) => `${id}@${next}`),
                  outcome,
                ),
              ),
            );
      return from(members, start);
    }
    const noLaw = quantified('some', atom, isNoLaw(setsAt(atom, 'd'), massAt(atom, outer)));
    if (body.kind === 'prod' && listOf(`${this.#indices.members(body.index, outer)[0]}`) === listOf(atom)) {
      // The mean of a product with one factor for each draw is the product of the means.
      const at = (outcome: Members): Bindings =>
        bound(start, [body.index.id, ...samples.map(({ id }) => `${id}@${atom}`)], [atom, ...outcome]);
      const factor = meanFor(setsAt(atom, 'd'), massAt(atom, outer), (outcome) => this.#term(body.body, at(outcome)));
      return foldFor('prod', members, () => factor);
    }
    const marks = new Marks(`draw ${node.id}`, ({ at, outcome }) => massAt(at, outer)(outcome).value);
    this.#depth++;
    const random = this.withDraws(body, { ...start, draws: [...outer.draws, { node, marks, outer }] });
    this.#depth--;
    marks.requireSure(notReal(random));
    const inUse = [...outer.members.values()].filter(isAtom);
    return real(marks.mean(random.value, inUse), or([noLaw, notReal(random)]));
  }

  /** The body, summed over the outcomes of each draw that it reads at a member which is bound by now. */
  withDraws(body: Term, at: Bindings): Extended {
    for (const { node, marks, outer } of at.draws) {
      const { each, law, samples } = node;
      const [atom] = this.#indices.members(each, outer) as Atom[];
      const member = nodesOf([body])
        .map((part) =>
          part.kind === 'drawn' && samples.includes(part.sample) && part.at.kind === 'index'
            ? at.members.get(`${part.at.index.id}`)
            : undefined,
        )
        .find(
          (found) =>
            found !== undefined &&
            isAtom(found) &&
            listOf(found) === listOf(atom) &&
            !at.members.has(`${samples[0].id}@${found}`),
        ) as Atom | undefined;
      if (!member) continue;
      const inLaw = bound(outer, [each.id], [member]);
      const sets = law.outcomes.map((index) =>
        this.#indices.members(index, inLaw, `d${index.id}.${member}`.replaceAll('#', '')),
      );
      return sumForEach(sets, (outcome) => {
        const value = this.withDraws(
          body,
          bound(
            at,
            samples.map(({ id }) => `${id}@${member}`),
            outcome,
          ),
        );
        const { fails } = weighted(this.mass(law, inLaw, outcome), real(value.value, notReal(value)));
        return real(multiplied(marks.of({ at: member, outcome }), value.value), fails);
      });
    }
    return this.#term(body, at);
  }
}
