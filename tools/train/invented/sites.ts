/** Small news, blog, forum and shop sites: one template, with other content on each page. */
import type { LabelledPage } from "../page_set.ts";
import { Dice } from "./dice.ts";
import { insert } from "./inserts.ts";
import { Parts } from "./parts.ts";

/** Makes one part of a page, by a design that the site has chosen once. */
type Design = (page: Parts) => string;

/** A wrapper whose tag and names are the same on every page. */
function wrapper(site: Parts, names: string): (html: string) => string {
  const [open, close] = site.box(names, "\0").split("\0");
  return (html) => open + html + close;
}

/** A part that a site has with the probability `share`, on most or all of its pages. */
function perhaps({ dice }: Parts, share: number, design: Design): Design {
  const often = dice.chance(share) ? dice.pick([0.6, 1, 1, 1]) : 0;
  return (page) => page.dice.chance(often) ? design(page) : "";
}

function fixed(html: string): Design {
  return () => html;
}

function sequence(...designs: Design[]): Design {
  return (page) => designs.map((design) => design(page)).join("");
}

/** Links to other pages under a fixed heading, some with a summary or a price. */
function recommendations(site: Parts, names: string, hasPrices = false): Design {
  const { dice, prose } = site, wrap = wrapper(site, names), card = wrapper(site, "card item teaser tile");
  const title = `<h3>${prose.label("You may also like", "Related", "Read next", "Customers also bought")}</h3>`;
  const hasSummaries = dice.chance(0.5);
  const pool = Array.from({ length: dice.pick([5, 15, 60]) }, () => {
    const tail = hasPrices ? `<span>$${dice.between(5, 99)}.00</span>` : "";
    return card(site.link(prose.phrase(3, 9)) + tail + (hasSummaries ? `<p>${prose.sentences(1, 1)}</p>` : ""));
  });
  return (page) => wrap(title + page.dice.shuffled(pool).slice(0, 3).join(""));
}

/** A box of the site's own prose: about it, its terms, or an appeal. */
function blurb(site: Parts, names: string): Design {
  const { dice, prose } = site, title = dice.chance(0.5) ? `<h3>${prose.phrase(1, 4)}</h3>` : "";
  return fixed(site.box(names, title + dice.some(1, 3, () => `<p>${prose.sentences(1, 3)}</p>`), 0.5));
}

/** A line of the site's with a part that varies, such as "Next: …" or "Filed under …". */
function labelledLinks(site: Parts, names: string): Design {
  const wrap = wrapper(site, names), label = site.prose.label("Next", "Filed under", "Tags", "Other languages");
  return (page) => wrap(`${label}: ${page.dice.some(1, 3, () => page.link(page.prose.phrase(1, 4), 0), ", ")}`);
}

function story(site: Parts): Design {
  const { dice, prose } = site, body = wrapper(site, "entry-content body text post-content");
  const sections = dice.chance(0.4) ? [prose.phrase(1, 2), prose.phrase(1, 2), prose.phrase(1, 3)] : [""];
  // A stock sentence among the story's own paragraphs is left for dropRepeats, which users can steer.
  const stock = prose.sentences(1, 1), closing = perhaps(site, 0.4, (page) => `<p>${page.keep(stock)}</p>`);
  const aside = perhaps(site, 0.3, blurb(site, "newsletter promo signup"));
  const length = dice.pick([1, 2, 4]), wrap = dice.chance(0.7) ? body : (html: string): string => html;
  const section = (page: Parts, title: string): string =>
    (title && `<h2>${page.keep(title)}</h2>`) + page.dice.some(1, length, () => `<p>${page.paragraph()}</p>`) +
    (page.dice.chance(0.4) ? insert(page) : "");
  const comments = wrapper(site, "comments responses discussion"), comment = wrapper(site, "comment comment-body");
  const reader = ({ prose }: Parts): string => comment(`<b>${prose.phrase(1, 2)}</b><p>${prose.sentences(1, 3)}</p>`);
  return sequence(
    (page) => wrap(sections.map((title) => section(page, title)).join("") + aside(page) + closing(page)),
    perhaps(site, 0.4, labelledLinks(site, "tags meta post-nav")),
    perhaps(site, 0.3, blurb(site, "about author-bio support")),
    perhaps(site, 0.4, recommendations(site, "related more-stories")),
    perhaps(site, 0.3, (page) => comments(page.dice.some(1, 5, () => reader(page)))),
  );
}

function thread(site: Parts): Design {
  const { dice, prose } = site, post = wrapper(site, "post message"), text = wrapper(site, "postbody post-text cooked");
  const user = wrapper(site, "user author profile"), signed = wrapper(site, "signature sig");
  const actions = dice.chance(0.7) ? site.box("actions buttons", site.links(1, 3)) : "", posts = prose.label("Posts");
  const members = Array.from({ length: 6 }, () => ({
    card: user(`${site.link(prose.phrase(1, 1))}<br>${posts}: ${dice.between(1, 900)}`),
    signature: dice.chance(0.4) ? signed(prose.sentences(1, 1)) : "",
  }));
  const reply = (page: Parts): string => {
    const { card, signature } = page.dice.pick(members);
    const said = page.dice.chance(0.25) ? page.keep(`${page.prose.phrase(1, 5)}.`) : page.paragraph();
    return post(card + text(`<p>${said}</p>`) + signature + actions);
  };
  return sequence(
    perhaps(site, 0.3, blurb(site, "notice rules announcement")),
    (page) => page.dice.some(2, 7, () => reply(page)),
    perhaps(site, 0.4, recommendations(site, "similar related")),
  );
}

function product(site: Parts): Design {
  const { dice, prose } = site, price = wrapper(site, "price amount"), text = wrapper(site, "description details");
  const cart = prose.label("Add To Cart", "Add to basket", "Buy now"), heading = prose.label("Description", "Details");
  const button = dice.pick([`<button>${cart}</button>`, site.link(cart), `<p>${cart}</p>`]);
  const fields = Array.from({ length: dice.between(2, 6) }, () => prose.phrase(1, 2));
  const values = Array.from({ length: 8 }, () => dice.chance(0.4) ? `${dice.between(1, 300)} mm` : prose.phrase(1, 2)),
    hasHeading = dice.chance(0.5);
  const [open, middle, list] = dice.pick([["<tr><th>", "<td>", "table"], ["<li>", ": ", "ul"], ["<dt>", "<dd>", "dl"]]);
  const named = dice.pick(["", ' class="specs"', ' class="attributes"']);
  const specification = (page: Parts): string =>
    fields.filter((_, index) => index < 2 || page.dice.chance(0.7)).map((field) =>
      open + page.keep(field) + middle + page.keep(page.dice.pick(values))
    ).join("");
  return sequence(
    (page) => price(page.keep(`$${page.dice.between(5, 400)}.00`)),
    fixed(site.box("buy cart actions", button + (dice.chance(0.5) ? `<p>${prose.phrase(3, 7)}</p>` : ""))),
    (page) =>
      text(
        (hasHeading ? `<h2>${page.keep(heading)}</h2>` : "") + page.dice.some(1, 2, () => `<p>${page.paragraph()}</p>`),
      ),
    perhaps(site, 0.7, (page) => `<${list}${named}>${specification(page)}</${list}>`),
    perhaps(site, 0.6, blurb(site, "shipping delivery returns promise")),
    perhaps(site, 0.7, recommendations(site, "related upsell recommended", true)),
    perhaps(site, 0.3, labelledLinks(site, "categories tags")),
  );
}

/** Clutter that only this page has, and on which its site can say nothing. */
function stray(page: Parts): string {
  return page.dice.chance(0.25)
    ? page[page.dice.pick(["consent", "teasers", "comments", "interruption"] as const)]()
    : "";
}

function inventSite(seed: number): LabelledPage[] {
  const dice = new Dice(-seed - 2), site = new Parts(dice), name = site.prose.phrase(2, 3);
  const [type, design] = dice.pick(
    [["article", story], ["article", story], ["forum", thread], ["product", product]] as const,
  );
  const content = design(site), main = wrapper(site, "<main> <article> content page");
  const before = sequence(
    fixed(site.header(name)),
    perhaps(site, 0.2, blurb(site, "banner intro notice")),
    perhaps(site, 0.2, fixed(site.box("<aside> sidebar toc", site.links(10, 40)))),
  );
  const inside = perhaps(site, 0.3, labelledLinks(site, "breadcrumb languages pager"));
  const after = sequence(perhaps(site, 0.4, blurb(site, "<aside> sidebar about")), fixed(site.footer(name)));
  return Array.from({ length: dice.pick([3, 5, 8, 14]) }, (_, number) => {
    const page = new Parts(dice, site.prose), title = page.prose.phrase(3, 8);
    const body = before(page) + main(`${inside(page)}<h1>${page.keep(title)}</h1>${content(page)}${stray(page)}`) +
      after(page);
    const html = `<!DOCTYPE html><html><head><title>${title} | ${name}</title></head><body>${body}</body></html>`;
    const truth = {
      id: `invented-${seed}-${number}`,
      url: `https://site${seed}.invalid/`,
      type,
      text: page.kept.join("\n"),
    };
    return { html, truth };
  });
}

/** `count` sites, the same on every call. */
export function inventSites(count: number): LabelledPage[][] {
  return Array.from({ length: count }, (_, seed) => inventSite(seed));
}
