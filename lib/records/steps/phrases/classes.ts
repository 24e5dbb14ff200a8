function anyOf(words: string): RegExp {
  return new RegExp(`\\b(?:${words.replaceAll(" ", "|")})\\b`, "gi");
}

/** The dictionary of semantic classes, for English. A rule that names one fits members that it never saw. */
export const CLASSES: Readonly<Record<string, RegExp>> = {
  time:
    /(?<![\d.:])\b(?:(?:12(?::00)? ?)?(?:noon|midnight)\b|\d\d?(?:[:.]?[0-5]\d)? {0,2}[ap]\.? ?m\b|\d\d?:[0-5]\d\b|\d\d?\.[03]0\b(?!\.\d)|\d\d?(?= ?(?:-|to) ?\d\d?(?::\d\d| ?[ap]\.?m)))/gi,
  phone: /(?:\+\d{1,3}[ .-]?)?(?:\(\d{2,5}\) ?|\b\d{2,5}[ .-])?\b\d{3,5}[ .-]\d{4,6}\b/g,
  email: /\b[\w.+-]{1,64}@[\w.-]{1,100}\w/g,
  money: /\p{Sc} ?\d(?:[\d,.]{0,14}\d)?k?/gu,
  code: /\b(?:\p{Lu}{1,2}-?\d{2,5}\p{Lu}?|\d{1,5}\p{Lu}\d{0,3}|(?!19|20)\d{4}|\d{3})\b/gu,
  year: /\b(?:19|20)\d\d\b/g,
  day: anyOf("(?:mon|tues|wednes|thurs|fri|satur|sun)days? today tomorrow tonight"),
  month: anyOf(
    "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? " +
      "nov(?:ember)? dec(?:ember)?",
  ),
  honorific: anyOf("mr mrs ms miss dr doctor prof professors? sir rev"),
  initial: /(?<![\p{L}.])\p{Lu}\.(?!\p{L}\.)/gu,
  role: anyOf(
    "director manager president chair(?:man)? dean head officer assistant associate engineer scientist researcher " +
      "student candidate fellow founder author consultant analyst",
  ),
  place: anyOf(
    "rooms? rm hall building bldg floor wing auditorium theat(?:er|re) lounge library ballroom tower street avenue road",
  ),
  organisation: anyOf(
    "university college school institute department dept cent(?:er|re) laborator(?:y|ies) labs? company corp " +
      "corporation inc ltd group council",
  ),
};
