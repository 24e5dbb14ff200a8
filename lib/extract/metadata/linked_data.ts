import { decodeHTML } from "entities/decode";
import { tidy } from "../../text/letters.ts";
import { isContainer, type JsonObject, typesOf } from "../scan/json.ts";

/** What a page's JSON-LD says of its main work, in schema.org's terms. */
export interface LinkedData {
  headline?: string;
  authors: string[];
  published?: string;
}

const WORK = /Article|Posting|Report|Recipe|HowTo|Question|Blog/;
const PAGE = /Page|CreativeWork|Video|Episode/;

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value ? [value] : [];
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" && tidy(decodeHTML(value.slice(0, 1000))) || undefined;
}

/** Picks from what JSON-LD describes. An article goes before its page; lists, comments and products are not read. */
export function readLinkedData(described: readonly JsonObject[]): LinkedData {
  if (described.length === 0) return { authors: [] };
  const all = [...described];
  for (const { mainEntity } of described) {
    for (const thing of listOf(mainEntity)) if (isContainer(thing)) all.push(thing);
  }
  const types = all.map((thing) => typeof thing["@type"] === "string" ? thing["@type"] : typesOf(thing).join());
  const ofType = (type: RegExp): JsonObject[] => all.filter((_, index) => type.test(types[index]));
  // A critic's page is one review. A shop's page has a product, or several reviews, and those are its customers'.
  const reviews = ofType(/Review\b/), isReview = reviews.length === 1 && ofType(/Product/).length === 0;
  const works = ofType(WORK).concat(isReview ? reviews : [], ofType(PAGE));
  const first = (key: string): string | undefined => textOf(works.find((work) => work[key])?.[key]);
  let byId: Map<unknown, JsonObject[]> | undefined;
  const nameOf = (id: unknown): unknown =>
    id && (byId ??= Map.groupBy(all.filter(({ name }) => name), (thing) => thing["@id"])).get(id)?.[0].name;
  const authorsOf = (work: JsonObject): string[] =>
    listOf(work.author)
      .map((author) => textOf(isContainer(author) ? author.name ?? nameOf(author["@id"]) : author))
      .filter((name) => name !== undefined);
  return {
    headline: first("headline"),
    authors: works.map(authorsOf).find((authors) => authors.length > 0) ?? [],
    published: first("datePublished") ?? first("dateCreated"),
  };
}
