import * as z from "zod";
import type { Block } from "../core/blocks.ts";
import type { Document } from "../core/document.ts";
import { listOf } from "../core/options.ts";
import { type Decision, localStep, type Step } from "../core/step.ts";
import { blocksOf } from "../core/structure.ts";
import { type LanguageDetector, languageDetector, NO_LANGUAGE, primaryLanguage } from "../text/language.ts";
import { revision } from "./rewrite.ts";

/** Options of `keepLanguages()`. */
export interface KeepLanguagesOptions {
  /**
   * What is judged. "block" cuts the paragraphs, headings and cells in other languages, leaves code and formulas, and
   * drops a page only if none of it is in a wanted language. Default: "page".
   */
  by?: "page" | "block";
}

const code = z.custom<string>(
  (value) =>
    typeof value === "string" && /^[a-z]{2}(?:[-_]\w+)*$/i.test(value) &&
    new Intl.DisplayNames("en", { type: "language", fallback: "none" }).of(primaryLanguage(value)) !== undefined,
  'must be the ISO 639-1 code of a language, such as "en" or "ja"',
);

/** Norwegian has three codes, and the detector gives one. */
function family(language: string): string {
  return language === "nb" || language === "nn" ? "no" : language;
}

interface Settings {
  wanted: ReadonlySet<string>;
  by: "page" | "block";
  detect: LanguageDetector;
}

function reasonFor(language: string | undefined): string {
  return language && language !== "und" ? `in another language (${language})` : "in no known language";
}

/** A block's text without its inline code and formulas, which are in no language. */
function proseIn(text: string, { start, end, marks }: Block): string {
  let prose = "";
  for (const mark of marks) {
    if (mark.kind !== "code" && mark.kind !== "formula") continue;
    prose += text.slice(start, mark.start);
    start = Math.max(start, mark.end);
  }
  return prose + text.slice(start, end);
}

/** In fewer characters, a name or a term can pass for any language of its script. */
const TELLING_LENGTH = 40;

/** The language of a block, or nothing if it is too short to tell. In doubt the detector gives what it expects. */
function sureLanguage(text: string, { wanted, detect }: Settings): string | undefined {
  const [language] = wanted;
  const found = detect({ text, language });
  if (found === language) {
    return detect({ text, language: language === "en" ? NO_LANGUAGE : "en" }) === found ? found : undefined;
  }
  return found === "en" || text.length >= TELLING_LENGTH || !/[a-z]/.test(text) ? found : undefined;
}

function byBlock(document: Document, settings: Settings): Decision {
  const isWanted = (language?: string): boolean => language !== undefined && settings.wanted.has(family(language));
  const blocks = blocksOf(document).filter(({ kind, start, end }) =>
    kind !== "code" && kind !== "formula" && start < end
  );
  const texts = blocks.map((block) => proseIn(document.text, block));
  const languages = texts.map((text) => sureLanguage(text, settings));
  const sure = languages.filter((language) => language !== undefined);
  if (sure.length === 0) return byPage(document, settings);
  const language = sure.find(isWanted);
  if (!language) return [{ reason: reasonFor(sure[0]) }];

  // A block that is too short to tell goes only from among blocks that go, unless it is a cell or looks wanted.
  let passed = 0;
  const cuts = blocks.flatMap(({ kind, start, end }, index) => {
    const own = languages[index];
    const around = own ? [sure[passed++]] : sure.slice(Math.max(0, passed - 1), passed + 1);
    const stays = around.some(isWanted) ||
      (!own && (kind === "cell" || isWanted(settings.detect({ text: texts[index], language: NO_LANGUAGE }))));
    return stays ? [] : [{ span: { start, end }, reason: reasonFor(around.at(-1)) }];
  });
  return revision(document, cuts, { language });
}

function byPage(document: Document, { wanted, detect }: Settings): Decision {
  const language = detect(document);
  return language && wanted.has(family(language))
    ? { document: { ...document, language } }
    : [{ reason: reasonFor(language) }];
}

/** Asks the detector about the page, or about each of its blocks. */
export const keepLanguages: Step<KeepLanguagesOptions & { languages: readonly string[] }> = localStep({
  name: "keepLanguages",
  options: {
    languages: listOf(code).refine(({ length }) => length > 0, "must name a language"),
    by: z.enum(["page", "block"]).default("page"),
  },
  argument: "languages",
  prepare: async ({ languages, by }): Promise<Settings> => ({
    wanted: new Set(languages.map(primaryLanguage).map(family)),
    by,
    detect: await languageDetector(),
  }),
  apply: (document, settings) => (settings.by === "block" ? byBlock : byPage)(document, settings),
});
