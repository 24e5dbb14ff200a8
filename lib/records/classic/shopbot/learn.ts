// ShopBot (Doorenbos, Etzioni and Weld, 1997): known values take the place of labels. The format of a product's line
// is the one that covers most lines, most prices and most known products.
import { UsageError } from "../../../core/errors.ts";
import type { Learner } from "../../locate/learner.ts";
import type { FlatPage } from "../../page/page.ts";
import { pageRegion, type Region, textNodesOf } from "../../page/region.ts";
import type { Catalog, CatalogNode } from "../../wrapper/format.ts";
import type { RuleStep } from "../../steps/kind.ts";
import { runSteps } from "../../steps/run.ts";
import { valuesOf } from "../../wrapper/vote.ts";
import { wordsIn } from "../ariadne/keys.ts";
import { USE_DEFAULT } from "../failure.ts";
import { type FormattedLine, formattedLines, type ProductLines } from "../../steps/lines.ts";
import { pricesIn } from "../../steps/money.ts";

/** A page of results, with values that it should show. A page with none is the shop's "nothing found". */
export interface ResultPage {
  page: FlatPage;
  known: readonly { field: string; value: string }[];
}

/** A line, with each rule that finds a known value of a field in it. */
interface JudgedLine {
  line: FormattedLine;
  priced: boolean;
  finds: { field: string; rule: string; likeness: number }[];
}

/** How many of a line's texts may be a field. */
const MOST_TEXTS = 12;

/** Learns the lines that hold the records of the examples. */
export const learnLines: Learner = (labelled) => {
  const pages = labelled.map(({ page, records }) => ({
    page,
    known: records.flatMap(({ values }) =>
      [...values].flatMap(([field, all]) => all.map(({ text }) => ({ field, value: text })))
    ),
  }));
  const learned = learnResults(pages);
  if (!learned) throw new UsageError(`No line of the pages holds a value of the examples. ${USE_DEFAULT}`);
  return learned.catalog;
};

/**
 * The catalog of some result pages, and how many of them it finds a known value on. It adds `price` if lines have one.
 */
export function learnResults(pages: readonly ResultPage[]): { catalog: Catalog; answered: number } | undefined {
  const lines = pages.map(({ page }) => formattedLines(pageRegion(page)));
  const failure = lines[pages.findIndex(({ known }) => known.length === 0)] ?? [];
  const evidence = lines.map((all, index) => all.map((line) => evidenceOf(line, pages[index].known)));
  const [head, tail] = frameOf(evidence, failure);
  const bodies = evidence.map((all) => all.slice(head, all.length - tail));
  const count = (all: readonly JudgedLine[], test: (one: JudgedLine) => unknown): number => all.filter(test).length;
  const isKnown = ({ finds }: JudgedLine): boolean => finds.length > 0;
  // A heading such as "Results for …" has a known product too, but no price.
  const scoreOf = (all: readonly JudgedLine[]): number =>
    all.length + 2 * count(all, ({ priced }) => priced) +
    2 * all.reduce((sum, { finds }) => sum + new Set(finds.map(({ field }) => field)).size, 0);
  const [best, ...others] = [...Map.groupBy(bodies.flat(), ({ line }) => line.format).values()]
    .filter((all) => all.some(isKnown)).sort((a, b) => scoreOf(b) - scoreOf(a));
  if (!best) return undefined;

  const rules = new Map<string, string>();
  for (const [field, finds] of Map.groupBy(best.flatMap(({ finds }) => finds), ({ field }) => field)) {
    const totals = [...Map.groupBy(finds, ({ rule }) => rule)]
      .map(([rule, all]) => ({ rule, total: all.reduce((sum, { likeness }) => sum + likeness, 0) }));
    rules.set(field, totals.sort((a, b) => b.total - a.total)[0].rule);
  }
  // A product on sale, say, has a format of its own, which the same rules read.
  const isVariant = (all: readonly JudgedLine[]): boolean =>
    all.some(({ priced, finds }) => priced && finds.some(({ field, rule }) => rules.get(field) === rule));
  const formats = [best, ...others.filter(isVariant)].map(([{ line }]) => line.format);
  const among = (some: readonly FormattedLine[]): number =>
    some.filter(({ format }) => formats.includes(format)).length;
  const chosen: ProductLines = {
    formats,
    skip: [among(failure.slice(0, head)), among(failure.slice(failure.length - tail))],
  };
  const fields: Record<string, CatalogNode> = {};
  for (const [field, rule] of rules) fields[field] = { rules: [{ steps: JSON.parse(rule) }] };
  if (best.some(({ priced }) => priced)) fields.price ??= { rules: [{ steps: [{ price: 1 }] }] };
  const answered = bodies.filter((all) =>
    all.some((one) => one.priced && isKnown(one) && formats.includes(one.line.format))
  );
  return { catalog: { many: true, rules: [{ steps: [{ lines: chosen }] }], fields }, answered: answered.length };
}

/** How many lines at the top and the bottom of every page also stand on the "nothing found" page. */
function frameOf(pages: readonly JudgedLine[][], failure: readonly FormattedLine[]): [number, number] {
  const isShared = (at: number): boolean => pages.every((all) => all.at(at)?.line.format === failure.at(at)!.format);
  const most = Math.min(failure.length, ...pages.map(({ length }) => length));
  let head = 0, tail = 0;
  while (head < most && isShared(head)) head++;
  while (head + tail < most && isShared(-1 - tail)) tail++;
  return [head, tail];
}

function evidenceOf(line: FormattedLine, known: ResultPage["known"]): JudgedLine {
  const prices = pricesIn(line);
  const finds = partsOf(line, prices.length).flatMap((steps) => {
    const words = wordsIn(valuesOf(runSteps(steps, line))[0] ?? "");
    return known.flatMap(({ field, value }) => {
      // A shop spells a product its own way, so a part need only have all its words.
      const wanted = wordsIn(value);
      const isFound = wanted.length > 0 && wanted.every((word) => words.includes(word));
      return isFound ? { field, rule: JSON.stringify(steps), likeness: wanted.length / words.length } : [];
    });
  });
  return { line, priced: prices.length > 0, finds };
}

/** The rules for each part of a line that might be a field. */
function partsOf(line: Region, prices: number): RuleStep[][] {
  const texts = textNodesOf(line).slice(0, MOST_TEXTS);
  return [
    ...Array.from({ length: Math.min(prices, MOST_TEXTS) }, (_, index) => [{ price: index + 1 }]),
    [{ css: "a" }],
    ...prices > 0 ? [[{ beforePrice: true }]] : [],
    ...texts.map((_, index) => [{ each: "text" }, { nth: index + 1 }]),
    [{ css: "a" }, { attr: "href" }],
  ];
}
