import { sentenceBounds } from "../../../text/sentences.ts";
import type { Tokens } from "../../../text/tokens.ts";
import { tagsOf } from "../../../words/tag.ts";
import { baseForms, frequency, PARTS_OF_SPEECH } from "../../../words/wordnet.ts";
import { firstFrom, isPlainText, MARK } from "../../page/page.ts";
import type { Region } from "../../page/region.ts";
import { symbolsOf } from "../../page/taxonomy.ts";
import { tokensOf } from "../../page/tokens.ts";
import { CLASSES } from "./classes.ts";

/** A token of free text, with what the tagger and the dictionaries say of it. */
export interface TaggedWord {
  start: number;
  end: number;
  /** In lower case. The end of a line is "⏎", and a blank line "¶". */
  text: string;
  /** Its class, such as `%time`, or else its shape, such as `$Capitalised`. Punctuation is its own kind. */
  kind: string;
  shape: string;
  /** Its Penn tag. */
  tag: string;
  /** How common a word of English it is. Names mostly are none. */
  rarity: string;
  sentence: number;
  /** Whether it touches the token before. */
  glued: boolean;
  /** Whether it is a later token of the class's match that the token before is in. */
  continues: boolean;
}

/** The Penn tags of the words that may join the parts of a noun phrase, as in "Head of the Design Studio". */
export const JOINING = /^(IN|CC|DT|TO)$/;

/** Whether a word stands for the end of a line. */
export function isBreak({ text }: TaggedWord): boolean {
  return text === "⏎" || text === "¶";
}

/** Whether a token is a word or a number, and not a mark. */
export function isWord({ shape }: TaggedWord): boolean {
  return /^\$./.test(shape);
}

/** Whether a word is in lower case and of no class, so that only its tag says what it is. */
export function isPlain(word?: TaggedWord): boolean {
  return word?.kind === "$lower";
}

/** The words of a region. Tags give none, but for the ends of lines. */
export function wordsOf(region: Region): TaggedWord[] {
  const { page, start, end } = region;
  const text = page.stream.slice(start, end).replace(/[\uFDD0-\uFDD2]/g, " ").replace(/[\uFDD3\uFDD4]/g, "\n");
  const words = bareWords(region);
  markClasses(words, text, start);
  joinCompounds(words);
  markTags(words, text, start);
  return words;
}

function bareWords(region: Region): TaggedWord[] {
  const { stream } = region.page;
  const keepsSpacing = isPlainText(region.page);
  const words: TaggedWord[] = [];
  const add = (start: number, end: number, text: string, shape = text, rarity = ""): void => {
    const last = words.at(-1);
    const glued = last?.end === start && !isBreak(last) && text !== "⏎";
    words.push({ start, end, text, kind: shape, shape, tag: shape, rarity, sentence: 0, glued, continues: false });
  };
  for (const token of tokensOf(region)) {
    const { start, end, kind } = token;
    const last = words.at(-1);
    if (kind === "break" || stream[start] === MARK.block) {
      if (last && isBreak(last)) {
        last.text =
          last.kind =
          last.shape =
          last.tag =
            "¶";
      } else add(start, end, "⏎");
    } else if (!token.element) {
      // A wide gap after a word starts another column, which is as good as another line.
      if (keepsSpacing && last && isWord(last) && /\t| {3}/.test(stream.slice(last.end, start))) {
        add(last.end, start, "⏎");
      }
      const text = token.text.toLowerCase();
      add(start, end, text, kind === "punctuation" ? text : symbolsOf(token)[1], kind === "word" ? rarityOf(text) : "");
    }
  }
  return words;
}

function markClasses(words: readonly TaggedWord[], text: string, offset: number): void {
  for (const [name, pattern] of Object.entries(CLASSES)) {
    for (const { index, 0: { length } } of text.matchAll(pattern)) {
      const members = words.slice(firstFrom(words, offset + index), firstFrom(words, offset + index + length));
      if (members.some(({ kind }) => /^%./.test(kind))) continue;
      members.forEach((word, place) => Object.assign(word, { kind: `%${name}`, continues: place > 0 }));
    }
  }
}

/** "O'Gorman", "part-time" and "Dean's" are three tokens each, and one word. */
function joinCompounds(words: readonly TaggedWord[]): void {
  words.forEach((word, index) => {
    const [before, after] = [words[index - 1], words[index + 1]];
    if (!/^['’-]$/.test(word.text) || !word.glued || !after?.glued || !before.rarity || !after.rarity) return;
    if (after.text.length < 2 && after.text !== "s") return;
    for (const part of [word, after]) Object.assign(part, { kind: before.kind, continues: true });
  });
}

function markTags(words: readonly TaggedWord[], text: string, offset: number): void {
  // Mail is wrapped by hand, and a sentence runs on over the end of a full line.
  const unwrapped = text.replace(/(?<=[^\n]{55}|[\p{Ll},] ?)\n(?= {0,2}\p{Ll})|(?<=[^\n]{60})\n(?= {0,2}\S)/gu, " ");
  const starts = Uint32Array.from(words, ({ start }) => start - offset);
  const tags = tagsOf(unwrapped, { starts } as Tokens);
  const bounds = sentenceBounds({ text: unwrapped });
  let sentence = 0;
  words.forEach((word, index) => {
    while (starts[index] >= bounds[2 * sentence + 1]) sentence++;
    word.sentence = sentence;
    if (isWord(word)) word.tag = tags.values[tags.indices[index]];
  });
}

function rarityOf(word: string): string {
  const counts = PARTS_OF_SPEECH.flatMap((part) =>
    [word, ...baseForms(word, part)].map((form) => frequency(form, part))
  );
  const most = Math.max(...counts);
  return most < 0 ? "unknown" : most < 3 ? "rare" : "common";
}
