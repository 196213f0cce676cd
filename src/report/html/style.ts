export const STYLE = `
:root { color-scheme: light; --ink: #1d2125; --soft: #59626b; --line: #d8dde2; --wash: #f5f7f9; --good: #11663b; --bad: #b3261e; --flag: #8a4b00; }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem 4rem; max-width: 60rem; color: var(--ink); background: #fff; font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 .5rem; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.75rem 0 .75rem; padding-bottom: .25rem; border-bottom: 2px solid var(--ink); font-size: 1.4rem; }
h3 { margin: 2rem 0 .5rem; font-size: 1.15rem; }
h4 { margin: 0; font-size: 1rem; }
p { margin: .4rem 0; }
a { color: #0b5cad; }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1rem; margin: .75rem 0; }
code { font: .92em ui-monospace, monospace; }
.soft { color: var(--soft); font-size: .92rem; }
.proof { white-space: pre-wrap; margin-block: .2rem; }
.scroll { max-width: 100%; overflow-x: auto; }
.scroll table { white-space: nowrap; }
table { border-collapse: collapse; }
th, td { padding: .3rem 1rem .3rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
.cards table { width: 100%; overflow-wrap: normal; }
article { margin: .75rem 0; padding: .7rem 1rem; border: 1px solid var(--line); border-left: 4px solid var(--good); border-radius: 4px; break-inside: avoid; }
article.refuted { border-left-color: var(--flag); }
article.failed { border-color: var(--bad); }
.verdict { color: var(--good); font-size: .92rem; }
.refuted .verdict { color: var(--flag); }
.failed .verdict, p.failed { color: var(--bad); font-weight: 600; }
.statement { font-size: 1.05rem; }
.math { display: inline-block; max-width: 100%; overflow: auto hidden; padding: .15em 0; vertical-align: middle; }
.case { margin: .5rem 0; padding: .5rem .8rem; border-radius: 4px; background: var(--wash); }
.case p { margin: .15rem 0; }
.matrix { display: flex; align-items: center; gap: .5rem; margin: .5rem 0; }
.matrix table { border-collapse: separate; border: solid var(--ink); border-width: 0 1.5px; border-radius: .5rem; }
.matrix td { padding: .1rem .6rem; border: 0; text-align: right; }
summary { cursor: pointer; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr)); gap: 1rem; align-items: start; }
figure { margin: 0; break-inside: avoid; }
figure svg { width: 100%; height: auto; }
figcaption { padding: 0 1rem; }
@media (max-width: 44rem) {
  .cards thead { display: none; }
  .cards table, .cards tbody, .cards tr, .cards td { display: block; overflow-wrap: anywhere; }
  .cards tr { padding: .5rem 0; border-bottom: 1px solid var(--line); }
  .cards td { padding: 0; border: 0; }
  .cards td:first-child { font-weight: 600; }
  .cards td + td::before { content: attr(data-label) ": "; color: var(--soft); }
}
@media print { nav { display: none; } ::details-content { content-visibility: visible; } }
`;
