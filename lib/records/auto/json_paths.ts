import { typesOf } from "../../extract/scan/json.ts";
import type { JsonPlace, Occurrence } from "../locate/occurrences.ts";
import { LINKED_DATA, rankOf, SUBJECT_RANK } from "../page/linked_data.ts";
import type { Region } from "../page/region.ts";
import { isGenerated } from "../page/names.ts";
import { chain, likeliest, type Proposal } from "./proposal.ts";
import { selectorsFor } from "./selectors.ts";
import { Trust } from "./settings.ts";

/** A place, then the objects above it. */
export function placesAbove(place: JsonPlace): JsonPlace[] {
  const places: JsonPlace[] = [];
  for (let current: JsonPlace | undefined = place; current; current = current.parent) places.push(current);
  return places;
}

/** Ways from a scope to a place in the JSON of a script or an attribute. */
export function jsonRoutes({ element, attribute }: Occurrence, place: JsonPlace, scope: Region): Proposal[] {
  const places = placesAbove(place);
  const keysBelow = (height: number): string[] =>
    places.slice(0, height).reverse().map(({ key }) => !key || /\/|\d{2}/.test(key) || isGenerated(key) ? "*" : key);
  if (scope.json) {
    const json = keysBelow(places.findIndex(({ value }) => value === scope.json)).join("/");
    return json ? [{ steps: [{ json }], prior: 1, basis: json }] : [];
  }
  const linked = /ld\+json/i.test(element.attributes.type ?? "");
  const paths = [{
    keys: keysBelow(places.length - 1),
    prior: linked ? Trust.fair * Trust.good : Trust.good,
    declared: false,
  }];
  const ofSubject: Proposal[] = [];
  const typed = places.flatMap(({ value }, height) =>
    typesOf(value).slice(0, 1).map((type) => ({ type, height, rank: rankOf(value) }))
  );
  for (const [depth, { type, height, rank }] of typed.toReversed().entries()) {
    const keys = keysBelow(height);
    // An inner type alone, such as Person, may also match a commenter.
    const isMain = depth === 0 || keysBelow(height + 1)[0] === "mainEntity";
    const declared = isMain && rank === SUBJECT_RANK;
    const prior = declared ? 1 : isMain && rank > 0 ? Trust.good : Trust.fair * Trust.good;
    paths.push({ keys: [`@type=${type}`, ...keys], prior: prior * Trust.high, declared });
    if (typeof place.value === "object") continue;
    // One site gives an author as a name here, and as an object or a list of them there.
    const lenient = [...keys.length > 1 && /^(name|text|url|@id)$/.test(keys.at(-1)!) ? [keys[0]] : keys, "@value"];
    paths.push({ keys: [`@type=${type}`, ...lenient], prior, declared });
    if (linked && scope.element === scope.page.root) {
      ofSubject.push({
        steps: [{ declared: lenient.join("/") }],
        prior: prior / Trust.high,
        basis: "subject",
      });
    }
  }
  const hosts: Proposal[] = linked
    ? [{ steps: [{ css: LINKED_DATA }], prior: 1, basis: "" }]
    : likeliest(selectorsFor(element, scope), 2).map((host) => ({
      ...chain(host, { steps: attribute ? [{ attr: attribute }] : [] }),
      prior: Trust.good,
    }));
  const routes = hosts.flatMap((host) =>
    paths.filter(({ keys }) => keys.length > 0).map(({ keys, prior, declared }) => ({
      declared,
      ...chain(host, { steps: [{ json: keys.join("/") }], prior }),
      basis: `json ${typed.at(-1)?.type ?? ""}`,
    }))
  );
  return [...ofSubject, ...routes];
}
