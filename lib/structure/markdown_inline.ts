import { type Inline, type Marked, plainText } from "./inline.ts";

/** An underscore inside a word, and an ampersand that starts no entity, mean nothing to Markdown. */
const SYNTAX = /[\\`*[\]<~]|&(?=#?\w{0,32}(?:;|$))|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/** A formula in a line, by Pandoc's rule: its signs touch it, and no digit follows, so "$5 or $6" holds none. */
export const INLINE_FORMULA = /\$\$(?:\\[^]|[^\\$])+\$\$|\$(?![\s$])(?:\\[^]|[^\\$])+(?<!\s)\$(?!\d)/y;

/** Finds a second dollar sign that could close a formula. Without one, prices need no backslash. */
const CLOSING_DOLLAR = /\$[^$]*(?:(?<!\s)\$(?!\d)|\$\$)/;

const DELIMITERS: Partial<Record<Marked["kind"], string>> = { strong: "**", emphasis: "_", deleted: "~~" };
const WORD_EDGE = /^[\s\p{P}]?$/u;
const LETTERS_AT_EDGES = /^[\p{L}\p{N}](?:.*[\p{L}\p{N}])?$/u;

/** A block's text as Markdown. Its line breaks are left as they are. */
export function inlineMarkdown(parts: readonly Inline[]): string {
  const text = plainText(parts);
  // A mark's delimiter next to a dollar sign can make it a closing one.
  const escapesDollars = parts.length > 1 || typeof parts[0] !== "string"
    ? text.indexOf("$") !== text.lastIndexOf("$") && (CLOSING_DOLLAR.test(text) || endsAtDollar(parts))
    : CLOSING_DOLLAR.test(text);
  const written: string[] = [];

  const writeText = (text: string): void => {
    let escaped = text.replace(SYNTAX, "\\$&");
    if (escapesDollars) escaped = escaped.replaceAll("$", "\\$");
    // After a note's marker, these would make it a link or the note itself.
    if (written.at(-1)?.startsWith("[^")) escaped = escaped.replace(written.length > 1 ? /^\(/ : /^[(:]/, "\\$&");
    written.push(escaped);
  };
  const openBracket = (opening: string): void => {
    // An exclamation mark would turn the link into an image.
    if (written.at(-1)?.endsWith("!")) written.push(`${written.pop()!.slice(0, -1)}\\!`);
    written.push(opening);
  };

  /** `following` is the character that will come after the parts, or a letter where that is not known. */
  const write = (parts: readonly Inline[], following: string): void =>
    parts.forEach((part, index) => {
      if (typeof part === "string") return writeText(part);
      const { kind, inside, target = "" } = part;
      const before = written.at(-1)?.at(-1) ?? "";
      const after = firstCharacter(parts[index + 1]) ?? following;
      const delimiter = delimiterOf(part, before, after);
      if (delimiter) {
        written.push(delimiter);
        write(inside, " ");
        written.push(delimiter);
      } else if (kind === "link") {
        openBracket("[");
        write(inside, "]");
        written.push(`](${destination(target)})`);
      } else if (kind === "image") {
        const alt = (part.alt ?? "").replace(/\s+/g, " ").replace(SYNTAX, "\\$&").replaceAll("$", "\\$");
        written.push(`![${alt}](${destination(target)})`);
      } else if (kind === "noteMarker") openBracket(`[^${noteLabel(target)}]`);
      else if (kind === "code" && before !== "`" && plainText(inside)) written.push(codeSpan(plainText(inside)));
      else if (kind === "formula" && before !== "$" && isFormula(plainText(inside), after)) {
        written.push(formula(plainText(inside)));
      } else write(inside, after);
    });

  write(parts, "");
  return written.join("");
}

function endsAtDollar(parts: readonly Inline[]): boolean {
  return parts.some((part) => typeof part === "string" ? /^\$|\$$/.test(part) : endsAtDollar(part.inside));
}

function firstCharacter(part: Inline | undefined): string | undefined {
  if (typeof part !== "object") return part?.[0];
  if (part.kind === "link" || part.kind === "image" || part.kind === "noteMarker") return "[";
  return /^\d/.test(plainText(part.inside)) ? "0" : "x";
}

/** Delimiters beside their like, or between a letter and punctuation, would be read as text. The style is then given up. */
function delimiterOf({ kind, inside }: Marked, before: string, after: string): string | undefined {
  const delimiter = DELIMITERS[kind];
  if (!delimiter || before === delimiter[0]) return undefined;
  if (WORD_EDGE.test(before) && WORD_EDGE.test(after)) return delimiter;
  const isPlain = inside.length === 1 && typeof inside[0] === "string" && LETTERS_AT_EDGES.test(inside[0]);
  return kind === "strong" && isPlain ? delimiter : undefined;
}

/** Whether a text, with the character after it, would be read as one whole formula. After a cut it may not be. */
export function isFormula(text: string, after = ""): boolean {
  INLINE_FORMULA.lastIndex = 0;
  return INLINE_FORMULA.exec(text + after)?.[0].length === text.length && !text.includes("`");
}

/** A formula on one line. TeX ignores the spaces that keep a reader without formulas from seeing a tag or a link. */
export function formula(text: string): string {
  return text.replace(/\s+/g, " ").replace(/<(?=[a-z/!?])|\](?=\()/gi, "$& ");
}

/** A footnote's label, in characters that Markdown allows there. */
export function noteLabel(label: string): string {
  return label.replace(/[\s[\]\\`<|]+/g, "-");
}

function destination(address: string): string {
  return address.replace(/[\s\\`<>|]/g, encodeURIComponent).replace(/[()$]|&(?=#?\w{1,32};)/g, "\\$&");
}

/** A run of backticks that is longer than any in the code. */
export function fenceFor(code: string, least: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, 1), padding = fence.length > 1 ? " " : "";
  return fence + padding + code.replaceAll("\n", " ") + padding + fence;
}
