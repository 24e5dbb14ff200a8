/** Scores the rows that winnow makes of a manual, against its generator's markup. */
import { blockText } from "../../lib/extract/scan/page.ts";
import { isWithinTolerance, labelManual, type ManualPage } from "./manual_labels.ts";
import type { Manual } from "./manuals.ts";
import { bagOf } from "./metrics.ts";

/** The share of a manual's pages whose text is right, and how many with content of their own have no row. */
export function scoreManual(
  manual: Manual,
  rows: readonly { id: string; text: string }[],
): { right: number; dropped: number } {
  const texts = new Map(rows.map(({ id, text }) => [`${manual.name}/${id}`, text]));
  const pages = labelManual(manual).filter((page) => page.isScored);
  const contentOf = (page: ManualPage): string => textOf(page, (block) => page.stakes[block] > 0);
  const present = new Set(pages.filter(({ truth }) => texts.has(truth.id)).map(contentOf));
  const distinct = pages.filter((page) => texts.has(page.truth.id) || !present.has(contentOf(page)));
  const right = distinct.filter((page) => {
    const text = texts.get(page.truth.id) ?? "", content = contentOf(page);
    const allowed = textOf(page, (block) => page.stakes[block] >= 0);
    return isWithinTolerance(lettersLacking(content, ""), lettersLacking(content, text), lettersLacking(text, allowed));
  });
  return {
    right: right.length / distinct.length,
    dropped: distinct.filter(({ truth }) => !texts.has(truth.id)).length,
  };
}

function textOf({ page, stakes }: ManualPage, isWanted: (block: number) => boolean): string {
  return [...stakes.keys()].filter(isWanted).map((block) => blockText(page, block)).join("\n");
}

/** How many letters the words of `text` have that `other` lacks. Numbers are left out, since footnotes are renumbered. */
function lettersLacking(text: string, other: string): number {
  const [own, others] = [text, other].map((one) => bagOf(one.match(/\p{L}+/gu) ?? []));
  return own.entries().reduce(
    (sum, [word, count]) => sum + word.length * Math.max(0, count - (others.get(word) ?? 0)),
    0,
  );
}
