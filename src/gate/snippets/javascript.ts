import { pathToFileURL } from 'node:url';
import { packageFile, WORKERS } from '../../runtime/package-files.ts';
import type { Assertion, ResultPlace, ResultShape } from '../contract/assertion.ts';
import { at, boundedText, differenceText, importsFor, inputTexts } from './inputs.ts';
import type { Script, SnippetTarget } from './script.ts';

const quote = (text: string): string => JSON.stringify(text);

function hasShape(value: string, shape: ResultShape): string {
  if (shape === 'any') return `[${value}].flat(8).every((entry) => typeof entry === 'number')`;
  if (!Array.isArray(shape)) {
    return Object.entries(shape)
      .map(([name, part]) => hasShape(`${value}?.${name}`, part))
      .join(' && ');
  }
  if (shape.length === 0) return `typeof ${value} === 'number'`;
  return `Array.isArray(${value}) && ${value}.length === ${shape[0]} && ${value}.every((value) => ${hasShape('value', shape.slice(1))})`;
}

function condition(assertion: Assertion): string {
  switch (assertion.form) {
    case 'shape':
      return hasShape('got', assertion.shape);
    case 'between': {
      const value = boundedText(assertion);
      return `${at(assertion.path)} !== null && ${value} >= ${assertion.low} && ${value} <= ${assertion.high}`;
    }
    case 'length':
      return `${at(assertion.path)}?.length === ${assertion.length}`;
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
    case 'less':
      return 'lower < higher';
    case 'order':
      return 'clean * noisy >= 0';
  }
}

/** The numbers that the condition is about. */
function preparation(assertion: Assertion | undefined): string[] {
  const naming = (numbers: Record<string, readonly ResultPlace[]>): string[] => [
    ...Object.entries(numbers).map(
      ([name, places]) => `const ${name} = ${differenceText(places, (call) => `results.at(${call})`)};`,
    ),
    `console.log({ ${Object.keys(numbers).join(', ')} });`,
  ];
  const counting = (calls: number, test: string, words: string): string[] => [
    'const { labels } = calls.at(-1);',
    `const count = results.slice(-${calls}).flatMap((noisy) => labels.filter((y, i) => ${test})).length;`,
    `console.log(count, '${words}');`,
  ];
  switch (assertion?.form) {
    case 'less':
      return naming({ lower: [assertion.lower], higher: [assertion.higher] });
    case 'order':
      return naming({ clean: assertion.clean, noisy: assertion.noisy });
    case 'count': {
      const { calls, from, to } = assertion;
      return counting(calls, `y === ${from} && noisy[i] === ${to}`, `labels of class ${from} came back as ${to}`);
    }
    case 'flips':
      return counting(assertion.calls, 'y !== noisy[i]', 'labels were flipped');
    case 'covers': {
      return [
        `const rates = ${JSON.stringify(assertion.runs)}.flatMap(([count, rate]) => Array(count).fill(rate));`,
        'const count = results.slice(-rates.length).filter(([low, high], i) => low <= rates[i] && rates[i] <= high).length;',
        'console.log(count, "of", rates.length, "intervals hold the true rate");',
      ];
    }
    case 'width':
      return [
        'const clip = (end) => Math.min(1, Math.max(0, end));',
        `const width = results.slice(-${assertion.calls}).reduce((sum, [low, high]) => sum + clip(high) - clip(low), 0) / ${assertion.calls};`,
        'console.log({ width });',
      ];
    default:
      return ['console.log(got);'];
  }
}

export function javascriptSnippet({ source, name }: SnippetTarget, { calls, assertion }: Script): string[] {
  const inputs = calls.map((call) => inputTexts(call).map(([input, text]) => `${input}: ${text}`));
  const body = [
    `const { ${importsFor(calls, assertion)} } = await import(${quote(pathToFileURL(packageFile(WORKERS.replay)).href)});`,
    'const calls = [',
    ...inputs.map((fields) => `  { ${fields.join(', ')} },`),
    '];',
    `const results = await replay(${quote(name)}, calls, { folder: ${quote(process.cwd())}, file: ${quote(source.target)} });`,
    'const got = results.at(-1);',
    ...preparation(assertion),
    ...(assertion ? [`if (!(${condition(assertion)})) throw new Error('the fault is still there');`] : []),
  ];
  // The wrapper lets it run as a module or as a script.
  return ['(async () => {', ...body.map((line) => `  ${line}`), '})();'];
}
