// Every method on the labelled sites: deno run -A tools/bench/records.ts SHARED_FOLDER [--method A,B] [--set A,B]
// `--records N` labels only the first records of a page, and `--sites` prints each site's score.
import process from "node:process";
import { parseArgs } from "node:util";
import { discoverRecords, findFields, learnWrapper } from "winnow/records";
import { UsageError } from "../../lib/core/errors.ts";
import { watchJobsWith } from "../../lib/core/progress.ts";
import { METHODS } from "../../lib/records/learn.ts";
import { median } from "../../lib/records/numbers.ts";
import { f1Of, isRightList, keysOf, type LabelledPage, type Site, sitesOf } from "./records/sites.ts";

/** One wrapper, learned from some pages of a site and scored on the others. */
interface Trial {
  f1: number;
  learnSeconds: number;
  applySeconds: number;
  bytes: number;
}

const SETS = ["swde", "recipes", "forums", "serps", "drift", "seminars"];
const FREE_TEXT = ["autoslog", "liep", "crystal", "hasten"];
const DISCOVERERS = { "discover": "auto", "iepad": "iepad" } as const;
const LABELLED_TEXTS = 50;
/** A site counts as learned at this F1, from at most `MOST_PAGES` labelled pages. */
const LEARNED = 0.9, MOST_PAGES = 3;

const { positionals: [shared], values: flags } = parseArgs({
  allowPositionals: true,
  options: {
    method: { type: "string" },
    set: { type: "string" },
    records: { type: "string" },
    sites: { type: "boolean" },
  },
});
const sets = new Map((flags.set?.split(",") ?? SETS).map((set) => [set, sitesOf(shared, set)]));
watchJobsWith(() => ({ update(): void {}, warn(): void {}, close(): void {} }));

/** The result of some work, and its CPU seconds. */
async function timed<Result>(work: () => Result | Promise<Result>): Promise<[Result, number]> {
  const before = process.threadCpuUsage();
  const result = await work();
  const { user, system } = process.threadCpuUsage(before);
  return [result, (user + system) / 1e6];
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** A method that finds no wrapper of its kind scores 0. */
async function trial(method: string, site: Site, labelled: number): Promise<Trial> {
  const examples = site.pages.slice(0, labelled).map(({ id, html, records }) => ({
    page: { id, html },
    records: records.slice(0, Number(flags.records ?? Infinity)),
  }));
  const [wrapper, learnSeconds] = await timed(() =>
    learnWrapper(examples, { method }).catch((error) => {
      if (!(error instanceof UsageError)) throw error;
      if (flags.sites) console.error(`${site.name}: ${error.message}`);
    })
  );
  if (!wrapper) return { f1: 0, learnSeconds, applySeconds: 0, bytes: 0 };
  const others = site.pages.slice(labelled);
  const [found, applySeconds] = await timed(() => others.map(({ html }) => wrapper.extract(html)));
  return { f1: f1Of(site, others, found), learnSeconds, applySeconds, bytes: sum(others.map(({ bytes }) => bytes)) };
}

/** Labels one page after another on the sites that have enough, and says how many each number of pages teaches. */
async function pagesNeeded(method: string, trials: ReadonlyMap<Site, Trial>): Promise<string> {
  let pending = [...trials].filter(([{ pages }]) => pages.length > MOST_PAGES + 2);
  const total = pending.length, learned: number[] = [];
  for (let labelled = 1; labelled <= MOST_PAGES; labelled++) {
    for (const entry of labelled > 1 ? pending : []) entry[1] = await trial(method, entry[0], labelled);
    pending = pending.filter(([, { f1 }]) => f1 < LEARNED);
    learned.push(total - pending.length);
  }
  return total > 0 ? `${learned.join(", ")} of ${total}` : "";
}

async function learnerCells(method: string): Promise<string[]> {
  const isFreeText = FREE_TEXT.includes(method);
  const trials = new Map<Site, Trial>(), scores: string[] = [];
  for (const [set, all] of sets) {
    const sites = isFreeText === (set === "seminars") ? all : [];
    for (const site of sites) {
      trials.set(site, await trial(method, site, isFreeText ? LABELLED_TEXTS : 1));
      if (flags.sites) console.error(`${method} ${set}/${site.name} ${trials.get(site)!.f1.toFixed(3)}`);
    }
    scores.push(sites.length > 0 ? (sum(sites.map((site) => trials.get(site)!.f1)) / sites.length).toFixed(3) : "");
  }
  if (trials.size === 0) return [...scores, "", "", ""];
  const all = [...trials.values()], learning = all.map(({ learnSeconds }) => learnSeconds);
  return [
    ...scores,
    isFreeText ? "" : await pagesNeeded(method, trials),
    `${median(learning).toFixed(2)}, ${Math.max(...learning).toFixed(2)}`,
    speed(sum(all.map(({ bytes }) => bytes)), sum(all.map(({ applySeconds }) => applySeconds))),
  ];
}

async function discovererCells(method: "auto" | "iepad"): Promise<string[]> {
  const scores: string[] = [];
  let bytes = 0, seconds = 0;
  for (const [set, sites] of sets) {
    const pages: LabelledPage[] = set === "forums" || set === "serps" ? sites.flatMap(({ pages }) => pages) : [];
    let right = 0;
    for (const page of pages) {
      const [rows, taken] = await timed(() => discoverRecords({ html: page.html }, { method }).rows());
      right += Number(isRightList(page.records, rows));
      [bytes, seconds] = [bytes + page.bytes, seconds + taken];
    }
    scores.push(pages.length > 0 ? `${Math.round(100 * right / pages.length)}%` : "");
  }
  return [...scores, "needs none", "", speed(bytes, seconds)];
}

function speed(bytes: number, seconds: number): string {
  return bytes > 0 ? String(Number((bytes / 1e6 / seconds).toPrecision(2))) : "";
}

/** How often `suspect` is set on wrong rows and on right ones, learning from each site's first page. */
async function doubtCells(sites: readonly Site[]): Promise<string[]> {
  const rows: { isRight: boolean; isFlagged: boolean }[] = [];
  for (const { pages: [first, ...others] } of sites) {
    const wrapper = await learnWrapper({ page: { html: first.html }, records: first.records });
    const fields = Object.keys(wrapper.toJSON().fields);
    const keyOf = (record: Record<string, unknown>): string =>
      fields.map((field) => keysOf(record[field]).sort()).join("\n");
    const truths = new Map(others.map(({ id, records }) => [id, records.map(keyOf)]));
    for await (const row of wrapper.apply(others.map(({ id, html }) => ({ id, html })))) {
      rows.push({ isRight: truths.get(row.id)!.includes(keyOf(row)), isFlagged: !!row.suspect });
    }
  }
  const [wrong, right] = [false, true].map((kind) => rows.filter(({ isRight }) => isRight === kind));
  return [wrong, right].map((some) => `${some.filter(({ isFlagged }) => isFlagged).length} of ${some.length}`);
}

/** For each labelled field of a site, the share of pages on which the best column of `findFields` is right. */
async function fieldShares({ pages }: Site): Promise<string> {
  const wrapper = await findFields(pages.map(({ id, html }) => ({ id, html })));
  const rows = pages.map(({ html }) => wrapper.extract(html)[0] ?? {});
  return Object.keys(pages[0].records[0]).map((field) => {
    const right = Object.keys(wrapper.toJSON().fields).map((column) =>
      pages.filter(({ records }, at) => keysOf(rows[at][column]).join() === keysOf(records[0][field]).join()).length
    );
    return `${field} ${Math.round(100 * Math.max(...right) / pages.length)}%`;
  }).join(", ");
}

const header = ["method", ...sets.keys(), "sites learned from 1, 2, 3 pages", "learning, s: median, most", "MB/s"];
console.log(`| ${header.join(" | ")} |\n|${"---|".repeat(header.length)}`);
for (const name of flags.method?.split(",") ?? [...METHODS, ...Object.keys(DISCOVERERS)]) {
  const cells = name === "discover" || name === "iepad"
    ? await discovererCells(DISCOVERERS[name])
    : await learnerCells(name);
  console.log(`| ${[name, ...cells].join(" | ")} |`);
}
if (flags.method?.split(",").includes("auto") ?? true) {
  console.log("\n| set | wrong rows flagged | right rows flagged |\n|---|---|---|");
  for (const [set, sites] of sets) {
    if (set !== "seminars") console.log(`| ${[set, ...await doubtCells(sites)].join(" | ")} |`);
  }
  for (const site of sets.get("swde") ?? []) console.log(`\nfindFields on ${site.name}: ${await fieldShares(site)}`);
}
