import { needText } from "../core/document.ts";
import { type Findings, findingsOf } from "../core/view.ts";
import { documentsOf } from "../run/pipeline.ts";
import { type Plan, prefixOf } from "../run/plan.ts";
import { counted, formatNumber } from "../text/format.ts";
import { countWords } from "../text/words.ts";
import { storyOf } from "./explain.ts";

/** A page that is worth checking with `explain()`. */
export interface DoubtRow {
  /** The page's id. */
  id: string;
  /** What may be wrong with it. */
  why: string;
  /** How many words it has left. */
  words: number;
  /** Its title. */
  title?: string;
}

type RankedDoubt = DoubtRow & { weight: number };

/** How many pages are listed for each kind of doubt, besides the suspect ones, which all are. */
const EACH_KIND = 3;
/** These steps drop good pages on purpose, so what they drop is not worth checking. */
const BLAMELESS = ["dedupe", "sample"];

/** The plan as far as its text is extracted and not yet cleaned. */
export function beforeCleaning(plan: Plan): Plan {
  return prefixOf(plan, plan.calls.findIndex(({ step }) => step === "extract") + 1);
}

/** The plan as far as each document is a whole page of text. */
export function afterCleaning(plan: Plan): Plan {
  const end = plan.calls.findIndex(({ step }) => step === "tokenize" || step === "chunk");
  return end < 0 ? plan : prefixOf(plan, end);
}

/**
 * The pages where a recipe is likeliest to be wrong: the suspect ones, those that cleaning cut most, the longest that
 * it dropped, those where extraction was least sure, and the shortest. The kinds take turns, so a few rows show them
 * all.
 */
export async function doubtsOf(plan: Plan): Promise<Findings<DoubtRow>> {
  const raw = beforeCleaning(plan);
  const clean = afterCleaning(plan);
  const wordsLeft = new Map<string, number>();
  for await (const { id, text } of documentsOf(clean)) wordsLeft.set(id, countWords(text));
  const blameless = await droppedBlamelessly(clean);
  const [suspects, cut, missing, unsure, short]: RankedDoubt[][] = [[], [], [], [], []];
  for await (const document of documentsOf(raw)) {
    needText("doubts", document);
    const { id, title, suspect, doubt = 0 } = document;
    const [before, words] = [countWords(document.text), wordsLeft.get(id)];
    const page = (weight: number, why: string): RankedDoubt => ({ id, why, words: words ?? 0, title, weight });
    if (words === undefined) {
      if (!blameless.has(id)) offer(missing, page(before, `dropped its ${counted(before, "word")}`));
    } else if (suspect) {
      // A page with no text has nothing to explain, so it comes last.
      suspects.push(page(before === 0 ? -1 : doubt, `suspect: ${suspect}`));
    } else {
      const lost = before - words;
      // Words lost times share lost. By share alone, tiny pages that lost their one line would fill the list.
      const weight = lost ** 2 / before;
      if (lost > 0) offer(cut, page(weight, `cleaning took ${formatNumber(lost)} of its ${counted(before, "word")}`));
      if (doubt > 0) offer(unsure, page(doubt, "among those where extraction was least sure"));
      offer(short, page(-words, "among the shortest"));
    }
  }
  const dropped: RankedDoubt[] = [];
  for (const page of missing) {
    const cause = (await storyOf(clean, page.id)).dropped;
    // A page that a step renamed is missing from the result too, but was not dropped.
    if (cause) dropped.push({ ...page, why: `${cause.step} ${page.why}: ${cause.reason}` });
  }
  suspects.sort((a, b) => b.weight - a.weight);

  const rows = new Map<string, DoubtRow>();
  for (let turn = 0; turn < Math.max(EACH_KIND, suspects.length); turn++) {
    for (const kind of [suspects, cut, dropped, unsure, short].filter((kind) => turn < kind.length)) {
      const { weight: _, ...row } = kind[turn];
      rows.getOrInsert(row.id, row);
    }
  }
  const count = suspects.length > 0 ? `${counted(suspects.length, "page")} may be badly extracted. ` : "";
  const isEmptied = dropped.length > 0 && wordsLeft.size === 0;
  const lead = isEmptied ? "The recipe drops every page. " : count;
  return findingsOf([...rows.values()], {
    title: "Pages to check",
    summary: rows.size > 0 ? `${lead}To see what became of a page, give its id to explain().` : "There are none.",
    columns: ["id", "why", "words", "title"],
  });
}

async function droppedBlamelessly(plan: Plan): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const [index, { step }] of plan.calls.entries()) {
    if (!BLAMELESS.includes(step)) continue;
    for await (const { id } of documentsOf(prefixOf(plan, index))) ids.add(id);
    for await (const { id } of documentsOf(prefixOf(plan, index + 1))) ids.delete(id);
  }
  return ids;
}

/** Adds a page to a list, which keeps only those of the highest weight. */
function offer(best: RankedDoubt[], candidate: RankedDoubt): void {
  best.push(candidate);
  best.sort((a, b) => b.weight - a.weight).splice(EACH_KIND);
}
