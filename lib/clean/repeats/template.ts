import type { Span } from "../../core/span.ts";
import { fold } from "../word_list.ts";
import { dateIn, RUN_ON } from "./anchors.ts";
import { endsLine, weightOf, type Word } from "./words.ts";

/** How a slot is written in a phrase. */
export const SLOT = "{…}";

/** The phrase of a line that has no fixed words, only a date and perhaps a name. */
const DATELINE = "{date}";

/** A word is fixed when this share of the sentences with one anchor have it. */
const PURITY = 0.7;

/** With less fixed text than this, a phrase is a label or an idiom, and not a sentence that only one source would write. */
export const SENTENCE_WEIGHT = 6;

/** A stretch of a sentence, read as fixed words and slots. */
export interface Reading extends Span {
  /** Its text, with {@link SLOT} for each slot. */
  phrase: string;
  /** The weight of the fixed words. */
  fixed: number;
  /** Whether its slots hold words that the writer may have chosen, and not just dates, numbers and stock values. */
  isWorded?: boolean;
  /** Whether a slot holds a date. */
  isDated?: boolean;
}

/**
 * What each word is known by when sentences are compared. Single characters, and the words of a long text, would be
 * shared by chance, so those are taken with the word that follows.
 */
export function featuresOf(words: readonly Word[]): number[] {
  const isLong = weightOf(words) > RUN_ON;
  return words.map(({ hash, weight }, index) => {
    const next = words[index + 1];
    return weight === 1 && !isLong ? hash : fold(hash, next?.look === "number" ? 1 : next?.hash ?? 0);
  });
}

/**
 * Reads a sentence as a template's filling or, failing that, finds a repeated part of it. `counts` says how many of the
 * `groupSize` sentences with its anchor have each of its features.
 */
export function readingOf(
  text: string,
  sentence: Span,
  words: readonly Word[],
  counts: readonly number[],
  groupSize: number,
): Reading | undefined {
  const isLong = weightOf(words) > RUN_ON;
  const date = isLong ? undefined : dateIn(text, sentence);
  const isInDate = ({ start }: Word): boolean => date !== undefined && start >= date.start && start < date.end;
  const isShared = (index: number): boolean => counts[index] >= groupSize * PURITY;
  const isFixed = words.map((word, index) =>
    !isInDate(word) &&
    (isShared(index) || ((isLong || word.weight < 1 && words[index - 1]?.weight < 1) && isShared(index - 1)))
  );
  const runs: { words: Word[]; isFixed: boolean }[] = [];
  words.forEach((word, index) => {
    if (isFixed[index] !== isFixed[index - 1]) runs.push({ words: [], isFixed: isFixed[index] });
    runs.at(-1)!.words.push(word);
  });

  const fixed = weightOf(words.filter(({ look }, index) => isFixed[index] && look !== "number"));
  // A value that other pages have too, such as a section of the site, says as little as a number does.
  const novel = words.filter((word, index) =>
    !isFixed[index] && counts[index] < 2 && word.look !== "number" && !isInDate(word)
  );
  const free = weightOf(novel.filter(({ look }) => look === "plain"));
  const slots = runs.filter((run) => !run.isFixed).map((run) => run.words);
  const slotted = weightOf(slots.flat());
  const isEnclosed = isFixed[0] && isFixed.at(-1);

  const isSentence = fixed >= SENTENCE_WEIGHT && free <= (isEnclosed ? fixed * 1.5 : fixed / 3) &&
    slotted <= 2 * fixed + 3;
  const hasColon = /^ ?[:：]/.test(text.slice(runs[0].words.at(-1)!.end, sentence.end)) && runs[0].isFixed;
  // After one fixed word, as in "By X", only names, numbers and dates may follow. A name can hold "de" or "van".
  const isNames = slots.flat().every(({ look, start, end }) => look !== "plain" || end - start <= 3);
  const isLabel = fixed >= 1.5 || hasColon
    ? free <= 3 && slotted <= 9 + fixed
    : isNames && slotted <= 9 && endsLine(text, sentence);
  // "What is X?" heads a section in plain text.
  const isQuestion = novel.length > 0 && fixed < 3 && /[?？]/.test(text[sentence.end - 1]);
  if (isLong || isQuestion || !(isSentence || isLabel) || (fixed < 1 && !date)) return partOf(text, sentence, runs);

  let phrase = "", reached = sentence.start;
  for (const slot of slots) {
    phrase += text.slice(reached, slot[0].start) + SLOT;
    reached = slot.at(-1)!.end;
  }
  phrase = fixed < 1 ? DATELINE : phrase + text.slice(reached, sentence.end);
  // Without a colon or a date to announce a name, words in capitals may be a heading.
  const isWorded = free > 0 || (novel.length > 0 && fixed < 4 && !date && !hasColon);
  return { start: sentence.start, end: sentence.end, phrase, fixed, isWorded, isDated: date !== undefined };
}

const DIVIDER = /\s[|｜·•»›—–-]\s/;
const STOP = /[.!?:…]["”’)]?\s/;

/** The weight of a run of fixed words that is a repeat even in the midst of a sentence. */
const LONG_RUN = 15;

/** A run of fixed words that is long, or that a divider or a stop sets off at an end of its sentence. */
function partOf(
  text: string,
  sentence: Span,
  runs: readonly { words: Word[]; isFixed: boolean }[],
): Reading | undefined {
  for (const [index, { words, isFixed }] of runs.entries()) {
    if (!isFixed) continue;
    const [before, after] = [runs[index - 1]?.words.at(-1), runs[index + 1]?.words[0]];
    const [start, end] = [before ? words[0].start : sentence.start, after ? words.at(-1)!.end : sentence.end];
    const reading = { start, end, phrase: text.slice(start, end), fixed: weightOf(words) };
    const border = before && after ? "" : before ? text.slice(before.end, start) : text.slice(end, after?.start);
    if (reading.fixed >= 2 && DIVIDER.test(border)) {
      return { ...reading, start: before?.end ?? start, end: after?.start ?? end };
    }
    if (reading.fixed >= (before && STOP.test(border) ? SENTENCE_WEIGHT : LONG_RUN)) return reading;
  }
  return undefined;
}
