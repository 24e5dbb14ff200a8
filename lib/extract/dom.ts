import { escapeUTF8 } from "entities/escape";
import type { Content, ContentFinder } from "./content.ts";
import { all } from "./methods.ts";
import { blockText, type ScannedPage } from "./scan/page.ts";
import { scan } from "./scan/scan.ts";

/** The little that is asked of a node, all of which deno_dom has. */
export interface DomNode {
  /** Its kind, as the DOM numbers them. */
  readonly nodeType: number;
  /** An element's tag name. */
  readonly nodeName: string;
  /** The node that holds it. */
  readonly parentNode: DomNode | null;
  /** All the text inside it. */
  readonly textContent: string | null;
  /** An element's markup. */
  readonly outerHTML?: string;
  /** A document's root element. */
  readonly documentElement?: DomNode | null;
}

/** A `DOMParser` class, such as deno_dom's. */
export type DomParserClass = new () => { parseFromString(html: string, type: "text/html"): unknown };

/** Text, a node, or a list of either. Nothing means that the page has no content. */
export type DomResult = string | DomNode | Iterable<string | DomNode | null | undefined> | null | undefined;

/** A user's own method. The document's type is that of the parser, which the user chooses. */
// deno-lint-ignore no-explicit-any
export type DomReader = (document: any) => DomResult | Promise<DomResult>;

/** The content that a user's function picks from the page's DOM. */
export function contentByFunction(Parser: DomParserClass, using: DomReader): ContentFinder {
  return async (page): Promise<Content> => {
    const result = await using(new Parser().parseFromString(page.bytes.toString(), "text/html"));
    const picked = scan(markupOf(partsOf(result)));
    const verdict = all(page);
    const pickedLines = new Set(picked.text.split("\n"));
    const isPicked = (block: number): boolean => linesOf(page, block).every((line) => pickedLines.has(line));
    const keep = verdict.keep.map((_, block) => Number(isPicked(block)));
    const judged = { keep, scores: Float32Array.from(keep), reason: () => "not returned whole by the function" };
    return { verdict: judged, kept: { page: picked, keep: all(picked).keep } };
  };
}

function linesOf(page: ScannedPage, block: number): string[] {
  return blockText(page, block).split("\n");
}

function isNode(value: unknown): value is DomNode {
  return typeof (value as DomNode | undefined)?.nodeType === "number";
}

function partsOf(result: DomResult): (string | DomNode)[] {
  const isList = typeof result === "object" && result !== null && !isNode(result) && Symbol.iterator in result;
  const parts = (isList ? [...result] : [result]).filter((part) => part !== null && part !== undefined);
  return parts.map((part) => {
    if (typeof part === "string") return part;
    // A page does not show its title, so only its text can be content.
    if (isNode(part)) {
      return part.nodeName.toLowerCase() === "title" ? part.textContent ?? "" : part.documentElement ?? part;
    }
    throw new TypeError(`The function given as "using" must return text or elements, not ${Deno.inspect(part)}.`);
  });
}

/** The tags without which a node's own would mean nothing. Neighbours share them, to make one table or list. */
function frameOf(node: DomNode): string[] {
  const name = node.nodeName.toLowerCase();
  if (node.parentNode?.nodeName.toLowerCase() === "pre" && name === "code") return ["pre"];
  if (name === "td" || name === "th") return ["table", "tr"];
  if (["tr", "tbody", "thead", "tfoot", "caption"].includes(name)) return ["table"];
  return name === "li" ? [node.parentNode?.nodeName.toLowerCase() === "ol" ? "ol" : "ul"] : [];
}

function markupOf(parts: readonly (string | DomNode)[]): string {
  const returned = new Set(parts), written = new Set<DomNode>();
  let markup = "", closing = "", framed: DomNode | null = null;
  for (const part of parts) {
    if (typeof part !== "string") {
      if (written.has(part) || liesInside(part, returned)) continue;
      written.add(part);
    }
    const frame = typeof part === "string" ? [] : frameOf(part);
    const parent = frame.length > 0 ? (part as DomNode).parentNode : null;
    if (parent === null || parent !== framed) {
      markup += `${closing}<div>${frame.map((name) => `<${name}>`).join("")}`;
      closing = `${frame.toReversed().map((name) => `</${name}>`).join("")}</div>`;
    }
    framed = parent;
    markup += typeof part === "string" ? paragraphs(part) : part.outerHTML ?? paragraphs(part.textContent ?? "");
  }
  return markup + closing;
}

function liesInside(node: DomNode, others: ReadonlySet<unknown>): boolean {
  let ancestor = node.parentNode;
  while (ancestor && !others.has(ancestor)) ancestor = ancestor.parentNode;
  return Boolean(ancestor);
}

function paragraphs(text: string): string {
  return `<p>${escapeUTF8(text).replaceAll("\n", "<p>")}</p>`;
}
