/** Names the place of a block as a CSS selector, for a user to paste into `keep` or `drop`. */
import { stringify } from "css-what";
import { compileSelector, selectAll } from "./scan/css.ts";
import { attributeOf, type ScannedPage, tagName } from "./scan/page.ts";
import { Tag } from "./scan/tags.ts";

/** A selector names no more ancestors than this. */
const MOST_STEPS = 5;
/** Names with digits are mostly those of one post or one build, and states differ from page to page. */
const UNSTEADY = /\d|^(?:is-|has-|js-)|^(?:active|current|selected|open|first|last|odd|even|clearfix)$/;

/**
 * Gives a function that names each block's place: the shortest path down to its element that matches nothing in another
 * place. Blocks with the same tags and names all the way up, such as the items of one menu, share their selector.
 */
export function placeSelectors(page: ScannedPage): (block: number) => string {
  const { count, parent, tag } = page.elements;
  const steps = ["body"], places = [0], numbers = new Map<string, number>();
  for (let element = 1; element < count; element++) {
    steps.push(stepOf(page, element));
    places.push(numbers.getOrInsert(`${places[parent[element]]} ${steps[element]}`, numbers.size + 1));
  }
  const selectors = new Map<number, string>();
  const selectorOf = (element: number): string => {
    let selector = steps[element], best = { selector, strays: Infinity };
    for (let outer = element, height = 0; height < MOST_STEPS; height++) {
      const strays = selectAll(page, compileSelector(selector)).filter((match) =>
        places[match] !== places[element]
      ).length;
      // A bare tag may be alone on this page by chance.
      const isNamed = /[.#]|\b(?:nav|main|article|aside|header|footer|body|h1)\b/.test(selector);
      if (strays + Number(!isNamed) < best.strays) best = { selector, strays: strays + Number(!isNamed) };
      const isRowOfTable = tag[outer] === Tag.tr && tag[parent[outer]] === Tag.table;
      if (best.strays === 0 || outer === 0 || tag[outer] === Tag.body) break;
      outer = tag[parent[outer]] === Tag.html ? 0 : parent[outer];
      selector = `${steps[outer]}${isRowOfTable ? " " : " > "}${selector}`;
    }
    return best.selector;
  };
  return (block) => {
    const element = page.blocks.element[block];
    return selectors.getOrInsertComputed(places[element], () => selectorOf(element));
  };
}

/** An element's tag, with its id or else its first two classes. */
function stepOf(page: ScannedPage, element: number): string {
  const name = tagName(page, element), id = attributeOf(page, element, "id");
  const isSteady = (name?: string): boolean =>
    Boolean(name) && /^[a-z_][\w-]{0,39}$/i.test(name!) && !UNSTEADY.test(name!);
  const written = stringify([[{ type: "tag", name, namespace: null } as never]]);
  if (name === "body" || name === "html") return name;
  // The id of a heading or a section repeats its words.
  if (isSteady(id) && !/^(?:h\d|section|dt)$/.test(name)) return `${written}#${id}`;
  return [written, ...(attributeOf(page, element, "class") ?? "").split(/\s+/).filter(isSteady).slice(0, 2)].join(".");
}
