import type { Dice } from "./dice.ts";
import { Prose } from "./prose.ts";

/** The parts of one invented page. Text that passes through `keep` is the page's right answer. */
export class Parts {
  readonly kept: string[] = [];
  /** How often this page's elements have a telling tag or name. */
  private readonly candour: number;

  constructor(readonly dice: Dice, readonly prose: Prose = new Prose(dice)) {
    this.candour = dice.pick([0, 0.5, 0.9, 1]);
  }

  /** Marks text as content. */
  keep(text: string): string {
    this.kept.push(text.replace(/<br>/g, " ").replace(/<[^>]*>/g, ""));
    return text;
  }

  /** An element around `html`, named by one of `names` (`<tag>`, or a word for an attribute) or else meaninglessly. */
  box(names: string, html: string, candour = this.candour): string {
    const { dice } = this, name = dice.pick(names.split(" "));
    if (!dice.chance(candour)) {
      return `<div${dice.chance(0.7) ? ` class="q${dice.between(1, 99)}z"` : ""}>${html}</div>`;
    }
    if (name.startsWith("<")) return `${name}${html}</${name.slice(1)}`;
    const tag = dice.pick(["div", "div", "div", "section"]);
    return `<${tag} ${dice.pick(["class", "class", "id"])}="${name}">${html}</${tag}>`;
  }

  /** A link, which leads to another site with the probability `outward`. */
  link(text: string, outward = 0.15): string {
    return `<a href="${this.dice.chance(outward) ? "https://other.example" : ""}/page">${text}</a>`;
  }

  /** Links in a list or in a line. */
  links(least: number, most: number): string {
    const { dice, prose } = this;
    const link = (): string =>
      this.link(dice.chance(0.3) ? prose.label("Home", "About", "Contact", "Search", "Help") : prose.phrase(1, 3));
    if (dice.chance(0.5)) return `<ul>${dice.some(least, most, () => `<li>${link()}</li>`)}</ul>`;
    return dice.some(least, most, link, dice.pick([" ", " | ", " · ", "<br>"]));
  }

  header(site: string): string {
    const name = this.box("logo brand site-title", this.link(site));
    const menu = this.box("<nav> menu navigation navbar", this.links(2, 8));
    return this.dice.chance(0.5) ? this.box("<header> masthead banner top", name + menu) : name + menu;
  }

  footer(site: string): string {
    const { dice, prose } = this;
    const notice = dice.pick([
      `© ${site}`,
      `© ${dice.between(1999, 2030)} ${site}. ${prose.label("All rights reserved")}.`,
      `${prose.label("Powered by", "Made with", "Designed by", "Hosted by")} ${prose.phrase(1, 2)}`,
      prose.phrase(3, 7),
      prose.sentences(1, 1),
    ]);
    const pieces = [dice.chance(0.5) ? `<p>${notice}</p>` : `${notice} `, dice.chance(0.8) ? this.links(1, 4) : ""];
    return this.box(
      "<footer> footer site-footer contentinfo colophon",
      (dice.chance(0.5) ? pieces : pieces.reverse()).join(" "),
    );
  }

  /** Headlines of other pages, some with a time or a summary. */
  teasers(): string {
    const { dice, prose } = this, item = dice.pick(["li", "li", "div", "p", "article"]);
    const tail = dice.pick([
      () => "",
      () => ` <span>${dice.between(2, 23)} ${prose.label("hours ago", "days ago", "min read")}</span>`,
      () => ` <time>${dice.between(1, 28)}.${dice.between(1, 12)}.2024</time>`,
      () => `<div>${prose.sentences(1, 1).slice(0, 90)}…</div>`,
    ]);
    const items = dice.some(2, 6, () => `<${item}>${this.link(prose.phrase(5, 12))}${tail()}</${item}>`);
    const title = dice.chance(0.6)
      ? prose.label("Related", "Latest news", "More stories", "Most read", "Read next")
      : prose.phrase(2, 4);
    const rank = dice.between(2, 4);
    const html = `<h${rank}>${title}</h${rank}>${item === "li" ? `<ul>${items}</ul>` : items}`;
    return this.box("<aside> related more-stories latest trending", html, this.candour / 2);
  }

  comments(): string {
    const { dice, prose } = this, item = dice.pick(["li", "div", "article"]);
    const name = dice.pick(["comment", "comment", "comment-item", "comment-body", "response", "user-comment"]);
    const by = dice.pick(["cite", "b", "h4", "span"]), reply = dice.chance(0.5) ? this.link(prose.label("Reply")) : "";
    const [open, close] = dice.pick([["<p>", "</p>"], ["<p>", "</p>"], ['<div class="text"><p>', "</p></div>"], [
      "<div>",
      "</div>",
    ]]);
    const most = dice.between(1, 2),
      text = (): string => dice.some(1, most, () => open + prose.sentences(1, 4) + close);
    const list = dice.some(
      2,
      6,
      () => `<${item} class="${name}"><${by}>${prose.phrase(1, 2)}</${by}>${text()}${reply}</${item}>`,
    );
    const count = `${dice.between(2, 9)} ${prose.label("comments", "responses", "replies", "thoughts")}`;
    const rank = dice.between(2, 4), title = `<h${rank}>${dice.chance(0.5) ? count : prose.phrase(1, 4)}</h${rank}>`;
    return this.box(
      "comments comments-area responses discussion",
      title + (item === "li" ? `<ol>${list}</ol>` : list),
      0.8,
    );
  }

  consent(): string {
    const { dice, prose } = this;
    const text = dice.some(1, 5, () => `<p>${prose.sentences(1, 3)}</p>`),
      title = `<h2>${prose.label("Your privacy", "Cookies", "Before you go on")}</h2>`;
    const buttons = dice.some(
      0,
      2,
      () => `<button>${prose.label("Accept all", "Agree", "Settings", "Reject")}</button>`,
    );
    return this.box(
      "cookie-banner consent gdpr-notice cookies cmp-dialog privacy-popup",
      (dice.chance(0.6) ? title : "") + text + buttons,
      1,
    );
  }

  /** Something that interrupts an article. */
  interruption(): string {
    const { dice, prose } = this;
    return dice.pick([
      ...new Array(3).fill(() => {
        const tag = dice.pick(["span", "p", "div", "small"]);
        const label = dice.chance(0.6) ? prose.label("Advertisement", "Sponsored", "Ad") : prose.phrase(1, 5);
        return this.box(
          "ad ads advert ad-container ad-slot sponsor",
          dice.chance(0.3) ? label : `<${tag}>${label}</${tag}>`,
          1,
        );
      }),
      () => this.box("share social-links sharing", this.links(2, 4), 1),
      () =>
        this.box(
          "newsletter signup subscribe",
          `<p>${prose.sentences(1, 1)}</p><input><button>${prose.label("Subscribe")}</button>`,
          1,
        ),
      () => `<${dice.pick(["p hidden", 'p style="display:none"'])}>${prose.sentences(1, 2)}</p>`,
    ])();
  }

  paragraph(): string {
    const { dice, prose } = this;
    const linked = dice.chance(0.2) ? ` ${this.link(prose.phrase(1, 4), 0.5)} ${prose.sentences(1, 1)}` : "";
    return this.keep(prose.sentences(1, dice.pick([1, 2, 3])) + linked);
  }
}
