/** Finds the LaTeX of a formula in whichever form a page has it. */
import { decodeHTML } from "entities/decode";
import { LIMITS } from "../../core/limits.ts";
import { attributesIn, textIn } from "./markup.ts";
import { texOfDrawing, texOfMathMl } from "./mathml.ts";

/** A formula's LaTeX, without the signs round it. */
export interface Formula {
  tex: string;
  /** Whether it stands on a line of its own. */
  isDisplay: boolean;
}

const TEX_ATTRIBUTES = ["data-latex", "data-tex", "data-math", "data-formula", "data-expr", "alttext"];
const TEX_ANNOTATION = /<(?:\w+:)?annotation\s[^<>]*encoding=["']?[^"'<>]{0,200}tex["'\s>][^<]*/i;
const MATHML = /<(?:\w+:)?math[\s>]/i;
const DISPLAY =
  /display=["']?(?:block|true)|mode=["']?display|class=["']?[^"'<>]{0,200}(?<![a-z])(?:display|block)(?![a-z])|^<(?:div|p)\s/i;
const DELIMITED = /^(?:\$\$(.*)\$\$|\\\[(.*)\\\]|\$(.*)\$|\\\((.*)\\\))$/s;
/** The elements in which KaTeX, MathJax and Wikipedia write one formula several times over. */
const TYPESET =
  /^<(?:mjx-container|(?:\w+:)?math)[\s>]|class=["']?(?:[^"'<>]{0,200}\s)?(?:katex|MathJax|mjx-chtml|mwe-math-el)/;

/** Whether some text has a TeX command or a group as a script, which prose and file names never have. */
export function looksLikeTex(text: string): boolean {
  return /\\[a-zA-Z]{2}|[_^]\{/.test(text) && !/^[a-z]:\\|^\\\\|\.(?:png|jpe?g|gif|svg|webp)$/i.test(text);
}

/** The formula that an element is, given its start tag and content. Undefined if it is none, or holds other text. */
export function formulaOfElement(startTag: string, content: string): Formula | undefined {
  const attributes = attributesIn(startTag), isDisplay = DISPLAY.test(startTag);
  const given = givenTex(attributes);
  if (given && !/^<(?:html|body|main|article|section)/i.test(startTag)) return tidied(given, isDisplay);
  const hasElements = /<[a-z]/i.test(content.replace(/<br\s*\/?>/gi, ""));
  if (TYPESET.test(startTag) && (hasElements || MATHML.test(startTag))) {
    return typeset(startTag + content, attributes.get("data-mathml"), isDisplay);
  }
  if (/^\s*(?:<p>\s*)?<img\s/i.test(content) && textIn(content).trim() === "") {
    return formulaOfImage(content.slice(content.search(/<img\s/i)), true, isDisplay);
  }
  if (hasElements) return undefined;
  // A class such as "math" also names subjects and menu entries.
  const text = textIn(content).trim();
  const isMeant = /^<(?:d-math|math-renderer)|katex|\bmath[\s-](?:inline|display)/.test(startTag);
  const isTex = isMeant && !text.includes("$") || DELIMITED.test(text) ||
    looksLikeTex(text) && !/\$|\\[([]/.test(text) ||
    /^\S*[=^_]\S*$/.test(text);
  return isTex && !/^<(?:pre|a|li|t[dh])\s/i.test(startTag) ? tidied(text, isDisplay) : undefined;
}

function givenTex(attributes: ReadonlyMap<string, string>): string | undefined {
  // Some pages use these attributes as switches.
  const given = TEX_ATTRIBUTES.map((name) => attributes.get(name))
    .find((value) => value && !/^(?:true|false|inline|display|block)$/.test(value));
  // Editors that typeset in the browser keep the source in JSON.
  const stored = /"\w*(?:expression|latex)":\s*("(?:[^"\\\p{Cc}]|\\["\\/nrt]|\\u[\da-f]{4})*")/iu
    .exec(attributes.get("data-attrs") ?? "");
  return given ?? (stored ? JSON.parse(stored[1]) : undefined);
}

/** The source if the typesetter kept it, else what its MathML says, else what its drawing shows. */
function typeset(markup: string, storedMathMl: string | undefined, isDisplay: boolean): Formula | undefined {
  const at = markup.search(MATHML), mathMl = at >= 0 ? markup.slice(at) : storedMathMl;
  if (!mathMl) {
    const image = markup.search(/<img\s[^<>]*alt=/i), source = /<[^<>]*\sdata-latex="[^"]*"/.exec(markup)?.[0];
    if (image >= 0) return formulaOfImage(markup.slice(image), true, isDisplay);
    return tidied(source && givenTex(attributesIn(source)) || texOfDrawing(markup), isDisplay);
  }
  const attributes = attributesIn(mathMl), annotation = TEX_ANNOTATION.exec(mathMl)?.[0];
  const tex = annotation && decodeHTML(annotation.slice(annotation.indexOf(">") + 1)).trim() ||
    attributes.get("data-latex") || attributes.get("alttext") && texInAlt(attributes.get("alttext")!) ||
    texOfMathMl(mathMl);
  return tidied(tex, isDisplay || attributes.get("display") === "block");
}

/** Publishers also put a description in `alttext`, to be read aloud. */
function texInAlt(alt: string): string | undefined {
  return looksLikeTex(alt) || !/[a-z]{2} [a-z]{2}/i.test(alt) ? alt : undefined;
}

/** The formula in a script of MathJax 2, whose type is such as `math/tex; mode=display`. */
export function formulaOfScript(startTag: string, content: string): Formula | undefined {
  if (MATHML.test(content)) return typeset(content, undefined, false);
  const tex = content.trim().replace(/^(?:%|\/\/)? ?<!\[CDATA\[|(?:%|\/\/)? ?\]\]>$/g, "");
  return tidied(tex, DISPLAY.test(startTag));
}

/** The addresses of services that draw formulas, with the TeX in a parameter, as the whole query, or as a file's name. */
const TEX_PARAMETER =
  /(?:tex|math|equation|cht=tx)(?:[^?]{0,40}\?|&)(?:[^#]*&)?(?:latex|tex|math|formula|chl|eq)=([^&#]+)/i;
const TEX_QUERY = /(?:\.latex|tex\.cgi|\/latex\.[^?]{0,60})\?([^#]+)/i;

const TEX_PATH = /(?:math|tex)[^?#]*\/([^/?#]*%5C[a-z]{2}[^/?#]*)$/;

/** The formula that an image shows. `isNamed` says that its class, or that of its wrapper, speaks of mathematics. */
export function formulaOfImage(startTag: string, isNamed: boolean, isDisplay = false): Formula | undefined {
  const attributes = attributesIn(startTag), alt = attributes.get("alt")?.trim() ?? "";
  const address = attributes.get("data-src") ?? attributes.get("src") ?? "";
  const isAltTex = looksLikeTex(alt) || DELIMITED.test(alt);
  const tex = givenTex(attributes) ?? (isAltTex ? alt : texInAddress(address) ?? (isNamed ? texInAlt(alt) : undefined));
  return tidied(tex, isDisplay || /class=["']?[^"'<>]{0,200}(?:-display|displayed)/.test(startTag));
}

function texInAddress(address: string): string | undefined {
  if (address.length > LIMITS.urlLength) return undefined;
  const encoded = TEX_PARAMETER.exec(address)?.[1].replaceAll("+", " ") ?? TEX_QUERY.exec(address)?.[1] ??
    TEX_PATH.exec(address)?.[1];
  // A plus sign in a whole query is a plus sign. The commands at its start set the picture's size and colour.
  return encoded && new URLSearchParams(`tex=${encoded.replace(/[+&]/g, encodeURIComponent)}`).get("tex")!
    .replaceAll("&space;", " ").replaceAll("&plus;", "+")
    .replace(/^(?:\s*\\(?:dpi\{\d+\}|bg[_{]\w+\}?|inline|large|small))+/i, "");
}

function tidied(written: string | undefined, isDisplay: boolean): Formula | undefined {
  // A comment would swallow the rest once the lines are joined.
  let tex = (written ?? "").replace(/(?<!\\)%[^\n%]*\n/g, "").replace(/\s+/g, " ").trim();
  const delimited = DELIMITED.exec(tex);
  if (delimited) {
    tex = delimited.slice(1).join("");
    // Several formulas with words between them are left to be found in the text.
    if (/\\[)\]].*\\[([]/.test(tex.slice(0, 2000)) || tex.includes("$") && !tex.includes("\\text")) return undefined;
    isDisplay = (delimited[1] ?? delimited[2]) !== undefined;
  }
  tex = tex.replace(/^\{\\(?:display|text)style (.*)\}$/, "$1").replace(/(?<!\\)\\ ?$/, "").trim();
  return tex === "" ? undefined : { tex, isDisplay: isDisplay || /^\\begin\{(?:equation|align|gather)\*?\}/.test(tex) };
}
