/** Reads a scrap of markup without scanning it. */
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
