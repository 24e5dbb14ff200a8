import { Job } from "../../core/progress.ts";
import { Corpus } from "../../corpus/corpus.ts";
import { documentsOf } from "../../run/pipeline.ts";
import { idOf, isFile } from "../../run/source.ts";
import { idHash } from "../../text/hash.ts";
import type { Document } from "../../core/document.ts";
import { flatPageOf } from "../page/page.ts";
import { type NamedPage, unlessRefused } from "./pages.ts";

/** How many times the sample's size is read to draw it from, where pages lie in archives or pass through steps. */
const POOL = 20;

/**
 * Up to `size` pages of a corpus, drawn by a hash of their ids, so that the same site gives the same sample. The work
 * is bounded however large the site is. `isAll` says whether no page was left out.
 */
export async function samplePages(corpus: Corpus, size: number): Promise<{ pages: NamedPage[]; isAll: boolean }> {
  const plan = Corpus.planOf(corpus), { source } = plan;
  const usable = source.parts.filter((part) => !("skipped" in part && part.skipped));
  const drawn = plan.calls.length > 0
    ? usable
    : lowest(usable, 2 * size, (part) => isFile(part) ? part.name : idOf(part));
  const reading = {
    ...plan,
    cache: false,
    source: { ...source, parts: drawn, key: `${source.key} sample of ${size}` },
  };
  let documents: Document[] = [], read = 0;
  for await (const document of documentsOf(reading)) {
    if (documents.push(document) > 2 * size) documents = lowest(documents, size, ({ id }) => id);
    if (++read >= POOL * size) break;
  }
  using job = new Job();
  const pages = lowest(documents, size, ({ id }) => id).flatMap((document) =>
    unlessRefused(document.id, job, () => ({ id: document.id, page: flatPageOf(document) })) ?? []
  );
  return { pages, isAll: read <= size && drawn.length === usable.length };
}

function lowest<Item>(items: readonly Item[], count: number, nameOf: (item: Item) => string): Item[] {
  return items.map((item) => ({ item, rank: idHash(nameOf(item)) })).sort((a, b) => a.rank - b.rank)
    .slice(0, count).map(({ item }) => item);
}
