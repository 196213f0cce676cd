// What to say where the grammar stops.
import { suggestion } from '../../runtime/nearest.ts';

const LINE_WORDS =
  'claim define topic for let assume show classes set expect tight remark of provided with printed correct condition'.split(
    ' ',
  );
const TYPES = 'real, in [a, b], in 1..n, simplex, positive simplex, distribution, loss or symmetric loss';

/** Each pattern is matched against the line, with ‸ where the grammar stopped. The first that matches speaks. */
const HINTS: readonly (readonly [RegExp, string])[] = [
  [/^\s*claim\b/, 'a claim starts with "claim ID", where the id is letters, digits, ".", "-" or "_"'],
  [
    /^\s*‸([-+*/^<>=≤≥≠·−⇒⇔]|(and|or|then|else)\b)/,
    'a line goes on only while a bracket is open: put (…) around the whole',
  ],
  [
    /([-+*/^<>=≤≥≠·−⇒⇔]|\b(and|or|then|else))\s*‸$/,
    'something is missing here. To go on in the next line, put (…) around the whole',
  ],
  [/\b(sum|prod|all|some)\s*\(\s*[\p{L}\d_]+\s*‸:/u, 'name the set, as in sum(x in X: …)'],
  [/\*‸\*/, 'write a power as a^2'],
  [/‸[⁰¹²³⁴-⁹⁻]/, 'write a power as a^2'],
  [/\^\s*‸\{/, 'write a long exponent in round brackets, as a^(n + 1)'],
  [/!=‸=|<‸>|‸[~/]=|\/‸=/, 'write "is not equal to" as !='],
  [/=‸=/, 'write equality with one ='],
  [/=‸</, 'write "at most" as <='],
  [/<?-‸>|‸[→↔]/, 'write "implies" as =>, and "if and only if" as <=>'],
  [/‸&/, 'write "and" as a word'],
  [/‸\|\|/, 'write "or" as a word, and a norm as a sum'],
  [/\bP\(.*‸\|/, 'write a conditional chance as a ratio of two chances'],
  [/‸\|/, 'write an absolute value as abs(a)'],
  [/[\p{L}\d)]‸!/u, 'write a factorial as prod(i in 1..n: i)'],
  [/‸!/, 'write "not" as a word'],
  [/\/‸\/|^\s*‸(\/\/|%)/, 'a comment starts with #'],
  [/^\s*for\b.*‸\{/, 'write whole numbers as in 0..1, and an interval as in [0, 1]'],
  [/\b(log|exp|sqrt|abs)\s+‸/, 'write an argument in round brackets, as log(a)'],
  [/‸\\/, 'this is not LaTeX: write names without \\, and a fraction as a / b'],
  [/‸;\s*$/, 'a line needs no ; at its end'],
  [/^\s*(let|define)\b[^=]*‸:=/, 'write a definition with a plain ='],
  [/‸(<=>|⇔)/, '<=> does not chain: join two of them with "and"'],
  [
    /^\s*for\b.*\bin\s+\p{Lu}\w*\s*‸$/u,
    'a variable is a number: write "real", or all(x in X: …) for each member of a set',
  ],
  [/^\s*for\b(?!.*(\bin\b|∈).*‸)[^(]*(\([^()]*\)[^(]*)*‸/, `expected a type: ${TYPES}`],
  [/(?<![\p{L}\d_])[EP]\s*(‸\[|\([^~]*‸(in\b|∈|:))/u, 'write a mean as E(x ~ m: …), and a chance as P(x ~ m: …)'],
  [/\b(sum|prod|min|max|all|some)\s*\([^:]*‸(for\b|~)/, 'write it as sum(x in X: …)'],
  [/\b(forall|exists|any)\s*\(?[^:]*‸/, 'write "for all" as all(x in X: …), and "there is" as some(x in X: …)'],
  [/‸(in\b|∈)\s*[[(]/, 'write membership of an interval as a chain, such as 0 <= a < 1'],
  [/[\p{L}_]‸\[/u, 'write an index in round brackets, as s(x), and a product with *'],
  [/[\d)\]]\s*‸(?!(in|if|then|else|for|and|or)\b)[\p{L}([]/u, 'write a product with *, as 2*x'],
];

/** The reason why `line` does not parse at `offset`, where the grammar wanted one of `expected`. */
export function syntaxReason(line: string, offset: number, expected: readonly string[]): string {
  const [before, after] = [line.slice(0, offset), line.slice(offset)];
  // The patterns would be slow on a very long line.
  const near = `${before.length > 300 ? `…${before.slice(-300)}` : before}‸${after.slice(0, 300)}`;
  const hint = HINTS.find(([pattern]) => pattern.test(near.replaceAll('\n', ' ')));
  if (hint) return hint[1];
  const [first] = /[\p{L}\d_]{1,40}|\S/u.exec(line) ?? [''];
  if (!LINE_WORDS.includes(first)) return `no line starts with ${quoted(first)}: ${suggestion(first, LINE_WORDS)}`;
  const [found] = /^([\p{L}\d_]{1,40}|.)/su.exec(after) ?? [];
  const isOperand = expected.includes('an expression');
  const wanted = [...new Set(expected)].filter((each) => !(isOperand && ['a name', 'a number'].includes(each)));
  return `expected ${wanted.join(' or ')}, but ${found ? `found ${quoted(found)}` : 'the line ends'}`;
}

function quoted(text: string): string {
  if (!/\p{C}/u.test(text)) return `"${text}"`;
  return `the character U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
