// Independent draws, one for each member of a set of any size. A draw's outcome enters a sum as Σₒ [y(i) = o]·f(o), and
// the mean of a product of such marks is a product of masses, one for each draw that it mentions.
import { Unsupported } from '../../algebra/attempt.ts';
import { type Formula, variablesOf } from '../../algebra/formula.ts';
import { type Atom, constant, type Polynomial, product, type Variable } from '../../algebra/polynomial.ts';
import { sameAtom, type Unknown, unknown } from '../../algebra/variables.ts';
import { complement, type Named, namedOf, productOf, scaled, sumOf, variablesWithin } from '../terms/named.ts';
import { multiplied } from '../terms/steps.ts';
import { flattened, sumOver } from '../terms/totals.ts';
import { filled, isAtom, type Member } from './variables.ts';

interface Draw {
  readonly at: Atom;
  readonly outcome: readonly Member[];
}

export const beyondSums = (): Unsupported =>
  new Unsupported('a mean over draws of anything but a polynomial in sums over them', 'only fixed sizes can be proved');

const sameMember = (a: Member, b: Member): Polynomial =>
  isAtom(a) ? sameAtom(a, b as Atom) : constant(Number(a === b));

export class Marks {
  readonly #name: string;
  readonly #mass: (draw: Draw) => Polynomial;
  readonly #outcomes = new Map<string, readonly Member[]>();

  constructor(name: string, mass: (draw: Draw) => Polynomial) {
    [this.#name, this.#mass] = [name, mass];
  }

  /** 1 if the draw has this outcome, and otherwise 0. */
  of({ at, outcome }: Draw): Polynomial {
    const name = `${this.#name} ${outcome.map((member) => (isAtom(member) ? '' : member))}`;
    this.#outcomes.set(name, outcome);
    const mark: Named = {
      name,
      text: () => name,
      value() {
        throw new TypeError('the outcome of a draw was left in a formula');
      },
    };
    return unknown(mark, [at, ...outcome.filter(isAtom)]);
  }

  /** Throws unless it says the same whatever is drawn. */
  requireSure(formula: Formula): void {
    if (variablesOf(formula).some((each) => this.#isRandom(each))) throw beyondSums();
  }

  /** The masses may depend on the atoms `inUse`, even where the value does not. */
  mean(value: Polynomial, inUse: readonly Atom[]): Polynomial {
    return value.mapTerms(({ coefficient, variables }) => {
      const { over, body } = flattened(variables, inUse, (total) => this.#isRandom(total));
      const means = body.mapTerms((term) => {
        const [marks, sure] = [true, false].map((is) => term.variables.filter((each) => this.#isRandom(each) === is));
        return product(sure, term.coefficient).mul(
          this.#chance(
            marks.map((mark) => this.#drawOf(mark)),
            [],
          ),
        );
      });
      return scaled(sumOver(over, means), coefficient);
    });
  }

  #isRandom(variable: Variable): boolean {
    return variablesWithin(product([variable])).some((each) => this.#outcomes.has(namedOf(each)?.name ?? ''));
  }

  #drawOf(mark: Variable): Draw {
    const outcome = this.#outcomes.get(namedOf(mark)?.name ?? '');
    if (!outcome) throw beyondSums();
    const [at, ...atoms] = (mark as Unknown).at;
    return { at, outcome: filled(outcome, atoms) };
  }

  /** The chance of all these outcomes, given those of some distinct draws: the next is one of those, or a new one. */
  #chance([next, ...rest]: readonly Draw[], given: readonly Draw[]): Polynomial {
    if (!next) return constant(1);
    const again = given.map(({ at, outcome }) =>
      productOf([sameAtom(at, next.at), ...outcome.map((member, i) => sameMember(member, next.outcome[i]))]),
    );
    const isNew = productOf(given.map(({ at }) => complement(sameAtom(at, next.at))));
    return multiplied(isNew, this.#mass(next), this.#chance(rest, [...given, next])).add(
      multiplied(sumOf(again), this.#chance(rest, given)),
    );
  }
}
