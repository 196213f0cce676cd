import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Path } from '../../search/shape.ts';
import type { Assertion, ResultShape } from '../kind/assertion.ts';
import type { Call } from '../kind/call.ts';
import { differenceText, inputTexts, isPacked } from './inputs.ts';
import type { Script, Target } from './snippet.ts';

const quote = (text: string): string => JSON.stringify(text);

const POPULATION = [
  'const population = (rows, counts, stride) => {',
  '  const sorted = rows.flatMap((row, i) => Array(counts[i]).fill(row));',
  '  return sorted.map((_, i) => structuredClone(sorted[(i * stride) % sorted.length]));',
  '};',
];

const at = (path: Path): string => `got${path.map((step) => `[${JSON.stringify(step)}]`).join('')}`;

function hasShape(value: string, shape: ResultShape): string {
  if (!Array.isArray(shape)) {
    return Object.entries(shape)
      .map(([name, part]) => hasShape(`${value}?.${name}`, part))
      .join(' && ');
  }
  if (shape.length === 0) return `typeof ${value} === 'number'`;
  return `${value}?.length === ${shape[0]} && [...${value}].every((value) => ${hasShape('value', shape.slice(1))})`;
}

function condition(assertion: Assertion): string {
  switch (assertion.form) {
    case 'shape':
      return hasShape('got', assertion.shape);
    case 'between': {
      const value = at(assertion.path);
      return `${value} !== null && ${value} >= ${assertion.low} && ${value} <= ${assertion.high}`;
    }
    case 'among':
      return `[${assertion.allowed.join(', ')}].includes(${at(assertion.path)})`;
    case 'labels':
      return `got.every((label) => Number.isInteger(label) && label >= 0 && label < ${assertion.classes})`;
    case 'same':
      return 'got.join() === results.at(-2).join()';
    case 'count':
    case 'flips':
      return `count >= ${assertion.low} && count <= ${assertion.high}`;
    case 'covers':
      return `count >= ${assertion.least}`;
    case 'width':
      return `width <= ${assertion.most}`;
    case 'above':
      return `got[${assertion.entry}] >= got[${assertion.other}]`;
    case 'order':
      return 'clean * noisy >= 0';
  }
}

/** The numbers that the condition is about. */
function preparation(assertion: Assertion | undefined, last: Call): string[] {
  const result = (call: number): string => `results.at(${call})`;
  const counting = (calls: number, test: string, words: string): string[] => [
    `const labels = ${new Map(inputTexts(last)).get('labels')};`,
    `const count = results.slice(-${calls}).flatMap((noisy) => labels.filter((y, i) => ${test})).length;`,
    `console.log(count, '${words}');`,
  ];
  switch (assertion?.form) {
    case 'order':
      return [
        `const clean = ${differenceText(assertion.clean, result)};`,
        `const noisy = ${differenceText(assertion.noisy, result)};`,
        'console.log({ clean, noisy });',
      ];
    case 'count': {
      const { calls, from, to } = assertion;
      return counting(
        calls,
        `y === ${from} && Number(noisy[i]) === ${to}`,
        `labels of class ${from} came back as ${to}`,
      );
    }
    case 'flips':
      return counting(assertion.calls, 'y !== Number(noisy[i])', 'labels were flipped');
    case 'covers': {
      const { calls, value } = assertion;
      return [
        `const count = results.slice(-${calls}).filter(([low, high]) => low <= ${value} && ${value} <= high).length;`,
        `console.log(count, 'of ${calls} intervals hold ${value}');`,
      ];
    }
    case 'width':
      return [
        'const clip = (end) => Math.min(1, Math.max(0, end));',
        `const width = results.slice(-${assertion.calls}).reduce((sum, [low, high]) => sum + clip(high) - clip(low), 0) / ${assertion.calls};`,
        "console.log('mean width:', width);",
      ];
    default:
      return ['console.log(got);'];
  }
}

/** A file that needs compiling, or imports defineGate, goes through jiti, with a stand-in for noisecheck. */
function loading({ source: { target }, imports }: Target): string[] {
  if (!imports.compiled) return [`const gate = await import(${quote(pathToFileURL(target).href)});`];
  const jiti = pathToFileURL(createRequire(import.meta.url).resolve('jiti')).href;
  return [
    `const { createJiti } = (await import(${quote(jiti)})).default;`,
    `const file = ${quote(target)};`,
    'const gate = await createJiti(file, { virtualModules: { noisecheck: { defineGate: (list) => list } } }).import(file);',
  ];
}

export function javascriptSnippet(target: Target, { calls, assertion }: Script): string[] {
  const made = calls.map(
    (call) =>
      `await subject.run({ ${inputTexts(call)
        .map((pair) => pair.join(': '))
        .join(', ')} })`,
  );
  const results =
    made.length === 1 && !(assertion && 'calls' in assertion)
      ? [`const got = ${made[0]};`]
      : ['const results = [', ...made.map((text) => `  ${text},`), '];', 'const got = results.at(-1);'];
  const body = [
    ...loading(target),
    `const subject = (await gate.default).find(({ name }) => name === ${quote(target.name)});`,
    ...(calls.some(isPacked) ? POPULATION : []),
    ...results,
    ...preparation(assertion, calls[calls.length - 1]),
    ...(assertion ? [`if (!(${condition(assertion)})) throw new Error('the fault is still there');`] : []),
  ];
  // The wrapper lets it run as a module or as a script.
  return ['(async () => {', ...body.map((line) => `  ${line}`), '})();'];
}
