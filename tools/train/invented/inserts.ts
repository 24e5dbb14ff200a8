/** Content that is not running text, and is easily taken for clutter. */
import type { Parts } from "./parts.ts";

function short(parts: Parts, most: number): string {
  return parts.keep(parts.prose.phrase(1, most));
}

function heading(parts: Parts): string {
  const rank = parts.dice.between(2, 3);
  // A section's heading may open with a word that elsewhere announces clutter.
  const cue = parts.dice.chance(0.2)
    ? parts.prose.label("Related", "Share", "Social", "Comments", "Cookies") + " "
    : "";
  return `<h${rank}>${parts.keep(cue + parts.prose.phrase(1, parts.dice.pick([1, 5])))}</h${rank}>`;
}

function list(parts: Parts): string {
  const { dice } = parts, tag = dice.pick(["ul", "ul", "ol"]), wrap = dice.pick(["", "", "<p>"]);
  const nested = (): string => dice.chance(0.1) ? `<ul>${dice.some(1, 3, () => `<li>${short(parts, 5)}`)}</ul>` : "";
  const most = dice.pick([3, 8]), title = dice.chance(0.5) ? heading(parts) : "";
  return `${title}<${tag}>${dice.some(2, 6, () => `<li>${wrap}${short(parts, most)}${nested()}`)}</${tag}>`;
}

function linkList(parts: Parts): string {
  const { dice, prose } = parts, tag = dice.pick(["ul", "ul", "ol"]);
  const lead = parts.keep(
    dice.chance(0.3) ? `${prose.phrase(3, 8)}:` : prose.sentences(1, 2).slice(0, -1) + dice.pick([":", "."]),
  );
  const linked = dice.pick([0.6, 0.8, 1]), outward = dice.pick([0, 1, 1]), noted = dice.pick([0, 0.3, 0.6]);
  const item = (): string =>
    (dice.chance(linked) ? parts.link(short(parts, 4), outward) : short(parts, 3)) +
    (dice.chance(noted) ? `, ${short(parts, 3)}` : "");
  return `<p>${lead}</p><${tag}>${dice.some(3, 7, () => `<li>${item()}</li>`)}</${tag}>`;
}

function table(parts: Parts): string {
  const { dice } = parts, columns = dice.between(2, 4);
  const head = dice.pick([
    "<tr><th>",
    "<tr><th>",
    '<tr><td class="header">',
    '<tr><th class="table-header">',
    '<tr class="header"><td>',
    '<tr class="table-header"><td>',
  ]);
  const heads = dice.some(
    columns,
    columns,
    (column) => (column > 0 ? head.replace(/<tr.*?>/, "") : head) + short(parts, 2),
  );
  const cell = (): string => `<td>${dice.chance(0.4) ? parts.keep(`${dice.between(1, 999)}`) : short(parts, 2)}`;
  const html = `<table>${heads}${
    dice.some(0, 5, () =>
      `<tr${dice.pick(["", "", "", ' class="odd"', ' class="footer"'])}>${dice.some(columns, columns, cell)}`)
  }</table>`;
  return dice.chance(0.25) ? `<figure>${html}</figure>` : html;
}

function code(parts: Parts): string {
  const { dice } = parts;
  const line = (): string =>
    `${"  ".repeat(dice.between(0, 3))}step_${dice.between(1, 99)}(value, ${dice.between(0, 9)});`;
  return `<pre><code>${parts.keep(dice.some(1, dice.pick([4, 10, 80]), line, "\n"))}</code></pre>`;
}

function linkedSentence(parts: Parts): string {
  const { dice } = parts, sentence = parts.keep(parts.prose.sentences(1, 1));
  const link = parts.link(dice.chance(0.3) ? `<strong>${sentence}</strong>` : sentence, 0.5);
  return `<p>${link}</p><p>${parts.paragraph()}</p>`;
}

function questions(parts: Parts): string {
  const { dice, prose } = parts, answer = dice.pick(["<p>", "<p>", "<div>", ""]);
  const panel = (): string =>
    `<details><summary>${parts.keep(`${prose.phrase(3, 7)}?`)}</summary>${answer}${parts.paragraph()}</details>`;
  return dice.some(2, 5, panel);
}

const INSERTS: ((parts: Parts) => string)[] = [
  list,
  list,
  linkList,
  linkList,
  linkList,
  linkList,
  table,
  table,
  table,
  code,
  linkedSentence,
  questions,
  (parts) => `<blockquote><p>${parts.keep(parts.prose.sentences(1, 1))}</p></blockquote>`,
  (parts) => `<p>${parts.keep(`“${parts.prose.phrase(2, 7)}!”`)}</p>`,
  (parts) => `<p>${parts.keep(parts.dice.some(3, 6, () => parts.prose.phrase(2, 6), "<br>"))}</p>`,
  (parts) => `<dl>${parts.dice.some(2, 4, () => `<dt>${short(parts, 2)}<dd>${short(parts, 7)}`)}</dl>`,
  (parts) => `${heading(parts)}<p>${parts.paragraph()}</p>`,
  (parts) => `${heading(parts)}<div>${short(parts, 9)}</div>`,
  (parts) => `<div>${heading(parts)}<p>${parts.paragraph()}</p></div>`,
  (parts) => `<section>${heading(parts)}<p>${parts.paragraph()}</p></section>`,
];

/** One piece of such content. */
export function insert(parts: Parts): string {
  return parts.dice.pick(INSERTS)(parts);
}
