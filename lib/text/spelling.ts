const PLAIN = /^[ -_a-~]*$/;
const UNSEEN = /[\u00ad\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
/**
 * The joiners U+200C and U+200D, where they only choose how a word is drawn: from Latin to Hebrew, and from Devanagari to
 * Kannada. They stay in Persian, Malayalam and Sinhala, where they are spelling, and between emoji.
 */
const JOINERS = /(?<=[a-zA-Z\u00c0-\u05ff\u0900-\u0cff])[\u200c\u200d]+/g;
/** Ligatures, and the wide and narrow forms of East Asian type. */
const TYPOGRAPHIC = /[\ufb00-\ufb06\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f]+/g;
/** Curly apostrophes, and the accents and the opening quotation mark that people type for one. */
const APOSTROPHE = /(?<!^)’|’(?!$)|ʼ|(?<=\p{L})[‘´`](?=\p{L})/gu;

/** Putting a run of marks in order takes quadratic time, so what is longer than any word is left as it is. */
function inForm(form: "NFC" | "NFD", word: string): string {
  return word.length > 256 ? word : word.normalize(form);
}

/** One spelling for the many ways to type a word: composed, with straight apostrophes and plain hyphens. */
export function normalized(word: string): string {
  if (PLAIN.test(word)) return word;
  const plainer = word.replace(UNSEEN, "").replace(JOINERS, "").replace(
    TYPOGRAPHIC,
    (letters) => letters.normalize("NFKC"),
  )
    .replace(APOSTROPHE, "'").replace(/[\u2010\u2011]|\u2212(?=.)/g, "-");
  return inForm("NFC", plainer);
}

/** A word in lower case, without the dot that Unicode leaves over from "İ". */
export function lowered(word: string): string {
  return (word.includes("İ") ? word.replaceAll("İ", "i") : word).toLowerCase();
}

/** A word without the accents on its Latin and Greek letters. In other scripts such marks make another word. */
export function withoutAccents(word: string): string {
  return inForm("NFC", inForm("NFD", word).replace(/(?<=[\p{sc=Latin}\p{sc=Greek}])\p{Mn}{1,30}/gu, ""));
}

/** A word without any nonspacing mark, in whatever script, which is how gensim removes accents. */
export function withoutMarks(word: string): string {
  return inForm("NFC", inForm("NFD", word).replace(/\p{Mn}/gu, ""));
}

/** A word with only its letters, marks and digits. */
export function withoutPunctuation(word: string): string {
  return word.replace(/[^\p{L}\p{M}\p{N}\u200c\u200d]/gu, "");
}
