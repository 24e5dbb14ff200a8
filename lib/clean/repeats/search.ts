// The rounds that find a site's repeats. Each looks more closely than the one before, at less of the text.
import { type Document, siteOf } from "../../core/document.ts";
import { sum } from "../../core/merges.ts";
import { type Context, type Round, round } from "../../core/rounds.ts";
import { blocksOf } from "../../core/structure.ts";
import { type Hash, hashText } from "../../text/hash.ts";
import { sentenceBounds } from "../../text/sentences.ts";
import { keyOf, keysOf } from "./anchors.ts";
import { isReference, LONGEST_DATUM, type Setting, settingsOf, type Stretch } from "./setting.ts";
import { featuresOf, type Reading, readingOf } from "./template.ts";
import { COUNTS, type Site, type Votes, votesOf } from "./verdict.ts";
import { weightOf, wordsIn } from "./words.ts";

/** How many of a site's pages must hold a phrase. */
export interface Thresholds {
  /** As a number. */
  minPages: number;
  /** As a share of the site. */
  minShare: number;
}

/** A sentence that is repeated, or has an anchor that is. */
interface Suspect extends Stretch {
  /** The key of its whole text, if that is repeated. */
  whole?: Hash;
  /** The keys of its anchors that are on more pages than its whole text. */
  anchors: Hash[];
}

/** One way to read a sentence as a repeat. The site's other pages have yet to bear it out. */
export interface Candidate extends Reading {
  /** The same for the same phrase on every page of the site. */
  key: Hash;
  /** How many of the site's sentences have its anchor. It is 0 for a whole sentence. */
  groupSize: number;
}

/** What a page knows once it has voted. Its keys are those of its candidates, in order. */
export interface Findings {
  /** Its site. */
  site: Site;
  /** Each sentence that may be a repeat. */
  sentences: { candidates: Candidate[]; setting: Setting }[];
}

/** A long shared run has many anchors, and a few are enough. */
const MOST_ANCHORS = 8;

/** The pages of each site are counted first, so that a site too small to have repeats costs nothing more. */
const countSites = round({
  values: { sitePages: sum, referencePages: sum },
  keys({ document }: Context<Thresholds>, emit): void {
    emit(siteOf(document), {
      sitePages: Number(document.text !== ""),
      referencePages: Number(isReference(blocksOf(document))),
    });
  },
});

/** On how many pages is each sentence, and each anchor? */
const countSentences = round({
  follows: countSites,
  values: { pages: sum },
  keys(context, emit) {
    const { minPages, minShare } = context.settings;
    const { sitePages, referencePages } = context.merged.at(0);
    if (sitePages < minPages) return undefined;
    const { document } = context;
    const scope = hashText(siteOf(document));
    const seen = new Set<number>();
    // Most sentences are not repeated, so they are noted as bare numbers: start, end, block and count of keys.
    const sentences: number[] = [];
    forEachSentence(document, (sentence, isProse) => {
      const keys = keysOf(document.text, sentence, scope, isProse);
      for (const key of keys) emit(key, { pages: isFirst(seen, key) ? 1 : 0 });
      if (keys.length > 0) sentences.push(sentence.start, sentence.end, sentence.block, keys.length);
    });
    const least = Math.max(minPages, Math.ceil(sitePages * minShare - 1e-9));
    return { site: { sitePages, referencePages, least }, sentences: new Uint32Array(sentences) };
  },
});

/** Which words do the sentences with one anchor share? Those are a template's fixed words, and the rest its slots. */
const compareSuspects = round({
  follows: countSentences,
  values: { sentences: sum },
  keys(context, emit) {
    if (!context.state) return undefined;
    const { merged, state: { site, sentences } } = context;
    const suspects: Suspect[] = [];
    for (let at = 0, answer = 0; at < sentences.length; at += 4) {
      const pages: number[] = [];
      for (let left = sentences[at + 3]; left > 0; left--) pages.push(merged.at(answer++).pages);
      if (pages.every((count) => count < site.least)) continue;

      const { document } = context;
      const sentence = { start: sentences[at], end: sentences[at + 1], block: sentences[at + 2] };
      const keys = keysOf(document.text, sentence, hashText(siteOf(document)), pages.length > 1);
      const anchors = keys.filter((_, index) => pages[index] >= site.least && pages[index] > pages[0]).slice(
        0,
        MOST_ANCHORS,
      );
      suspects.push({ ...sentence, whole: pages[0] >= site.least ? keys[0] : undefined, anchors });
      const features = anchors.length > 0 ? featuresOf(wordsIn(document.text, sentence)) : [];
      for (const anchor of anchors) {
        const seen = new Set<number>();
        for (const key of [anchor, ...features.map((feature) => keyOf(anchor, 0, [feature]))]) {
          emit(key, { sentences: isFirst(seen, key) ? 1 : 0 });
        }
      }
    }
    return suspects.length > 0 ? { site, suspects } : undefined;
  },
});

/** How does each page hold each phrase? That tells boilerplate from content which pages share. */
export const vote: Round<Thresholds, undefined, Votes, Findings | undefined> = round({
  follows: compareSuspects,
  values: Object.fromEntries(COUNTS.map((name) => [name, sum])) as Record<keyof Votes, typeof sum>,
  keys(context, emit): Findings | undefined {
    if (!context.state) return undefined;
    const { document, merged, state: { site, suspects } } = context;
    let answer = 0;
    const found = suspects
      .map((suspect) => ({
        suspect,
        candidates: candidatesOf(document.text, suspect, () => merged.at(answer++).sentences),
      }))
      .filter(({ candidates }) => candidates.length > 0);
    if (found.length === 0) return undefined;

    const stretches = found.map(({ suspect: { block }, candidates: [{ start, end }] }) => ({ start, end, block }));
    const settings = settingsOf(document, stretches);
    const seen = new Set<number>();
    const sentences = found.map(({ candidates }, index) => {
      const setting = settings[index];
      for (const candidate of candidates) {
        emit(candidate.key, votesOf(candidate, setting, isFirst(seen, candidate.key)));
      }
      return { candidates, setting };
    });
    return { site, sentences };
  },
});

/** The readings of a suspect. `nextAnswer` gives, for each anchor, its count of sentences and then that of each word. */
function candidatesOf(text: string, { start, end, whole, anchors }: Suspect, nextAnswer: () => number): Candidate[] {
  const words = wordsIn(text, { start, end });
  const candidates: Candidate[] = [];
  if (whole) {
    candidates.push({ start, end, phrase: text.slice(start, end), fixed: weightOf(words), key: whole, groupSize: 0 });
  }
  for (const key of anchors) {
    const groupSize = nextAnswer();
    const reading = readingOf(text, { start, end }, words, words.map(nextAnswer), groupSize);
    if (reading) candidates.push({ ...reading, key, groupSize });
  }
  return candidates;
}

/** Visits each sentence of the document's prose, and each other block as a whole. */
function forEachSentence(document: Document, visit: (sentence: Stretch, isProse: boolean) => void): void {
  blocksOf(document).forEach(({ kind, start, end }, block) => {
    const isProse = kind === "paragraph" || kind === "item" || kind === "quotation" || kind === "note" ||
      (kind === "cell" && end - start > LONGEST_DATUM);
    if (!isProse) return visit({ start, end, block }, false);
    const bounds = sentenceBounds({ text: document.text.slice(start, end) });
    for (let at = 0; at < bounds.length; at += 2) {
      visit({ start: start + bounds[at], end: start + bounds[at + 1], block }, true);
    }
  });
}

/** Whether a key is met for the first time. A page counts once, however often it holds a phrase. */
function isFirst(seen: Set<number>, [high]: Hash): boolean {
  // Small integers are stored unboxed, which makes the set faster.
  const { size } = seen;
  return seen.add(high >> 1).size > size;
}
