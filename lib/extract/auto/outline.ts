/** A page cut down to what the model looks at. Most blocks are menu links, so each menu is judged once, as a whole. */
import type { ScannedPage } from "../scan/page.ts";
import { Flag } from "../scan/tags.ts";
import { integers } from "./scratch.ts";

/** What the model judges: a block, or all the blocks of a menu. */
export interface Units {
  count: number;
  /** Its first block. One more entry follows the last unit, so unit `n` ends before `firstBlock[n + 1]`. */
  firstBlock: Int32Array;
  /** The innermost box that holds all of its text. */
  box: Int32Array;
  /** The nearest block-level box around it. */
  container: Int32Array;
  /** The bits of `Flag` that hold for all of its text. */
  flags: Int32Array;
}

/** The elements that hold whole units. Box 0 is the document, and a box comes after its parent. */
export interface Boxes {
  count: number;
  element: Int32Array;
  parent: Int32Array;
  depth: Int32Array;
  /** It holds the units from `firstUnit` up to, but not including, `endUnit`. */
  firstUnit: Int32Array;
  endUnit: Int32Array;
  /** Its nearest ancestor that holds further units, else the document. */
  wider: Int32Array;
}

/** A page's units, and the tree of boxes above them. */
export interface Outline {
  units: Units;
  boxes: Boxes;
}

/** A menu is an element with at least this many blocks, all of them links of at most this length. */
const MENU_BLOCKS = 3, MENU_ITEM_LENGTH = 100;

/** Works out a page's outline. */
export function outlineOf(page: ScannedPage): Outline {
  const { blocks, elements } = page, perUnit = (): Int32Array => integers(blocks.count + 1);
  const perBox = (): Int32Array => integers(elements.count);
  const units = { count: 0, firstBlock: perUnit(), box: perUnit(), container: perUnit(), flags: perUnit() };
  const boxes = {
    count: 1,
    element: perBox(),
    parent: perBox(),
    depth: perBox(),
    firstUnit: perBox(),
    endUnit: perBox(),
    wider: perBox(),
  };
  const boxOfElement = perBox();
  const boxFor = (element: number): number => {
    if (element === 0 || boxOfElement[element] > 0) return boxOfElement[element];
    const parent = boxFor(elements.parent[element]), box = boxes.count++;
    boxes.element[box] = element;
    boxes.parent[box] = parent;
    boxes.depth[box] = boxes.depth[parent] + 1;
    boxes.firstUnit[box] = units.count;
    return boxOfElement[element] = box;
  };

  for (let block = 0, linksEnd = 0; block < blocks.count; units.count++) {
    if (linksEnd < block) linksEnd = block;
    while (linksEnd < blocks.count && isMenuItem(page, linksEnd)) linksEnd++;
    const menu = linksEnd - block >= MENU_BLOCKS ? menuAt(page, block, linksEnd) : 0;
    const box = boxFor(menu || blocks.holder[block]), unit = units.count;
    units.firstBlock[unit] = block;
    units.box[unit] = box;
    units.container[unit] = menu ? box : boxOfElement[blocks.element[block]];
    units.flags[unit] = blocks.flags[block++];
    while (menu && block < linksEnd && blocks.end[block] <= elements.textEnd[menu]) {
      units.flags[unit] &= blocks.flags[block++];
    }
    boxes.endUnit[box] = unit + 1;
  }
  units.firstBlock[units.count] = blocks.count;
  measureBoxes(boxes);
  return { units, boxes };
}

function isMenuItem({ blocks: { start, end, linkLength, flags } }: ScannedPage, block: number): boolean {
  const length = end[block] - start[block];
  return length <= MENU_ITEM_LENGTH && linkLength[block] >= 0.85 * length && !(flags[block] & Flag.heading);
}

/** The widest menu that starts with the block `first` and ends before the block `linksEnd`, else 0. */
function menuAt({ text, blocks, elements }: ScannedPage, first: number, linksEnd: number): number {
  const from = first > 0 ? blocks.end[first - 1] : 0,
    to = linksEnd < blocks.count ? blocks.start[linksEnd] : text.length;
  let menu = 0;
  for (let up = blocks.holder[first]; up > 0; up = elements.parent[up]) {
    if (elements.textStart[up] < from || elements.textEnd[up] > to) break;
    menu = up;
  }
  return menu > 0 && elements.textEnd[menu] >= blocks.end[first + MENU_BLOCKS - 1] ? menu : 0;
}

function measureBoxes({ count, parent, firstUnit, endUnit, wider }: Boxes): void {
  for (let box = count - 1; box > 0; box--) endUnit[parent[box]] = Math.max(endUnit[parent[box]], endUnit[box]);
  for (let box = 1; box < count; box++) {
    const above = parent[box];
    wider[box] = endUnit[above] - firstUnit[above] > endUnit[box] - firstUnit[box] ? above : wider[above];
  }
}

/** How many units a box holds. */
export function unitsIn(boxes: Pick<Boxes, "firstUnit" | "endUnit">, box: number): number {
  return boxes.endUnit[box] - boxes.firstUnit[box];
}

/** The nearest box around a unit that holds other units too, else the document. */
export function surroundingBox({ units, boxes }: Outline, unit: number): number {
  const box = units.box[unit];
  return unitsIn(boxes, box) > 1 ? box : boxes.wider[box];
}

/** The sum over a box's units, from running totals: for each unit, the sum over all before it. */
export function totalIn(
  boxes: Pick<Boxes, "firstUnit" | "endUnit">,
  box: number,
  before: Float32Array | Int32Array,
): number {
  return before[boxes.endUnit[box]] - before[boxes.firstUnit[box]];
}
