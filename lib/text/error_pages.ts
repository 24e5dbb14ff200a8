import { kindAt, UNSPACED } from "./characters.ts";
import { PAGE_KINDS, type PageKind, type Signs } from "./error_signs.ts";
import { sentenceBounds } from "./sentences.ts";
import { forEachWord } from "./words.ts";

/** Every kind of page that a server sends in place of the one asked for. */
export const ALL_KINDS = Object.keys(PAGE_KINDS) as PageKind[];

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

const detectors = new Map<PageKind, Detector>();

/** Why a text is one of these `kinds` of page, if it is. It needs a known heading or message, and little other prose. */
export function errorPageIn(
  { text, title = "" }: { text: string; title?: string },
  kinds: readonly PageKind[] = ALL_KINDS,
): { reason: string; detail: string } | undefined {
  if (text.length > LONGEST) return undefined;
  const plain = text.replaceAll("’", "'");
  const headings = [title, plain.split("\n", 1)[0]].flatMap((line) => line.split(/ [|·–—-] |: /)).map((s) => s.trim());
  for (const kind of kinds) {
    const { reason, heading, message } = detectors.getOrInsertComputed(kind, () => detectorOf(PAGE_KINDS[kind]));
    const named = headings.find((part) => heading.test(part));
    const said = message.exec(plain)?.[0];
    if (!named && !said) continue;
    const most = named && said ? PROSE_UNDER_HEADING : named ? PROSE_BESIDE_MESSAGE / 2 : PROSE_BESIDE_MESSAGE;
    if (proseBesides(plain, message) <= most) return { reason, detail: `says "${said ?? named}"` };
  }
  return undefined;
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
