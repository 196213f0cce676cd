// Stored data keeps opening. The fixtures were written by releases: add to them, and never change them.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claims } from '../../properties/index.ts';
import { replayCase } from '../../src/claims/verdict.ts';
import { folderWith, noisecheck, ROOT } from '../noisecheck.ts';

const FIXTURES = join(ROOT, 'tests/compatibility/fixtures');
const fixture = (name) => readFileSync(join(FIXTURES, name), 'utf8');

/** A digest of the first input that each subject gets, when the saved cases lie beside its gate file. */
function firstInputs(subjects) {
  const cwd = folderWith({
    'gate.mjs.cases.json': fixture('gate-cases-1.json'),
    'gate.mjs': `import { appendFileSync } from 'node:fs';
const seen = new Set();
export default ${JSON.stringify(subjects)}.map((subject) => ({ ...subject, run(input) {
  if (!seen.has(subject)) appendFileSync(__dirname + '/calls.jsonl', JSON.stringify([subject.name, Object.entries(input).sort()]) + '\\n');
  seen.add(subject);
  throw new Error('recorded');
} }));`,
  });
  noisecheck(['gate', 'gate.mjs', '--runs', '1', '--jobs', '1', '--no-save'], { cwd });
  const calls = readFileSync(join(cwd, 'calls.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  const digest = (input) => createHash('sha256').update(JSON.stringify(input)).digest('hex').slice(0, 16);
  return Object.fromEntries(calls.reverse().map(([name, input]) => [name, digest(input)]));
}

describe('version 1', () => {
  test('of saved gate cases gives each of the 14 kinds the same input', () => {
    const { subjects, digests } = JSON.parse(fixture('gate-subjects-1.json'));
    expect(new Set(subjects.map(({ kind }) => kind)).size).toBe(14);
    expect(firstInputs(subjects)).toEqual(digests);
  });

  // The second holds cases that 739907b drew for the claims that are now formulas.
  test.each(['claim-cases-1.json', 'claim-cases-1-restated.json'])('of %s opens, with the same verdicts', (name) => {
    for (const { id, verdict, case: saved } of JSON.parse(fixture(name))) {
      const claim = claims.find((each) => each.id === id);
      expect([id, replayCase(claim, saved).verdict]).toEqual([id, verdict]);
    }
  });

  test('of the protocol is still spoken', () => {
    const command = ['gate', '--exec', 'node protocol-1.mjs', '--no-save', '--json'];
    const { subjects } = noisecheck(command, { cwd: FIXTURES }).json();
    expect(subjects.map(({ verdict }) => verdict)).toEqual(['pass', 'fail', 'known']);
    expect(subjects[1].failures[0]).toMatchObject({
      input: { labels: [0, 1], scores: [0, 0] },
      got: 0,
      expected: '1/2',
    });
  });
});
