// One line of the notation, with its comments blanked out. It builds the types of tree.ts.
// `npm run build` turns this file into grammar.js.

{
  const { placeAt, nesting } = options;
  const here = () => placeAt(offset());
  const infix = (left, { operator, place, right }) => ({ kind: 'infix', operator, left, right, place });
  let depth = 0;
}

Line = _ line:Statement _ { return { ...line, place: placeAt(input.search(/\S/)) }; }

Statement
  = 'claim' End _ id:Id { return { kind: 'claim', id }; }
  / kind:('topic' / 'remark' / 'printed' / 'correct' / 'condition') End _ words:Words { return { kind, text: words.trim() }; }
  / kind:('define' / 'let') End _ name:Name parameters:(_ '(' _ @Parameter|1.., Comma| _ ')')? _ '=' _ body:Expression
    { return { kind, name, parameters: parameters ?? [], body }; }
  / 'for' End _ names:Declared|1.., Comma| _ type:Type { return { kind: 'for', names, type }; }
  / kind:('assume' / 'provided' / 'show' / 'of') End _ body:Expression { return { kind, body }; }
  / 'classes' End _ count:(Name / Number) { return { kind: 'classes', count }; }
  / 'set' End _ names:Name|1.., Comma| { return { kind: 'set', names }; }
  / 'expect' End _ outcome:('holds' / 'refuted' / 'proved') { return { kind: 'expect', outcome }; }
  / 'tight' along:(End _ 'along' End _ @Words)? { return { kind: 'tight', ...(along && { along: along.trim() }) }; }
  / 'with' End _ values:Setting|1.., Comma| { return { kind: 'with', values }; }

Setting = name:Name members:(_ '(' _ @Name|1.., Comma| _ ')')? _ '=' _ body:Expression
  { return { name, members: members ?? [], body }; }

Parameter = name:Name set:(_ In _ @Set)? { return set ? { name, set } : { name }; }

Declared = name:Name sets:(_ '(' _ @Name|1.., Comma| _ ')')? { return { name, sets: sets ?? [] }; }

Type
  = In _ @(Interval / Range)
  / kind:('real' / 'simplex' / 'distribution' / 'loss') End { return { kind }; }
  / 'positive' End _ 'simplex' { return { kind: 'positive simplex' }; }
  / 'symmetric' End _ 'loss' { return { kind: 'symmetric loss' }; }

Interval = open:('[' / '(') _ low:Sum Comma high:Sum _ close:(']' / ')')
  { return { kind: 'interval', low, high, hasLow: open === '[', hasHigh: close === ']' }; }

Range = from:Sum _ '..' _ to:Sum { return { kind: 'range', from, to, place: here() }; }

// A name is tried first, so that nothing is parsed twice.
Set = @Name !(_ [.(^+*/·⋅×−-]) / Range

// From the loosest binding to the tightest.

Expression = left:Implication rest:(_ place:Here Iff _ right:Implication { return { operator: '<=>', place, right }; })?
  { return rest ? infix(left, rest) : left; }

Implication = left:Or rest:(_ place:Here Implies _ right:(Deeper @Implication? Back) &{ return right; }
    { return { operator: '=>', place, right }; })?
  { return rest ? infix(left, rest) : left; }

Or = first:And rest:(_ place:Here OrSign _ right:And { return { operator: 'or', place, right }; })*
  { return rest.reduce(infix, first); }

And = first:Not rest:(_ place:Here AndSign _ right:Not { return { operator: 'and', place, right }; })*
  { return rest.reduce(infix, first); }

Not
  = NotSign _ operand:(Deeper @Not? Back) &{ return operand; }
    { return { kind: 'prefix', operator: 'not', operand, place: here() }; }
  / Chain

Chain = first:Sum rest:(_ @Here @Relation _ @Sum)* {
  if (rest.length === 0) return first;
  const operands = [first, ...rest.map((link) => link[2])];
  return { kind: 'chain', operands, relations: rest.map((link) => link[1]), place: rest[0][0] };
}

Sum = first:Product rest:(_ place:Here operator:Plus _ right:Product { return { operator, place, right }; })*
  { return rest.reduce(infix, first); }

Product = first:Signed rest:(_ place:Here operator:Times _ right:Signed { return { operator, place, right }; })*
  { return rest.reduce(infix, first); }

Signed = Deeper found:(Negation / Power)? Back &{ return found; } { return found; }

Negation = sign:Sign _ operand:Signed
  { return sign === '+' ? operand : { kind: 'prefix', operator: '-', operand, place: here() }; }

Power = left:Call rest:(_ place:Here Caret _ right:Signed { return { operator: '^', place, right }; })?
  { return rest ? infix(left, rest) : left; }

Call
  = Number
  / Binder
  / Mean
  / Conditional
  / callee:Name lists:(_ Open _ @Expression|1.., Comma| _ ')')*
    { return lists.reduce((callee, args) => ({ kind: 'call', callee, args, place: here() }), callee); }
  / Round _ @Expression _ ')'
  / Square _ condition:Expression _ ']' { return { kind: 'indicator', condition, place: here() }; }

Conditional = If _ condition:Expression _ 'then' End _ yes:Expression _ 'else' End _ no:Expression
  { return { kind: 'if', condition, yes, no, place: here() }; }

Binder = binder:BinderName _ '(' _ groups:Bindings|1.., Comma| _ ':' _ body:Expression _ ')'
  { return { kind: 'binder', binder, over: groups.flat(), body, place: here() }; }

Bindings = names:Name|1.., Comma| _ In _ set:Set { return names.map((name) => ({ name, set })); }

Mean = letter:MeanName _ '(' _ names:Name|1.., Comma| _ Tilde _ law:Expression
    each:(_ 'for' End _ name:Name _ In _ set:Set { return { name, set }; })? _ ':' _ body:Expression _ ')'
  { return { kind: 'mean', letter, names, law, ...(each && { each }), body, place: here() }; }

// Every recursion passes between these two, whether or not it matches.
Deeper = '' { if (++depth > nesting) error(`this is nested more than ${nesting} deep: name its parts with "let"`); }
Back = '' { depth--; }
Here = '' { return here(); }

// Tokens. A quoted name is what an error says was expected.

Name 'a name' = !Keyword (Letter NamePart* / '∞')
  { return { kind: 'name', name: text() === '∞' ? 'inf' : text().normalize(), place: here() }; }
Letter = [\p{L}_]
NamePart = [\p{L}\p{M}0-9_'′₀-₉₊₋]
End = !NamePart
Keyword = ('in' / 'if' / 'then' / 'else' / 'and' / 'or' / 'not' / 'for' / 'claim' / 'define' / 'let' / 'assume' / 'show') End

Number 'a number' = ([0-9]+ ('.' [0-9]+)? / '.' [0-9]+) ('e'i [+-]? [0-9]+)?
  { return { kind: 'number', digits: text(), place: here() }; }

Id 'an id' = $([\p{L}0-9] [\p{L}0-9._-]*)
Words 'some text' = $.+

BinderName 'a name' = @('sum' / 'prod' / 'min' / 'max' / 'all' / 'some') &(_ '(' _ Name|1.., Comma| _ In)
MeanName 'a name' = @[EP] &(_ '(' _ Name|1.., Comma| _ Tilde)
If 'an expression' = 'if' End
Round 'an expression' = '('
Square 'an expression' = '['
Sign 'an expression' = Plus
NotSign 'an expression' = 'not' End / '¬'
Open 'an operator' = '('
Caret 'an operator' = '^'
Plus 'an operator' = '+' / [-−] { return '-'; }
Times 'an operator' = '/' / [*·⋅×] { return '*'; }
AndSign 'an operator' = 'and' End / '∧'
OrSign 'an operator' = 'or' End / '∨'
Implies 'an operator' = '=>' / '⇒'
Iff 'an operator' = '<=>' / '⇔'
Relation 'an operator'
  = ('<=' !'>' / '≤') { return '<='; }
  / ('>=' / '≥') { return '>='; }
  / ('!=' / '≠') { return '!='; }
  / @'=' !'>'
  / @'<' !'='
  / '>'
In '"in"' = 'in' End / '∈'
Tilde '"~"' = [~∼]
Comma = _ ',' _
_ 'space' = [ \t\n\p{Zs}]*
