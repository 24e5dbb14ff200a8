// The paragraph of a dataset card that says how the dataset was made, in words that can go into a paper.
import { basename, isAbsolute } from "node:path";
import { documentsIn, type FunnelStage, type Loss } from "../core/funnel.ts";
import { isRecord } from "../core/options.ts";
import { counted, formatNumber } from "../text/format.ts";
import { WORD_TOOLS } from "../words/versions.ts";

/** A step of a recipe. */
export interface RecipeStep {
  step: string;
  options?: Record<string, unknown>;
}

type RecipeOptions = Readonly<Record<string, unknown>>;

/** What each step does. A step that is not listed is named, with its options. */
const DESCRIPTIONS: Readonly<Record<string, string | ((options: RecipeOptions) => string)>> = {
  extract: ({ method = "auto", select, using }) =>
    `The main text of each page was extracted ${
      select || using ? "by a rule of our own" : `by the method "${method}"`
    }`,
  dedupe: "Copies and near copies of a document were removed",
  dropErrorPages: "Error, login and bot-check pages were removed",
  dropSuspect: "Documents whose extraction was in doubt were removed",
  dropLowQuality: "Text of low quality was removed",
  dropRepeats: "Passages that recur across a site's pages were removed",
  dropSentences: "Sentences that match chosen patterns were removed",
  keepLanguages: "Only text in chosen languages was kept",
  filter: "Documents were selected by a function of our own",
  map: "Documents were changed by a function of our own",
  normalize: "Characters and spacing were normalized",
  redact: "Contact details were redacted",
  sample: "A random sample was drawn",
  split: "The documents were split at random",
  chunk: "Each document was cut into chunks at its headings, blocks and sentences",
  join: "Fields were added from a table",
  sentences: "The text was split into sentences",
  tokenize: "The text was split into sentences and tokens",
  tag: "Tokens were tagged with their parts of speech",
  dropStopwords: ({ list = "stopword" }) => {
    if (Array.isArray(list)) return `Stop words were removed by our own list of ${counted(list.length, "word")}`;
    if (list === "nltk") return "Stop words were removed by NLTK's English list";
    return `Stop words were removed by ${WORD_TOOLS.stopwords}, with winnow's additions`;
  },
  lemmatize: `English words were lemmatized with ${WORD_TOOLS.lemmas}`,
  stem: ({ algorithm = "snowball" }) =>
    algorithm === "snowball"
      ? `Words were stemmed by ${WORD_TOOLS.englishStemmer} for English, and otherwise by ${WORD_TOOLS.stemmers}`
      : `Words were stemmed by the algorithm "${algorithm}"`,
};

/** A sentence for each step. With the `funnel`, whose first stage is reading, they say how many documents were left. */
export function describeSteps(steps: readonly RecipeStep[], funnel: readonly FunnelStage[] = []): string[] {
  return steps.map(({ step, options = {} }, index) => {
    const description = Object.hasOwn(DESCRIPTIONS, step) ? DESCRIPTIONS[step] : "A further step was applied";
    const settings = Object.entries(options).filter(([, value]) => !Array.isArray(value) || value.length > 0)
      .map(([name, value]) => `${name.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase()} ${describeValue(value)}`);
    const call = settings.length > 0 ? `${step}: ${settings.join("; ")}` : step;
    const [before, after] = [funnel[index]?.documents, funnel[index + 1]?.documents];
    const left = after !== undefined && after !== before ? `, which left ${counted(after, "document")}` : "";
    const spared = describeSpared(funnel[index + 1]?.spared ?? []);
    const opening = typeof description === "string" ? description : description(options);
    return `${opening} (${call})${left}.${spared}`;
  });
}

function describeSpared(spared: readonly Loss[]): string {
  if (spared.length === 0) return "";
  const reasons = spared.map(({ documents, reason }) =>
    spared.length > 1 ? `${formatNumber(documents)} ${reason}` : reason
  );
  return ` It passed over ${counted(documentsIn(spared), "document")}: ${reasons.join(", ")}.`;
}

/** Longer values are only counted here. The recipe holds them whole. */
const MOST_ITEMS = 12;
const LONGEST_VALUE = 60;

function describeValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "string") {
    const shown = isAbsolute(value) ? basename(value) : value;
    return shown.length > LONGEST_VALUE ? "as in the recipe" : `"${shown}"`;
  }
  if (Array.isArray(value)) {
    const items = value.map(describeValue);
    const isShort = items.length <= MOST_ITEMS && !items.includes("as in the recipe");
    return isShort ? items.join(", ") : `as in the recipe, which lists ${formatNumber(items.length)}`;
  }
  if (!isRecord(value)) return String(value);
  if ("$regexp" in value && String(value.$regexp).length <= LONGEST_VALUE) return `/${value.$regexp}/${value.flags}`;
  if ("$function" in value) return value.$function === "Table" ? "made in the same program" : "by a function";
  if ("$redacted" in value) return "redacted";
  return "$number" in value ? String(value.$number) : "as in the recipe";
}
