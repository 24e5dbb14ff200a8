import { Parser } from "htmlparser2";
import { checkNesting } from "../../core/limits.ts";
import { webUrl } from "./urls.ts";

/** What a crawl needs from a page. */
export interface PageLinks {
  links: URL[];
  /** Where a `<meta http-equiv="refresh">` sends the reader at once. */
  refresh?: URL;
  /** The text outside scripts and styles, which opens with the title. Each block starts a line. */
  text: string;
}

const LINK_ATTRIBUTES = new Map([["a", "href"], ["area", "href"], ["frame", "src"], ["iframe", "src"]]);
const INLINE = /^(?:a|abbr|b|code|em|font|i|small|span|strong|u)$/;
const NO_FOLLOW = /\b(nofollow|none)\b(?<!:\s?none)/i;

/** The links that a page lets crawlers follow. `robotsTag` is its X-Robots-Tag header. */
export function readLinks(html: string, url: URL, robotsTag: string): PageLinks {
  const targets = new Set<string>();
  const text: string[] = [];
  let follow = !NO_FOLLOW.test(robotsTag);
  let base: URL | undefined;
  let refresh: string | undefined;
  let hidden = 0, open = 0;
  const hides = (name: string): number => Number(name === "script" || name === "style" || name === "noscript");
  new Parser({
    onopentag(name, attributes) {
      const { rel = "", content = "" } = attributes;
      // The parser takes time for each open element at every tag.
      checkNesting(++open);
      hidden += hides(name);
      text.push(INLINE.test(name) ? " " : "\n");
      if (name === "base" && attributes.href) base ??= webUrl(attributes.href, url);
      if (name === "meta" && attributes.name?.toLowerCase() === "robots" && NO_FOLLOW.test(content)) follow = false;
      if (name === "meta" && !hidden && attributes["http-equiv"]?.toLowerCase() === "refresh") {
        refresh ??= /^0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content.trim())?.[1];
      }
      const attribute = name === "link" && /\bnext\b/i.test(rel) ? "href" : LINK_ATTRIBUTES.get(name);
      if (attribute && attributes[attribute] && !NO_FOLLOW.test(rel)) targets.add(attributes[attribute]);
    },
    onclosetag(name) {
      open--;
      hidden -= hides(name);
    },
    ontext: (piece) => void (hidden || text.push(piece.replaceAll("\n", " "))),
  }).end(html);
  return {
    links: follow ? [...targets].flatMap((target) => webUrl(target, base ?? url) ?? []) : [],
    refresh: refresh ? webUrl(refresh, base ?? url) : undefined,
    text: text.join("").replace(/\s+/g, (space) => space.includes("\n") ? "\n" : " ").trim(),
  };
}
