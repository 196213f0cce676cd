// A file of claims as it was written. Printing starts from this tree, and everything else from the core (../core.ts).

/** Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export type Relation = '=' | '!=' | '<' | '<=' | '>' | '>=';
export type Operator = '+' | '-' | '*' | '/' | '^' | 'and' | 'or' | '=>' | '<=>';
export type Binder = 'sum' | 'prod' | 'min' | 'max' | 'all' | 'some';

export interface Name {
  readonly kind: 'name';
  readonly name: string;
  readonly place: Place;
}

export interface Range {
  readonly kind: 'range';
  readonly from: Expression;
  readonly to: Expression;
  readonly place: Place;
}

/** `x in X`, or `j in 0..n`. */
export interface Binding {
  readonly name: Name;
  readonly set: Name | Range;
}

/** Round brackets leave no trace. The place of an operation is that of its operator. */
export type Expression = { readonly place: Place } & (
  | Name
  | { readonly kind: 'number'; readonly digits: string }
  | { readonly kind: 'call'; readonly callee: Expression; readonly args: readonly Expression[] }
  | { readonly kind: 'prefix'; readonly operator: '-' | 'not'; readonly operand: Expression }
  | { readonly kind: 'infix'; readonly operator: Operator; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'chain'; readonly operands: readonly Expression[]; readonly relations: readonly Relation[] }
  | { readonly kind: 'indicator'; readonly condition: Expression }
  | { readonly kind: 'if'; readonly condition: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: 'binder'; readonly binder: Binder; readonly over: readonly Binding[]; readonly body: Expression }
  | {
      readonly kind: 'mean';
      readonly letter: 'E' | 'P';
      readonly names: readonly Name[];
      readonly law: Expression;
      /** The `for i in I` of independent draws. */
      readonly each?: Binding;
      readonly body: Expression;
    }
);

export interface IntervalType {
  readonly kind: 'interval';
  readonly low: Expression;
  readonly high: Expression;
  readonly hasLow: boolean;
  readonly hasHigh: boolean;
}

export type Type =
  | IntervalType
  | Range
  | { readonly kind: 'real' | 'simplex' | 'positive simplex' | 'distribution' | 'loss' | 'symmetric loss' };

export interface Declared {
  readonly name: Name;
  readonly sets: readonly Name[];
}

export interface ForLine {
  readonly kind: 'for';
  readonly names: readonly Declared[];
  readonly type: Type;
}

export interface Definition {
  readonly kind: 'define' | 'let';
  readonly name: Name;
  readonly parameters: readonly { readonly name: Name; readonly set?: Name | Range }[];
  readonly body: Expression;
}

export type Line = { readonly place: Place } & (
  | ForLine
  | Definition
  | { readonly kind: 'claim'; readonly id: string }
  | { readonly kind: 'topic' | 'remark' | 'printed' | 'correct' | 'condition'; readonly text: string }
  | { readonly kind: 'assume' | 'provided' | 'show' | 'of'; readonly body: Expression }
  | { readonly kind: 'classes'; readonly count: Expression }
  | { readonly kind: 'set'; readonly names: readonly Name[] }
  | { readonly kind: 'expect'; readonly outcome: 'holds' | 'refuted' | 'proved' }
  | { readonly kind: 'tight'; readonly along?: string }
  | {
      readonly kind: 'with';
      readonly values: readonly { readonly name: Name; readonly members: readonly Name[]; readonly body: Expression }[];
    }
);

/** The expressions directly inside one. The names of sets are left out. */
export function partsOf(expression: Expression): readonly Expression[] {
  const ends = ({ set }: Binding): Expression[] => (set.kind === 'range' ? [set.from, set.to] : []);
  switch (expression.kind) {
    case 'name':
    case 'number':
      return [];
    case 'call':
      return [expression.callee, ...expression.args];
    case 'prefix':
      return [expression.operand];
    case 'infix':
      return [expression.left, expression.right];
    case 'chain':
      return expression.operands;
    case 'indicator':
      return [expression.condition];
    case 'if':
      return [expression.condition, expression.yes, expression.no];
    case 'binder':
      return [...expression.over.flatMap(ends), expression.body];
    case 'mean':
      return [expression.law, ...(expression.each ? ends(expression.each) : []), expression.body];
  }
}
