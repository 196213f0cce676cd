// An assertion as code. Each is written once, in what JavaScript and Python share and a table of what they do not.
import type { Path } from '../../search/cases/shape.ts';
import type { Assertion, ResultPlace, ResultShape } from '../contract/assertion.ts';

const JAVASCRIPT = {
  and: ' && ',
  math: 'Math.',
  infinity: 'Infinity',
  fromEnd: (list: string, place: number) => `${list}.at(${place})`,
  slice: (list: string, from: number, to?: number) => `${list}.slice(${from}${to ? `, ${to}` : ''})`,
  each: (list: string, item: string, body: string) => `${list}.map((${item}, i) => ${body})`,
  hasLength: (value: string, length: number) => `Array.isArray(${value}) && ${value}.length === ${length}`,
  isNumber: (value: string) => `typeof ${value} === 'number'`,
  holdsNumbers: (value: string) => `[${value}].flat(8).every((entry) => typeof entry === 'number')`,
};

const PYTHON: typeof JAVASCRIPT = {
  and: ' and ',
  math: '',
  infinity: 'float("inf")',
  fromEnd: (list, place) => `${list}[${place}]`,
  slice: (list, from, to) => `${list}[${from}:${to || ''}]`,
  each: (list, item, body) => `[${body} for i, ${item} in enumerate(${list})]`,
  hasLength: (value, length) => `type(${value}) is list and len(${value}) == ${length}`,
  isNumber: (value) => `type(${value}) in (int, float)`,
  holdsNumbers: (value) => `${value} is not None and "'" not in repr(${value})`,
};

const at = (path: Path, result = 'got'): string => result + path.map((step) => `[${JSON.stringify(step)}]`).join('');

/** What must hold, and the numbers that it names beside `calls`, `results` and the last result, `got`. */
export function codeOf(assertion: Assertion, python: boolean): [holds: string, named?: Record<string, string>] {
  const { and, math, infinity, fromEnd, slice, each, hasLength, isNumber, holdsNumbers } = python ? PYTHON : JAVASCRIPT;
  const sum = (list: string, item: string, term: string): string => `total(${each(list, item, term)})`;
  const within = (value: string, { low, high }: { low: number; high: number }): string =>
    `${low} <= ${value}${and}${value} <= ${high}`.replaceAll('Infinity', infinity);
  const difference = (...places: readonly ResultPlace[]): string =>
    places.map(([call, ...path]) => `total(${at(path, fromEnd('results', call))})`).join(' - ');
  function hasShape(value: string, shape: ResultShape): string {
    if (shape === 'any') return holdsNumbers(value);
    const parts = Object.entries(shape);
    if (!Array.isArray(shape)) return parts.map(([name, part]) => hasShape(at([name], value), part)).join(and);
    if (shape.length === 0) return isNumber(value);
    return `${hasLength(value, shape[0])}${and}${sum(value, 'part', hasShape('part', shape.slice(1)))} == ${shape[0]}`;
  }

  switch (assertion.form) {
    case 'shape':
      return [hasShape('got', assertion.shape)];
    case 'between':
      return [within(`total(${at(assertion.path)})${assertion.minus ? ` - ${at(assertion.minus)}` : ''}`, assertion)];
    case 'length':
      return [hasLength(at(assertion.path), assertion.length)];
    case 'among':
      return [`${sum(`[${assertion.allowed.join(', ')}]`, 'label', `label == ${at(assertion.path)}`)} > 0`];
    case 'same':
      return ['changed == 0', { changed: sum('got', 'label', `label != ${fromEnd('results', -2)}[i]`) }];
    case 'count': {
      const { calls, cell } = assertion;
      const test = cell ? `y == ${cell[0]}${and}noisy[i] == ${cell[1]}` : 'y != noisy[i]';
      const count = sum(slice('results', -calls), 'noisy', sum(`${fromEnd('calls', -1)}["labels"]`, 'y', test));
      return [within('count', assertion), { count }];
    }
    case 'covers': {
      const runs = assertion.runs.map(([from, to, rate]) =>
        sum(slice('results', from, to), 'ends', `ends[0] <= ${rate}${and}${rate} <= ends[1]`),
      );
      return [`covered >= ${assertion.least}`, { covered: runs.join(' + ') }];
    }
    case 'width': {
      const [low, high] = [0, 1].map((end) => `${math}min(1, ${math}max(0, ends[${end}]))`);
      const width = `${sum(slice('results', -assertion.calls), 'ends', `${high} - ${low}`)} / ${assertion.calls}`;
      return [`width <= ${assertion.most}`, { width }];
    }
    case 'less':
      return ['lower < higher', { lower: difference(assertion.lower), higher: difference(assertion.higher) }];
    case 'order':
      return ['clean * noisy >= 0', { clean: difference(...assertion.clean), noisy: difference(...assertion.noisy) }];
  }
}
