import { escapeMarkup } from '../escape.ts';

/** Text that is already HTML. Anything else that goes into a page is escaped. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(render).join('');
  return content === false || content === undefined ? '' : escapeMarkup(`${content}`);
}

/** A template whose values stay text. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(parts.map((part, i) => part + render(values[i])).join(''));
}

/** A table, header first, that scrolls by itself. With `cards`, a narrow screen shows each row as a card instead. */
export function table([header, ...rows]: readonly (readonly (Markup | string)[])[], cards = false): Markup {
  const head = header.map((cell) => html`<th scope="col">${cell}</th>`);
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, i) => html`<td${cards && html` data-label="${header[i]}"`}>${cell}</td>`)}</tr>`,
  );
  return html`<div class="${cards ? 'cards' : 'scroll'}"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}
