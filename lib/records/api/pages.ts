import { UsageError } from "../../core/errors.ts";
import { LimitError } from "../../core/limits.ts";
import { Job } from "../../core/progress.ts";
import { type Findings, findingsOf } from "../../core/view.ts";
import { Corpus } from "../../corpus/corpus.ts";
import type { Input } from "../../corpus/inputs.ts";
import { readPages } from "../../corpus/read_pages.ts";
import { Table } from "../../corpus/table.ts";
import { documentsOf } from "../../run/pipeline.ts";
import { inputsOf } from "../../run/plan.ts";
import { type FlatPage, flatPageOf } from "../page/page.ts";

/** A corpus, or anything that `readPages()` takes. */
export type Pages = Corpus | Input | Iterable<Input>;

/** A parsed page with its id. */
export interface NamedPage {
  id: string;
  page: FlatPage;
}

/** The corpus of some pages. */
export function corpusOf(pages: Pages): Corpus {
  return pages instanceof Corpus ? pages : readPages(pages);
}

/** The files and folders that a corpus reads, as absolute paths. */
export function filesOf(corpus: Corpus): string[] {
  return inputsOf(Corpus.planOf(corpus));
}

/** The corpus of some pages whose markup `call` has to read. */
export function markedUp(call: string, pages: Pages): Corpus {
  const corpus = corpusOf(pages);
  if (Corpus.planOf(corpus).calls.some(({ step }) => step === "extract")) {
    throw new UsageError(
      `${call}() reads markup, and this corpus has only text. Give it the corpus before .extract().`,
    );
  }
  return corpus;
}

/** What `read` makes of a page. A page past a limit is refused by name, and gives nothing. */
export function unlessRefused<Result>(id: string, job: Job, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    job.warn(`${id}: ${error.message}`);
  }
}

/** Each page of a corpus, parsed. */
export async function* pagesOf(corpus: Corpus): AsyncGenerator<NamedPage> {
  using job = new Job();
  let given = 0, read = 0;
  for await (const document of documentsOf(Corpus.planOf(corpus))) {
    given++;
    const { id } = document, page = unlessRefused(id, job, () => flatPageOf(document));
    if (!page) continue;
    read++;
    yield { id, page };
  }
  if (read === 0 && given > 0) throw new Error("No page could be read.");
}

/** The rows that a function finds on each page, under the page's id. */
export async function* rowsOfPages(
  pages: AsyncIterable<NamedPage>,
  rowsOf: (page: FlatPage) => object[],
): AsyncGenerator<{ id: string }> {
  using job = new Job();
  for await (const { id, page } of pages) {
    for (const row of unlessRefused(id, job, () => rowsOf(page)) ?? []) yield { id, ...row };
  }
}

/** A table about a corpus's pages. It is worked out once, and again when one of their files has changed. */
export function tableOf<Row extends object>(
  corpus: Corpus,
  rowsOf: (pages: AsyncIterable<NamedPage>) => AsyncIterable<Row>,
  about: (rows: Row[]) => Pick<Findings<Row>, "title" | "summary"> & { columns?: readonly string[] },
): Table<Row> {
  let last: { key: string; findings: Findings<Row> } | undefined;
  return new Table(async () => {
    const { key } = Corpus.planOf(corpus).source;
    if (last?.key !== key) {
      const rows = await Array.fromAsync(rowsOf(pagesOf(corpus)));
      const { columns = [...new Set(["id", ...rows.flatMap(Object.keys)])], ...heading } = about(rows);
      last = { key, findings: findingsOf(rows, { ...heading, columns }) };
    }
    return last.findings;
  }, () => filesOf(corpus));
}
