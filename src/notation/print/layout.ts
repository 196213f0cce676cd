// Prints the syntax tree in any style. This file decides where brackets go, and a style decides how things look.
import type {
  Binder,
  Binding,
  Definition,
  Expression,
  ForLine,
  Name,
  Operator,
  Range,
  Relation,
} from '../syntax/tree.ts';

export type Word = 'not' | 'in' | 'if' | 'then' | 'else' | 'for';
export type Sign = Operator | Relation | Word | 'negative' | ',' | ':' | '~' | '..';

/** Every argument is already printed. A form that a style leaves out is printed as in the notation. */
export interface Style {
  number(digits: string): string;
  name(name: string): string;
  /** Plain words, such as the type of a variable. */
  words(text: string): string;
  /** With the space around it. */
  sign(sign: Sign): string;
  bracket(open: '(' | '[', inner: string, close: ')' | ']'): string;
  /** The name of `sum`, `E` and their like. */
  binder(binder: Binder | 'E' | 'P'): string;
  /** The sign of a product or quotient of two names or numbers. */
  tight?(operator: '*' | '/'): string;
  power?(base: string, exponent: string): string | undefined;
  fraction?(top: string, bottom: string): string;
  /** Around the ends of a range. */
  range?(ends: string): string;
  /** A built-in function that has a sign of its own, such as a root. */
  call?(name: string, args: readonly string[]): string | undefined;
  cases?(rows: readonly (readonly [value: string, condition?: string])[]): string;
  /** A binder with its bindings written below it. */
  under?(binder: string, bindings: string): string;
}

/** How tightly each form binds. A large operator, such as Σ, reaches over the product that follows it. */
const LEVEL = {
  if: 0,
  '<=>': 1,
  '=>': 2,
  or: 3,
  and: 4,
  not: 5,
  chain: 6,
  '+': 7,
  '-': 7,
  large: 8,
  '*': 9,
  '/': 9,
  negative: 10,
  '^': 11,
  atom: 12,
} as const;

interface Printed {
  readonly text: string;
  readonly level: number;
}

export class Layout {
  readonly #style: Style;

  constructor(style: Style) {
    this.#style = style;
  }

  /** In brackets if it binds less tightly than `level`. */
  expression(expression: Expression, level = 0): string {
    return this.#atLeast(this.#print(expression), level);
  }

  /** What follows the word "for". */
  variables({ names, type }: ForLine): string {
    const style = this.#style;
    const declared = this.#list(
      names.map(({ name, sets }) =>
        this.#applied(
          style.name(name.name),
          sets.map((set) => style.name(set.name)),
        ),
      ),
    );
    if (type.kind === 'range') return declared + style.sign('in') + this.#set(type);
    if (type.kind !== 'interval') return declared + style.words(` ${type.kind}`);
    const ends = this.#list([type.low, type.high].map((end) => this.expression(end, LEVEL['+'])));
    return declared + style.sign('in') + style.bracket(type.hasLow ? '[' : '(', ends, type.hasHigh ? ']' : ')');
  }

  /** What follows the word "let" or "define". */
  definition({ name, parameters, body }: Definition): string {
    const printed = parameters.map((each) =>
      each.set ? this.#binding(each as Binding) : this.#style.name(each.name.name),
    );
    return this.#applied(this.#style.name(name.name), printed) + this.#style.sign('=') + this.expression(body);
  }

  #print(expression: Expression): Printed {
    const style = this.#style;
    const atom = (text: string): Printed => ({ text, level: LEVEL.atom });
    switch (expression.kind) {
      case 'number':
        return {
          text: style.number(expression.digits),
          level: style.fraction && /e/i.test(expression.digits) ? LEVEL['*'] : LEVEL.atom,
        };
      case 'name':
        return atom(style.name(expression.name));
      case 'call': {
        const { callee } = expression;
        const args = expression.args.map((arg) => this.expression(arg));
        return atom(
          (callee.kind === 'name' && style.call?.(callee.name, args)) || this.#applied(this.expression(callee), args),
        );
      }
      case 'prefix': {
        if (expression.operator === 'not') {
          return { text: style.sign('not') + this.expression(expression.operand, LEVEL.not), level: LEVEL.not };
        }
        const operand = this.#print(expression.operand);
        if (operand.level === LEVEL.large) return { text: style.sign('negative') + operand.text, level: LEVEL.large };
        return { text: style.sign('negative') + this.#atLeast(operand, LEVEL['^']), level: LEVEL.negative };
      }
      case 'infix':
        return this.#infix(expression.operator, expression.left, expression.right);
      case 'chain': {
        const signs = ['', ...expression.relations.map((relation) => style.sign(relation))];
        const text = expression.operands.map((operand, i) => signs[i] + this.expression(operand, LEVEL['+'])).join('');
        return { text, level: LEVEL.chain };
      }
      case 'indicator':
        return atom(style.bracket('[', this.expression(expression.condition), ']'));
      case 'if':
        return { text: this.#conditional(expression), level: LEVEL.if };
      case 'binder': {
        const [binder, over] = [
          style.binder(expression.binder),
          this.#list(expression.over.map((each) => this.#binding(each))),
        ];
        if (!style.under) return atom(this.#bound(binder, over, expression.body));
        if (expression.binder === 'all' || expression.binder === 'some') {
          return { text: binder + over + style.sign(':') + this.expression(expression.body), level: LEVEL.if };
        }
        return { text: style.under(binder, over) + this.expression(expression.body, LEVEL.large), level: LEVEL.large };
      }
      case 'mean': {
        const { letter, names, law, each, body } = expression;
        const drawn = this.#list(names.map(({ name }) => style.name(name))) + style.sign('~') + this.expression(law);
        const over = each ? drawn + style.sign('for') + this.#binding(each) : drawn;
        if (!style.under) return atom(this.#bound(style.binder(letter), over, body));
        return atom(style.under(style.binder(letter), over) + style.bracket('(', this.expression(body), ')'));
      }
    }
  }

  #infix(operator: Operator, left: Expression, right: Expression): Printed {
    const [style, level] = [this.#style, LEVEL[operator]];
    const [first, second] = [this.#print(left), this.#print(right)];
    if (operator === '^') {
      const base = this.#atLeast(first, LEVEL.atom);
      const text = style.power?.(base, second.text) ?? base + style.sign('^') + this.#atLeast(second, LEVEL.atom);
      return { text, level };
    }
    if (operator === '/' && style.fraction) return { text: style.fraction(first.text, second.text), level: LEVEL['^'] };
    if (operator === '*' && second.level === LEVEL.large && right.kind !== 'prefix') {
      return { text: this.#atLeast(first, level) + style.sign('*') + second.text, level: LEVEL.large };
    }
    const isShort = (side: Expression): boolean => side.kind === 'number' || side.kind === 'name';
    const isTight = (operator === '*' || operator === '/') && isShort(left) && isShort(right);
    const sign = (isTight && style.tight?.(operator)) || style.sign(operator);
    const leftLevel = operator === '=>' || operator === '<=>' ? level + 1 : level;
    // On paper a minus sign does not follow another operator.
    const rightLevel =
      right.kind === 'prefix' && level >= LEVEL['+'] ? LEVEL.atom : operator === '=>' ? level : level + 1;
    return { text: this.#atLeast(first, leftLevel) + sign + this.#atLeast(second, rightLevel), level };
  }

  #conditional(expression: Expression & { kind: 'if' }): string {
    const style = this.#style;
    const rows: [string, string?][] = [];
    let rest: Expression = expression;
    for (; rest.kind === 'if'; rest = rest.no)
      rows.push([this.expression(rest.yes, 1), this.expression(rest.condition, 1)]);
    const last = this.expression(rest);
    if (style.cases) return style.cases([...rows, [last]]);
    return (
      rows
        .map(([value, condition]) => style.sign('if') + condition + style.sign('then') + value + style.sign('else'))
        .join('') + last
    );
  }

  #bound(binder: string, over: string, body: Expression): string {
    return binder + this.#style.bracket('(', over + this.#style.sign(':') + this.expression(body), ')');
  }

  #binding({ name, set }: Binding): string {
    return this.#style.name(name.name) + this.#style.sign('in') + this.#set(set);
  }

  #set(set: Name | Range): string {
    if (set.kind === 'name') return this.#style.name(set.name);
    const end = (side: Expression): string => this.expression(side, this.#style.range ? LEVEL['+'] : LEVEL['*']);
    const ends = end(set.from) + this.#style.sign('..') + end(set.to);
    return this.#style.range?.(ends) ?? ends;
  }

  #applied(callee: string, args: readonly string[]): string {
    return args.length === 0 ? callee : callee + this.#style.bracket('(', this.#list(args), ')');
  }

  #list(items: readonly string[]): string {
    return items.join(this.#style.sign(','));
  }

  #atLeast({ text, level }: Printed, least: number): string {
    return level >= least ? text : this.#style.bracket('(', text, ')');
  }
}
