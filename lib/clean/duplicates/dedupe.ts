// dedupe() takes four rounds. Pages meet under the bands of their MinHash signatures, and each band learns its best page.
// Those pages publish their profiles, and the others compare themselves with them. The last two rounds see to it that
// no page is dropped for one that is dropped too.
import * as z from "zod";
import { corpusStep } from "../../core/corpus_step.ts";
import type { Cut } from "../../core/cuts.ts";
import { type Document, siteOf } from "../../core/document.ts";
import { greatestList, sum } from "../../core/merges.ts";
import { type Context, round } from "../../core/rounds.ts";
import type { Step } from "../../core/step.ts";
import { type Hash, hashText } from "../../text/hash.ts";
import { type Holder, paragraphsOf, partsOf } from "./compilation.ts";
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
import { bandKeys, type Bands, bandsFor, shingled, textKey } from "./shingles.ts";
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

/** Each key learns its best page and how many pages hold it, and each paragraph its smallest page. */
const meet = round({
  values: { pages: sum, best: greatestList(RANK_WIDTH), smallest: greatestList(3) },
  keys({ document, settings }: Context<Settings>, emit) {
    if (document.text === "") return undefined;
    const text = shingled(document.text);
    const rank = rankOf(document, text.words, settings.countStopWords);
    const paragraphs = paragraphsOf(text, hashText(siteOf(document)));
    const paragraphWords = paragraphs.map(({ words }) => words);
    // With its bits flipped, the least size is the greatest.
    const holder = { pages: 1, smallest: [~paragraphWords.reduce((all, words) => all + words, 0), ...ownerOf(rank)] };
    for (const { key } of paragraphs) emit(key, holder);

    const self = { pages: 1, best: rank };
    for (const key of [textKey(text), ...bandKeys(text, settings.bands)]) emit(key, self);
    for (const name of [addressOf(document), fileNameOf(document)]) if (name) emit(name, self);
    return { rank, paragraphWords, words: text.words.size };
  },
});

/** The best page of a shared key publishes its profile, and the others ask for it. */
const introduce = round({
  follows: meet,
  values: { rank: greatestList(RANK_WIDTH), sketch: greatestList(SKETCH_WIDTH), ...TRAITS },
  keys(context, emit): { rank?: Rank; part?: Match } | undefined {
    const { merged, state } = context;
    if (!state) return undefined;
    const { rank, paragraphWords, words } = state;
    const parts = partsOf(paragraphWords, words, (index) => holderIn(merged.at(index)));
    if (parts.length > 0) {
      const [{ id, words: largest }] = parts;
      const detail = `holds ${parts.length} pages whole`;
      return { part: { id, reason: "made of other pages", similarity: largest / words, detail } };
    }

    const leaders: ArrayLike<number>[] = [];
    let leads = false;
    for (let index = paragraphWords.length; index < merged.size; index++) {
      const { pages, best } = merged.at(index);
      if (pages === 1) continue;
      if (byRank(best, rank) === 0) leads = true;
      else if (leaders.every((leader) => byRank(leader, best) !== 0)) leaders.push(best);
    }
    if (leads) {
      const { document } = context;
      emit(ownerOf(rank), { rank, sketch: sketchOf(shingled(document.text).shingles), ...traitsOf(document) });
    }
    for (const leader of leaders.sort(byRank)) emit(ownerOf(leader));
    return leaders.length > 0 ? { rank } : undefined;
  },
});

function holderIn({ smallest, pages }: { smallest: ArrayLike<number>; pages: number }): Holder {
  return { words: ~smallest[0], id: [smallest[1], smallest[2]], holders: pages };
}

type Profile = Traits & { rank: ArrayLike<number>; sketch: ArrayLike<number> };

function matchesAmong(document: Document, profiles: readonly Profile[], promised: number): Match[] {
  const own = traitsOf(document);
  const { shingles, words } = shingled(document.text);
  return profiles.flatMap((other) => {
    const id = ownerOf(other.rank);
    if (isExactCopy(own, other)) return [{ id, reason: "exact copy", similarity: 1, detail: "100% alike" }];
    const likeness = compare(shingles, other.sketch);
    const reason = reasonToDrop(own, other, likeness, words.size, promised);
    const { similarity } = likeness;
    return reason ? [{ id, reason, similarity, detail: `${Math.floor(similarity * 100)}% alike` }] : [];
  });
}

/** A page that copies better ones says that it is a copy, and asks whether each of those is one too. */
const verify = round({
  follows: introduce,
  values: { copies: sum },
  keys(context, emit): { matches?: Match[]; part?: Match } | undefined {
    const { rank, part } = context.state ?? {};
    if (!rank) return part && { part };
    const better = [...context.merged].filter((profile) => byRank(profile.rank, rank) < 0);
    const matches = matchesAmong(context.document, better, context.settings.similarity);
    if (matches.length === 0) return undefined;
    for (const { id } of matches) emit(id);
    emit(ownerOf(rank), { copies: 1 });
    return { matches };
  },
});

/** Its own round is the last of the four that the top of this file describes. */
export const dedupe: Step<DedupeOptions> = corpusStep({
  name: "dedupe",
  options: { similarity: similarity.default(0.9) },
  prepare: async ({ similarity }): Promise<Settings> => ({
    similarity,
    bands: bandsFor(similarity),
    countStopWords: await stopWordCounter(),
  }),
  follows: verify,
  // Each copy names its twin, if it can one that is no copy itself. A page that is named stays.
  values: { namings: sum },
  keys(context, emit): Match | undefined {
    const { matches, part } = context.state ?? {};
    if (!matches) return part;
    const twin = matches.find((_, index) => context.merged.at(index).copies === 0) ?? matches[0];
    emit(context.document.id);
    emit(twin.id, { namings: 1 });
    return twin;
  },
  apply({ state: twin, merged }): Cut[] {
    if (!twin || (merged.size > 0 && merged.at(0).namings > 0)) return [];
    const { reason, similarity, detail, id: [high, low] } = twin;
    return [{ reason, detail, twin: high * 2 ** 21 + (low >>> 11), facts: { similarity } }];
  },
});
