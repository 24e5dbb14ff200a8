import * as z from "zod";
import type { SpanCut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import type { Span } from "../core/span.ts";
import { localStep, type Step } from "../core/step.ts";
import { verbatimSpans } from "../text/verbatim.ts";
import { overlaps } from "./spans.ts";
import { difference, revision, rewritten } from "./rewrite.ts";

/** Options of `normalize()`. */
export interface NormalizeOptions {
  /** The Unicode normalization form, or false to leave it. Default: "NFC". */
  form?: "NFC" | "NFD" | "NFKC" | "NFKD" | false;
  /** Makes every kind and run of space one plain space. Indentation, tabs, code and formulas stay. Default: true. */
  spaces?: boolean;
  /** Removes control characters, soft hyphens and other invisible marks that spell nothing. Default: true. */
  controls?: boolean;
}

type Settings = Required<NormalizeOptions>;

// Joiners and direction marks are spelling in Persian, Hindi and emoji, so they are not listed.
const CONTROLS = "\\0-\\x08\\x0e-\\x1f\\x7f-\\x84\\x86-\\x9f\\xad\\u200b\\u202a-\\u202e\\u2060\\u2066-\\u2069\\ufeff";
const SPACES = "\\t-\\r\\x85\\p{Zs}\\u2028\\u2029";
/** Thai, Lao, Burmese and Khmer part their words with a space of no width, which stays. */
const CONTROL = new RegExp(`(?!(?<=[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff])\\u200b)[${CONTROLS}]`, "g");

/** Finds each gap but a plain space or line break, and each run outside ASCII with the letter that it may combine with. */
function piecesWith(removed: string): RegExp {
  const gap = `(?!(?<!^)[ \\n][!-~])[${removed}]*[${SPACES}][${SPACES}${removed}]*`;
  return new RegExp(`(${gap})|[!-~]?[^!-~${SPACES}]+`, "gu");
}

const [PIECES, PIECES_WITH_CONTROLS] = ["", CONTROLS].map(piecesWith);

function tidySpace(gap: string, isFirst: boolean, isLast: boolean): string {
  const lines = gap.replace(/\r\n|[\r\v\f\x85\u2028\u2029]/g, "\n").replace(/\p{Zs}/gu, " ").split("\n");
  const tabs = lines[0].replaceAll(" ", "");
  if (isLast) return "";
  if (isFirst) return lines.at(-1)!.length > 1 ? lines.at(-1)! : lines.at(-1)!.replace(" ", "");
  if (lines.length === 1) return tabs.includes("\t") ? tabs : lines[0].replace(/ +/g, " ");
  return tabs + (lines.length > 2 ? "\n\n" : "\n") + lines.at(-1)!.replace(/^ $/, "");
}

function cutsIn(text: string, code: readonly Span[], { form, spaces, controls }: Settings): SpanCut[] {
  const cuts: SpanCut[] = [];
  for (const { index: start, 0: piece, 1: gap } of text.matchAll(controls ? PIECES_WITH_CONTROLS : PIECES)) {
    const end = start + piece.length;
    const visible = controls ? piece.replace(CONTROL, "") : piece;
    const isTidied = gap && spaces && !overlaps(code, { start, end });
    const spaced = isTidied ? tidySpace(visible, start === 0, end === text.length) : visible;
    const normal = form ? spaced.normalize(form) : spaced;
    if (normal === piece) continue;
    cuts.push(
      difference(piece, normal, visible !== piece ? "control character" : gap ? "spacing" : `not ${form}`, start),
    );
  }
  return cuts;
}

/** Gives text one spelling: one Unicode form, plain spaces, and no control characters. So too its title and author. */
export const normalize: Step<NormalizeOptions> = localStep({
  name: "normalize",
  options: {
    form: z.literal(["NFC", "NFD", "NFKC", "NFKD", false]).default("NFC"),
    spaces: z.boolean().default(true),
    controls: z.boolean().default(true),
  },
  before: ["tokenize"],
  apply(document, settings) {
    const normalized = (text: string): string => rewritten(text, cutsIn(text, [], settings));
    const changes: Partial<Document> = {};
    for (const field of ["title", "author"] as const) {
      if (document[field]) changes[field] = normalized(document[field]);
    }
    if (document.headings) changes.headings = document.headings.map(normalized);
    return revision(document, cutsIn(document.text, verbatimSpans(document), settings), changes);
  },
});
