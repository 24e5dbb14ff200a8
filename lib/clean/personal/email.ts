import type { Span } from "../../core/span.ts";

/** The letters that an address may have. Chinese is left out, since its prose touches an address with no space. */
const LETTERS = "a-z0-9\\u00c0-\\u024f\\u0300-\\u052f";
/** A sign spelt out in brackets, as in "ann [at] example [dot] org". */
const spelt = (word: string): string => ` ?\\\\?[[({]${word}\\\\?[\\])}] ?`;
const DOT = `(?:\\.|${spelt("dot")})`;
const DOMAIN = new RegExp(`(?:@|${spelt("at")})(?:[${LETTERS}-]{1,63}${DOT}){1,8}[${LETTERS}-]{2,24}`, "gi");
const LOCAL_PART = new RegExp(`(?:\\\\?_|[${LETTERS}])(?:[${LETTERS}._%+'’-]|\\\\_|${spelt("dot")})*$`, "i");
const LONGEST_LOCAL_PART = 64;
/** The end of emphasis on the local part alone, in Markdown or HTML. */
const CLOSING = /(?:\*\*|~~|`|<\/[a-z]+>)$/;
/** As in "logo@2x.png" and "react@18.20". */
const FILE_OR_VERSION = /\.(?:png|jpe?g|gif|webp|svg|avif|js|css|\d[\w-]*)$/i;

/** The e-mail addresses in a text. The search starts from each "@", so that ordinary words cost nothing. */
export function findEmails(text: string): Span[] {
  return [...text.matchAll(DOMAIN)].flatMap(({ index, 0: domain }) => {
    const before = text.slice(Math.max(0, index - LONGEST_LOCAL_PART), index);
    const markup = CLOSING.exec(before)?.[0].length ?? 0;
    const local = LOCAL_PART.exec(before.slice(0, before.length - markup))?.[0];
    if (!local || FILE_OR_VERSION.test(domain)) return [];
    const [start, end] = [index - markup - local.length, index + domain.length];
    // As in "git@example.org:team/code.git", which is a repository's address.
    if (local === "git" && /[:/]/.test(text.charAt(end))) return [];
    return markup > 0 ? [{ start, end: index - markup }, { start: index, end }] : [{ start, end }];
  });
}
