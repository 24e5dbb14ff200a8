import { UsageError } from "../../core/errors.ts";
import { counted } from "../../text/format.ts";
import { WRAPPER_VERSION } from "../wrapper/format.ts";
import { filesOf, markedUp, type Pages } from "./pages.ts";
import { samplePages } from "./sample.ts";
import { Wrapper } from "./wrapper.ts";

const SAMPLE_SIZE = 100;

/**
 * Learns a wrapper with no example, by comparing a site's detail pages: what stays is template, and what varies is a
 * field. It reads a sample of at most 100 pages, the same one each time, and gives at most 50 fields.
 *
 * ```ts
 * import { findFields } from "winnow/records";
 * const pageOf = (name: string, weight: string) => ({ html: `<h1>${name}</h1><p>Weight: ${weight}</p>` });
 * const wrapper = await findFields([pageOf("Bow saw", "600 g"), pageOf("Jack plane", "2 kg")]);
 * const [record] = wrapper.extract(pageOf("Chisel", "90 g").html);
 * if (record.title !== "Chisel" || record.weight !== "90 g") throw new Error(JSON.stringify(record));
 * ```
 */
export async function findFields(pages: Pages): Promise<Wrapper> {
  if (arguments.length > 1) {
    throw new UsageError("findFields() takes only the pages. To choose among them, filter the corpus first.");
  }
  const corpus = markedUp("findFields", pages);
  const [{ compare }, { catalogOf }] = await Promise.all([
    import("../page/template.ts"),
    import("../fields/catalog.ts"),
  ]);
  const sample = await samplePages(corpus, SAMPLE_SIZE);
  const site = compare(sample.pages.map(({ page }) => page));
  const compared = site.pages.length, passedOver = sample.pages.length - compared;
  if (compared < 2) {
    throw new UsageError(
      `findFields() compares a site's pages, and needs at least two that differ, but got ${compared}. ` +
        "For one page, use learnWrapper() with an example, or discoverRecords() for its list.",
    );
  }
  const catalog = catalogOf(site);
  if (Object.keys(catalog.fields).length === 0) {
    throw new UsageError(
      `findFields() found nothing that varies in one place of ${counted(compared, "page")}. ` +
        "Give it the detail pages of one site, or use discoverRecords() if each page is a list.",
    );
  }
  const source = sample.isAll
    ? `all ${counted(sample.pages.length, "page")}`
    : `a seeded sample of ${counted(sample.pages.length, "page")}`;
  const note = `Learned from ${source}${
    passedOver > 0 ? `, less ${passedOver} that were copies or of another kind` : ""
  }.`;
  return new Wrapper({ version: WRAPPER_VERSION, learner: "fields", note, ...catalog }, filesOf(corpus));
}
