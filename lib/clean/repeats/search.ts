// The rounds that find a site's repeats. Each looks more closely than the one before, at less of the text.
import { type Document, siteOf } from "../../core/document.ts";
import { sum } from "../../core/merges.ts";
import { type Context, type Round, round } from "../../core/rounds.ts";
import { blocksOf } from "../../core/structure.ts";
import { type Hash, hashText } from "../../text/hash.ts";
import { PairTable } from "../../text/pair_table.ts";
import { sentenceBounds } from "../../text/sentences.ts";
import { dateIn, keyOf, keysOf } from "./anchors.ts";
import { isReference, LONGEST_DATUM, type Setting, settingsOf, type Stretch } from "./setting.ts";
import { featuresOf, type Reading, readingOf } from "./template.ts";
import { COUNTS, isManual, type Site, type Votes, votesOf } from "./verdict.ts";
import { weightOf, wordsIn } from "./words.ts";

/** How many of a site's pages must hold a phrase. */
export interface Thresholds {
  /** As a number. */
  minPages: number;
  /** As a share of the site. */
  minShare: number;
  /** Whether content that pages share is sought too, since the user may have chosen some. */
  seeksContent: boolean;
}

/** A sentence that is repeated, or has an anchor that is. */
interface Suspect extends Stretch {
  /** The key of its whole text, if that is repeated. */
  whole?: Hash;
  /** The keys of its anchors that are on more pages than its whole text. */
  anchors: Hash[];
}

/** One way to read a sentence as a repeat. The site's other pages have yet to bear it out. */
export interface RepeatCandidate extends Reading {
  /** The same for the same phrase on every page of the site. */
  key: Hash;
  /** How many of the site's sentences have its anchor. It is 0 for a whole sentence. */
  groupSize: number;
}

/** What a page knows once it has voted. Its keys are those of its candidates, in order. */
export interface PageRepeats {
  /** Its site. */
  site: Site;
  /** Each sentence that may be a repeat. */
  sentences: { candidates: RepeatCandidate[]; setting: Setting }[];
}

/** A long shared run has many anchors, and a few are enough. */
const MOST_ANCHORS = 8;

/** Only what frames a manual's page can go, so only this many blocks at each end get a close look there. */
const FRAME = 8;

const FIRST_TIME = { pages: 1, times: 1 }, AGAIN = { times: 1 };

/** The keys that the page at hand has given. */
const seen = new PairTable();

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
  values: { pages: sum, times: sum },
  keys(context, emit) {
    const { minPages, minShare, seeksContent } = context.settings;
    const { sitePages, referencePages } = context.merged.at(0);
    if (sitePages < minPages) return undefined;
    const { document } = context;
    const scope = hashText(siteOf(document));
    seen.clear(document.text.length / 20);
    // Most sentences are not repeated, so they are noted as bare numbers: start, end, block and count of keys.
    const sentences: number[] = [];
    const framesOnly = !seeksContent && isManual({ sitePages, referencePages });
    forEachSentence(document, framesOnly, (sentence, isProse) => {
      const keys = keysOf(document.text, sentence, scope, isProse);
      for (const key of keys) emit(key, isFirst(key) ? FIRST_TIME : AGAIN);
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
      const first = answer;
      let isSuspect = false;
      for (let left = sentences[at + 3]; left > 0; left--) {
        if (merged.at(answer++).pages >= site.least) isSuspect = true;
      }
      if (!isSuspect) continue;

      const { document } = context;
      const sentence = { start: sentences[at], end: sentences[at + 1], block: sentences[at + 2] };
      const keys = keysOf(document.text, sentence, hashText(siteOf(document)), answer - first > 1);
      const copies = merged.at(first).pages;
      const anchors = keys.filter((_, index) => {
        const { pages, times } = merged.at(first + index);
        // Prose starts with "This is" many times a page. Among templates, only a forum's dated bylines come so often.
        return pages >= site.least && pages > copies && (times <= 3 * pages || dateIn(document.text, sentence));
      }).slice(0, MOST_ANCHORS);
      if (copies < site.least && anchors.length === 0) continue;
      suspects.push({
        start: sentence.start,
        end: sentence.end,
        block: sentence.block,
        whole: copies >= site.least ? keys[0] : undefined,
        anchors,
      });
      const features = anchors.length > 0 ? featuresOf(wordsIn(document.text, sentence)) : [];
      for (const anchor of anchors) {
        seen.clear();
        for (const key of [anchor, ...features.map((feature) => keyOf(anchor, 0, [feature]))]) {
          emit(key, { sentences: isFirst(key) ? 1 : 0 });
        }
      }
    }
    return suspects.length > 0 ? { site, suspects } : undefined;
  },
});

/** How does each page hold each phrase? That tells boilerplate from content which pages share. */
export const vote: Round<Thresholds, undefined, Votes, PageRepeats | undefined> = round({
  follows: compareSuspects,
  values: Object.fromEntries(COUNTS.map((name) => [name, sum])) as Record<keyof Votes, typeof sum>,
  keys(context, emit): PageRepeats | undefined {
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

    const stretches = found.map(({ suspect: { block, whole }, candidates: [{ start, end }] }) => ({
      start,
      end,
      block,
      isExact: whole !== undefined,
    }));
    const settings = settingsOf(document, stretches);
    seen.clear();
    const sentences = found.map(({ candidates }, index) => {
      const setting = settings[index];
      for (const candidate of candidates) {
        emit(candidate.key, votesOf(candidate, setting, isFirst(candidate.key)));
      }
      return { candidates, setting };
    });
    return { site, sentences };
  },
});

/** The readings of a suspect. `nextAnswer` gives, for each anchor, its count of sentences and then that of each word. */
function candidatesOf(
  text: string,
  { start, end, whole, anchors }: Suspect,
  nextAnswer: () => number,
): RepeatCandidate[] {
  const words = wordsIn(text, { start, end });
  const candidates: RepeatCandidate[] = [];
  if (whole) {
    candidates.push({ start, end, phrase: text.slice(start, end), fixed: weightOf(words), key: whole, groupSize: 0 });
  }
  for (const key of anchors) {
    const groupSize = nextAnswer();
    const reading = readingOf(text, { start, end }, words, words.map(nextAnswer), groupSize);
    if (reading) candidates.push(Object.assign(reading, { key, groupSize }));
  }
  return candidates;
}

/**
 * Visits each sentence of the document's prose, and each other block as a whole. With `framesOnly`, prose is divided
 * only in the first and the last blocks.
 */
function forEachSentence(
  document: Document,
  framesOnly: boolean,
  visit: (sentence: Stretch, isProse: boolean) => void,
): void {
  blocksOf(document).forEach(({ kind, start, end }, block, { length }) => {
    const isProse = kind === "paragraph" || kind === "item" || kind === "quotation" || kind === "note" ||
      (kind === "cell" && end - start > LONGEST_DATUM);
    if (!isProse || (framesOnly && !isInFrame(block, length))) return visit({ start, end, block }, false);
    const bounds = sentenceBounds({ text: document.text.slice(start, end) });
    for (let at = 0; at < bounds.length; at += 2) {
      visit({ start: start + bounds[at], end: start + bounds[at + 1], block }, true);
    }
  });
}

function isInFrame(block: number, blocks: number): boolean {
  return block < FRAME || block >= blocks - FRAME;
}

/** Whether a key is met for the first time. A page counts once, however often it holds a phrase. */
function isFirst([high, low]: Hash): boolean {
  return seen.add(high, low) === 1;
}
