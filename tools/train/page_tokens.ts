import { unitsIn } from "../../lib/extract/auto/outline.ts";
import { readPage } from "../../lib/extract/auto/reading.ts";
import { kindClaims, LABEL_TOKENS, nameWeight } from "../../lib/extract/auto/token_scores.ts";
import { Vocabulary } from "../../lib/extract/auto/vocabulary.ts";
import type { HashedTokens } from "../../lib/extract/auto/wording.ts";
import { type Example, labelsOfUnits } from "./example.ts";
import type { Labels } from "./labels.ts";
import { CUE_OF_TOKEN, ROLE_OF_TOKEN } from "./roles.ts";

/** A token must be on this many sites, so that nothing is learned about one site. */
const MIN_SITES = 8;
const MAX_TOKENS = 20_000;

/** A page's tokens, as rows of the vocabulary, with the labels of its units. */
export interface PageTokens extends Labels {
  example: Example;
  /** The box of each unit, and the parent of each box. */
  box: Int32Array;
  parent: Int32Array;
  names: HashedTokens;
  words: HashedTokens;
  /** The distinct tokens that tell the page's kind. */
  telling: Int32Array;
  /** For each box, whether it holds just one unit, and how much each of its names counts. */
  holdsOneUnit: Uint8Array;
  nameWeights: Float32Array;
}

/** The hashes of the tokens worth learning, and each page's tokens as indices into those. */
export function indexTokens(examples: Example[]): { hashes: Int32Array; pages: PageTokens[] } {
  const pages = examples.map(hashedTokens), hashes = commonTokens(pages);
  const index = new Vocabulary(hashes, new Int8Array(0));
  for (const page of pages) {
    for (const list of [page.names.hashes, page.words.hashes, page.telling]) index.lookUp(list, list.length, list);
    page.telling = page.telling.filter((row) => row > 0);
  }
  return { hashes, pages };
}

function copyOf({ hashes, starts }: HashedTokens): HashedTokens {
  return { hashes: hashes.slice(0, starts.at(-1)), starts: starts.slice() };
}

function hashedTokens(example: Example): PageTokens {
  const reading = readPage(example.page), { units, boxes } = reading;
  const names = copyOf(reading.names), words = copyOf(reading.wording.tokens);
  const telling = new Set([...names.hashes, ...kindClaims(reading)]);
  for (let unit = 0; unit < units.count; unit++) {
    const tokens = words.hashes.subarray(words.starts[unit], words.starts[unit + 1]);
    if (tokens.length <= LABEL_TOKENS) tokens.forEach((token) => telling.add(token));
  }
  return {
    example,
    ...labelsOfUnits(example, units.firstBlock, units.count),
    box: units.box.slice(0, units.count),
    parent: boxes.parent.slice(0, boxes.count),
    names,
    words,
    telling: Int32Array.from(telling),
    holdsOneUnit: new Uint8Array(boxes.count).map((_, box) => +(unitsIn(boxes, box) === 1)),
    nameWeights: new Float32Array(boxes.count).map((_, box) => nameWeight(reading, box)),
  };
}

function commonTokens(pages: PageTokens[]): Int32Array {
  const sites = new Map<number, number>();
  for (const site of Map.groupBy(pages, (page) => page.example.site).values()) {
    const tokens = new Set<number>();
    for (const page of site) {
      for (const list of [page.telling, page.words.hashes]) list.forEach((token) => tokens.add(token));
    }
    for (const token of tokens) sites.set(token, (sites.get(token) ?? 0) + 1);
  }
  const common = [...sites].filter(([, count]) => count >= MIN_SITES).sort((a, b) => b[1] - a[1]).slice(0, MAX_TOKENS);
  const listed = [...ROLE_OF_TOKEN.keys(), ...CUE_OF_TOKEN.keys()];
  return Int32Array.from([0, ...new Set([...listed, ...common.map(([token]) => token)])]);
}
