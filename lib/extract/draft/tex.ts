import type { Span } from "../../core/span.ts";
import { looksLikeTex } from "../scan/formulas.ts";
import type { ScannedPage } from "../scan/page.ts";

/** A formula in a page's text, and how a document writes it. */
interface TexInText extends Span {
  kind: "formula";
  text: string;
}

/** `$$…$$`, `\[…\]`, `\(…\)`, `$…$` that is not two prices, and an environment. None runs past the next of its kind. */
const DELIMITED =
  /\$\$([^$]+)\$\$|\\\[((?:[^\\]|\\[^[\]])+)\\\]|\\\(((?:[^\\]|\\[^()])+)\\\)|(?<![\\\w$])\$([^\s$](?:[^$\n]*[^\s$\\])?)\$(?![\d$])|\\begin\{((?:equation|align|gather|multline|eqnarray)\*?)\}(?:(?!\\begin\{\5\})[^])+?\\end\{\5\}/g;

/** Gives a function that finds, in a stretch of a page's text, the TeX that the page leaves for a script to typeset. */
export function texInText({ text, html }: ScannedPage): (start: number, end: number) => TexInText[] {
  if (!text.includes("\\") && !text.includes("$")) return () => [];
  let hasTypesetter: boolean | undefined;
  return (start, end) => {
    const stretch = text.slice(start, end), found: TexInText[] = [];
    if (!/[$\\]/.test(stretch)) return found;
    for (const { 0: whole, 1: dollars, 2: brackets, 3: round, 4: dollar, index } of stretch.matchAll(DELIMITED)) {
      const tex = (dollars ?? brackets ?? round ?? dollar ?? whole).replace(/\s+/g, " ").trim();
      // Saved pages often lose their scripts, and then only the formula's own look can tell.
      const isPlain = !looksLikeTex(tex) && !/^[a-z]$|^\S*[=^]\S*$|^[a-z]_\w$|\w [=<>] \w/i.test(tex);
      if (tex === "" || isPlain && !(hasTypesetter ??= /mathjax|katex/i.test(html))) continue;
      const signs = round === undefined && dollar === undefined && whole.length === stretch.length ? "$$" : "$";
      found.push({
        kind: "formula",
        start: start + index,
        end: start + index + whole.length,
        text: signs + tex + signs,
      });
    }
    return found;
  };
}
