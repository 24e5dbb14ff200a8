import { resolve } from "node:path";
import * as z from "zod";
import { checkOptions } from "../core/options.ts";
import { Job } from "../core/progress.ts";
import type { Learner } from "./locate/learner.ts";
import { type LabelledPage, locate } from "./locate/locate.ts";
import { type FlatPage, isPlainText } from "./page/page.ts";
import { WRAPPER_VERSION } from "./wrapper/format.ts";
import { checkExamples, type Example, readExamples } from "./api/examples.ts";
import { corpusOf, filesOf, type Pages, pagesOf } from "./api/pages.ts";
import { Wrapper } from "./api/wrapper.ts";

/** How a wrapper is learned. */
export interface LearnOptions {
  /** `"auto"`, or a classic method. By default that is `"auto"` for HTML, and a free-text method for plain text. */
  method?: string;
  /** Other pages of the same site, which help to choose among rules. The first twelve are read. */
  pages?: Pages;
  /** Whether a page holds a list of records. By default the examples decide. */
  many?: boolean;
}

/** The methods by name. Each is loaded on first use. */
const LEARNERS: Record<string, () => Promise<Learner>> = {
  auto: async () => (await import("./auto/learn.ts")).learnAuto,
  automaton: async () => (await import("./classic/wien.ts")).learnLr,
  wien: async () => (await import("./classic/wien.ts")).learnHlrt,
  softmealy: async () => (await import("./classic/softmealy.ts")).learnSinglePass,
  "softmealy-multipass": async () => (await import("./classic/softmealy.ts")).learnMultiPass,
  stalker: async () => (await import("./classic/stalker.ts")).learnStalker,
  shopbot: async () => (await import("./classic/shopbot/learn.ts")).learnLines,
  ariadne: async () => (await import("./classic/ariadne/learn.ts")).learnSections,
  autoslog: async () => (await import("./classic/text/learn.ts")).freeTextLearner("autoslog"),
  liep: async () => (await import("./classic/text/learn.ts")).freeTextLearner("liep"),
  crystal: async () => (await import("./classic/text/learn.ts")).freeTextLearner("crystal"),
  hasten: async () => (await import("./classic/text/learn.ts")).freeTextLearner("hasten"),
};
/** The names that the option `method` takes. */
export const METHODS: readonly string[] = Object.keys(LEARNERS);
const OPTIONS = {
  method: z.enum(METHODS).optional(),
  pages: z.custom<Pages>().optional(),
  many: z.boolean().optional(),
};
const PLAIN_TEXT_METHOD = "hasten";
const MAX_UNLABELLED = 12;

/**
 * Learns a wrapper from the values that a person copied from a page or two, or from the JSON file that holds them.
 *
 * ```ts
 * import { learnWrapper } from "winnow/records";
 * const page = "<ul><li><b>Congo</b> <i>242</i></li><li><b>Egypt</b> <i>20</i></li></ul>";
 * const wrapper = await learnWrapper([{ page, records: [{ country: "Congo", code: "242" }] }]);
 * const [record] = wrapper.extract("<ul><li><b>Spain</b> <i>34</i></li></ul>");
 * if (record.code !== "34") throw new Error(JSON.stringify(record));
 * ```
 */
export async function learnWrapper(
  examples: readonly Example[] | Example | string,
  options?: LearnOptions,
): Promise<Wrapper> {
  const { method, pages, many } = checkOptions("learnWrapper", OPTIONS, options);
  const read = await readExamples(checkExamples(examples));
  // Sorted, so that the order of the examples cannot change the wrapper.
  const labelled = read.map(({ id, page, records }) => locate(id, page, records))
    .sort((a, b) => b.records.length - a.records.length || (a.page.stream < b.page.stream ? -1 : 1));
  const learner = method ?? (labelled.every(isFreeText) ? PLAIN_TEXT_METHOD : "auto");
  const site = pages === undefined ? undefined : corpusOf(pages);
  const unlabelled = site ? await firstUnlabelled(site, labelled) : [];
  const catalog = await (await LEARNERS[learner]())(labelled, { unlabelled, many });

  using job = new Job();
  for (const warning of labelled.flatMap(({ warnings }) => warnings)) job.warn(`${warning} It was passed over.`);
  const order = [...new Set(read.flatMap(({ records }) => records.flatMap(Object.keys)))];
  const fields = Object.entries(catalog.fields).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  for (const name of order) {
    if (!fields.some(([known, { rules }]) => known === name && rules.length > 0)) {
      job.warn(`No rule was learned for "${name}". Add an example that has a value for it.`);
    }
  }
  const inputs = [
    ...typeof examples === "string" ? [resolve(examples)] : [],
    ...read.flatMap(({ files }) => files),
    ...site ? filesOf(site) : [],
  ];
  return new Wrapper({ version: WRAPPER_VERSION, learner, ...catalog, fields: Object.fromEntries(fields) }, inputs);
}

function isFreeText({ page, records }: LabelledPage): boolean {
  return isPlainText(page) && records.length <= 1 && records.every(({ children }) => children.size === 0);
}

async function firstUnlabelled(pages: Pages, labelled: readonly LabelledPage[]): Promise<FlatPage[]> {
  const unlabelled: FlatPage[] = [];
  for await (const { page } of pagesOf(corpusOf(pages))) {
    if (labelled.some((example) => example.page.stream === page.stream)) continue;
    if (unlabelled.push(page) >= MAX_UNLABELLED) break;
  }
  return unlabelled;
}
