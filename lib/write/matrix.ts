import type { Document } from "../core/document.ts";
import { chunksOf } from "../read/bytes.ts";
import { countForms } from "../text/forms.ts";
import type { DraftFolder, FileContent } from "./draft.ts";
import { oneLine, unspacedForms } from "./sentences.ts";

/**
 * The content of a Matrix Market file with a row for each tokenized document and a column for each term, in the order
 * met. It leaves the names of the rows and columns in the draft, a line each, as "ids" and "vocabulary".
 */
export async function matrixContent(documents: AsyncIterable<Document>, draft: DraftFolder): Promise<FileContent> {
  const terms = new Map<string, number>();
  let [rows, entries] = [0, 0];
  let ids = "";
  async function* lines(): AsyncGenerator<string> {
    for await (const { id, tokens } of documents) {
      rows++;
      ids += `${oneLine(id)}\n`;
      const cells = [...countForms(tokens!, unspacedForms(tokens!))].map(([term, count]) => {
        if (!terms.has(term)) terms.set(term, terms.size + 1);
        return [terms.get(term)!, count];
      });
      entries += cells.length;
      yield cells.sort(([a], [b]) => a - b).map(([column, count]) => `${rows} ${column} ${count}\n`).join("");
      if (rows % 10_000 > 0) continue;
      await draft.write("ids", ids, { append: true, durable: false });
      ids = "";
    }
  }
  // The header states the size, so the entries wait in a file of their own.
  await draft.write("entries", lines(), { durable: false });
  await draft.write("ids", ids, { append: true });
  await draft.write("vocabulary", terms.keys().map((term) => `${term}\n`));
  return (async function* (): AsyncGenerator<string | Uint8Array> {
    // Counts are whole numbers, but gensim reads only "real".
    yield `%%MatrixMarket matrix coordinate real general\n${rows} ${terms.size} ${entries}\n`;
    using file = Deno.openSync(draft.pathOf("entries"));
    yield* chunksOf(file);
  })();
}
