// Whatever worked with a release keeps working. See surface.mjs for where the fixtures come from.
import { describe, expect, test } from 'vitest';
import { claims } from '../../properties/index.ts';
import { replayCase } from '../../src/claims/verify.ts';
import { folderWith, ROOT } from '../noisecheck.ts';
import { exportsOf, fieldsOf, firstInputs, flagsOf, importFrom, readFixture, run } from './surface.mjs';

const released = readFixture('d5fd0c9.json');
const lost = (before, now) => before.filter((entry) => !now.includes(entry));

describe('the release d5fd0c9', () => {
  test('keeps its exported names and their members', () => {
    const now = exportsOf(ROOT);
    for (const [entry, names] of Object.entries(released.exports)) expect(lost(names, now[entry])).toEqual([]);
  });

  test.each(Object.entries(released.values))('keeps the values of %s', async (file, names) => {
    expect(lost(names, Object.keys(await importFrom(ROOT, file)))).toEqual([]);
  });

  test.each(Object.entries(released.flags))('keeps the flags of "noisecheck %s"', (command, flags) => {
    expect(lost(flags, flagsOf(ROOT, command))).toEqual([]);
  });

  test.each(released.json)('keeps the JSON fields of $args', ({ args, fields }) => {
    expect(lost(fields, fieldsOf(JSON.parse(run(ROOT, args))))).toEqual([]);
  });

  test('keeps the id of each claim', () => {
    const ids = claims.map(({ id }) => id);
    expect(lost(released.claims, ids)).toEqual([]);
  });
});

describe('version 1', () => {
  test('of saved gate cases gives each of the 14 kinds the same input', () => {
    const { subjects, digests } = released.gate;
    expect(new Set(subjects.map(({ kind }) => kind)).size).toBe(14);
    expect(firstInputs(ROOT, subjects, folderWith())).toEqual(digests);
  });

  test('of saved claim cases opens, with the same verdicts', () => {
    for (const { id, verdict, case: saved } of readFixture('claim-cases-1.json')) {
      const claim = claims.find((each) => each.id === id);
      expect([id, replayCase(claim, saved).verdict]).toEqual([id, verdict]);
    }
  });

  test('of the protocol is still spoken', () => {
    const { subjects } = JSON.parse(run(ROOT, ['gate', '--exec', 'node protocol-1.mjs', '--no-save', '--json']));
    expect(subjects.map(({ verdict }) => verdict)).toEqual(['pass', 'fail', 'known']);
    expect(subjects[1].failures[0]).toMatchObject({
      input: { labels: [0, 1], scores: [0, 0] },
      got: 0,
      expected: '1/2',
    });
  });
});
