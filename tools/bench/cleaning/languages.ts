import { join } from "node:path";
import { readPages } from "winnow";
import { countWords } from "../../../lib/text/words.ts";
import { percent, printHeader, printRow } from "../table.ts";

const EDITIONS = ["de-DE", "fr-FR", "es-ES", "pl-PL", "ru-RU", "ja-JP"];

function pairsOf(line: string): string[] {
  const words = ["", ...line.split(/\s+/)];
  return words.slice(1).map((word, index) => `${words[index]} ${word}`);
}

/** Each page's lines, by its id. */
async function linesOf(corpus: AsyncIterable<{ id: string; text: string }>): Promise<Map<string, string[]>> {
  const pages = new Map<string, string[]>();
  for await (const { id, text } of corpus) pages.set(id, text.split("\n"));
  return pages;
}

/**
 * Runs `keepLanguages(code, { by: "block" })` on partly translated editions of the Debian Administrator's Handbook. A
 * line counts as English if the English edition has most of its pairs of words, since cross-references are translated
 * even in English paragraphs. Code is left out, since it is the same in both.
 */
export async function measureLanguages(root = "/usr/share/doc/debian-handbook/html"): Promise<void> {
  const prose = (edition: string) =>
    readPages(join(root, edition, "*.html"), { jobs: 1 })
      .extract({ select: "body", drop: ["pre", ".docnav", "#title", "#banner"] });
  const english = new Set([...(await linesOf(prose("en-US"))).values()].flat().flatMap(pairsOf));
  const isEnglish = (pairs: string[]): boolean => pairs.filter((pair) => english.has(pair)).length > pairs.length / 2;
  printHeader("edition", "words in English", "English words cut", "translated words kept");
  for (const edition of EDITIONS) {
    const left = await linesOf(prose(edition).keepLanguages(edition.slice(0, 2), { by: "block" }));
    const words = { english: { all: 0, kept: 0 }, translated: { all: 0, kept: 0 } };
    for (const [id, lines] of await linesOf(prose(edition))) {
      const kept = new Set(left.get(id));
      for (const line of lines) {
        const tally = isEnglish(pairsOf(line)) ? words.english : words.translated;
        tally.all += countWords(line);
        if (kept.has(line)) tally.kept += countWords(line);
      }
    }
    const { english: { all, kept }, translated } = words;
    const share = `${Math.round(100 * all / (all + translated.all))}%`;
    printRow(edition, share, percent(1 - kept / all), percent(translated.kept / translated.all));
  }
}
