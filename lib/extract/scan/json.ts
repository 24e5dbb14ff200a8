/** The JSON that a page carries in its scripts. */
import { type ScannedPage, sourceInside, startTagOf } from "./page.ts";
import { Tag } from "./tags.ts";

/** A JSON object or array. */
export type JsonObject = Record<string, unknown>;

const linkedDataByPage = new WeakMap<ScannedPage, JsonObject[]>();
const objectLists = new WeakMap<object, JsonObject[]>();

/** The things that a page describes in JSON-LD, with each `@graph` opened. */
export function linkedData(page: ScannedPage): JsonObject[] {
  return linkedDataByPage.getOrInsertComputed(page, () => {
    const { count, tag } = page.elements;
    const scripts: string[] = [];
    for (let element = 1; element < count; element++) {
      // Some templates escape the plus sign of "application/ld+json".
      if (tag[element] !== Tag.script || !/\/ld[+&]/i.test(startTagOf(page, element))) continue;
      scripts.push(sourceInside(page, element));
    }
    return scripts.flatMap((script) => parseJson(script) ?? [])
      .flatMap((thing) => isContainer(thing) && thing["@graph"] ? thing["@graph"] : thing)
      .filter(isContainer);
  });
}

/** The JSON object or array in some text, whatever stands round it: CDATA, a comment or an assignment. */
export function parseJson(text: string): object | undefined {
  // The bracket that opens a CDATA section is no array's.
  const start = text.search(/\{\s*"|(?<!CDATA)\[\s*\{\s*"/);
  if (start < 0) return undefined;
  const objects = text.slice(text.indexOf("{", start), text.lastIndexOf("}") + 1);
  const whole = text[start] === "{" ? objects : text.slice(start, text.lastIndexOf("]") + 1);
  // Templates leave raw line breaks in strings, and list objects without brackets. CDATA ends in brackets of its own.
  const mended = (json: string): string => json.replace(/[\n\r\t]/g, " ");
  return parsed(whole) ?? parsed(mended(whole)) ?? parsed(`[${mended(objects)}]`);
}

function parsed(json: string): object | undefined {
  try {
    return JSON.parse(json);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
  }
}

/** Whether a JSON value is an object or an array. */
export function isContainer(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null;
}

/** The schema.org types that an object declares, without their address. */
export function typesOf(value: unknown): string[] {
  const declared = isContainer(value) ? [value["@type"]].flat() : [];
  return declared.filter((type) => typeof type === "string").map((type) => type.slice(type.lastIndexOf("/") + 1));
}

/** Every object at or below a value, the shallowest first. */
export function objectsIn(value: object): JsonObject[] {
  return objectLists.getOrInsertComputed(value, () => {
    const containers = [value as JsonObject];
    for (const container of containers) {
      for (const child of Object.values(container)) if (isContainer(child)) containers.push(child);
    }
    return containers.filter((container) => !Array.isArray(container));
  });
}
