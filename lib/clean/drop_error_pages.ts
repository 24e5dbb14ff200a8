import * as z from "zod";
import type { Cut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import { listOf } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import { kindAt, UNSPACED } from "../text/characters.ts";
import { sentenceBounds } from "../text/sentences.ts";
import { forEachWord } from "../text/words.ts";
import { PAGE_KINDS, type PageKind, type Signs } from "./error_signs.ts";

/** Options of `dropErrorPages()`. */
export interface DropErrorPagesOptions {
  /** Which pages to drop. Default: all of "error", "login" and "botCheck". */
  kinds?: PageKind | readonly PageKind[];
}

interface Detector {
  reason: string;
  heading: RegExp;
  message: RegExp;
}

/** A page with more words of prose than this, besides the message, is an article that mentions it. */
const PROSE_BESIDE_MESSAGE = 40;
const PROSE_UNDER_HEADING = 120;
/** No such page is longer, even with its site's menus. */
const LONGEST = 10_000;

function detectorOf({ reason, headings, messages }: Signs): Detector {
  return {
    reason,
    heading: new RegExp(`^(?:(?:oops|sorry|whoops)\\W{1,3})?(?:${headings.join("|")})[.!…]{0,3}$`, "i"),
    message: new RegExp(messages.join("|"), "i"),
  };
}

function cutsOf({ text, title = "" }: Document, detectors: readonly Detector[]): Cut[] {
  if (text.length > LONGEST) return [];
  const plain = text.replaceAll("’", "'");
  const headings = [title, plain.split("\n", 1)[0]].flatMap((line) => line.split(/ [|·–—-] |: /)).map((s) => s.trim());
  for (const { reason, heading, message } of detectors) {
    const named = headings.find((part) => heading.test(part));
    const said = message.exec(plain)?.[0];
    if (!named && !said) continue;
    const most = named && said ? PROSE_UNDER_HEADING : named ? PROSE_BESIDE_MESSAGE / 2 : PROSE_BESIDE_MESSAGE;
    if (proseBesides(plain, message) <= most) return [{ reason, detail: `says "${said ?? named}"` }];
  }
  return [];
}

function proseBesides(text: string, message: RegExp): number {
  const bounds = sentenceBounds({ text });
  let prose = 0;
  for (let at = 0; at < bounds.length; at += 2) {
    const [start, end] = [bounds[at], bounds[at + 1]];
    let weight = 0;
    // In a script without spaces, about two characters make a word.
    forEachWord(text, (at) => weight += kindAt(text, at) & UNSPACED ? 0.5 : 1, start, end);
    if (weight >= 6 && !message.test(text.slice(start, end))) prose += weight;
  }
  return prose;
}

/** Looks for a known heading or message, and spares a page that has prose beside it. */
export const dropErrorPages: Step<DropErrorPagesOptions> = localStep({
  name: "dropErrorPages",
  options: { kinds: listOf(z.enum(Object.keys(PAGE_KINDS) as PageKind[])).default(["botCheck", "error", "login"]) },
  argument: "kinds",
  prepare: ({ kinds }) => kinds.map((kind) => detectorOf(PAGE_KINDS[kind])),
  apply: cutsOf,
});
