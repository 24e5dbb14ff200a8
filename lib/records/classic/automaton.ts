// The delimiter automaton: the simplest wrapper, which a person can write by hand and WIEN learns.
import * as z from "zod";
import { checkOptions } from "../../core/options.ts";
import { Wrapper } from "../api/wrapper.ts";
import { flatPage } from "../page/page.ts";
import { pageRegion } from "../page/region.ts";
import { tokensOf } from "../page/tokens.ts";
import { WRAPPER_VERSION } from "../wrapper/format.ts";
import type { Edge } from "../steps/machine.ts";
import { machineCatalog } from "./machine_catalog.ts";

/** The contexts that open and close one field. */
export interface Delimiters {
  field: string;
  open: Pick<Edge, "left" | "right">;
  close: Pick<Edge, "left" | "right">;
}

/** The landmarks between which records are looked for. */
export interface Frame {
  head?: readonly string[];
  tail?: readonly string[];
}

/** The part of a page that an automaton reads. */
export interface AutomatonOptions {
  /** Records start after this. Default: the start of the page. */
  head?: string;
  /** They end at this. Default: the end of the page. */
  tail?: string;
}

const DELIMITER = z.string().transform(symbolsIn).refine(({ length }) => length > 0, "must be more than spaces");

/**
 * A wrapper written by hand: each field, in the page's order, with the text or tags on its left and on its right.
 *
 * ```ts
 * import { delimiterAutomaton } from "winnow/records";
 * const codes = delimiterAutomaton({ country: ["<B>", "</B>"], code: ["<I>", "</I>"] });
 * if (codes.extract("<B>Congo</B><I>242</I><BR>")[0].code !== "242") throw new Error("not read");
 * ```
 */
export function delimiterAutomaton(
  fields: Readonly<Record<string, readonly [left: string, right: string]>>,
  options?: AutomatonOptions,
): Wrapper {
  const pairs = z.record(z.string(), z.tuple([DELIMITER, DELIMITER], 'must be a pair such as ["<b>", "</b>"]'))
    .refine((given) => Object.keys(given).length > 0, "must name a field");
  const checked = checkOptions("delimiterAutomaton", { fields: pairs }, { fields });
  const frame = checkOptions("delimiterAutomaton", { head: DELIMITER.optional(), tail: DELIMITER.optional() }, options);
  const delimiters = Object.entries(checked.fields).map(([field, [left, right]]) => ({
    field,
    open: { left },
    close: { right },
  }));
  const catalog = machineCatalog(delimiterEdges(delimiters, true, frame), true);
  return new Wrapper({ version: WRAPPER_VERSION, learner: "automaton", ...catalog });
}

/** Two states for each field, in a ring: one looks for its left delimiter, and one reads up to its right delimiter. */
export function delimiterEdges(fields: readonly Delimiters[], many: boolean, { head, tail }: Frame = {}): Edge[] {
  const seek = (index: number): string => `find ${fields[index].field}`;
  const ring = fields.flatMap(({ field, open, close }, index): Edge[] => {
    const next = index + 1 < fields.length ? seek(index + 1) : many ? seek(0) : "end";
    return [
      { from: seek(index), to: `read ${field}`, ...open, field, ...index === 0 && { record: true } },
      { from: `read ${field}`, to: next, ...close },
    ];
  });
  return [
    ...head ? [{ from: "start", to: seek(0), left: head }] : [],
    ...ring,
    ...tail ? [{ from: seek(0), to: "end", left: tail }] : [],
  ];
}

/** The symbols of a delimiter as it stands in a page's source, such as `</B><I>` or `Price:`. */
function symbolsIn(delimiter: string): string[] {
  const pieces = delimiter.split(/(<\/?[a-z][^<>]*>)/i).filter(Boolean);
  return pieces.flatMap((piece, index) => {
    if (/^<\/[a-z]/i.test(piece)) return piece.toLowerCase().replace(/\s/g, "");
    const symbols = tokensOf(pageRegion(flatPage(`<pre> ${piece}§`))).map(({ text }) => text).slice(1);
    // The parser closes what is open after the "§", and a tag such as <br> before it.
    const isLastTag = index === pieces.length - 1 && /^<[a-z]/i.test(piece);
    return isLastTag
      ? symbols.filter((symbol) => /^(<[a-z]|@)/.test(symbol))
      : symbols.slice(0, symbols.lastIndexOf("§"));
  });
}
