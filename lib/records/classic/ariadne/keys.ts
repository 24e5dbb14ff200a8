// Which keys of different sources name the same thing. A wrong join is harder to notice than a missed one, so
// two keys may differ in word order, spelling and detail, but neither may have a word that contradicts the other.
import { distance } from "fastest-levenshtein";

/** A row's key, taken apart. */
interface JoinKey {
  source: number;
  row: number;
  /** Its runs of letters and its numbers, in lower case and without accents. An abbreviation keeps its dot. */
  words: string[];
  /** Its words run together, so that "tea pot" is "teapot". */
  letters: string;
  /** The initials of its words, where it has several. */
  initials?: string;
  /** Whether it is written like "USA" or "U.S.A.". */
  isAcronym: boolean;
}

/** The rows that name one thing. */
export interface Entity {
  /** The index of its row in each source that has one. */
  rows: (number | undefined)[];
  /** From 0 to 1, how alike its least alike keys are. */
  match: number;
}

/** How alike two keys must be, unless the caller says otherwise. */
export const LEAST_MATCH = 0.75;
/** A word that more keys hold than this brings no candidates, which keeps the work linear. */
const COMMON = 200;
const INEXACT = 0.9;

/** Groups the rows of several sources by their keys: the most alike first, and one row of each source at most. */
export function entitiesOf(sources: readonly (readonly string[])[], leastMatch = LEAST_MATCH): Entity[] {
  const keys = sources.flatMap((texts, source) => texts.map((text, row) => keyOf(text, source, row)));
  const holders = new Map<string, JoinKey[]>();
  const signs = ({ words, letters, initials }: JoinKey): Set<string> =>
    new Set([...words, letters, words.toSorted().join(" "), initials ?? letters]);
  for (const key of keys) for (const sign of signs(key)) holders.get(sign)?.push(key) ?? holders.set(sign, [key]);
  // Sharing a rare word is stronger evidence than sharing a common one.
  const weightOf = (word: string): number => Math.log(1 + keys.length / holders.get(word)!.length);
  const pairs = keys.flatMap((key) => {
    const near = [...signs(key)].map((sign) => holders.get(sign)!).filter(({ length }) => length <= COMMON).flat();
    return [...new Set(near)].filter(({ source }) => source > key.source)
      .map((other) => ({ key, other, match: likeness(key, other, weightOf) })).filter(({ match }) =>
        match >= leastMatch
      );
  });
  const groups = new Map(keys.map((key) => [key, { members: [key], match: 1 }]));
  for (const { key, other } of pairs.sort((a, b) => b.match - a.match)) {
    const [ours, theirs] = [groups.get(key)!, groups.get(other)!];
    // Each key of a group must match every other, or "Korea" would join "North Korea" to "South Korea".
    const matches = ours.members.flatMap((a) =>
      theirs.members.map((b) => a.source === b.source ? 0 : likeness(a, b, weightOf))
    );
    if (Math.min(...matches) < leastMatch) continue;
    const joined = {
      members: [...ours.members, ...theirs.members],
      match: Math.min(ours.match, theirs.match, ...matches),
    };
    for (const member of joined.members) groups.set(member, joined);
  }
  return Array.from(new Set(groups.values()), ({ members, match }) => (
    { rows: sources.map((_, index) => members.find(({ source }) => source === index)?.row), match }
  ));
}

/** The words of a name, for comparison: "K-200" and "k200" both give "k" and "200". */
export function wordsIn(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/(?<=\p{sc=Latin})\p{M}+|['’]/gu, "").toLowerCase();
  const words = plain.match(/\d+(?:[.,]\d+)*|[\p{L}\p{M}]+\.?|[+#](?<=[\p{L}\d+].)/gu) ?? [];
  return words.filter((word) => !/^(the|of|and)$/.test(word)).map((word) => word.replaceAll(",", "."));
}

function keyOf(text: string, source: number, row: number): JoinKey {
  const words = wordsIn(text);
  const isAcronym = /^(\p{Lu}\.?){2,6}$/u.test(text.trim());
  const initials = words.length > 1 && !isAcronym ? words.map(([first]) => first).join("") : undefined;
  // Two numbers keep their gap: "1 10" is not "11 0".
  const letters = words.join(" ").replace(/(?<=\D)\.|(?<=\D) | (?=\D)/g, "");
  return { source, row, words, letters, initials, isAcronym };
}

/** The weight of the words that two keys share, as a share of all their words. */
function likeness(a: JoinKey, b: JoinKey, weightOf: (word: string) => number): number {
  if (a.letters === b.letters) return a.letters === "" ? 0 : 1;
  if ((a.isAcronym && a.letters === b.initials) || (b.isAcronym && b.letters === a.initials)) return INEXACT;
  const sum = (words: readonly string[]): number => words.reduce((total, word) => total + weightOf(word), 0);
  const [ours, theirs] = [
    a.words.filter((word) => !b.words.includes(word)),
    b.words.filter((word) => !a.words.includes(word)),
  ];
  // A slip is forgiven only beside an equal word, since one letter can make another name: Iceland is not Ireland.
  if (ours.length === a.words.length) return 0;
  const lacking = (words: string[], others: string[]): string[] =>
    words.filter((word) => !others.some((other) => isVariant(word, other) || isVariant(other, word)));
  const [extra, otherExtra] = [lacking(ours, theirs), lacking(theirs, ours)];
  if (extra.length > 0 && otherExtra.length > 0) return 0;
  const [differing, unmatched] = [sum([...ours, ...theirs]), sum([...extra, ...otherExtra])];
  return 1 - (unmatched + (1 - INEXACT) * (differing - unmatched)) / sum([...a.words, ...b.words]);
}

/**
 * Whether a word is an abbreviation or the singular of another, or a long word with one slip. Numbers must be equal.
 */
function isVariant(word: string, other: string): boolean {
  if (/\d/.test(word + other)) return false;
  if (word.endsWith(".")) return other.startsWith(word.slice(0, -1));
  return `${word}s` === other || (word.length >= 6 && word[0] === other[0] && distance(word, other) === 1);
}
