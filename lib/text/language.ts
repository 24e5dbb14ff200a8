/**
 * Names a document's language by its ISO 639-1 code. It gives "und" for a language that it does not know, and nothing
 * for a text without letters.
 */
export type LanguageDetector = (document: { text: string; language?: string }) => string | undefined;

/** A code to declare where no language should have the benefit of the doubt. */
export const NO_LANGUAGE = "zz";

/** eld reads about this many bytes of a text. */
const WINDOW = 350;
const PIECES = 6;
/** How far another language's evidence must lead the expected one's. */
const LEAD = 9;
/** English needs less, since a site's template is often in another language than its posts. */
const ENGLISH_LEAD = 3.5;
/** A short text in the Russian alphabet scores alike in several languages, of which Russian is far the commonest. */
const RUSSIAN_LEAD = 1.5;
const RUSSIAN_LETTERS = /^[а-яё\P{L}]+$/iu;

/** From this length, a text with no sign of English is not taken for English. */
const TELLING_LENGTH = 100;

/** Codes that eld knows under a neighbour's. */
const NEIGHBOURS = new Map(Object.entries({ nb: "no", nn: "no", id: "ms", bs: "hr", af: "nl", gl: "pt", ne: "hi" }));

/** Words that are common in English and in no other language. */
const ENGLISH =
  /\b(?:the|and|that|with|this|you|your|were|from|which|they|their|would|what|when|been|about|but|its|our|there|these|than|into|more|should)\b/gi;
/** A text with one of them in this many characters is English. */
const ENGLISH_SPACING = 90;
const OTHER_SCRIPT = /[\u0370-\u1dff\u2e80-\ud7ff]{2}/;

/** The ISO 639-1 code in a language tag such as "en-GB". */
export function primaryLanguage(tag: string): string {
  return tag.trim().toLowerCase().split(/[-_]/, 1)[0];
}

/** Stretches from all over a text, so that one notice or quotation in another language does not decide. */
function sampleOf(text: string): string {
  if (text.length <= WINDOW) return text;
  let sample = "";
  for (let piece = 0; piece < PIECES; piece++) {
    const start = Math.floor(text.length * piece / PIECES);
    sample += ` ${text.slice(start, start + WINDOW / PIECES + 8).replace(/^\S{0,12}\s|\s\S{0,12}$/g, "")}`;
  }
  return sample;
}

/** Whether a text is so clearly English that eld, which takes twenty times as long, need not be asked. */
function isPlainlyEnglish(sample: string): boolean {
  const middle = sample.length >> 1;
  const [early, late] = [sample.slice(0, middle), sample.slice(middle)].map((half) => half.match(ENGLISH)?.length ?? 0);
  return early > 0 && late > 0 && (early + late) * ENGLISH_SPACING >= sample.length && !OTHER_SCRIPT.test(sample);
}

/** Whether a text that no language leads in, as with Welsh or Zulu, is still plainly not English. */
function lacksEnglish(sample: string, scores: Record<string, number>): boolean {
  const ahead = Object.values(scores).filter((score) => score > (scores.en ?? 0));
  return sample.length >= TELLING_LENGTH && ahead.length >= 2 && sample.search(ENGLISH) < 0;
}

/**
 * Loads the detector. The text decides, since templates often declare the wrong language. Where it is too short to
 * tell, the declared language stands, or else English.
 */
export async function languageDetector(): Promise<LanguageDetector> {
  const { eld } = await import("eld/extrasmall");
  const known = new Set(Object.values(eld.info().Languages));
  return ({ text, language }) => {
    const declared = language ? primaryLanguage(language) : undefined;
    const sample = sampleOf(text);
    if (isPlainlyEnglish(sample)) return "en";
    const result = eld.detect(sample);
    if (!result.language) return declared ?? (/[a-z]/i.test(sample) ? "en" : undefined);
    const expected = declared ?? "en";
    const scored = NEIGHBOURS.get(expected) ?? expected;
    if (result.language === scored) return expected;
    // eld cannot vote for a language that it does not know, such as Welsh.
    if (!known.has(scored) && scored.length === 2 && !result.isReliable()) return expected;
    const scores = result.getScores();
    const leadOver = (other: string): number =>
      (evidence(scores[result.language]) - evidence(scores[other])) * Math.sqrt(sample.length);
    if (scored === "en" && !/[a-z]/i.test(sample)) {
      return RUSSIAN_LETTERS.test(sample) && leadOver("ru") < RUSSIAN_LEAD ? "ru" : result.language;
    }
    // One word in Latin letters is most often a name.
    const needed = result.language === "en" ? ENGLISH_LEAD : /^\p{sc=Latin}+$/u.test(sample) ? 2 * LEAD : LEAD;
    if (leadOver(scored) > needed) return result.language;
    return expected === "en" && lacksEnglish(sample, scores) ? "und" : expected;
  };
}

/** The mean weight of a text's n-grams, which eld squeezes into the range from 0 to 1. */
function evidence(score = 0): number {
  return score / (1 - score);
}
