import { resolve } from "node:path";
import * as z from "zod";
import { UsageError } from "../core/errors.ts";
import { checkOptions } from "../core/options.ts";
import type { Corpus } from "../corpus/corpus.ts";
import { Job } from "../core/progress.ts";
import type { Learner } from "./locate/learner.ts";
import { type LabelledPage, locate } from "./locate/locate.ts";
import { type FlatPage, isPlainText } from "./page/page.ts";
import { refuseAbsences } from "./locate/missing.ts";
import { IN_OTHER_BOX } from "./wrapper/doubts.ts";
import { readPage } from "./wrapper/fit.ts";
import { type Catalog, WRAPPER_VERSION } from "./wrapper/format.ts";
import { checkExamples, type Example, readExamples } from "./api/examples.ts";
import { corpusOf, filesOf, type Pages } from "./api/pages.ts";
import { samplePages } from "./api/sample.ts";
import { Wrapper } from "./api/wrapper.ts";

/** How a wrapper is learned. */
export interface LearnOptions {
  /** `"auto"`, or a classic method. By default that is `"auto"` for HTML, and a free-text method for plain text. */
  method?: string;
  /** Other pages of the same site, which help to choose among rules. A seeded sample of 24 is read. Default: none. */
  pages?: Pages;
  /** Whether a page holds a list of records. By default the examples decide. */
  many?: boolean;
  /**
   * A wrapper for detail pages to correct, such as one from `findFields()`. The examples' fields replace its own of the
   * same name, or are added, and its other fields stay. Default: none.
   */
  from?: Wrapper;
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
  from: z.custom<Wrapper>(
    (from) => from instanceof Wrapper && isDetail(from.toJSON()),
    "must be a wrapper that reads a whole page as one record",
  ).optional(),
};
const PLAIN_TEXT_METHOD = "hasten";
const SAMPLE_SIZE = 24;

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
  const { method, pages, from, many = from && false } = checkOptions("learnWrapper", OPTIONS, options);
  const read = await readExamples(checkExamples(examples));
  const located = read.map(({ id, page, records }) => locate(id, page, records));
  // Sorted, so that the order of the examples cannot change the wrapper.
  const labelled = located.toSorted((a, b) =>
    b.records.length - a.records.length || (a.page.stream < b.page.stream ? -1 : 1)
  );
  refuseAbsences(located);
  const learner = method ?? (labelled.every(isFreeText) ? PLAIN_TEXT_METHOD : "auto");
  const site = pages === undefined ? undefined : corpusOf(pages);
  const unlabelled = site ? await othersThan(labelled, site) : [];
  const catalog = await (await LEARNERS[learner]())(labelled, { unlabelled, many });

  using job = new Job();
  for (const { absences, warnings } of located) {
    for (const message of [...absences.map(({ message }) => message), ...warnings]) {
      job.warn(`${message} It was passed over.`);
    }
  }
  for (const { id, page } of located) {
    for (const doubt of readPage(catalog, page).records.flatMap(({ doubts }) => doubts)) {
      if (!doubt.endsWith(IN_OTHER_BOX)) continue;
      job.warn(
        `On the page ${id}, the ${doubt}, such as recommendations. Rows will be marked suspect. Give the page's own value.`,
      );
    }
  }
  const order = [...new Set(read.flatMap(({ records }) => records.flatMap(Object.keys)))];
  const fields = Object.entries(catalog.fields).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  for (const name of order) {
    if (!fields.some(([known, { rules }]) => known === name && rules.length > 0)) {
      job.warn(`No rule was learned for "${name}". Add an example that has a value for it.`);
    }
  }
  if (from && !isDetail(catalog)) {
    throw new UsageError(`With "from", each example must be one record of a whole page, for the default method.`);
  }
  const inputs = [
    ...from ? Wrapper.inputsOf(from) : [],
    ...typeof examples === "string" ? [resolve(examples)] : [],
    ...read.flatMap(({ files }) => files),
    ...site ? filesOf(site) : [],
  ];
  const earlier = from?.toJSON();
  return new Wrapper({
    version: WRAPPER_VERSION,
    learner,
    ...catalog,
    ...earlier,
    fields: { ...earlier?.fields, ...Object.fromEntries(fields) },
  }, inputs);
}

function isDetail({ many, rules }: Catalog): boolean {
  return !many && rules.every(({ steps }) => steps.length === 0);
}

function isFreeText({ page, records }: LabelledPage): boolean {
  return isPlainText(page) && records.length <= 1 && records.every(({ children }) => children.size === 0);
}

async function othersThan(labelled: readonly LabelledPage[], site: Corpus): Promise<FlatPage[]> {
  const { pages } = await samplePages(site, SAMPLE_SIZE);
  return pages.map(({ page }) => page).filter(({ stream }) => labelled.every(({ page }) => page.stream !== stream));
}
