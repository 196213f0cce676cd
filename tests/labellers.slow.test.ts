import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { links, sampleCrowd } from '../src/asymptotics/index.ts';
import { folderWith, noisecheck } from './noisecheck.ts';

describe('asymptotics', () => {
  test('gives both limits for each m, even or odd', () => {
    const { link, norm, rows, crossover } = noisecheck(['asymptotics', '--labellers', '3,4', '--json']).json();
    expect({ link, norm, crossover }).toEqual({ link: 'logistic', norm: 1, crossover: null });
    const vote = { norm: expect.closeTo(1.54296250708247, 11), variance: expect.closeTo(2.41275186761461, 11) };
    const allLabels = (m) => ({ norm: expect.closeTo(1, 11), variance: expect.closeTo(4.83977995240212 / m, 11) });
    expect(rows).toMatchObject([3, 4].map((m) => ({ m, vote, allLabels: allLabels(m) })));
  });

  test('says when the vote wins, and draws it', () => {
    const cwd = folderWith();
    const flags = ['--link', 'lapse', '--norm', '4', '--labellers', '11,1001', '--plot', 'cost.svg'];
    const { stdout } = noisecheck(['asymptotics', ...flags], { cwd });
    expect(stdout).toMatch(/11 +1\.830 +0\.2037 +8\.830 +0\.2875 +4\.825× +99\.5% +1\.411×/);
    expect(stdout).toContain('from m = 303 on');
    expect(readFileSync(join(cwd, 'cost.svg'), 'utf8')).toMatch(/^<svg(?!.*NaN).*>1001</s);
  });

  test.each([
    [['--link', 'logit'], /Allowed choices are logistic/],
    [['--norm', '0'], /from 0.01 to 100/],
    [['--labellers', '3,0'], /whole number from 1/],
  ])('refuses %j', (flags, message) => {
    expect(noisecheck(['asymptotics', ...flags])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});

describe('experiment labellers', () => {
  const experiment = (flags, cwd) => noisecheck(['experiment', 'labellers', ...flags], { cwd });
  const csv = (header, rows) => `${[header, ...rows].join('\n')}\n`;

  // Nine logistic labellers, as counts, and in wide and long form with the positive votes spread over the columns.
  const { features, votes } = sampleCrowd(
    { link: links.logistic, norm: 1 },
    { items: 600, labellers: 9, dimension: 2 },
    1,
  );
  const ballots = votes.positives.map((count, i) => Array.from({ length: 9 }, (_, j) => +((4 * j + i) % 9 < count)));
  const FILES = {
    'counts.csv': csv(
      'item,no,yes',
      votes.positives.map((count, i) => `i${i},${9 - count},${count}`),
    ),
    'wide.csv': csv(
      'item,a,b,c,d,e,f,g,h,i',
      ballots.map((row, i) => `i${i},${row}`),
    ),
    'long.csv': csv(
      'worker;label;task',
      ballots.flatMap((row, i) => row.map((vote, j) => `w${j};${2 * vote - 1};i${i}`)),
    ),
    'features.csv': csv('item,u,v', features.map((row, i) => `i${i},${row}`).reverse()),
    'truth.csv': csv(
      'item,truth',
      features.map(([x], i) => `i${i},${x > 0}`),
    ),
  };

  test('simulated errors lie on the theory', () => {
    const { data, rows } = experiment(['--labellers', '11,2', '--trials', '30', '--items', '1000', '--json']).json();
    expect(data).toEqual({ items: 1000, labellers: 11, votes: 11_000 });
    const gaps = rows.flatMap((row) =>
      Object.entries(row.theory).flatMap(([estimator, measures]) =>
        Object.entries(measures).map(([measure, predicted]) => {
          const { value, standardError } = row[estimator][measure];
          return Math.abs(value - predicted) / standardError;
        }),
      ),
    );
    expect(gaps).toHaveLength(18);
    expect(Math.max(...gaps)).toBeLessThan(5);
  });

  test('votes that follow the model meet its predictions', () => {
    const flags = [
      '--votes',
      'counts.csv',
      '--layout',
      'counts',
      '--features',
      'features.csv',
      '--truth',
      'truth.csv',
      '--trials',
      '30',
    ];
    const { data, rows, findings, expected } = experiment([...flags, '--json'], folderWith(FILES)).json();
    expect(data).toEqual({ items: 600, labellers: null, votes: 5400 });
    expect(rows.map(({ m }) => m)).toEqual([1, 3, 5, 9]);
    expect(findings.filter(({ outcome }) => outcome === 'fails')).toEqual([]);
    expect(findings).toHaveLength(7);
    expect(rows[3].allLabels.testError.value).toBeLessThan(0.05);
    // The limit is 1.543, and the penalty shrinks it a little.
    expect(expected.rows[1].normRatio).toBeCloseTo(1.5, 1);
  });

  test('labellers who always agree fail them', () => {
    const unanimous = csv(
      'item,no,yes',
      ballots.map(([vote], i) => `i${i},${9 - 9 * vote},${9 * vote}`),
    );
    const flags = ['--votes', 'unanimous.csv', '--classes', 'no,yes', '--features', 'features.csv', '--trials', '5'];
    const { stdout } = experiment(flags, folderWith({ ...FILES, 'unanimous.csv': unanimous }));
    expect(stdout).toMatch(/fails +its norm grows like √m/);
    expect(stdout).toMatch(/fails +the repaired vote has the norm of all labels/);
  });

  test('wide and long files give the same study, with held-out votes as features', () => {
    const cwd = folderWith(FILES);
    const [wide, long] = ['wide.csv', 'long.csv'].map((file) =>
      experiment(['--votes', file, '--trials', '3', '--panel', '--json'], cwd).json(),
    );
    expect(wide.data).toEqual({ items: 600, labellers: 9, votes: 5400 });
    expect(wide.rows.map(({ m }) => m)).toEqual([1, 3, 5]);
    expect([long.rows, long.expected]).toEqual([wide.rows, wide.expected]);
  });

  test('a trial whose reference fit is 0 is reported, and does not end the run', () => {
    const cwd = folderWith({
      'tiny.csv': 'id,a,b,c,d,e,g\nx,1,0,1,0,1,0\ny,0,1,0,1,0,1\nz,1,1,0,0,1,0\nq,0,0,1,1,0,1\n',
    });
    const { stdout } = experiment(['--votes', 'tiny.csv', '--trials', '30'], cwd);
    expect(stdout).toMatch(/In \d+ trials θ₀ was 0/);
    expect(stdout).not.toContain('NaN');
  });

  test('the order of the columns changes no figure', () => {
    const reversed = FILES['wide.csv'].replace(/^.+$/gm, (line) => line.split(',').reverse().join());
    const cwd = folderWith({ ...FILES, 'reversed.csv': reversed });
    const [a, b] = ['wide.csv', 'reversed.csv'].map((file) =>
      experiment(['--votes', file, '--trials', '2', '--json'], cwd).json(),
    );
    expect([b.rows, b.expected, b.findings]).toEqual([a.rows, a.expected, a.findings]);
  });

  test('a table without usual names stops, and its command works once it is completed', () => {
    const rows = ballots.slice(0, 20).flatMap((row, i) => row.map((vote, j) => `w${j},i${i},${vote}`));
    const cwd = folderWith({ 'bare.csv': rows.join('\n') });
    const { status, stderr } = experiment(['--votes', 'bare.csv'], cwd);
    expect(status).toBe(2);
    const columns = [2, 1, 3];
    const command = stderr.match(/--votes .* --layout long .*/)[0].replace(/COLUMN/g, () => columns.shift());
    const { data } = experiment(
      [...command.split(' '), '--skip-lines', '1-9,10', '--trials', '2', '--json'],
      cwd,
    ).json();
    expect(data).toEqual({ items: 19, labellers: 9, votes: 170 });
  });

  test('where only m = 1 can be drawn, it says what to supply, and that is enough', () => {
    const flags = ['--votes', 'wide.csv', '--vote-columns', 'a,b,c', '--trials', '2'];
    const { stdout } = experiment(flags, folderWith(FILES));
    expect(stdout).toMatch(/600 items, 3 labellers, 1800 votes.\nThere is nothing to compare.*--features/);
    expect(stdout).not.toContain('Overconfidence');
    expect(experiment([...flags, '--features', 'features.csv'], folderWith(FILES)).stdout).toContain('Overconfidence');
  });

  test('a file name in the plot stays text', () => {
    const cwd = folderWith({ '<b>&.csv': FILES['wide.csv'] });
    expect(experiment(['--votes', '<b>&.csv', '--trials', '2', '--plot', 'out.svg'], cwd).status).toBe(0);
    const svg = readFileSync(join(cwd, 'out.svg'), 'utf8');
    expect(svg).toContain('&#60;b&#62;&#38;.csv');
    expect(svg).not.toMatch(/<b>|NaN/);
  });

  test.each([
    [['--votes', 'none.csv'], /cannot read none.csv: there is no such file/],
    [['--features', 'features.csv'], /--features needs --votes/],
    [['--votes', 'wide.csv', '--norm', '2'], /--norm is for simulated votes/],
    [['--votes', 'wide.csv', '--labellers', '7'], /no item has over 5 votes to draw from/],
    [['--votes', 'counts.csv', '--layout', 'counts', '--panel'], /--panel needs to know who voted/],
  ])('refuses %j', (flags, message) => {
    expect(experiment(flags, folderWith(FILES))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
