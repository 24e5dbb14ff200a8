import { readPage } from "../../lib/extract/auto/reading.ts";
import { unitsOfBlocks } from "../../lib/extract/auto/verdict.ts";
import { blockText, type ScannedPage } from "../../lib/extract/scan/page.ts";
import { Flag } from "../../lib/extract/scan/tags.ts";
import { forEachWord } from "../../lib/text/words.ts";
import { flatten, shinglesOf, type Truth } from "./metrics.ts";

/** For each block, the share of it that is content, and how much it matters. A page's content weighs about 1. */
export interface Labels {
  targets: Float32Array;
  weights: Float32Array;
}

/** Labels a page's blocks from its right answer. */
export function labelsOf(page: ScannedPage, truth: Truth): Labels {
  return truth.text === undefined ? fromSnippets(page, truth) : fromText(page, truth.text);
}

const SNIPPET_WEIGHT = 0.35;

/** Only the blocks that hold a snippet are labelled. */
function fromSnippets(page: ScannedPage, truth: Truth): Labels {
  const count = page.blocks.count, targets = new Float32Array(count), weights = new Float32Array(count);
  const texts = Array.from({ length: count }, (_, block) => flatten(blockText(page, block)) + " ");
  const blockAt = texts.flatMap((text, block) => new Array<number>(text.length).fill(block));
  const all = texts.join("");
  for (const [target, snippets] of [truth.without ?? [], truth.with ?? []].entries()) {
    for (const snippet of snippets.map(flatten).filter(Boolean)) {
      let places: number[][] = [];
      for (let at = all.indexOf(snippet); at >= 0; at = all.indexOf(snippet, at + snippet.length)) {
        places.push([...new Set(blockAt.slice(at, at + snippet.length))]);
      }
      // Of several copies of wanted text, the one in the longest visible block is the article's.
      const merit = ([block]: number[]): number =>
        page.blocks.flags[block] & (Flag.hidden | Flag.link) ? 0 : texts[block].length;
      if (target === 1) places = places.sort((a, b) => merit(b) - merit(a)).slice(0, 1);
      // Unwanted text is often a word or two from a menu, which the article may use as well.
      const shortest = places.reduce((least, [block]) => Math.min(least, texts[block].length), Infinity);
      if (target === 0) places = places.filter(([block]) => texts[block].length < 3 * shortest + 30);
      for (const block of places.flat()) {
        targets[block] = target;
        weights[block] = SNIPPET_WEIGHT / Math.sqrt(places.flat().length);
      }
    }
  }
  spreadSnippets(page, { targets, weights });
  return { targets, weights };
}

/** What a block weighs, against one that holds a snippet, when its label is only inferred. */
const INFERRED = 0.06;

/** Infers further labels: text in the markup of a wanted snippet is wanted, and text outside all of those is not. */
function spreadSnippets(page: ScannedPage, { targets, weights }: Labels): void {
  const { blocks, elements } = page, { group } = likenessOfBlocks(page);
  const wanted = [...targets.keys()].filter((block) => targets[block] === 1);
  if (wanted.length < 2) return;
  const [first, last] = [wanted[0], wanted.at(-1)!], groups = new Set(wanted.map((block) => group[block]));
  let home = blocks.holder[first];
  while (elements.end[home] <= blocks.holder[last]) home = elements.parent[home];
  let wider = home;
  const lengthOf = (element: number): number => elements.textEnd[element] - elements.textStart[element];
  while (wider > 0 && lengthOf(wider) <= lengthOf(home) + 1) wider = elements.parent[wider];
  for (let block = 0; block < blocks.count; block++) {
    if (weights[block] > 0) continue;
    const isLink = 2 * blocks.linkLength[block] > blocks.end[block] - blocks.start[block];
    const isBetween = block > first && block < last && groups.has(group[block]) && !isLink;
    const isOutside = blocks.holder[block] >= elements.end[wider] || blocks.holder[block] < home && isLink;
    if (!isBetween && !isOutside) continue;
    targets[block] = +isBetween;
    weights[block] = SNIPPET_WEIGHT * INFERRED * Math.min(1, (blocks.end[block] - blocks.start[block]) / 150);
  }
}

/** For each block, the first block in the same markup, and the first with the same text. */
function likenessOfBlocks(page: ScannedPage): { group: Int32Array; original: Int32Array } {
  const { units: { count, firstBlock }, likeness: { group, original } } = readPage(page);
  const units = unitsOfBlocks({ firstBlock: firstBlock.subarray(0, count + 1) });
  return {
    group: units.map((unit) => firstBlock[group[unit]]),
    original: units.map((unit, block) => original[unit] === unit ? block : firstBlock[original[unit]]),
  };
}

function split(text: string, from?: number, to?: number): string[] {
  const words: string[] = [];
  forEachWord(text, (start, end) => words.push(text.slice(start, end).toLowerCase().replaceAll("’", "'")), from, to);
  return words;
}

function fromText(page: ScannedPage, text: string): Labels {
  const { blocks } = page, wanted = split(text);
  const blockWords = Array.from(
    { length: blocks.count },
    (_, block) => split(page.text, blocks.start[block], blocks.end[block]),
  );
  const blockOf = blockWords.flatMap((words, block) => words.map(() => block));
  const isHidden = (word: number): boolean => (blocks.flags[blockOf[word]] & (Flag.hidden | Flag.ariaHidden)) !== 0;
  const sources = matchRuns(blockWords.flat(), wanted, isHidden);
  const matched = new Float32Array(blocks.count);
  for (const source of sources) if (source >= 0) matched[blockOf[source]]++;
  matchShortBlocks(blockWords, wanted, sources.map((source) => source < 0 ? -1 : blockOf[source]), matched);

  const targets = matched.map((count, block) => count / (blockWords[block].length || 1));
  // A block with no words, such as a row of stars, goes with the blocks on both sides.
  blockWords.forEach((words, block) => {
    if (words.length === 0) targets[block] = Math.min(targets[block - 1] ?? 0, targets[block + 1] ?? 0);
  });
  const weights = Float32Array.from(blockWords, (words) => (words.length + 2) ** 0.85);
  discountOmissions(page, targets, weights);
  const content = weights.reduce((sum, weight, block) => sum + weight * targets[block], 0);
  const all = weights.reduce((sum, weight, block) => sum + (blocks.flags[block] & Flag.link ? 0 : weight), 0);
  // Where the answer is largely not on the page, the labels cannot be trusted.
  const found = matched.reduce((sum, count) => sum + count, 0) / (wanted.length || 1);
  const scale = Math.min(1, found / 0.8) ** 2 /
    (0.7 * content + 0.3 * all + 10);
  return { targets, weights: weights.map((weight) => weight * scale) };
}

/** Many answers stop short or skip passages. Where much of the content's own markup is left out, that counts less. */
function discountOmissions(page: ScannedPage, targets: Float32Array, weights: Float32Array): void {
  const { group, original } = likenessOfBlocks(page);
  const kept = new Float32Array(targets.length), omitted = new Float32Array(targets.length);
  let content = 0;
  targets.forEach((target, block) => {
    content += target * weights[block];
    kept[group[block]] += target * weights[block];
    if (original[block] === block) omitted[group[block]] += (1 - target) * weights[block];
  });
  targets.forEach((target, block) => {
    const own = group[block];
    if (target < 0.5 && original[block] === block && kept[own] > 0.15 * content && omitted[own] > 0.3 * kept[own]) {
      weights[block] *= 0.3;
    }
  });
}

const RUN = 4;

/** For each wanted word, the page's word that it came from, or -1. Longer runs choose first, and no word serves twice. */
function matchRuns(words: string[], wanted: string[], isHidden: (word: number) => boolean): Int32Array {
  const places = Map.groupBy(shinglesOf(wanted).entries(), ([, shingle]) => shingle);
  const runs: { from: number; to: number; length: number; merit: number }[] = [];
  shinglesOf(words).forEach((shingle, from) => {
    for (const [to] of places.get(shingle)?.slice(0, 50) ?? []) {
      if (from > 0 && to > 0 && words[from - 1] === wanted[to - 1]) continue;
      let length = 0;
      while (to + length < wanted.length && words[from + length] === wanted[to + length]) length++;
      runs.push({ from, to, length, merit: isHidden(from + (length >> 1)) ? length / 2 : length });
    }
  });
  const sources = new Int32Array(wanted.length).fill(-1), used = new Uint8Array(words.length);
  for (const { from, to, length } of runs.sort((a, b) => b.merit - a.merit)) {
    for (let start = 0, end = 0; start < length; start = ++end) {
      while (end < length && !used[from + end] && sources[to + end] < 0) end++;
      for (let step = start; end - start >= RUN && step < end; step++) {
        used[from + step] = 1;
        sources[to + step] = from + step;
      }
    }
  }
  return sources;
}

/** Gives the wanted words that are left to whole short blocks, the nearest to where the words beside them came from. */
function matchShortBlocks(
  blockWords: string[][],
  wanted: string[],
  sourceBlocks: Int32Array,
  matched: Float32Array,
): void {
  const candidates = Map.groupBy(blockWords.keys(), (block) => blockWords[block].join(" "));
  let near = sourceBlocks.find((block) => block >= 0) ?? 0;
  for (let at = 0; at < wanted.length; at++) {
    if (sourceBlocks[at] >= 0) near = sourceBlocks[at];
    for (let length = Math.min(RUN - 1, wanted.length - at); length > 0 && sourceBlocks[at] < 0; length--) {
      if (sourceBlocks.subarray(at, at + length).some((block) => block >= 0)) continue;
      const distance = (block: number): number => block > near ? block - near : 2 * (near - block);
      const [block] = (candidates.get(wanted.slice(at, at + length).join(" ")) ?? [])
        .filter((block) => matched[block] === 0 && distance(block) < 15 * length).sort((a, b) =>
          distance(a) - distance(b)
        );
      if (block === undefined) continue;
      matched[block] = length;
      sourceBlocks.fill(block, at, at + length);
    }
  }
}
