import * as z from "zod";
import { checkOptions } from "../core/options.ts";
import type { CrawlOptions } from "../read/crawl/options.ts";
import type { Corpus } from "./corpus.ts";
import { readPages } from "./read_pages.ts";

/**
 * Fetches pages politely into `output`, a WARC or a folder, and gives the corpus of what it saved. The same call again
 * resumes the crawl, or updates a finished one. Without `output`, the pages go to a new temporary WARC.
 */
export async function crawl(
  urls: string | URL | Iterable<string | URL>,
  options?: CrawlOptions & { output?: string },
): Promise<Corpus> {
  const [{ crawlInto }, { CRAWL_OPTIONS }, { describeWarnings }] = await Promise.all([
    import("../read/crawl/crawl.ts"),
    import("../read/crawl/options.ts"),
    import("../read/crawl/summary.ts"),
  ]);
  checkOptions("crawl", { ...CRAWL_OPTIONS, output: z.string().min(1).optional() }, options);
  const { output = `${await Deno.makeTempDir({ prefix: "winnow-" })}/pages.warc.gz`, ...crawling } = options ?? {};
  const warnings = describeWarnings(await crawlInto(urls, output, crawling));
  if (warnings.length > 0) console.warn(warnings.join("\n"));
  return readPages(output);
}
