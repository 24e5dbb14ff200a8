// What a rule can ask of a phrase. Each fact is a string, such as `before=in`, `has=%place` or `looks=name`.
import { isBreak, isPlain, isWord, JOINING, type TaggedWord } from "./words.ts";

/** Where a word stands in its text. */
interface WordContext {
  /** The index of the first word of its line. */
  line: number;
  /** The label of its line, as in "Place: …". */
  label: string;
  /** The index of its first mention. */
  first: number;
  /** How often it is mentioned. */
  mentions: number;
  /** Its place, from 1, among the different members of its class. */
  rank: number;
}

/** What lies beyond either end of a text. */
const EDGE = { text: "¶", kind: "¶", shape: "¶", tag: "¶", rarity: "", glued: false, continues: false } as TaggedWord;

/** Gives the function that lists the facts of the words `from` up to `to`. Phrases must be asked for in order. */
export function describer(words: readonly TaggedWord[]): (from: number, to: number) => string[] {
  const settings = settingsOf(words);
  const opening: string[][] = [], closing: string[][] = [];
  const seen = new Map<string, number>();
  return (from, to) => {
    const looks = looksOf(words, from, to);
    const [before, after] = [words[from - 1] ?? EDGE, words[to] ?? EDGE];
    const { label, rank } = settings[from];
    const last = settings[to - 1];
    // The names of senders and hosts have labels of their own, and should not push the others down the order.
    const series = `${looks} ${settings[last.first].label !== ""}`;
    if (last.first === to - 1) seen.set(series, (seen.get(series) ?? 0) + 1);
    return [
      ...opening[from] ??= openingFacts(words, settings, from),
      ...innerFacts(words, from, to),
      ...closing[to] ??= closingFacts(words, to),
      `looks=${looks}`,
      `looksAfter=${looks} ${before.kind === "$lower" ? before.text : isBreak(before) ? "⏎" : before.kind}`,
      `looksBefore=${looks} ${after.kind === "$lower" ? `#${after.tag}` : isBreak(after) ? "⏎" : after.kind}`,
      `labelled=${looks} ${label}`,
      `firstLabelled=${looks} ${settings[last.first].label}`,
      `order=${series} ${Math.min(seen.get(series) ?? 0, 4)}`,
      `rank=${looks} ${words[from].kind} ${Math.min(rank, 3)}`,
      `mentions=${looks} ${Math.min(last.mentions, 3)}`,
    ];
  };
}

function settingsOf(words: readonly TaggedWord[]): WordContext[] {
  // "3:30 PM" and "3.30" are one time.
  const keys = words.map(({ text, kind, continues }, index) => {
    const minutes = words[index + 2]?.continues && /^\d\d$/.test(words[index + 2].text) ? words[index + 2].text : "00";
    return kind === "%time" && !continues ? `${text}:${minutes}` : text;
  });
  const mentions = Map.groupBy(keys.keys(), (index) => keys[index]);
  const members = new Map<string, number>();
  const settings: WordContext[] = [];
  words.forEach(({ kind, continues }, index) => {
    const line = index === 0 || isBreak(words[index - 1]) ? index : settings[index - 1].line;
    const followsLabel = index - line >= 2 && index - line <= 4 && words[index - 1].kind === ":";
    const label = followsLabel ? words[index - 2].text : line === index ? "" : settings[index - 1].label;
    const { 0: first, length } = mentions.get(keys[index])!;
    if (first === index && !continues) members.set(kind, (members.get(kind) ?? 0) + 1);
    const rank = first < index ? settings[first].rank : kind[0] === "%" ? members.get(kind) ?? 0 : 0;
    settings.push({ line, label, first, mentions: length, rank });
  });
  return settings;
}

/** The coarse type of a phrase, and whether it is only part of something longer of the kind. */
function looksOf(words: readonly TaggedWord[], from: number, to: number): string {
  const [before, after] = [words[from - 1] ?? EDGE, words[to] ?? EDGE];
  if (after.continues) return "part";
  const parts = words.slice(from, to).filter((word) => !word.continues && word.text !== ".");
  if (parts.length === 1 && /^%(?!code|place|honorific|initial)/.test(parts[0].kind)) return parts[0].kind;
  const goesOn = ({ kind }: TaggedWord): boolean =>
    /^(\$Capitalised|\$UPPER|%(honorific|initial|place|code))$/.test(kind);
  const cutsTitle = (before.text === "." && words[from - 2]?.kind === "%honorific") ||
    (after.text === "." && words[to - 1].kind === "%honorific");
  return `${goesOn(before) || goesOn(after) || cutsTitle ? "part of " : ""}${typeOf(parts)}`;
}

/** A person's name, a place, a title in capitals, or words of some other sort. */
function typeOf(parts: readonly TaggedWord[]): string {
  if (parts.length === 1) return "word";
  const outline = parts.map(({ kind }) => kind).join(" ");
  if (/^(%honorific )*((\$Capitalised|\$UPPER|%initial) ){0,3}(\$Capitalised|\$UPPER)$/.test(outline)) {
    const count = (wanted: string): number => parts.filter(({ rarity }) => rarity === wanted).length;
    const isOdd = parts.length <= 3 && count("unknown") > 0 && count("common") < parts.length - 1;
    if (outline.includes("%") || isOdd) return "name";
  }
  if (/%place|%code/.test(outline) && !/%(time|month|day|phone|year|honorific)/.test(outline)) {
    return parts.every(isWord) && !parts.some(isPlain) ? "place" : "long place";
  }
  if (!parts.every(isWord) || parts.some((word) => isPlain(word) && JOINING.test(word.tag))) return "compound";
  return parts.some(({ shape }) => shape === "$lower") ? "words" : "capitals";
}

/** A token by its spelling, its class, its shape, its tag and how common it is. */
function factsOf(place: string, { text, kind, shape, tag, rarity }: TaggedWord): string[] {
  const symbols = new Set([text, kind, shape, tag === shape ? text : `#${tag}`, rarity ? `${shape}/${rarity}` : text]);
  return [...symbols].map((symbol) => `${place}=${symbol}`);
}

/** The nearest words on one side that a parser would tie to a phrase: a verb, and the words that carry meaning. */
function neighbours(words: readonly TaggedWord[], index: number, side: "last" | "next"): string[] {
  const near = side === "next"
    ? words.slice(index + 1, index + 21)
    : words.slice(Math.max(0, index - 20), index).reverse();
  const verb = near.find(({ tag, sentence }) => sentence === words[index].sentence && tag.startsWith("VB"));
  const close = near.slice(0, 8).filter(isWord).map(({ text, kind }) =>
    `${side}Words=${kind[0] === "%" ? kind : text}`
  );
  return [...verb ? [`${side}Verb=${verb.text}`] : [], ...new Set(close)];
}

function openingFacts(words: readonly TaggedWord[], settings: readonly WordContext[], from: number): string[] {
  const [one, two, three] = [1, 2, 3].map((back) => words[from - back] ?? EDGE);
  const { kind, glued } = words[from];
  const { line, label, first } = settings[from];
  const above = settings[line - 1];
  return [
    ...factsOf("before", one),
    ...factsOf("first", words[from]),
    `before2=${two.text} ${one.text}`,
    `kindBefore2=${two.kind} ${one.text}`,
    `before3=${three.text} ${two.text} ${one.text}`,
    `opens=${one.kind}${glued ? "" : " "}${kind}`,
    `label=${label}`,
    `labelAbove=${above?.label ?? ""}`,
    `lineAbove=${words[above?.line]?.kind ?? "¶"} ${one.kind}`,
    `depth=${Math.floor(Math.log2(1 + from))}`,
    first === from ? `firstSaid=here ${kind}` : `firstSaid=${settings[first].label} ${words[first - 1]?.text ?? "¶"}`,
    ...neighbours(words, from, "last"),
  ];
}

function closingFacts(words: readonly TaggedWord[], to: number): string[] {
  const [one, two] = [0, 1].map((ahead) => words[to + ahead] ?? EDGE);
  return [
    ...factsOf("last", words[to - 1]),
    ...factsOf("after", one),
    `after2=${one.text} ${two.text}`,
    `kindAfter2=${one.text} ${two.kind}`,
    `closes=${words[to - 1].kind}${one.continues ? "+" : one.glued ? "" : " "}${one.kind}`,
    ...neighbours(words, to - 1, "next"),
  ];
}

function innerFacts(words: readonly TaggedWord[], from: number, to: number): string[] {
  const inside = words.slice(from, to);
  const kinds = inside.filter(({ continues }) => !continues).map(({ kind }) => kind);
  const open = inside.reduce((sum, { text }) => sum + Number(text === "(") - Number(text === ")"), 0);
  return [
    ...new Set(inside.flatMap(({ text, kind, rarity }) => [`has=${text}`, `has=${kind}`, `has=/${rarity}`])),
    ...new Set(kinds.slice(1).map((kind, index) => `pair=${kinds[index]} ${kind}`)),
    `length=${Math.min(kinds.length, 8)}`,
    `outline=${kinds.filter((kind, index) => kind !== kinds[index - 1]).join(" ")}`,
    `between=${words[from - 1]?.kind ?? "¶"} ${words[to]?.kind ?? "¶"}`,
    `brackets=${open}`,
  ];
}
