import { decodeHTML } from "entities/decode";
import { tidy } from "../../text/letters.ts";
import { isContainer, type JsonObject, typesOf } from "../scan/json.ts";

/** What a page's JSON-LD says of its main work, in schema.org's terms. */
export interface LinkedData {
  headline?: string;
  authors: string[];
  published?: string;
}

const WORK = /Article|Posting|Report|Recipe|HowTo|Question|Review|Blog/;
const PAGE = /Page|CreativeWork|Video|Episode/;

function things(value: unknown): JsonObject[] {
  return [value].flat().filter(isContainer);
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && tidy(decodeHTML(value.slice(0, 1000))) || undefined;
}

/** Picks from what JSON-LD describes. An article goes before its page; lists, comments and products are not read. */
export function readLinkedData(described: readonly JsonObject[]): LinkedData {
  const all = described.flatMap((thing) => [thing, ...things(thing.mainEntity)]);
  const works = [WORK, PAGE].flatMap((kind) => all.filter((thing) => kind.test(typesOf(thing).join())));
  const first = (key: string): string | undefined => works.map((work) => textOf(work[key])).find(Boolean);
  const names = new Map(all.filter((thing) => thing.name).map((thing) => [thing["@id"], thing.name]));
  names.delete(undefined);
  const authorsOf = (work: JsonObject): string[] =>
    [work.author].flat().flatMap((author) => {
      const [thing] = things(author);
      return textOf(thing ? thing.name ?? names.get(thing["@id"]) : author) ?? [];
    });
  return {
    headline: first("headline"),
    authors: works.map(authorsOf).find((authors) => authors.length > 0) ?? [],
    published: first("datePublished") ?? first("dateCreated"),
  };
}
