// Random programs in the part of JavaScript that the interpreter runs, and now and then just outside it.
// Each is a function of two fractions p and q, a whole number n, and a list `eta` with one fraction for each atom.
import seedrandom from 'seedrandom';

/** A name has one type, and there are few names, so that declarations often hide one another. */
const NAMES = {
  int: ['i', 'j'],
  fraction: ['x', 'y'],
  bool: ['b'],
  any: ['u'],
  list: ['xs', 'ys'],
  rows: ['rows'],
  object: ['o'],
  fn: ['f'],
  atoms: ['zs'],
};

const START = `let fuel = 12, i = 1, j = 2, x = p, y = HALF, b = true, u, xs = [p, ONE, q], ys = [HALF], rows = [xs, [q]];
let o = { x: q, xs: ys }, f = (x) => x.add(y), zs = eta;
const log = [];`;

/** Ends loops and recursion. */
const TICK = "if (--fuel < 0) throw 'tired';";

// <type> stands for an expression of that type, and @type for a name. A rule under `rare` is often refused, or throws.
const RULES = {
  int: {
    simple: '@int ¦ @int ¦ 0 ¦ 1 ¦ 2 ¦ 3 ¦ (-1) ¦ @list.length',
    usual: `(<int> <arithmetic> <int>) ¦ (@int++) ¦ (--@int) ¦ (@int += <int>) ¦ (<bool> ? <int> : <int>) ¦ <list>.length
      ¦ <fraction>.sign ¦ <fraction>.compare(<fraction>) ¦ Math.max(<int>, <int>) ¦ @list.push(<fraction>)
      ¦ @list.unshift(<fraction>) ¦ <list>.findIndex(<test>) ¦ <list>.findLastIndex(<test>) ¦ Object.keys(<object>).length
      ¦ [<int>, <int>].indexOf(<int>) ¦ (function () { return arguments.length; })(...<list>) ¦ Number(<bool>)
      ¦ [...<list>.keys()].reduce((i, j) => i + j, 0)`,
    rare: 'n ¦ (n * <int>) ¦ (-n) ¦ eta.length ¦ (<int> / <int>) ¦ (<int> % <int>) ¦ (<int> ** <int>) ¦ (+<any>) ¦ (~<int>)',
  },
  index: { simple: '0 ¦ 0 ¦ 1 ¦ 2', usual: '0 ¦ 1 ¦ @list.length', rare: "<int> ¦ <primitive> ¦ 'length'" },
  arithmetic: { simple: '+ ¦ - ¦ * ¦ & ¦ | ¦ ^ ¦ >>' },
  order: { simple: '< ¦ <= ¦ > ¦ >= ¦ === ¦ !== ¦ == ¦ !=' },
  logical: { simple: '&& ¦ || ¦ ??' },
  fraction: {
    simple: '@fraction ¦ @fraction ¦ p ¦ q ¦ ZERO ¦ ONE ¦ HALF ¦ RARE',
    usual: `<fraction>.add(<operand>) ¦ <fraction>.sub(<operand>) ¦ <fraction>.mul(<operand>) ¦ <fraction>.div(<operand>)
      ¦ <fraction>.min(<operand>) ¦ <fraction>.max(<operand>) ¦ <fraction>.abs() ¦ <fraction>.neg() ¦ <fraction>.complement()
      ¦ <fraction>.pow(<int> % 3) ¦ <fraction>.ifLess(<operand>, <operand>, <operand>) ¦ rational(<int>, 3)
      ¦ <fraction>.mulAdd(<fraction>, <fraction>, <fraction>) ¦ (<list>[<index>] ?? ZERO) ¦ (<list>.at(<int>) ?? ONE)
      ¦ (@list.pop() ?? ZERO) ¦ (@list.shift() ?? ZERO) ¦ (<list>.find(<test>) ?? ONE) ¦ (<list>.findLast(<test>) ?? ONE)
      ¦ sum(<list>) ¦ least(<list>) ¦ greatest(<list>) ¦ <object>.x ¦ <fn>(<fraction>) ¦ @fn(<fraction>)
      ¦ (@fraction = <fraction>) ¦ (<effect>, <fraction>) ¦ (<bool> ? <fraction> : <fraction>)
      ¦ <list>.reduce((x, y) => (<effect>, x.add(y))) ¦ <list>.reduceRight((x, y, i) => <fraction>, <fraction>)
      ¦ sum(<atoms>) ¦ greatest(<column>) ¦ <column>[0] ¦ <atoms>.reduce((x, y) => x.add(y.mul(q)), <fraction>)
      ¦ new Pair(<fraction>, <fraction>).total ¦ new Weighted(<fraction>).scaled(<fraction>) ¦ rational(n + <int>)`,
    rare: `<list>[<index>] ¦ <fraction>.max(<operand>, <operand>) ¦ greatest(<list>, <operand>) ¦ least(<column>, ONE)
      ¦ (<any>).x ¦ dot(<list>, <list>) ¦ <fraction>.add() ¦ <fraction>.mulAdd(<fraction>) ¦ <fraction>.pow(<any>)`,
  },
  operand: { simple: "@fraction ¦ 0 ¦ 2 ¦ '1/3' ¦ 0.1 ¦ 2n", usual: '<fraction> ¦ <fraction> ¦ <int>', rare: '<any>' },
  bool: {
    simple: '@bool ¦ true ¦ false ¦ p.eq(RARE) ¦ @fraction.lt(HALF)',
    usual: `<fraction>.lt(<operand>) ¦ <fraction>.ge(<operand>) ¦ <fraction>.eq(<operand>) ¦ <fraction>.gt(<operand>)
      ¦ (<int> <order> <int>) ¦ (n <order> <int> / 2) ¦ (!<any>) ¦ (<bool> <logical> <bool>) ¦ <list>.every(<test>)
      ¦ <list>.some(<test>) ¦ <atoms>.every((x) => <pureTest>) ¦ <atoms>.some((x) => <pureTest>) ¦ Array.isArray(<any>)
      ¦ (<any> instanceof <class>) ¦ (<key> in <object>) ¦ (<any> == null) ¦ Boolean(<any>)
      ¦ [<primitive>, <primitive>].includes(<int>) ¦ (\`\${p.add(<fraction>)};\` === \`\${q};\`)`,
    rare: '(<any> <order> <any>) ¦ (<key> in <any>) ¦ (<any> instanceof <any>) ¦ <list>.includes(<any>) ¦ (delete o.x)',
  },
  class: { simple: 'Object ¦ Array ¦ Rational ¦ Error ¦ TypeError ¦ RangeError ¦ Pair ¦ Weighted' },
  key: { simple: "'x' ¦ 'xs' ¦ 'y' ¦ '0' ¦ 'length' ¦ 'toString'" },
  primitive: { simple: "0 ¦ (-0) ¦ 2 ¦ 2.5 ¦ (-1) ¦ NaN ¦ '' ¦ '1' ¦ 'a' ¦ true ¦ null ¦ undefined ¦ 1n ¦ Infinity" },
  any: {
    simple: '@any ¦ @fraction ¦ @list ¦ @int ¦ @object ¦ @fn ¦ <primitive>',
    usual: `<int> ¦ <fraction> ¦ <bool> ¦ <list> ¦ <rows> ¦ <object> ¦ <fn> ¦ <atoms> ¦ (typeof <any>) ¦ (void <any>)
      ¦ (<primitive> <arithmetic> <primitive>) ¦ (<primitive> < <primitive>) ¦ (<any> <logical> <any>) ¦ (-<primitive>)
      ¦ (@any <logical>= <any>) ¦ <object>[<key>] ¦ <object>.y?.neg() ¦ <object>.none?.(<any>).x ¦ <list>[<index>]
      ¦ \`\${<list>}:\${<primitive>}\` ¦ <list>.join('; ') ¦ String(<fraction>) ¦ JSON.stringify(<list>)
      ¦ Object.entries(<object>) ¦ Object.values(<list>) ¦ [...<list>.entries()] ¦ 'a,b'.split(',') ¦ new RangeError('no')`,
    rare: `(<any> + <any>) ¦ \`\${<any>}\` ¦ JSON.stringify(<any>) ¦ <list>.join(<any>) ¦ <any>[<key>] ¦ <any>(<any>) ¦ [...<any>]
      ¦ Array(<primitive>) ¦ Array.from({ length: <primitive> }) ¦ Array.from(<any>, <any>) ¦ Object.assign(<any>)
      ¦ Object.fromEntries([<any>]) ¦ <list>.<method>(<any>) ¦ [].<method>(<any>) ¦ <atoms>.<method>(<any>) ¦ ({ ...<any> })
      ¦ Array(2).<method>(<test>) ¦ (function () { return typeof this; })() ¦ new Early(<any>) ¦ (0, <fraction>.toString)()
      ¦ ((x) => { x = ONE; return function (x) { x = ZERO; return arguments[0]; }(x); })() ¦ Math.abs(<any>)`,
  },
  method: {
    simple: `map ¦ filter ¦ every ¦ some ¦ find ¦ flat ¦ flatMap ¦ forEach ¦ reduce ¦ concat ¦ at ¦ slice ¦ fill ¦ indexOf
      ¦ includes ¦ join ¦ toSorted ¦ with ¦ splice ¦ toString`,
  },
  test: {
    simple: '(x) => x.lt(HALF)',
    usual:
      '(x, i) => <bool> ¦ (x, i, xs) => (<effect>, <bool>) ¦ (y) => <any> ¦ (x) => { <statements> return <bool>; }',
  },
  list: {
    simple: '@list ¦ @list ¦ @list ¦ [p, q] ¦ [ONE] ¦ []',
    usual: `[<fraction>, <fraction>] ¦ [...<list>, <fraction>] ¦ <list>.map(<fn>) ¦ <list>.map((x, i, ys) => (<effect>, <fraction>))
      ¦ <list>.filter(<test>) ¦ <list>.flatMap((x) => <list>) ¦ <list>.concat(<list>, <fraction>) ¦ <list>.slice(<int>, <int>)
      ¦ <list>.toReversed() ¦ <list>.reverse() ¦ <list>.sort((x, y) => x.compare(y)) ¦ <list>.toSorted((x, y) => <int>)
      ¦ <list>.with(<index>, <fraction>) ¦ <list>.splice(<int>, 1, <fraction>) ¦ <list>.toSpliced(<int>, <int>)
      ¦ <list>.fill(<fraction>, <int>) ¦ Array(2).fill(<fraction>) ¦ <rows>.flat() ¦ <rows>.map(sum) ¦ <object>.xs
      ¦ Array.from({ length: <int> % 4 }, (_, i) => <fraction>) ¦ Array.from(<list>, (x) => { ${TICK} <effect>; return x; })
      ¦ Array.from(<list>.entries(), ([i, x]) => { ${TICK} <effect>; return x; }) ¦ ((...xs) => xs)(<fraction>, ...<list>)
      ¦ scale(<list>, <operand>)`,
    rare: 'Array(2) ¦ [<fraction>, , <fraction>] ¦ [...Array(2)] ¦ Array(2).fill(p, 1) ¦ (<any>) ¦ Array.from(<rows>, sum)',
  },
  rows: { simple: '@rows', usual: '[<list>, <list>] ¦ <list>.map(() => @list) ¦ <rows>.concat([<list>])' },
  object: {
    simple: '@object',
    usual: `({ x: <fraction>, xs: <list> }) ¦ ({ ...<object>, [<key>]: <fraction>, x, xs }) ¦ Object.assign(<object>, { y })
      ¦ Object.fromEntries(Object.entries(<object>)) ¦ ({ x, xs, twice() { return this.x.mul(2); }, y })`,
  },
  fn: {
    simple: '((x) => x.neg())',
    usual: `((x) => <fraction>) ¦ ((y, x = <fraction>) => <fraction>) ¦ ((x) => { ${TICK} <statements> return <fraction>; })
      ¦ (function f(x) { ${TICK} return <bool> ? x : f(<fraction>); }) ¦ (() => { let y = <fraction>; return (x) => (y = y.add(x)); })()`,
    rare: '((x, y = xs[0], xs = [ONE]) => y) ¦ (function f(x) { f = x; return x; })',
  },
  pure: {
    simple: 'x ¦ x.mul(q) ¦ x.add(y) ¦ x.max(HALF) ¦ x.sub(eta[0]) ¦ x.add(@list[0] ?? 0) ¦ q.div(x)',
    rare: '<fraction>',
  },
  pureTest: { simple: 'x.lt(HALF) ¦ x.eq(RARE) ¦ x.ge(y) ¦ eta.every((y) => y.le(x)) ¦ b', rare: '<bool>' },
  column: {
    simple: 'eta',
    usual:
      '<column>.map((x) => <pure>) ¦ eta.map((x, i) => x.add(<column>[i])) ¦ Array.from(eta.entries(), ([, x]) => <pure>)',
  },
  atoms: {
    simple: 'eta ¦ @atoms',
    usual: `<column> ¦ <atoms>.map((x) => <pure>) ¦ <atoms>.filter((x) => <pureTest>) ¦ <atoms>.flatMap((x) => [x, <pure>])
      ¦ [...<atoms>, ...<list>] ¦ <atoms>.concat(<list>) ¦ [...<atoms>, @list].flat() ¦ eta.map(() => @list).flat()`,
  },
  effect: {
    simple: '@int++ ¦ @list.pop() ¦ @list.push(ONE) ¦ log.push(@fraction) ¦ (@list[1] = RARE)',
    usual: `log.push(<any>) ¦ (@list[<index>] = <fraction>) ¦ (@fraction = <fraction>) ¦ (@list = <list>) ¦ (@fn = <fn>)
      ¦ (@object.x = <fraction>) ¦ @list.splice(<int>, 1) ¦ @list.reverse() ¦ (@list.length = <index>) ¦ (@atoms = <atoms>)
      ¦ ([@fraction, @fraction = <fraction>] = <list>) ¦ ([@list[0], @list[1] = ONE] = @list) ¦ (@bool <logical>= <bool>)
      ¦ ([log[i++ & 1] = i, ...@list] = [undefined, ...<list>]) ¦ ({ x: @object[(<effect>, 'y')], ...@any } = @object)
      ¦ <list>.forEach(<test>) ¦ @rows[0].push(<fraction>) ¦ <any>`,
    rare: '((<any>)[<key>] = <any>) ¦ (@any += <any>) ¦ (@any++) ¦ (@list.length = <int>)',
  },
  statement: {
    simple: '<effect>; ¦ log.push(<any>);',
    usual: `<effect>; ¦ <effect>; ¦ log.push(<any>); ¦ if (<bool>) <block> ¦ if (<any>) <block> else <block> ¦ <block>
      ¦ if (<bool>) return <any>; ¦ if (<bool>) throw <any>; ¦ try <block> catch (u) { log.push(u); <statements> }
      ¦ try { log.push(<fraction>); } catch { <statements> } ¦ for (let i = 0; i < 3; i++) <turn>
      ¦ for (let j = 0; j < 2; j++) { @fn = () => rational(j); j += <index>; ${TICK} } ¦ while (<bool>) <turn>
      ¦ for (const x of <list>) <turn> ¦ for (const [i, y] of @list.entries()) <turn> ¦ for (const j of @list.keys()) <turn>
      ¦ for (const u in <object>) <turn> ¦ for (const u in @list) <turn> ¦ for (const x of <atoms>) if (<pureTest>) throw 1;
      ¦ { const keys = @list.entries(); <effect>; log.push([...keys]); }
      ¦ switch (<int>) { case 0: <statement> case <int>: <statement> break; default: <statement> case 2: <statement> }`,
    rare: `try <block> finally <block> ¦ do <turn> while (<bool>); ¦ if (<bool>) { var hidden = 1; } ¦ log.push(hidden);
      ¦ { function hidden() {} } ¦ { log.push(typeof hidden); if (b) return 0; class hidden {} }
      ¦ try { throw [undefined, ONE]; } catch ([x = y, y]) { log.push(x); } ¦ switch (<int>) { case 0: let x; case 1: x = p; }`,
  },
  statements: { simple: '<statement>', usual: '<statement> ¦ <statement> <statement>' },
  block: {
    simple: '{ <statement> }',
    usual: '{ <statements> } ¦ { <declaration> <statements> } ¦ { <declaration> <statements> }',
    rare: '{ <effect>; <declaration> <statement> } ¦ { x = ONE; let x; } ¦ { const x = x; }',
  },
  declaration: {
    simple: `let x = y.add(1); ¦ let y = x.neg(); ¦ let i = j; ¦ let u; ¦ let xs = [...ys]; ¦ let { x, xs = [] } = o;
      ¦ let [x = ZERO, , ...ys] = xs; ¦ let { xs: [y = ONE], ...u } = o; ¦ function f(x) { return x.mul(y); }`,
    usual: 'let u = <fraction>; ¦ const b = <int> < 1; ¦ let rows = [<list>]; ¦ let y = <int> < 1 ? p : q, j = 0;',
    rare: 'let x = <fraction>; ¦ const xs = <list>;',
  },
  turn: {
    simple: `{ ${TICK} log.push([i, j, x, y]); <effect>; }`,
    usual: `{ ${TICK} <statements> log.push([i, j, x, y]); } ¦ { ${TICK} if (<bool>) continue; <statement> if (<bool>) break; }`,
  },
};

const SHARE = { simple: 0.25, rare: 0.03 };
const DEPTH = 4;

/** The text of a function. The same seed gives the same text. */
export function randomProgram(seed) {
  const random = seedrandom(`${seed}`);
  const pick = (options) => options[Math.floor(random() * options.length)];
  const expand = (text, depth) =>
    text.replace(/<(\w+)>|@(\w+)/g, (_, type, named) => {
      if (named) return pick(NAMES[named]);
      const { simple, usual = simple, rare = usual } = RULES[type];
      const draw = random();
      const rules = depth <= 0 || draw < SHARE.simple ? simple : draw < 1 - SHARE.rare ? usual : rare;
      return expand(pick(rules.split('¦')).trim(), depth - 1);
    });
  const body = expand('<statement>\n'.repeat(pick([1, 2, 3, 4])), DEPTH);
  const mode = pick(["'use strict';", '']);
  return `function (p, q, n, eta) { ${mode}\n${START}\n${body}return [log, i, j, x, y, b, u, xs, ys, rows, o, zs, f(q)];\n}`;
}
