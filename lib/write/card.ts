import { basename, dirname, isAbsolute, resolve } from "node:path";
import type { FunnelStage, Loss } from "../core/funnel.ts";
import { VERSION } from "../core/version.ts";
import { cardMark, isWithin, OWN_OUTPUT } from "../read/exports.ts";
import { counted, formatNumber } from "../text/format.ts";
import type { Census } from "./census.ts";
import { historyOf } from "./history.ts";
import { describeSteps, type RecipeStep } from "./methods.ts";
import { type Checksum, sealed } from "./ownership.ts";
import { oneLine } from "./sentences.ts";

/** How a dataset was made. */
export interface About {
  /** The recipe, ready for `JSON.stringify`. */
  recipe: unknown;
  /** The recipe's steps, with the defaults of their options filled in. */
  steps: RecipeStep[];
  funnel: FunnelStage[];
  /** The inputs, as they were typed. */
  sources: string[];
  /** Takes out of a text what the recipe redacts. Names of files and reasons may hold it too. */
  redact(text: string): string;
}

/** What a card is written from. */
export interface Card extends About {
  /** The dataset's name. */
  name: string;
  /** Where the card will be. */
  path: string;
  inputs: readonly string[];
  census: Census;
  files: readonly Checksum[];
  /** The name of the recipe's file. */
  recipeFile: string;
  /** For a folder: how many documents each split has. */
  splits?: ReadonlyMap<string, number>;
  /** Further keys for the YAML header, which Hugging Face reads. */
  header?: Record<string, unknown>;
  /** For CSV and TSV: the line that names the columns whose cells are JSON. */
  mark?: string;
}

/** The text of a recipe file. */
export function recipeText({ recipe }: About): string {
  return `${JSON.stringify(recipe, null, 2)}\n`;
}

const MOST_LISTED = 20;

/** A dataset card in Markdown. It holds no time and no absolute path, so it is the same at every run. */
export function cardText(card: Card): string {
  const { name, census, funnel, files, splits, redact } = card;
  const language = [...census.languages.keys()].filter((code) => /^[a-z]{2,3}$/.test(code)).sort();
  // JSON is YAML, and needs no rules for which strings to quote.
  const header = Object.entries({ pretty_name: name, language, ...card.header })
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const sources = card.sources.map((source) => `- ${escaped(redact(isAbsolute(source) ? basename(source) : source))}`);
  const others = sources.length - MOST_LISTED;
  const sections = [
    ["---", ...header, "---"].join("\n"),
    `# ${escaped(name)}`,
    `${counted(census.rows, "document")}, made by winnow ${VERSION} ` +
    `with the recipe in ${escaped(card.recipeFile)}. The text belongs to its authors, and this card grants no licence.`,
    "## Methods",
    ...[...historyOf(card.inputs), methodsOf(card)].map((paragraph) => escaped(redact(paragraph))),
    "## Sources",
    [...sources.slice(0, MOST_LISTED), ...others > 0 ? [`- and ${formatNumber(others)} more`] : []].join("\n"),
    census.sites.size > 0 && shares("site", census.sites, census.rows, redact),
    "## Funnel",
    table(
      ["step", "documents left", "documents removed", "documents failed"],
      funnel.map((stage) => funnelRow(stage, redact)),
    ),
    "## Languages",
    shares("language", census.languages, census.rows, redact),
    splits && "## Splits",
    splits && table(["split", "documents"], [...splits]),
    "## Files",
    table(["file", "bytes", "SHA-256"], files.map(({ name, bytes, sha256 }) => [name, bytes, sha256])),
    card.mark?.trim(),
  ];
  return sealed(`${sections.filter(Boolean).join("\n\n")}\n\n`, cardMark(levelsToInput(card)));
}

function methodsOf({ name, steps, funnel, census }: Card): string {
  const { rows, tokens, droppedTokens, sentences } = census;
  const read = funnel.length > 0 ? ` from ${counted(funnel[0].documents, "document")}` : "";
  // A dataset that was read with its tokens does not know how many were dropped before it was written.
  const isTokenizedHere = steps.some(({ step }) => step === "tokenize");
  const dropped = isTokenizedHere && droppedTokens > 0
    ? `, of ${formatNumber(tokens + droppedTokens)} before any were dropped`
    : "";
  const words = sentences > 0
    ? `, with ${counted(sentences, "sentence")} and ${counted(tokens, "token")}${dropped}`
    : "";
  return [
    `The dataset "${name}" was made with winnow ${VERSION}${read}.`,
    ...describeSteps(steps, funnel),
    `It holds ${counted(rows, "document")}${words}.`,
  ].join(" ");
}

function funnelRow({ step, documents, removed, failed }: FunnelStage, redact: About["redact"]): (string | number)[] {
  const listed = (losses: readonly Loss[]): string =>
    losses.filter(({ documents, reason }) => documents > 0 && reason !== OWN_OUTPUT)
      .map(({ documents, reason }) => `${formatNumber(documents)}: ${redact(reason)}`).join("; ");
  return [step, documents, listed(removed), listed(failed)];
}

function shares(title: string, counts: ReadonlyMap<string, number>, total: number, redact: About["redact"]): string {
  const top = [...counts].sort(([a, many], [b, more]) => more - many || (a < b ? -1 : 1)).slice(0, MOST_LISTED);
  const rest = top.reduce((left, [, count]) => left - count, total);
  const restName = counts.size > top.length ? "other or not known" : "not known";
  const named = top.map(([name, count]) => [redact(name), count]);
  return table([title, "documents"], rest > 0 ? [...named, [restName, rest]] : named);
}

function table(columns: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const rule = columns.map((_, column) => typeof rows[0]?.[column] === "number" ? "--:" : "---");
  const cells = rows.map((row) => row.map((cell) => typeof cell === "number" ? formatNumber(cell) : escaped(cell)));
  return [columns, rule, ...cells].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function escaped(text: string): string {
  return oneLine(text).replace(/[\\`*[\]|~$]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, "\\$&")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function levelsToInput({ path, inputs }: Card): number {
  let levels = 0;
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder), levels++) {
    if (inputs.some((input) => isWithin(folder, input))) break;
  }
  return levels;
}
