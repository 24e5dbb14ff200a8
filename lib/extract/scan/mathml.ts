/** LaTeX for formulas whose source is not on the page. The libraries load only when a page has such a formula. */
import { createRequire } from "node:module";
import { escapeUTF8 } from "entities/escape";
import type * as HtmlParser from "htmlparser2";
import type * as Converter from "mathml-to-latex";
import { textIn } from "./markup.ts";

// A scan is synchronous, so these cannot wait for `import()`.
const require = createRequire(import.meta.url);
let parserModule: typeof HtmlParser | undefined;
const htmlParser = (): typeof HtmlParser => parserModule ??= require("htmlparser2");
const converter = (): typeof Converter => require("mathml-to-latex");

type Node = ReturnType<typeof HtmlParser.parseDocument>["children"][number];
type Element = Extract<Node, { attribs: object }>;

const TOKEN = /^m(?:[inos]|text)$/;
const FUNCTION =
  /(?<![\\a-z]|\\[a-z]+\{)(arc(?:sin|cos|tan)|(?:sin|cos|tan|cot)h?|log|ln|exp|lim|max|min|det)(?![a-z])/g;

/** The LaTeX of the `math` element that opens some markup. */
export function texOfMathMl(markup: string): string | undefined {
  return converted(markup, (root) => mathMlOf(root));
}

/** The LaTeX of a formula that MathJax or KaTeX has drawn, in HTML or SVG, with no MathML beside it. */
export function texOfDrawing(markup: string): string | undefined {
  return converted(markup, (root) => tagged("math", (markup.includes("katex") ? fromKatex : fromMathJax)(root)));
}

function converted(markup: string, read: (root: Element) => string): string | undefined {
  const [root] = elementsIn(htmlParser().parseDocument(markup, { recognizeSelfClosing: true }));
  const { MathMLToLaTeX } = converter();
  try {
    // The sign for applying a function makes the library put brackets round its name.
    const tex = MathMLToLaTeX.convert(read(root).replace(/<mo[^<>]*>(?:\u2061|&#x2061;)<\/mo>/g, ""));
    if (tex.trim() !== "") return tex.replace(FUNCTION, "\\$1");
  } catch {
    // The library refuses, say, a fraction with three parts.
  }
  // Spaces at least keep the numbers apart.
  return textIn(markup.replaceAll("<", " <"));
}

function elementsIn({ children }: { children: Node[] }): Element[] {
  return children.filter((node): node is Element => "attribs" in node);
}

function textOf(node: Node): string {
  return htmlParser().DomUtils.textContent(node).replaceAll("\u200b", "");
}

function tagged(name: string, content: string | readonly string[]): string {
  return `<${name}>${[content].flat().join("")}</${name}>`;
}

/** MathML as the library wants it: well-formed, and without prefixes or annotations. */
function mathMlOf(node: Node): string {
  if (!("attribs" in node)) return node.type === "text" ? escapeUTF8(node.data) : "";
  const name = node.name.replace(/^\w+:/, "");
  if (name.startsWith("annotation")) return "";
  const attributes = Object.entries(node.attribs).filter(([key]) => /^[a-z]+$/.test(key));
  const written = attributes.map(([key, value]) => ` ${key}="${escapeUTF8(value)}"`).join("");
  return `<${name}${written}>${node.children.map(mathMlOf).join("")}</${name}>`;
}

/** The MathML element that a part of MathJax's drawing stands for, by its attribute, tag or class. */
function kindOf({ name, attribs }: Element): string | undefined {
  const written = attribs["data-mml-node"] ?? (name.startsWith("mjx-") ? name : attribs.class?.split(" ")[0]);
  const kind = written?.toLowerCase().replace(/^mjx-/, "");
  if (kind === "texatom" || kind === "mstyle") return "mrow";
  return /^m(?:[inos]|text|row|frac|sqrt|root|su[bp]|subsup|under|over|underover|table|t[rd])$/.test(kind ?? "")
    ? kind
    : undefined;
}

/** The MathML of each of the outermost parts that MathJax has drawn inside an element. */
function fromMathJax(element: Element): string[] {
  return elementsIn(element).flatMap((child) => {
    let kind = kindOf(child);
    if (!kind) return fromMathJax(child);
    if (TOKEN.test(kind)) return token(kind, glyphsOf(child).trim());
    const parts = fromMathJax(child);
    // Parts are drawn from the top down, which is not always MathML's order.
    const isHtml = child.name !== "g";
    // In HTML, a base and what is under it are wrapped once more.
    if (kind === "munder" && element.name === "mjx-box" && (element.parent as Element).name === "mjx-munderover") {
      return parts;
    }
    if (kind === "msubsup" && parts.length === 2) kind = "msup";
    else if (kind === "msubsup") parts.push(...parts.splice(1, 1));
    else if (isHtml && (kind === "mover" || kind === "munderover" || kind === "mroot")) parts.push(parts.shift()!);
    return tagged(kind, parts.filter((part) => part !== "<mo>√</mo>"));
  });
}

/** MathJax draws each style of letter with its own range of Unicode, and KaTeX gives it a class. */
const VARIANTS = [
  ["bold", /^[𝐀-𝐳]/u, "mathbf"],
  ["script", /^[𝒜-𝓏ℬℰℱℋℐℒℳℛ]/u, "mathcal"],
  ["fraktur", /^[𝔄-𝔷]/u, "mathfrak"],
  ["double-struck", /^[𝔸-𝕫ℂℍℕℙℚℝℤ]/u, "mathbb"],
] as const;

function token(kind: string, glyphs: string, element?: Element): string {
  const variant = VARIANTS.find(([, letters, name]) => letters.test(glyphs) || hasClass(element, name))?.[0];
  return `<${kind}${variant ? ` mathvariant="${variant}"` : ""}>${escapeUTF8(glyphs.normalize("NFKC"))}</${kind}>`;
}

/** The characters of a token, each of which may be only a code in an attribute or a class. */
function glyphsOf(node: Node): string {
  if (!("attribs" in node)) return textOf(node);
  const code = node.attribs["data-c"] ?? /\bmjx-c([\dA-F]{2,5})\b/.exec(node.attribs.class ?? "")?.[1];
  return code ? String.fromCodePoint(parseInt(code, 16)) : node.children.map(glyphsOf).join("");
}

/** The MathML of the parts that KaTeX has drawn inside an element. */
function fromKatex(element: Element): string[] {
  const parts: string[] = [];
  for (const child of element.children) {
    if (!("attribs" in child)) {
      for (const [text] of textOf(child).matchAll(/[\d.]+|\p{L}+|\S/gu)) {
        parts.push(token(/\d/.test(text) ? "mn" : /\p{L}/u.test(text) ? "mi" : "mo", text, element));
      }
    } else if (hasClass(child, "msupsub")) {
      const scripts = layersOf(child), isLowered = hasClass(elementsIn(child)[0], "vlist-t2");
      const kind = scripts.length > 1 ? "msubsup" : isLowered ? "msub" : "msup";
      parts.push(tagged(kind, [tagged("mrow", parts.splice(0)), ...scripts]));
    } else if (hasClass(child, "mfrac")) parts.push(tagged("mfrac", layersOf(child).reverse()));
    else if (hasClass(child, "sqrt")) parts.push(rootOf(child));
    else if (hasClass(child, "mtable")) parts.push(tableOf(child));
    else if (hasClass(child, "mrel") && textOf(child) === "\ue020=") parts.push(tagged("mo", "≠"));
    else if (hasClass(child, "text")) parts.push(tagged("mtext", escapeUTF8(textOf(child))));
    else if (hasClass(child, "op-limits")) parts.push(withLimits(child));
    else if (hasClass(child, "accent") && layersOf(child).length === 2) parts.push(tagged("mover", layersOf(child)));
    else parts.push(...fromKatex(child));
  }
  return parts;
}

function hasClass(element: Element | undefined, name: string): boolean {
  return element?.attribs.class?.split(" ").some((own) => own === name || own === `katex-${name}`) ?? false;
}

/** The parts that KaTeX stacks in an element, from the bottom up. */
function layersOf(element: Element): string[] {
  const stack = htmlParser().DomUtils.findOne((inner) => hasClass(inner, "vlist"), element.children);
  return (stack ? elementsIn(stack) : []).map(fromKatex).filter((parts) => parts.length > 0)
    .map((parts) => parts.length === 1 ? parts[0] : tagged("mrow", parts));
}

function rootOf(element: Element): string {
  const [first, ...rest] = elementsIn(element);
  return hasClass(first, "root")
    ? tagged("mroot", [...rest.flatMap(layersOf), ...layersOf(first)])
    : tagged("msqrt", layersOf(element));
}

/** KaTeX draws a matrix column by column. */
function tableOf(element: Element): string {
  const columns = elementsIn(element).map(layersOf).filter((column) => column.length > 0);
  const rows = (columns[0] ?? []).map((_, row) =>
    tagged("mtr", columns.map((column) => tagged("mtd", column[row] ?? "")))
  );
  return tagged("mtable", rows);
}

/** A sum or a limit, whose lower bound is stacked under it. */
function withLimits(element: Element): string {
  const [under, base, ...over] = layersOf(element);
  return base ? tagged(over.length > 0 ? "munderover" : "munder", [base, under, ...over]) : under ?? "";
}
