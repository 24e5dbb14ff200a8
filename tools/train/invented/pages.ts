/** Small pages of the kinds that the benchmarks lack: a few lines long, in many scripts, with little telling markup. */
import type { LabelledPage } from "../page_set.ts";
import { Dice } from "./dice.ts";
import { insert } from "./inserts.ts";
import { Parts } from "./parts.ts";

function article(parts: Parts, title: string): string {
  const { dice, prose } = parts;
  const wrap = dice.pick([
    ...new Array(4).fill((text: string) => `<p>${text}</p>`),
    (text: string) => `<div class="text-block"><p>${text}</p></div>`,
    (text: string) => `<div>${text}</div>`,
    (text: string) => `${text}<br><br>`,
  ]);
  const paragraphs = (): string => dice.some(1, 2, () => wrap(parts.paragraph()));
  const rank = dice.pick([1, 1, 1, 1, 2]), headline = `<h${rank}>${parts.keep(title)}</h${rank}>`;
  const isSplit = dice.chance(0.15);
  const chunk = (html: string): string => isSplit ? `<div class="row"><div class="cell">${html}</div></div>` : html;
  let body = chunk(paragraphs());
  body += dice.some(0, dice.pick([0, 2, 3, 4]), () => {
    const between = isSplit || dice.chance(0.15) ? parts.interruption() : dice.chance(0.8) ? insert(parts) : "";
    return between + (isSplit || dice.chance(0.6) ? chunk(paragraphs()) : "");
  });
  if (dice.chance(0.3)) body += chunk(wrap(parts.keep(prose.phrase(5, 10) + ".")));
  if (dice.chance(0.3)) body = parts.box("entry-content body text post-content", body);
  if (dice.chance(0.35)) body += parts.teasers();
  if (dice.chance(0.1)) body += parts.comments();
  const html = dice.chance(0.12)
    ? headline + body
    : parts.box("<article> <article> <main> post content page", headline + body);
  return html + (dice.chance(0.35) ? parts.comments() : "");
}

function thread(parts: Parts, title: string): string {
  const { dice, prose } = parts;
  const headline = `<h1>${parts.keep(title)}</h1>`, isTable = dice.chance(0.5), hasActions = dice.chance(0.7);
  const action = (): string =>
    parts.link(
      dice.chance(0.7)
        ? prose.label("Reply", "Quote", "Reply to this post", "Report", "Like", "Top")
        : prose.phrase(1, 3),
      0,
    );
  const actions = dice.some(1, 3, action, " "), actionCell = dice.pick(["<td><td>", '<td colspan="2">']);
  const body = dice.pick(["postbody", "post-text", "message", "post", "msg", "cooked"]),
    count = prose.label("Posts", "Joined", "Messages");
  const outer = dice.pick(["post", "forum-post", "topic-post", "message", "row"]), hasParagraphs = dice.chance(0.5);
  const isStriped = dice.chance(0.5);
  const post = (index: number): string => {
    const member = parts.link(prose.phrase(1, 1)) + (isTable ? `<br>${count}: ${dice.between(1, 5000)}` : "");
    const text = hasParagraphs
      ? dice.some(1, 2, () => `<p>${parts.paragraph()}</p>`)
      : dice.some(1, 2, () => parts.paragraph(), "<br><br>");
    if (!isTable) {
      return `<div class="${outer}"><div class="user">${member}</div><div class="${body}">${text}</div>${
        hasActions ? actions : ""
      }</div>`;
    }
    const cell = isStriped ? `<td class="alt${index % 2}">` : "<td>";
    return `<tr>${cell}${member}${cell}<div class="${body}">${text}</div></tr>${
      hasActions ? `<tr>${actionCell}${actions}</tr>` : ""
    }`;
  };
  const posts = dice.some(2, 6, post);
  return headline +
    (isTable
      ? `<table class="${dice.pick(["forum", "thread", "tborder"])}">${posts}</table>`
      : parts.box("topic thread posts", posts));
}

/** A discussion as link sites set it: in nested tables, with names that call every reply a comment. */
function tabledDiscussion(parts: Parts, title: string): string {
  const { dice, prose } = parts, text = dice.pick(["comment", "commtext", "comment-text"]);
  const row = dice.pick(["comment", "comment-row", "reply", "item"]), hasReply = dice.chance(0.7);
  const byline = (): string =>
    `<span class="head">${parts.link(prose.phrase(1, 1), 0)} ${
      parts.link(`${dice.between(2, 9)} ${prose.label("hours ago")}`, 0)
    }</span>`;
  const opening = `<table><tr><td class="title">${parts.link(parts.keep(title))}<tr><td>${byline()}` +
    `${dice.chance(0.6) ? `<tr><td><div>${parts.paragraph()}</div>` : ""}</table>`;
  const reply = (): string =>
    `<tr class="${row}"><td><table><tr><td><img><td><div>${byline()}</div><div class="comment"><div class="${text}">` +
    `${dice.some(1, 2, () => parts.paragraph(), "<p>")}</div>` +
    `${hasReply ? `<div class="reply">${parts.link(prose.label("reply"), 0)}</div>` : ""}</div></table>`;
  const replies = `<table class="${dice.pick(["comments", "comment-tree", "thread"])}">${
    dice.some(3, 8, reply)
  }</table>`;
  return `<table><tr><td>${opening}${replies}</table>`;
}

function inventPage(seed: number): LabelledPage {
  const dice = new Dice(seed), parts = new Parts(dice), { prose } = parts;
  const site = prose.phrase(2, 3), title = prose.phrase(3, 8), type = dice.chance(0.2) ? "forum" : "article";
  let main = (type === "forum" ? dice.pick([thread, thread, thread, thread, tabledDiscussion]) : article)(parts, title);
  const header = dice.chance(0.9) ? parts.header(site) : "", footer = dice.chance(0.9) ? parts.footer(site) : "";
  if (dice.chance(0.15)) main += parts.teasers();
  if (dice.chance(0.35)) main = parts.box("<main> <main> wrapper container", main);
  const plain = header + main + footer;
  let body = dice.pick([
    ...new Array(10).fill(plain),
    `<form>${header}<div><input><button>${prose.label("Search")}</button></div>${main}${footer}</form>`,
    `<table><tr><td>${parts.links(3, 8)}</td><td>${main}</td></tr></table>${footer}`,
    `<div id="root"></div><noscript>${plain}</noscript>`,
    `${header}<main><p>${prose.label("Loading…", "Please wait")}</p></main>${footer}<div hidden>${main}</div>`,
  ]);
  if (dice.chance(0.04)) body = main;
  if (dice.chance(0.2)) body = dice.chance(0.6) ? body.replace(main, parts.consent() + main) : body + parts.consent();
  const head = dice.pick([`${title} | ${site}`, `${title} - ${site}`, title, title, site, ""]);
  const html = `<!DOCTYPE html><html><head><title>${head}</title></head><body>${body}</body></html>`;
  return { html, truth: { id: `invented-${seed}`, type, text: parts.kept.join("\n") } };
}

/** `count` pages, the same on every call. */
export function inventPages(count: number): LabelledPage[] {
  return Array.from({ length: count }, (_, seed) => inventPage(seed));
}
