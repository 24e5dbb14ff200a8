import type { ClassNames } from "./class_names.ts";
import { firstEqual } from "./first_equal.ts";
import type { Measures } from "./measures.ts";
import { type Outline, unitsIn } from "./outline.ts";
import { floats, integers } from "./scratch.ts";
import type { Wording } from "./wording.ts";

/** Which units, and which boxes, are like each other. */
export interface Likeness {
  /** For each unit, the first unit with the same tags and classes all the way up. Those units are its group. */
  group: Int32Array;
  /** For the first unit of each group, the group's totals. */
  groupUnits: Int32Array;
  groupSize: Float32Array;
  groupLinks: Float32Array;
  groupProse: Float32Array;
  /** For each unit, how many of its group come before it. */
  rank: Int32Array;
  /** For each unit, the first with the same tag and class, and the same on its parent. */
  kin: Int32Array;
  /** For each unit, the first with the same text. */
  original: Int32Array;
  /** For each box, the nearest of itself and its ancestors that is one of several alike siblings, else 0. */
  card: Int32Array;
  /** For each box, how many of its siblings are like it, itself included, and how many of those come before. */
  alike: Int32Array;
  alikeBefore: Int32Array;
}

/** Compares a page's units by their markup and their text. */
export function likenessOf(
  { units, boxes }: Outline,
  { tokens: { hashes, starts } }: Wording,
  { shapes }: ClassNames,
  { size, linkShare, prose }: Measures,
): Likeness {
  const paths = integers(boxes.count), siblingKeys = integers(boxes.count);
  for (let box = 1; box < boxes.count; box++) {
    paths[box] = Math.imul(paths[boxes.parent[box]], 0x01000193) + shapes[box];
    siblingKeys[box] = shapes[box] + boxes.parent[box];
  }
  const firstAlike = firstEqual(siblingKeys);
  const alike = integers(boxes.count), alikeBefore = integers(boxes.count), card = integers(boxes.count);
  for (let box = 1; box < boxes.count; box++) alikeBefore[box] = alike[firstAlike[box]]++;
  for (let box = 1; box < boxes.count; box++) {
    alike[box] = alike[firstAlike[box]];
    card[box] = alike[box] >= 3 && unitsIn(boxes, box) >= 2 ? box : card[boxes.parent[box]];
  }

  const { count } = units;
  const groupKeys = integers(count), kinKeys = integers(count), texts = integers(count);
  for (let unit = 0; unit < count; unit++) {
    const box = units.container[unit];
    groupKeys[unit] = paths[box] | 1;
    kinKeys[unit] = Math.imul(shapes[boxes.parent[box]], 31) + shapes[box] | 1;
    texts[unit] = hashes[starts[unit + 1] - 1];
  }
  const group = firstEqual(groupKeys), rank = integers(count), groupUnits = integers(count);
  const groupSize = floats(count), groupLinks = floats(count), groupProse = floats(count);
  for (let unit = 0; unit < count; unit++) {
    const first = group[unit];
    rank[unit] = groupUnits[first]++;
    groupSize[first] += size[unit];
    groupLinks[first] += size[unit] * linkShare[unit];
    groupProse[first] += prose[unit];
  }
  const kin = firstEqual(kinKeys), original = firstEqual(texts);
  return { group, groupUnits, groupSize, groupLinks, groupProse, rank, kin, original, card, alike, alikeBefore };
}
