// Accuracy and speed of extraction beside its peers: deno run -A tools/bench/extraction.ts SHARED_FOLDER [PAGES]
// Accuracy is on PAGES pages of each set (default 100, or "all"). The peers' texts are cached in out/bench.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readability } from "@mozilla/readability";
import defuddle from "defuddle";
import { parseHTML } from "linkedom";
import { decodePage } from "../../lib/core/decode.ts";
import type { Studied } from "../../lib/core/step.ts";
import { extractorFor } from "../../lib/extract/extractor.ts";
import type { MethodName } from "../../lib/extract/methods.ts";
import { hashText } from "../../lib/text/hash.ts";
import { metricFor } from "../train/metrics.ts";
import { type LabelledPage, readPageSets } from "../train/page_set.ts";
import { printHeader, printRow } from "./table.ts";

type Extractor = (page: LabelledPage) => string;

const CACHE = join("out", "bench");
const ROUNDS = 5, PEER_PAGES = 30;
const Defuddle = defuddle as unknown as typeof defuddle.default;

/** What `extract({ method, bySite: false })` does to each page, without the reading of files. */
async function ours(method: MethodName): Promise<Extractor> {
  const extractor = await extractorFor({ method, bySite: false, images: false, requireHtml: false });
  return ({ html }) => (extractor.study({ id: "", origin: "", text: "", html }) as Studied<unknown>).document.text;
}

const allText = await ours("all");

/** A peer returns HTML, which becomes text as ours does. A page that it throws on counts as empty. */
function peer(contentOf: (document: never, url?: string) => string | null | undefined): Extractor {
  return ({ html, truth }) => {
    try {
      const { document } = parseHTML(decodePage(html)) as unknown as { document: never };
      return allText({ html: contentOf(document, truth.url || undefined) ?? "", truth });
    } catch {
      return "";
    }
  };
}

function cached(name: string, extract: Extractor): Extractor {
  const file = join(CACHE, `${encodeURIComponent(name)}.jsonl`);
  const lines = readFileSync(file, { encoding: "utf8", flag: "a+" }).split("\n").filter(Boolean);
  const texts = new Map<string, string>(lines.map((line) => JSON.parse(line)));
  return (page) => {
    const text = texts.get(page.truth.id) ?? extract(page);
    if (!texts.has(page.truth.id)) appendFileSync(file, `${JSON.stringify([page.truth.id, text])}\n`);
    return text;
  };
}

function sample(pages: LabelledPage[], count: number): LabelledPage[] {
  return pages.toSorted((a, b) => hashText(a.truth.id)[0] - hashText(b.truth.id)[0]).slice(0, count);
}

function secondsFor(work: (page: LabelledPage) => unknown, pages: LabelledPage[]): number {
  const start = performance.now();
  for (const page of pages) work(page);
  return (performance.now() - start) / 1000;
}

/** Pages a second, in the best of some rounds. */
function speedOf(extract: Extractor, pages: LabelledPage[], rounds: number): string {
  return (pages.length / Math.min(...Array.from({ length: rounds }, () => secondsFor(extract, pages)))).toFixed(0);
}

function accuracyOf(extract: Extractor, pages: LabelledPage[]): string {
  const metric = metricFor(pages.map((page) => page.truth));
  const { precision, recall, f1 } = metric.score(pages.map((page) => metric.tally(page.truth, extract(page))));
  return `${f1.toFixed(3)} (${precision.toFixed(3)}, ${recall.toFixed(3)})`;
}

const [shared, count = "100"] = Deno.args;
const sets = readPageSets(join(shared, "pages"));
const scored = sets.map(({ pages }) => sample(pages, count === "all" ? Infinity : Number(count)));
const timed = sets.find((set) => set.name === "multilingual")!.pages;
const peers = {
  "@mozilla/readability": peer((document) => new Readability(document).parse()?.content),
  defuddle: peer((document, url) => new Defuddle(document, { url, useAsync: false }).parse().content),
};
mkdirSync(CACHE, { recursive: true });

printHeader(
  "method",
  ...sets.map(({ name }, index) => `${name}, ${scored[index].length} pages`),
  "pages/s",
);
for (const name of ["auto", "density", "article"] as const) {
  const extract = await ours(name), speed = speedOf(extract, timed, ROUNDS);
  const label = name === "auto" ? "`auto`, on pages that it was trained on" : `\`${name}\``;
  printRow(label, ...scored.map((pages) => accuracyOf(extract, pages)), speed);
}
for (const [name, extract] of Object.entries(peers)) {
  const remembered = cached(name, extract);
  printRow(
    name,
    ...scored.map((pages) => accuracyOf(remembered, pages)),
    speedOf(extract, sample(timed, PEER_PAGES), 2),
  );
}
