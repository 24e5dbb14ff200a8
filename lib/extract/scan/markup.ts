/** Reads scraps of markup that the scanner has yet to reach. */
import { decodeHTML, decodeHTMLAttribute } from "entities/decode";

const ATTRIBUTE =
  /[\t\n\f\r /]*([^\t\n\f\r />][^\t\n\f\r />=]*)(?:[\t\n\f\r ]*=[\t\n\f\r ]*(?:"([^"]*)"|'([^']*)'|([^\t\n\f\r >]*)))?/y;

/** The attributes of the start tag that opens some markup: names in lower case, values decoded. */
export function attributesIn(markup: string): Map<string, string> {
  const attributes = new Map<string, string>();
  ATTRIBUTE.lastIndex = Math.max(0, markup.search(/[\t\n\f\r />]/));
  for (let match; (match = ATTRIBUTE.exec(markup));) {
    const name = match[1].toLowerCase(), value = match[2] ?? match[3] ?? match[4] ?? "";
    if (!attributes.has(name)) attributes.set(name, value.includes("&") ? decodeHTMLAttribute(value) : value);
  }
  return attributes;
}

/** Some markup without its tags, and with its entities decoded. */
export function textIn(markup: string): string {
  return decodeHTML(markup.replace(/<[a-z/!][^<>]*>/gi, ""));
}

const TAG = /<(\/?)([a-z][^\s/<>]*)/gi;

/** Finds where elements end, ahead of the scanner. */
export class Lookahead {
  /** How many more characters may be searched, so that a page of unclosed elements costs only a few passes. */
  private allowance: number;

  constructor(private readonly html: string) {
    this.allowance = 8 * html.length;
  }

  /** Where the end tag begins of the element whose start tag is at `tagStart`, or -1 if it is not within `reach`. */
  endOf(tagStart: number, reach: number): number {
    const ahead = this.html.slice(tagStart, tagStart + Math.max(0, Math.min(reach, this.allowance)));
    let name: string | undefined, open = 0;
    TAG.lastIndex = 0;
    for (let tag; (tag = TAG.exec(ahead));) {
      if (tag[2] !== (name ??= tag[2])) continue;
      open += tag[1] ? -1 : 1;
      if (open > 0) continue;
      this.allowance -= tag.index;
      return tagStart + tag.index;
    }
    this.allowance -= ahead.length;
    return -1;
  }
}
