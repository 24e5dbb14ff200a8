import { isContainer, type JsonObject, objectsIn, parseJson, typesOf } from "../../extract/scan/json.ts";
import { type Region, textOf } from "./region.ts";

/** Parsed once, however many rules read it. */
const parsed = new WeakMap<object, object | undefined>();
/** The keys under which linked data keeps the plain value of an object. */
const VALUE_KEYS = ["@value", "text", "url", "contentUrl", "name"];

/** The JSON in a region: all of a script or an attribute, or the value that a script assigns to a variable. */
export function jsonOf(region: Region): object | undefined {
  if (region.json) return region.json;
  if (!region.element) return parseJson(textOf(region));
  if (!parsed.has(region.element)) parsed.set(region.element, parseJson(textOf(region)));
  return parsed.get(region.element);
}

/**
 * The values at a path such as `@type=Recipe/author/name`. Arrays are entered without being named. `*` is any key,
 * `**` any depth, `@type=T` the objects of that type at any depth, and `@value` an object's own plain value.
 */
export function followPath(root: object, path: string, from: unknown = root): unknown[] {
  let values = flatten([from]);
  let identified: Map<unknown, JsonObject> | undefined;
  // Linked data may give only an `@id` here, and describe the thing elsewhere.
  const resolve = (value: unknown): unknown => {
    if (!isContainer(value) || !value["@id"] || Object.keys(value).length > 2) return value;
    identified ??= new Map(
      objectsIn(root).filter((object) => Object.keys(object).length > 2).map((object) => [object["@id"], object]),
    );
    return identified.get(value["@id"]) ?? value;
  };
  for (const key of path.split("/")) {
    const objects = values.filter(isContainer);
    if (key === "**" || key.startsWith("@type=")) {
      values = [...new Set(objects.flatMap(objectsIn))];
      if (key !== "**") values = values.filter((value) => typesOf(value).includes(key.slice("@type=".length)));
    } else if (key === "@value") values = flatten(values, plainValueOf);
    else if (key === "*") values = flatten(objects.map(Object.values));
    else values = flatten(objects.map((object) => Object.hasOwn(object, key) ? object[key] : null)).map(resolve);
  }
  return values;
}

function plainValueOf(object: JsonObject): unknown {
  // A named part of a list gives its name, then its items.
  if (object.itemListElement) return [object.name, object.itemListElement];
  const named = typesOf(object).some((type) => !type.endsWith("Object")) && object.name;
  const key = VALUE_KEYS.find((key) => object[key] && !(named && /url/i.test(key)));
  return key && object[key];
}

/** Opens arrays, and objects too if `open` is given, to any depth. */
function flatten(values: unknown[], open?: (object: JsonObject) => unknown): unknown[] {
  const flat: unknown[] = [];
  const pending = values.toReversed();
  while (pending.length > 0) {
    const value = pending.pop();
    if (Array.isArray(value)) { for (const item of value.toReversed()) pending.push(item); }
    else if (open && isContainer(value)) pending.push(open(value));
    else if (value !== null && value !== undefined) flat.push(value);
  }
  return flat;
}
