/** Navigation that is planted inside a real manual's content, where only the other pages can show it up. */
import type { Dice } from "./dice.ts";
import { Parts } from "./parts.ts";

/** What a widget knows of the page that it is on. */
export interface PageInSite {
  title: string;
  /** The title of some other page, and of a part of the site that several pages are in. */
  other(): string;
  section: string;
}

/** Markup for one page. */
export type Widget = (page: PageInSite) => string;

const DESIGNS: ((site: Parts, titles: string[]) => Widget)[] = [
  function pager({ dice, prose }) {
    const labels = ["Next", "Previous", "Up"].slice(0, dice.between(2, 3)).map((label) => prose.label(label));
    const form = dice.pick(["LABEL: LINK", "LABEL: LINK", "[ LINK ]", "« LINK", "<b>LABEL</b> LINK"]);
    const separator = dice.pick([", ", " | ", " ", "</p><p>"]);
    const item = (label: string, title: string): string =>
      form.replace("LABEL", label).replace("LINK", () => link(title));
    return (page) =>
      `<p>${labels.filter(() => dice.chance(0.85)).map((label) => item(label, page.other())).join(separator)}</p>`;
  },
  function pagerTable({ dice, prose }) {
    const [back, on] = dice.chance(0.5) ? ["", ""] : [link(prose.label("Prev")), link(prose.label("Next"))];
    const named = dice.pick([link, (title: string) => title, (title: string) => `[${link(title)}]`]);
    return dice.pick<Widget>([
      (page) => `<table><tr><th>${page.title}<tr><td>${back}<th>${page.section}<td>${on}</table>`,
      (page) => `<table><tr><td>${back}<td>${on}<tr><td>${named(page.other())}<td>${named(page.other())}</table>`,
    ]);
  },
  function breadcrumbs({ dice, prose }) {
    const home = link(prose.phrase(1, 3)), separator = dice.pick([" » ", " > ", " / ", " → "]);
    const section = dice.pick([link, (title: string) => title]);
    return (page) => `<p>${[home, section(page.section), page.title].join(separator)}</p>`;
  },
  function fixedLinks(site) {
    const label = site.dice.chance(0.5) ? `${site.prose.label("Available languages", "Go to", "Index")}: ` : "";
    const html = `<p>${label}${site.dice.some(2, 7, () => link(site.prose.phrase(1, 2)), " | ")}</p>`;
    return () => html;
  },
  function stamp({ dice, prose }) {
    const text = dice.pick([prose.label("Last updated", "Generated on", "Version"), `© ${prose.phrase(2, 8)}`]);
    return () => `<p>${text} ${dice.between(2001, 2024)}</p>`;
  },
  function sectionMenu({ dice }, titles) {
    const [open, item, close] = dice.pick([["<ul>", "<li>", "</ul>"], ["<table>", "<tr><td>", "</table>"]]);
    const note = (): string => dice.chance(0.2) ? ` (${dice.between(1, 20)}.0)` : "", menus = new Map<string, string>();
    const menu = (): string =>
      dice.some(5, 30, () => item + (dice.chance(0.85) ? link : String)(dice.pick(titles)) + note());
    return (page) => open + menus.getOrInsertComputed(page.section, menu) + close;
  },
];

function link(text: string): string {
  return `<a href="page.html">${text}</a>`;
}

/** A widget for a site whose pages have these titles. It is in an element that has the attribute `data-planted`. */
export function inventWidget(dice: Dice, titles: string[]): Widget {
  const site = new Parts(dice), design = dice.pick(DESIGNS)(site, titles);
  const [open, close] = dice.chance(0.3)
    ? ["", ""]
    : site.box("header navigation links related top", "\0", 0.4).split("\0");
  return (page) => (open + design(page) + close).replace(/<(p|table|ul|div|section)\b/g, "$& data-planted");
}
