import * as z from "zod";
import type { Document } from "../core/document.ts";
import { localStep, type Step } from "../core/step.ts";
import { sentenceBounds, sentencesAt, simpleSentenceBounds } from "../text/sentences.ts";
import { textFunction } from "./arguments.ts";

/** How to find sentences. */
export interface SentencesOptions {
  /**
   * "standard", the default, knows abbreviations, initials, numbers, addresses, quotations and the stops of other
   * scripts. "simple" splits at each ". ". In both, a newline ends a sentence.
   */
  mode?: "standard" | "simple";
}

const signature = {
  name: "sentences",
  options: { mode: z.enum(["standard", "simple"]).default("standard") },
  argument: "mode",
} as const;

function boundsOf(
  { text, structure }: Pick<Document, "text" | "structure">,
  mode: SentencesOptions["mode"],
): Uint32Array {
  return mode === "simple" ? simpleSentenceBounds(text) : sentenceBounds({ text, structure });
}

/** The sentences of a text: `sentences("Dr. Okoro left. We stayed.")` gives two. */
export const splitSentences: (text: string, options?: SentencesOptions["mode"] | SentencesOptions) => string[] =
  textFunction(
    signature,
    ({ mode }) => (text) => sentencesAt(text, boundsOf({ text }, mode)),
  );

/** Splits each text into `sentences`. `tokenize()` does this itself, unless another mode is wanted. */
export const sentences: Step<SentencesOptions> = localStep({
  ...signature,
  before: ["tokenize"],
  apply: (document, { mode }) => ({ document: { ...document, sentences: boundsOf(document, mode) } }),
});
