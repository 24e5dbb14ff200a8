import type { Document } from "../core/document.ts";
import { didYouMean, UsageError } from "../core/errors.ts";
import type { Survey } from "../core/view.ts";

/** A document that still has its HTML. */
export type HtmlDocument = Document & Required<Pick<Document, "html">>;

/** A corpus's pages as they were before `extract()`, for the view `call`: all of them, or the one with this id. */
export async function* pagesOf(survey: Survey, call: string, id?: string): AsyncGenerator<HtmlDocument> {
  const extractAt = survey.steps.indexOf("extract");
  let found = false, hint = "";
  for await (const document of (extractAt < 0 ? survey : survey.upTo(extractAt)).documents()) {
    if (document.html === undefined) continue;
    if (id === undefined || id === document.id) {
      found = true;
      yield document as HtmlDocument;
      if (id !== undefined) return;
    } else hint ||= document.id.includes(id) ? ` Did you mean "${document.id}"?` : didYouMean(id, [document.id]);
  }
  if (found) return;
  throw new UsageError(
    id === undefined
      ? `${call}() needs HTML pages, and this corpus has none.`
      : `No HTML page has the id "${id}".${hint}`,
  );
}

/** A share or a score, to three places. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000;
}
