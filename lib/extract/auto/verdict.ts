/** From the scores of a page's units to the verdict on its blocks. */
import type { Favor, Verdict } from "../method.ts";
import { Flag } from "../scan/tags.ts";
import type { Sheet } from "./features/table.ts";
import { REASONS, reasonsOf } from "./reasons.ts";

/** What the model made of each unit of a page. It is plain data, which outlives the page. */
export interface PageJudgement {
  /** From 0 to 1. With no `favor`, a unit stays when its score is at least a half. */
  scores: Float32Array;
  /** An index into `REASONS`: why it goes, if it does. */
  reasons: Uint8Array;
  /** As in `Units` and `Measures`. */
  firstBlock: Int32Array;
  flags: Int32Array;
  size: Float32Array;
  linkShare: Float32Array;
  /** The blocks that are hidden inside a menu that is not. They go even if the menu stays. */
  hiddenLinks: number[];
  /** Whether the page has scripts and hardly any text. */
  mayNeedScripts: boolean;
}

/** Less text than a short sentence, and less than a short paragraph. */
const SCRAP = 50, LITTLE = 300;

/** Copies from a sheet what the verdict needs. */
export function judgementOf(sheet: Sheet, scores: Float32Array): PageJudgement {
  const { page: { html, blocks }, units: { count, firstBlock, flags }, measures } = sheet.reading;
  const hiddenLinks: number[] = [];
  for (let unit = 0; unit < count; unit++) {
    for (let block = firstBlock[unit]; block < firstBlock[unit + 1]; block++) {
      if (blocks.flags[block] & ~flags[unit] & Flag.hidden) hiddenLinks.push(block);
    }
  }
  return {
    scores,
    reasons: reasonsOf(sheet),
    firstBlock: firstBlock.slice(0, count + 1),
    flags: flags.slice(0, count),
    size: measures.size.slice(),
    linkShare: measures.linkShare.slice(),
    hiddenLinks,
    mayNeedScripts: measures.sizeBefore[count] < LITTLE && /<script/i.test(html),
  };
}

/** What `favor` multiplies each unit's odds by. */
const LEANING = { precision: 1 / 4, recall: 3 };

/** The verdict on each block. */
export function verdictOf(judgement: PageJudgement, favor?: Favor): Verdict {
  const { firstBlock, reasons, hiddenLinks } = judgement, leaning = favor ? LEANING[favor] : 1;
  const leaned = favor ? judgement.scores.map((one) => one * leaning / (one * leaning + 1 - one)) : judgement.scores;
  const blocks = firstBlock[leaned.length], scores = new Float32Array(blocks), keep = new Uint8Array(blocks);
  for (let unit = 0; unit < leaned.length; unit++) {
    for (let block = firstBlock[unit]; block < firstBlock[unit + 1]; block++) {
      scores[block] = leaned[unit];
      keep[block] = Number(leaned[unit] >= 0.5);
    }
  }
  for (const block of hiddenLinks) scores[block] = keep[block] = 0;
  let units: Int32Array | undefined;
  const reason = (block: number): string => REASONS[reasons[(units ??= unitsOfBlocks(judgement))[block]]];
  return { scores, keep, reason, ...doubtOf(judgement, leaned) };
}

/** For each block, its unit. */
export function unitsOfBlocks({ firstBlock }: Pick<PageJudgement, "firstBlock">): Int32Array {
  const count = firstBlock.length - 1, units = new Int32Array(firstBlock[count]);
  for (let unit = 0; unit < count; unit++) units.fill(unit, firstBlock[unit], firstBlock[unit + 1]);
  return units;
}

/** The share of the text that is expected to be misjudged, above which a page is suspect. */
const MOST_DOUBT = 0.4;

/** How much a person should check this page, and why what was kept should not be trusted, when it should not. */
function doubtOf(judgement: PageJudgement, scores: Float32Array): Pick<Verdict, "doubt" | "suspect"> {
  const { size, linkShare, flags, mayNeedScripts } = judgement;
  let all = 0, kept = 0, misjudged = 0, links = 0, fallback = 0;
  for (let unit = 0; unit < scores.length; unit++) {
    all += size[unit];
    misjudged += size[unit] * Math.min(scores[unit], 1 - scores[unit]);
    if (scores[unit] < 0.5) continue;
    kept += size[unit];
    links += size[unit] * linkShare[unit];
    if (flags[unit] & Flag.noscript) fallback += size[unit];
  }
  if (mayNeedScripts && (kept < SCRAP || fallback > kept / 2)) {
    return { doubt: 1, suspect: "the page has almost no text, and may need JavaScript" };
  }
  if (kept === 0) return { doubt: 1, suspect: "no main content was found" };
  if (kept < SCRAP && kept < all / 2) return { doubt: 1, suspect: "very little main content was found" };
  const doubt = misjudged / (kept + misjudged);
  if (links > 0.7 * kept) {
    return { doubt: Math.max(doubt, MOST_DOUBT), suspect: "the text is mostly links, as on an index page" };
  }
  return doubt > MOST_DOUBT ? { doubt, suspect: "the model is unsure of the main content" } : { doubt };
}
