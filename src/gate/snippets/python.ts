import { packageFile } from '../../runtime/package-files.ts';
import type { Assertion, ResultPlace, ResultShape } from '../contract/assertion.ts';
import { at, boundedText, differenceText, importsFor, inputTexts } from './inputs.ts';
import type { Script, SnippetTarget } from './script.ts';

/** A JSON string is a Python string too. */
const quote = (text: string): string => JSON.stringify(text);
const number = (value: number): string => (Number.isFinite(value) ? `${value}` : `float("${value}")`);

function hasShape(value: string, shape: ResultShape): string {
  if (shape === 'any') return `${value} is not None and "'" not in repr(${value})`;
  if (!Array.isArray(shape)) {
    return Object.entries(shape)
      .map(([name, part]) => hasShape(`${value}["${name}"]`, part))
      .join(' and ');
  }
  if (shape.length === 0) return `type(${value}) in (int, float)`;
  return `type(${value}) is list and len(${value}) == ${shape[0]} and all(${hasShape('value', shape.slice(1))} for value in ${value})`;
}

function condition(assertion: Assertion): string {
  switch (assertion.form) {
    case 'shape':
      return hasShape('got', assertion.shape);
    case 'between':
      return `${number(assertion.low)} <= ${boundedText(assertion)} <= ${number(assertion.high)}`;
    case 'length':
      return `len(${at(assertion.path)}) == ${assertion.length}`;
    case 'among':
      return `${at(assertion.path)} in [${assertion.allowed.join(', ')}]`;
    case 'labels':
      return `all(label in range(${assertion.classes}) for label in got)`;
    case 'same':
      return 'got == results[-2]';
    case 'count':
    case 'flips':
      return `${assertion.low} <= count <= ${assertion.high}`;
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
  const naming = (numbers: Record<string, readonly ResultPlace[]>): string[] =>
    Object.entries(numbers).flatMap(([name, places]) => [
      `${name} = ${differenceText(places, (call) => `results[${call}]`)}`,
      `print("${name}:", ${name})`,
    ]);
  const counting = (calls: number, test: string, words: string): string[] => [
    'labels = calls[-1]["labels"]',
    `count = sum(${test} for noisy in results[-${calls}:] for y, z in zip(labels, noisy))`,
    `print(count, "${words}")`,
  ];
  switch (assertion?.form) {
    case 'less':
      return naming({ lower: [assertion.lower], higher: [assertion.higher] });
    case 'order':
      return naming({ clean: assertion.clean, noisy: assertion.noisy });
    case 'count': {
      const { calls, from, to } = assertion;
      return counting(calls, `y == ${from} and z == ${to}`, `labels of class ${from} came back as ${to}`);
    }
    case 'flips':
      return counting(assertion.calls, 'y != z', 'labels were flipped');
    case 'covers': {
      return [
        `rates = [rate for count, rate in ${JSON.stringify(assertion.runs)} for _ in range(count)]`,
        'count = sum(low <= rate <= high for rate, (low, high) in zip(rates, results[-len(rates):]))',
        'print(count, "of", len(rates), "intervals hold the true rate")',
      ];
    }
    case 'width':
      return [
        `ends = [[min(1, max(0, end)) for end in interval] for interval in results[-${assertion.calls}:]]`,
        'width = sum(high - low for low, high in ends) / len(ends)',
        'print("mean width:", width)',
      ];
    default:
      return ['print(got)'];
  }
}

export function pythonSnippet({ imports, name }: SnippetTarget, { calls, assertion }: Script): string[] {
  const made = calls.map((call) => {
    const inputs = inputTexts(call).map(([input, text]) => `${input}=${text.replaceAll('null', 'None')}`);
    return `    dict(${inputs.join(', ')}),`;
  });
  const body = [
    'calls = [',
    ...made,
    ']',
    `imports = ${JSON.stringify(imports)}`,
    `results = replay(${quote(name)}, calls, folder=${quote(process.cwd())}, imports=imports)`,
    'got = results[-1]',
    ...preparation(assertion),
    ...(assertion ? [`assert ${condition(assertion)}, "the fault is still there"`] : []),
  ];
  return [
    '# With --pdb, this stops in the subject on its last call.',
    'import sys',
    '',
    `sys.path.insert(0, ${quote(packageFile('python'))})`,
    `from noisecheck.replay import ${importsFor(calls, assertion)}`,
    '',
    'if __name__ == "__main__":',
    ...body.map((line) => `    ${line}`),
  ];
}
