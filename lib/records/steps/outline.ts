// Ariadne's outline (Ashish and Knoblock, 1997): heuristics mark a page's headings, and size and indentation nest them.
import * as z from "zod";
import { labelKey, labelOf } from "../page/labels.ts";
import { elementAround, isPlainText, MARK, type PageElement } from "../page/page.ts";
import { hasWords, linesOf, type Region, textNodesOf, textOf } from "../page/region.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";

/** A heading, and what stands under it. */
export interface OutlineSection {
  /** Without its colon. */
  heading: Region;
  /** Lower is more prominent: 1 to 6 as in `<h1>` to `<h6>`, and from 7 on for bold text and labels. */
  rank: number;
  parent?: OutlineSection;
  /** From the heading to the next that is at least as prominent. */
  body: Region;
}

const BOLD = 7;
const LONGEST_HEADING = 80;
/** How many elements round a line are looked at. */
const ANCESTORS = 32;
const outlines = new WeakMap<Region, OutlineSection[]>();

/** The sections of a region, in order. */
export function outlineOf(region: Region): OutlineSection[] {
  if (outlines.has(region)) return outlines.get(region)!;
  const isText = isPlainText(region.page);
  const sections: OutlineSection[] = [];
  let open: OutlineSection | undefined;
  for (const line of linesOf(region)) {
    const found = headingIn(line, isText);
    if (!found) continue;
    for (; open && open.rank >= found.rank; open = open.parent) open.body.end = line.start;
    open = { ...found, parent: open, body: { page: region.page, start: found.heading.end, end: region.end } };
    sections.push(open);
  }
  outlines.set(region, sections);
  return sections;
}

/** The headings that lead to a section, the outermost first. */
export function pathOf(section?: OutlineSection): string[] {
  const path: string[] = [];
  for (; section; section = section.parent) path.unshift(textOf(section.heading));
  return path;
}

/** The heading that a line is or starts with. */
function headingIn(line: Region, isText: boolean): Pick<OutlineSection, "heading" | "rank"> | undefined {
  const { page } = line;
  const nodes = textNodesOf(line).filter(hasWords);
  if (nodes.length === 0) return undefined;
  const [first, last] = [nodes[0], nodes.at(-1)!];
  const lineage = [elementAround(page, first.start, first.end)];
  while (lineage.length < ANCESTORS && lineage.at(-1)!.parent) lineage.push(lineage.at(-1)!.parent!);
  if (lineage.some(({ name }) => /^(title|nav|select|button|svg)$/.test(name))) return undefined;
  const text = page.stream.slice(first.start, last.end);
  const whole = { page, start: first.start, end: first.start + withoutColon(text).length };
  const roundAll = lineage.filter(({ end }) => end >= last.end);
  const size = Math.min(...roundAll.map(sizeRank));
  const isShort = textOf(whole).length <= LONGEST_HEADING;
  if (size < BOLD && (isShort || roundAll.some(({ name }) => /^h\d$/.test(name)))) {
    return { heading: whole, rank: size };
  }

  const keepsSpaces = isText || page.stream[line.start - 1] === MARK.line;
  const indentation = lineage.filter(({ name }) => /^(ul|ol|dd|blockquote)$/.test(name)).length +
    (keepsSpaces ? first.start - line.start : 0);
  const label = labelOf(first);
  if (label?.colon) {
    const end = first.start + withoutColon(page.stream.slice(first.start, label.end)).length;
    return { heading: { page, start: first.start, end }, rank: BOLD + indentation + (lineage.some(isBold) ? 0 : 0.5) };
  }
  const standsOut = roundAll.some(isBold) || (keepsSpaces && /^\P{Ll}*$/u.test(text) && /\p{Lu}{3}/u.test(text));
  // A bold line with no colon heads the labels under it.
  return isShort && standsOut ? { heading: whole, rank: BOLD + indentation - 0.25 } : undefined;
}

function withoutColon(text: string): string {
  return text.trimEnd().replace(/[:：]$/, "").trimEnd();
}

/** The level of a heading tag, or of the one that a font is as large as. */
function sizeRank({ name, attributes: { size = "" } }: PageElement): number {
  if (/^h[1-6]$/.test(name)) return Number(name[1]);
  const points = name === "big" ? 4 : name === "font" ? parseInt(size) + (/^[+-]/.test(size) ? 3 : 0) : 0;
  return points > 3 ? Math.max(1, 7 - points) : Infinity;
}

function isBold({ name }: PageElement): boolean {
  return /^(b|strong|dt|th|caption|legend|summary)$/.test(name);
}

/** Whether the last headings that lead to a section read as `path`. */
export function isAt(section: OutlineSection | undefined, path: readonly string[]): boolean {
  if (path.length === 0) return true;
  return !!section && labelKey(textOf(section.heading)) === labelKey(path.at(-1)!) &&
    isAt(section.parent, path.slice(0, -1));
}

/** The steps that read an outline. */
export const OUTLINE_STEPS: Record<string, StepKind> = {
  section: stepKind({
    argument: z.array(z.string().min(1)).min(1),
    run: eachRegion((region, path) =>
      outlineOf(region).filter((section) => isAt(section, path)).map(({ body }) => body)
    ),
    describe: (path) => `under ${path.join(" › ")}`,
  }),
  heading: stepKind({
    argument: z.number().positive(),
    run: eachRegion((region, rank) =>
      outlineOf(region).filter((section) => section.rank === rank).map(({ heading }) => heading)
    ),
    describe: (rank) => `a heading of rank ${rank}`,
  }),
};
