import type { Chart } from "../../core/chart.ts";
import type { Cut } from "../../core/cuts.ts";
import { type Document, siteOf } from "../../core/document.ts";
import { findingsOf, type View, view } from "../../core/view.ts";
import { counted } from "../../text/format.ts";
import { countWords } from "../../text/words.ts";
import { fits } from "./choice.ts";
import { inContext, joinedContext } from "./context.ts";
import { dropRepeats, type RepeatsOptions, thresholds } from "./drop_repeats.ts";
import { SLOT } from "./template.ts";

/** A phrase that many pages of one site hold. */
export interface RepeatRow {
  /** With `{…}` for each part that varies. */
  phrase: string;
  /** The site, or for pages with none their folder or file. */
  site: string;
  /** From how many pages it goes. */
  pages: number;
  /** The same, as a share of the site's pages. */
  share: number;
  /** On how many other pages it stays. */
  spared: number;
  /** The commonest reason why it stays there. It is empty if it is never spared. */
  why: string;
  /** How many words dropping it removes, on all pages together. */
  words: number;
  /** One occurrence, between ⟦ and ⟧, with the text round it. */
  example: string;
  /** The page that the example is from. */
  id: string;
}

/** All the occurrences of one repeated sentence. */
interface Entry extends Omit<RepeatRow, "phrase" | "share" | "spared"> {
  times: number;
  /** How many pages hold it, and how many its site has. */
  holders: number;
  sitePages: number;
  /** How often each wording was met. A slot's commonest value may pass for fixed on some pages. */
  wordings: Map<string, number>;
  /** How often each other sentence comes straight after it, and the space between them. */
  followers: Map<Entry, { times: number; space: string }>;
}

function record(entries: Map<string, Entry>, document: Document, cuts: readonly Cut[]): void {
  const { id, text } = document;
  const site = siteOf(document);
  const onPage = new Set<Entry>();
  let last: { entry: Entry; end: number } | undefined;
  for (const { span, facts } of cuts) {
    const { start, end } = span!;
    const { phrase, key, holders, sitePages, whySpared } = facts as
      & Record<"phrase" | "whySpared", string>
      & Record<"key" | "holders" | "sitePages", number>;
    const name = `${key} ${site}`;
    const entry = entries.get(name) ??
      {
        site,
        pages: 0,
        holders,
        sitePages,
        why: whySpared,
        words: 0,
        example: "",
        id,
        times: 0,
        wordings: new Map(),
        followers: new Map(),
      };
    entries.set(name, entry);
    entry.wordings.set(phrase, (entry.wordings.get(phrase) ?? 0) + 1);
    // The least id, so that the order of pages does not show.
    if (entry.times === 0 || id < entry.id) Object.assign(entry, { id, example: inContext(text, span!) });
    entry.times++;
    if (!onPage.has(entry)) entry.pages++;
    onPage.add(entry);
    entry.words += countWords(text, start, end);
    const space = last && text.slice(last.end, start);
    if (last && (space === "" || space === " ")) {
      last.entry.followers.set(entry, { times: (last.entry.followers.get(entry)?.times ?? 0) + 1, space });
    }
    last = { entry, end };
  }
}

/** The wording with the most slots among the usual ones. */
function wordingOf({ wordings, times }: Entry): string {
  const generality = ([phrase, count]: [string, number]): number => count >= times / 10 ? phrase.split(SLOT).length : 0;
  return [...wordings].sort((a, b) => generality(b) - generality(a) || b[1] - a[1] || (a[0] < b[0] ? -1 : 1))[0][0];
}

/** Joins the sentences that nearly always stand together. */
function joined(entries: readonly Entry[]): RepeatRow[] {
  const links = new Map(entries.flatMap((entry) =>
    [...entry.followers]
      .filter(([next, { times }]) => next !== entry && times >= 0.9 * Math.max(entry.times, next.times))
      .map(([next, { space }]) => [entry, { next, space }] as const)
  ));
  const followers = new Set([...links.values()].map(({ next }) => next));
  const taken = new Set<Entry>();
  // Heads go first. What is left after them follows itself round in a circle.
  return [...entries.filter((entry) => !followers.has(entry)), ...followers].flatMap((head) => {
    if (taken.has(head)) return [];
    const { site, pages, words, example, id } = head;
    const [share, spared] = [pages / head.sitePages, head.holders - pages];
    const row = {
      phrase: wordingOf(head),
      site,
      pages,
      share,
      spared,
      why: spared > 0 ? head.why : "",
      words,
      example,
      id,
    };
    taken.add(head);
    for (let link = links.get(head); link && !taken.has(link.next); link = links.get(link.next)) {
      row.phrase += link.space + wordingOf(link.next);
      row.words += link.next.words;
      if (link.next.id === id) row.example = joinedContext(row.example, link.space, link.next.example);
      taken.add(link.next);
    }
    return [row];
  });
}

/** Folds each of a site's rows into an earlier one that stands for it: a template may be found by several anchors. */
function distinct(rows: readonly RepeatRow[]): RepeatRow[] {
  const kept: RepeatRow[] = [];
  for (const row of rows) {
    const { phrase, words } = row;
    const isVariant = (general: RepeatRow): boolean =>
      general.phrase.includes(SLOT) && words < general.words / 4 && fits({ text: phrase, phrase }, general.phrase);
    const general = kept.find((other) => other.phrase === phrase || isVariant(other));
    if (general) general.words += words;
    else kept.push(row);
  }
  return kept;
}

function byPages(a: RepeatRow, b: RepeatRow): number {
  const nameOf = ({ site, phrase, id }: RepeatRow): string => `${site} ${phrase} ${id}`;
  return b.pages - a.pages || b.words - a.words || (nameOf(a) < nameOf(b) ? -1 : 1);
}

function repeatsChart(rows: readonly RepeatRow[]): Chart {
  return {
    kind: "bars",
    title: "Repeated phrases",
    along: { title: "phrase" },
    measure: { title: "pages that it goes from" },
    points: rows.slice(0, 15).map(({ phrase, pages, site }) => ({ label: phrase, value: pages, series: site })),
  };
}

/** The phrases that `dropRepeats()` would remove, those on most pages first. Its rows can be handed to that step. */
export const repeats: View<RepeatsOptions, RepeatRow> = view({
  name: "repeats",
  options: thresholds,
  async find(survey, options) {
    const entries = new Map<string, Entry>();
    let pages = 0;
    for await (const { document, cuts } of survey.followedBy(dropRepeats, options).verdicts()) {
      record(entries, document, cuts);
      pages++;
    }
    const bySite = Map.groupBy(joined([...entries.values()]).sort(byPages), ({ site }) => site);
    const rows = [...bySite.values()].flatMap(distinct).sort(byPages);
    const words = rows.reduce((sum, row) => sum + row.words, 0);
    const none = `No boilerplate is on ${options.minPages} pages, and ${
      options.minShare * 100
    }% of the pages, of one site.`;
    return findingsOf(rows, {
      title: "Repeats",
      summary: rows.length === 0
        ? none
        : `${counted(rows.length, "phrase")}: ${counted(words, "word")} on ${counted(pages, "page")} ` +
          `of ${counted(bySite.size, "site")}.`,
      columns: ["phrase", "site", "pages", "share", "spared", "why", "words", "example", "id"],
      chart: () => repeatsChart(rows),
    });
  },
});
