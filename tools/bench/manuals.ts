// Whole sites, by Debian's manuals: deno run -A tools/bench/manuals.ts [NAME...]
// It needs Debian 12 and nothing else. The shipped model learned from these pages; "deno task train" holds them out.
import { readPages } from "../../lib/mod.ts";
import { scoreManual } from "../train/manual_scores.ts";
import { folderOf, MANUALS } from "../train/manuals.ts";
import { printHeader, printRow } from "./table.ts";

const named = MANUALS.filter(({ name }) => Deno.args.includes(name));
const rows: number[][] = [];
printHeader("manual", "right, page by page", "right, by site", "right after `clean`", "pages dropped");
for (const manual of named.length > 0 ? named : MANUALS) {
  const pages = readPages(folderOf(manual)), scores = [];
  for (const corpus of [pages.extract({ bySite: false }), pages.extract(), pages.extract().dedupe().dropRepeats()]) {
    scores.push(scoreManual(manual, await corpus.toArray()));
  }
  rows.push([...scores.map(({ right }) => right), scores[2].dropped]);
  printRow(manual.name, ...scores.map(({ right }) => right.toFixed(3)), scores[2].dropped);
}
const total = (column: number): number => rows.reduce((sum, row) => sum + row[column], 0);
printRow("all", ...[0, 1, 2].map((column) => (total(column) / rows.length).toFixed(3)), total(3));
