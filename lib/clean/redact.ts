import * as z from "zod";
import type { Document } from "../core/document.ts";
import { checkOptions, listOf } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import { mapStrings } from "../structure/strings.ts";
import type { Redactor } from "./personal/redactor.ts";
import { revision } from "./rewrite.ts";

/** A kind of personal data. */
export type PersonalKind = "email" | "phone" | "ip";

/** Options of `redact()`. */
export interface RedactOptions {
  /** What to replace. Default: all of "email", "phone" and "ip". */
  kinds?: PersonalKind | readonly PersonalKind[];
  /** What to put in its place. Default: "[EMAIL]", "[PHONE]" or "[IP]". */
  replacement?: string;
}

const options = {
  kinds: listOf(z.enum(["email", "ip", "phone"])).default(["email", "ip", "phone"]),
  replacement: z.string().optional(),
};

/** Loads the code of a redaction, which brings the world's numbering plans and so is not loaded at start-up. */
async function loadRedactor(given: unknown): Promise<(page?: Document) => Redactor> {
  const redaction = checkOptions("redact", options, given);
  const { Redactor } = await import("./personal/redactor.ts");
  return (page) => new Redactor(redaction, page);
}

/**
 * Redacts a text as these calls redact their documents. All that is written beside a dataset goes through it, before
 * it is cut short or escaped. Without `redact()` among the calls, it changes nothing.
 */
export async function redactionOf(
  calls: readonly { step: string; options: unknown }[],
): Promise<(text: string) => string> {
  const loading = calls.filter(({ step }) => step === "redact").map(({ options }) => loadRedactor(options));
  const redactors = (await Promise.all(loading)).map((redactorFor) => redactorFor());
  return (text) => redactors.reduce((clean, redactor) => redactor.text(clean), text);
}

function redactedMetadata(document: Document, redactor: Redactor): Partial<Document> {
  const { id, page, site, fields } = document;
  const changes: Partial<Document> = { id: redactor.name(id), page: page && redactor.name(page) };
  for (const field of ["url", "canonical", "title", "author", "date", "language", "suspect"] as const) {
    if (document[field] !== undefined) changes[field] = redactor.text(document[field]);
  }
  // A row does not show its origin, which still keeps the site's pages together.
  if (site && redactor.text(site) !== site) Object.assign(changes, { site: undefined, origin: site });
  if (fields) changes.fields = redactor.value(fields) as Document["fields"];
  if (document.record) changes.record = redactor.value(document.record) as Document["record"];
  return changes;
}

/** Cuts the text, and rewrites the metadata, the fields and the strings of the structure. */
export const redact: Step<RedactOptions> = localStep({
  name: "redact",
  options,
  argument: "kinds",
  before: ["tokenize"],
  prepare: loadRedactor,
  apply(document, redactorFor) {
    const redactor = redactorFor(document);
    const cuts = redactor.cuts(document.text);
    // Tokens that were read back with a dataset hold the old text.
    return revision(
      mapStrings({ ...document, tokens: undefined }, (text) => redactor.text(text)),
      cuts,
      redactedMetadata(document, redactor),
    );
  },
});
