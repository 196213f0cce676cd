// Opens HTML reports in headless Chromium, offline, on a wide and a narrow screen. Screenshots go to reports/.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const HOSTILE = `</p><img src=x onerror="document.title='run'"><script>document.title='run'</script> & "${'long'.repeat(60)}"`;

mkdirSync('reports', { recursive: true });
writeFileSync(
  'reports/hostile.mjs',
  `import { atMost, claim, oneOf, probabilities } from 'noisecheck';
const text = ${JSON.stringify(HOSTILE)};
const common = { statement: text, topic: text, remark: text, forAll: { p: probabilities, [text]: oneOf([text]) } };
export const refuted = claim({ ...common, id: 'refuted', check: ({ p }) => atMost(p, 0, text) });
export const holds = claim({ ...common, id: 'holds', assuming: { [text]: ({ p }) => p.lt(1) }, check: ({ p }) => p.lt(1) });
export const throws = claim({ ...common, id: 'throws', check() { throw new Error(text); } });`,
);
const hostile = spawnSync(process.execPath, [
  'dist/bin/noisecheck.js',
  'verify',
  '--file',
  'reports/hostile.mjs',
  '--html',
  'reports/hostile.html',
]);
assert.equal(hostile.status, 1, `${hostile.stderr}`);

const run = JSON.parse(readFileSync('reports/verify.json', 'utf8'));
const browser = await chromium.launch({
  executablePath: process.argv[2],
  args: ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});

async function open(name, width) {
  const page = await browser.newPage({ viewport: { width, height: 1400 }, offline: true });
  const url = pathToFileURL(resolve(`reports/${name}.html`)).href;
  const faults = [];
  page.on('request', (request) => request.url() === url || faults.push(request.url()));
  page.on('console', (message) => faults.push(message.text()));
  await page.goto(url);
  await page.screenshot({ path: `reports/${name}-${width}.png` });
  assert.deepEqual(faults, []);
  const found = await page.evaluate(() => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    const links = [...document.querySelectorAll('a')].map((link) => link.getAttribute('href'));
    return {
      width: document.documentElement.scrollWidth,
      active: document.querySelectorAll('script, img, iframe, [onerror]').length,
      deadLinks: links.filter((href) => !document.getElementById(href.slice(1))),
    };
  });
  assert.deepEqual(found, { width, active: 0, deadLinks: [] });
  return page;
}

try {
  for (const width of [1100, 360]) {
    const page = await open('verify', width);
    const cards = await page.$$eval('article[id]', (all) =>
      all.map((card) => ({
        id: card.id,
        textContent: card.textContent,
        math: card.querySelector('.statement math')?.textContent,
        needs: [...card.querySelectorAll('summary')].filter((each) => each.querySelector('math')).length,
      })),
    );
    assert.deepEqual(
      cards.map(({ id }) => id),
      run.claims.map(({ id }) => `claim-${id}`),
    );
    for (const [i, { statement, evidence, hypotheses, counterexample, line }] of run.claims.entries()) {
      const values = counterexample?.sides.map(({ value }) => value.replace(/(?<![\p{L}\d])-(?=\d)/gu, '−')) ?? [];
      // A formula, which has a line, is typeset.
      const needed = hypotheses.filter((each) => each.counterexample).length;
      if (line) assert(cards[i].math && cards[i].needs >= needed, `${cards[i].id} lacks its mathematics`);
      const words = line ? [] : [statement, ...hypotheses.map(({ name }) => name)];
      for (const text of [evidence, ...words, ...values]) {
        assert(cards[i].textContent.includes(text), `${cards[i].id} lacks ${text}`);
      }
    }
    const section = (name) => page.locator('section', { has: page.getByRole('heading', { name, exact: true }) });
    assert.equal(await section('What survives which noise').locator('tbody tr', { hasText: '✓' }).count(), 4);
    assert.equal(await section('Errata').locator('.case').count(), 9);
    assert.equal(await page.locator('figure svg:visible').count(), 4);

    const own = await open('hostile', width);
    assert.deepEqual(await own.locator('.statement').allTextContents(), [HOSTILE, HOSTILE, HOSTILE]);
  }
} finally {
  await browser.close();
}
console.log(`The report shows ${run.claims.length} claims, and keeps a user's text as text.`);
