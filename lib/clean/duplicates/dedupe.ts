import * as z from "zod";
import type { Cut } from "../../core/cuts.ts";
import { type Document, siteOf } from "../../core/document.ts";
import { greatest, type Merge, sum } from "../../core/keys.ts";
import { corpusStep, type Round, type Step } from "../../core/step.ts";
import { type Hash, hashText } from "../../text/hash.ts";
import { paragraphsOf, partsOf } from "./compilation.ts";
import {
  addressOf,
  fileNameOf,
  isExactCopy,
  LEAST_SIMILARITY,
  reasonToDrop,
  TRAITS,
  type Traits,
  traitsOf,
} from "./profile.ts";
import { byRank, ownerOf, type Rank, RANK_WIDTH, rankOf, type StopWordCounter, stopWordCounter } from "./rank.ts";
import { bandKeys, type Bands, bandsFor, shingled } from "./shingles.ts";
import { compare, SKETCH_WIDTH, sketchOf } from "./sketch.ts";

/** Options of `dedupe()` and `duplicates()`. */
export interface DedupeOptions {
  /** Pages at least this alike are copies: the Jaccard index of their 5-word runs, from 0.6 to 1. Default: 0.9. */
  similarity?: number;
}

interface Settings {
  similarity: number;
  bands: Bands;
  countStopWords: StopWordCounter;
}

/** The schema of the option `similarity`. */
export const similarity: z.ZodNumber = z.number().min(LEAST_SIMILARITY).max(1);

/** A page for which this one can be dropped. */
interface Match {
  id: Hash;
  reason: string;
  similarity: number;
  detail: string;
}

interface State {
  rank?: Rank;
  paragraphWords?: number[];
  matches?: Match[];
  twin?: Match;
  isSettled?: boolean;
}

function valuesOf(merged: Uint32Array, width: number): Uint32Array[] {
  return Array.from({ length: merged.length / width }, (_, n) => merged.subarray(n * width, (n + 1) * width));
}

const greatestAndCount: Merge = (values, into, from) => {
  greatest(values, into, from, RANK_WIDTH);
  values[into + RANK_WIDTH] += values[from + RANK_WIDTH];
};

const meet: Round<Settings> = {
  width: RANK_WIDTH + 1,
  merge: greatestAndCount,
  keys(document, keys, { bands, countStopWords }): State | undefined {
    if (document.text === "") return undefined;
    const text = shingled(document.text);
    const rank = rankOf(document, text.words, countStopWords);
    const paragraphs = paragraphsOf(text, hashText(siteOf(document)));
    const paragraphWords = paragraphs.map(({ words }) => words);
    const holder = [~paragraphWords.reduce((a, b) => a + b, 0), 0, 0, ...ownerOf(rank), 1];
    for (const { key } of paragraphs) keys.add(key[0], key[1], holder);
    const names = [addressOf(document), fileNameOf(document)].flatMap((name) => name ? [hashText(`name ${name}`)] : []);
    const value = [...rank, 1];
    for (const [high, low] of [hashText(document.text), ...bandKeys(text, bands), ...names]) keys.add(high, low, value);
    return { rank, paragraphWords };
  },
};

const introduce: Round<Settings> = {
  width: RANK_WIDTH + TRAITS.length + SKETCH_WIDTH,
  merge: greatest,
  keys(document, keys, _, { merged, memo }): State | undefined {
    if (!memo) return undefined;
    const { rank, paragraphWords } = memo as Required<State>;
    const values = valuesOf(merged, RANK_WIDTH + 1);
    const holders = values.slice(0, paragraphWords.length).map((value) => ({ id: ownerOf(value), words: ~value[0] }));
    const parts = partsOf(paragraphWords, holders, rank[1]);
    if (parts.length > 0) {
      const share = parts[0].words / paragraphWords.reduce((a, b) => a + b);
      const detail = `holds ${parts.length} pages whole`;
      return { twin: { id: parts[0].id, reason: "made of other pages", similarity: share, detail }, isSettled: true };
    }
    const shared = values.slice(paragraphWords.length).filter((value) => value[RANK_WIDTH] > 1);
    if (shared.some((leader) => byRank(leader, rank) === 0)) {
      const traits = traitsOf(document);
      const sketch = sketchOf(shingled(document.text).shingles);
      keys.add(...ownerOf(rank), [...rank, ...TRAITS.map((name) => traits[name]), ...sketch]);
    }
    const leaders = shared.filter((value) => byRank(value, rank) < 0).sort(byRank)
      .filter((value, index, all) => index === 0 || byRank(value, all[index - 1]) !== 0);
    for (const leader of leaders) keys.add(...ownerOf(leader), 0);
    return leaders.length > 0 ? { rank } : undefined;
  },
};

function matchesAmong(document: Document, rank: Rank, merged: Uint32Array, promised: number): Match[] {
  const own = traitsOf(document);
  const { shingles, words } = shingled(document.text);
  return valuesOf(merged, introduce.width).filter((value) => byRank(value, rank) < 0).flatMap((value) => {
    const other = Object.fromEntries(TRAITS.map((name, index) => [name, value[RANK_WIDTH + index]])) as Traits;
    const id = ownerOf(value);
    if (isExactCopy(own, other)) return [{ id, reason: "exact copy", similarity: 1, detail: "100% alike" }];
    const likeness = compare(shingles, value.subarray(RANK_WIDTH + TRAITS.length));
    const reason = reasonToDrop(own, other, likeness, words.size, promised);
    const { similarity } = likeness;
    return reason ? [{ id, reason, similarity, detail: `${Math.floor(similarity * 100)}% alike` }] : [];
  });
}

const verify: Round<Settings> = {
  width: 1,
  merge: sum,
  keys(document, keys, settings, { merged, memo }): State | undefined {
    const state = memo as State | undefined;
    if (!state || state.isSettled) return state;
    const matches = matchesAmong(document, state.rank!, merged, settings.similarity);
    if (matches.length === 0) return undefined;
    for (const { id } of matches) keys.add(...id, 0);
    keys.add(...hashText(document.id), 1);
    return { matches };
  },
};

const pin: Round<Settings> = {
  width: 1,
  merge: sum,
  keys(document, keys, _, { merged, memo }): State | undefined {
    const state = memo as State | undefined;
    if (!state || state.isSettled) return state;
    const twin = state.matches!.find((_, index) => merged[index] === 0) ?? state.matches![0];
    keys.add(...hashText(document.id), 0);
    keys.add(...twin.id, 1);
    return { twin };
  },
};

/** Drops the copies of a page and keeps the richest. */
export const dedupe: Step<[options?: DedupeOptions]> = corpusStep({
  name: "dedupe",
  options: { similarity: similarity.default(0.9) },
  prepare: async ({ similarity }): Promise<Settings> => ({
    similarity,
    bands: bandsFor(similarity),
    countStopWords: await stopWordCounter(),
  }),
  rounds: [meet, introduce, verify, pin],
  apply(_, __, { merged: [pins], memo }): Cut[] {
    const twin = (memo as State | undefined)?.twin;
    if (!twin || pins > 0) return [];
    const { reason, similarity, detail, id: [high, low] } = twin;
    return [{ reason, detail, twin: high * 2 ** 21 + (low >>> 11), facts: { similarity } }];
  },
});
