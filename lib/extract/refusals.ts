/** The pages that `extract()` drops whole, when it is asked to. */
import type { Cut } from "../core/cuts.ts";
import { declaredLanguage, readDeclarations } from "./metadata/declarations.ts";
import { type ScannedPage, tagName } from "./scan/page.ts";
import { Tag } from "./scan/tags.ts";

/** Binary files hold a NUL, XML has a root that HTML lacks, and JSON may quote a page. Other text may precede one. */
export function notHtml(page: ScannedPage): Cut | undefined {
  const start = page.html.slice(0, 1024).trimStart();
  const isDeclared = /<(?:!doctype html|html|head|body)[\s>]/i.test(start) && !/^[[{]/.test(start);
  const root = start.startsWith("<") && page.elements.count > 1 ? tagName(page, 1) : "";
  const isFragment = root !== "svg" && (Object.hasOwn(Tag, root) || root.includes("-"));
  return (isDeclared || isFragment) && !start.includes("\0") ? undefined : { reason: "not HTML" };
}

/** The cut for a page that declares a language which is not wanted. */
export function otherLanguage(page: ScannedPage, wanted: readonly string[]): Cut | undefined {
  const language = declaredLanguage(readDeclarations(page));
  return language && !wanted.includes(language) ? { reason: "declares another language", detail: language } : undefined;
}
