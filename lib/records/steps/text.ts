import { decodeHTMLStrict } from "entities";
import * as z from "zod";
import { isContainer } from "../../extract/scan/json.ts";
import { followPath, jsonOf } from "../page/json.ts";
import { cellsBelow, cellUnder, labelsNamed, valueAfter, valueBefore } from "../page/labels.ts";
import { declaredValues } from "../page/linked_data.ts";
import { attributeOf, flatPage } from "../page/page.ts";
import { select } from "../page/select.ts";
import {
  elementRegion,
  hasText,
  hasWords,
  linesOf,
  pageRegion,
  paragraphsOf,
  type Region,
  stringRegion,
  textNodesOf,
} from "../page/region.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";

const PIECES = { line: linesOf, paragraph: paragraphsOf, text: textNodesOf };

/** A string from embedded JSON as a region. Sites leave entities and tags in such strings, often escaped twice. */
export function markupRegion(text: string, url?: string): Region {
  // Lax decoding would turn "?a=1&copy=2" into a copyright sign.
  const decoded = decodeHTMLStrict(text);
  if (/<\/[a-z]|<br|<p>/i.test(decoded)) return pageRegion(flatPage(decoded, url));
  return stringRegion(decodeHTMLStrict(decoded), url);
}

function atPath(region: Region, path: string): Region[] {
  const root = jsonOf(region);
  return root ? jsonRegions(followPath(root, path), region.page.url) : [];
}

function jsonRegions(values: readonly unknown[], url?: string): Region[] {
  return values.map((json) => isContainer(json) ? { ...stringRegion("", url), json } : markupRegion(String(json), url));
}

/** The parts of a region between the matches of a separator. */
export function splitAt(region: Region, separator: string): Region[] {
  let start = region.start;
  return region.page.stream.slice(region.start, region.end).split(separator).map((piece) => {
    const part = { page: region.page, start, end: start + piece.length };
    start = part.end + separator.length;
    return part;
  }).filter(hasText);
}

/** The address against which a page's links are resolved: its `<base>`, its URL, or the one that it declares. */
export function baseOf(region: Region): string | undefined {
  const whole = pageRegion(region.page);
  const url = region.page.url ?? select(whole, "link[rel=canonical]")[0]?.attributes.href ??
    select(whole, 'meta[property="og:url"]')[0]?.attributes.content;
  return URL.parse(select(whole, "base[href]")[0]?.attributes.href ?? "", url)?.href;
}

/** Steps that read labels, JSON and the parts of a text. */
export const TEXT_STEPS: Record<string, StepKind> = {
  label: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, text) =>
      labelsNamed(region, text).flatMap((label, index, all) =>
        valueAfter(label, all[index + 1]?.start ?? region.end) ?? []
      )
    ),
    describe: (text) => `beside the label ${JSON.stringify(text)}`,
  }),
  labelled: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, text) => labelsNamed(region, text).map((label) => label.node)),
    describe: (text) => `the text that starts with the label ${JSON.stringify(text)}`,
  }),
  caption: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, text) => labelsNamed(region, text).flatMap((label) => valueBefore(label) ?? [])),
    describe: (text) => `over the caption ${JSON.stringify(text)}`,
  }),
  from: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, text) =>
      labelsNamed(region, text).map(({ page, start }, index, all) => ({
        page,
        start,
        end: all[index + 1]?.start ?? region.end,
      }))
    ),
    describe: (text) => `from each label ${JSON.stringify(text)} to the next`,
  }),
  column: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, text) => {
      const { page, element } = region;
      const cells = element?.name === "tr"
        ? [cellUnder(text, page, element) ?? []].flat()
        : labelsNamed(region, text).slice(0, 1).flatMap(cellsBelow);
      return cells.map((cell) => elementRegion(page, cell));
    }),
    describe: (text) => `in the column ${JSON.stringify(text)}`,
  }),
  declared: stepKind({
    argument: z.string().min(1),
    run: eachRegion(({ page }, path) => jsonRegions(declaredValues(page, path), page.url)),
    describe: (path) => `the ${path} that the page declares for its subject`,
  }),
  json: stepKind({
    argument: z.string().min(1),
    run: eachRegion(atPath),
    describe: (path) => `at the JSON path ${path}`,
  }),
  each: stepKind({
    argument: z.enum(["line", "paragraph", "text"]),
    run: eachRegion((region, unit) => PIECES[unit](region).filter(hasWords)),
    describe: (unit) => `each ${unit === "text" ? "text node" : unit}`,
  }),
  split: stepKind({
    argument: z.string().min(1),
    run: eachRegion(splitAt),
    describe: (separator) => `split at ${JSON.stringify(separator)}`,
  }),
  nth: stepKind({
    argument: z.int().refine((place) => place !== 0, "places count from 1, or back from -1"),
    run: (regions, place) => [regions.at(place > 0 ? place - 1 : place) ?? []].flat(),
    describe: (place) => place > 0 ? `number ${place}` : `number ${-place} from the end`,
  }),
  link: stepKind({
    argument: z.string().min(1),
    run: (regions, name) => {
      const base = regions[0] && baseOf(regions[0]);
      return regions.flatMap(({ element }) => {
        const link = element && attributeOf(element, name);
        return link ? [stringRegion(URL.parse(link, base)?.href ?? link)] : [];
      });
    },
    describe: (name) => `its ${name} as a full address`,
  }),
  slot: stepKind({
    argument: z.string().min(1),
    run: eachRegion((region, name) => [...region.slots?.get(name) ?? []]),
    describe: (name) => `the slot ${name}`,
  }),
};
