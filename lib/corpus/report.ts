import { repeats } from "../clean/repeats/repeats.ts";
import { duplicates } from "../clean/duplicates/duplicates.ts";
import { redactionOf } from "../clean/redact.ts";
import { beforeAndAfter, type Chart, partNote } from "../core/chart.ts";
import { UsageError } from "../core/errors.ts";
import { documentsIn } from "../core/funnel.ts";
import { checkOptions, isRecord, type Shape } from "../core/options.ts";
import type { Overview, Story } from "../core/story.ts";
import { type Findings, findingsOf, type ViewDefinition } from "../core/view.ts";
import { ngrams } from "../count/ngrams.ts";
import { type Call, optionsOf, stepNamed } from "../run/call.ts";
import { documentsOf } from "../run/pipeline.ts";
import { inputsOf, type Plan, prefixOf } from "../run/plan.ts";
import { type Doubt, type Listing, reportHtml, type Section } from "../show/report.ts";
import { firstRowsOf } from "../show/table.ts";
import { languageDetector } from "../text/language.ts";
import { writeAtomically } from "../write/atomic.ts";
import { afterCleaning, beforeCleaning, doubtsOf } from "./doubts.ts";
import { storyOf } from "./explain.ts";
import { funnelFrom } from "./funnel.ts";
import { overviewOf } from "./overview.ts";
import { recipeOf } from "./recipe.ts";
import { removedOf } from "./removed.ts";
import { surveyOf } from "./survey.ts";

const NGRAM_LENGTH = 15;
const TOP = 15;
const MOST_DOUBTS = 12;
const MOST_FAILURES = 100;

/** Writes the report on a corpus. */
export async function writeReport(plan: Plan, path: string): Promise<void> {
  if (!/\.html?$/i.test(path)) {
    throw new UsageError(`A report is a web page. Give it a path that ends in ".html", not ${JSON.stringify(path)}.`);
  }
  // Options are not spelt out: those of redact() or dropSentences() may be the very names that must not be seen.
  const calls = plan.calls.map(({ step, options }) => `${step}(${Object.keys(options).length > 0 ? "…" : ""})`);
  const overview = await overviewOf(plan, calls);
  if (overview.documents > 0 && overview.words === undefined) {
    throw new UsageError("report() works on text, and this corpus has only HTML. Add .extract() before .report().");
  }
  const clean = afterCleaning(plan);
  // The report quotes text from before redact(), and must give away no more than the dataset does. Phrases are counted
  // in redacted text, since one that holds half an address could not be recognised afterwards.
  const redactions = plan.calls.filter(({ step }) => step === "redact");
  const redacted = (part: Plan): Plan => ({
    ...part,
    calls: [...part.calls, ...redactions.filter((call) => !part.calls.includes(call))],
  });
  const sections = [
    await funnelSection(overview),
    ...await failureSections(plan, overview),
    await ngramSection(redacted(beforeCleaning(plan)), redacted(clean)),
    await repeatSection(clean, redacted),
    await duplicateSection(clean, redactions.length > 0 ? ["text"] : []),
    await languageSection(clean),
  ];
  const report = { overview, sections, doubts: await explainedDoubts(clean) };
  const page = await reportHtml(withStrings(report, await censorFor(plan)));
  await writeAtomically(path, page, inputsOf(plan));
}

/** Redacts a string of the report. Patterns that hold personal data are shown by number, as redact() may miss them. */
async function censorFor({ calls }: Plan): Promise<(text: string) => string> {
  const redact = await redactionOf(calls);
  const isPersonal = (call: Call): boolean => JSON.stringify(recipeOf([call], redact)).includes("$redacted");
  const reasons = calls.filter(isPersonal).flatMap((call) => stepNamed(call.step).reasons?.(optionsOf(call)) ?? []);
  return (text) => reasons.includes(text) ? `matches pattern ${reasons.indexOf(text) + 1}` : redact(text);
}

function findingsIn(plan: Plan, view: ViewDefinition<Shape, object>, options: object): Promise<Findings<object>> {
  return view.find(surveyOf(plan, view), checkOptions(view.name, view.options, options));
}

/** The first rows of a table, without the columns `unwanted`. */
async function listingOf(findings: Findings<object>, limit: number, unwanted: string[] = []): Promise<Listing> {
  const { title, summary, columns } = findings;
  const shown = columns.filter((column) => !unwanted.includes(column));
  return { title, summary, columns: shown, ...await firstRowsOf(findings, limit) };
}

/** A table's plot, unless it has fewer than two rows. */
async function chartOf(findings: Findings<object>): Promise<Chart | undefined> {
  return findings.size > 1 ? await findings.chart?.() : undefined;
}

async function funnelSection(overview: Overview): Promise<Section> {
  const funnel = funnelFrom(overview);
  const listings = [{ ...await listingOf(funnel, 0), rows: funnel.digest!.rows, note: undefined }];
  return { name: "Funnel", guide: "What each step took, and why.", chart: await chartOf(funnel), listings };
}

async function failureSections(plan: Plan, { funnel }: Overview): Promise<Section[]> {
  const places = funnel.flatMap(({ failed }, place) => documentsIn(failed) > 0 ? [place] : []);
  if (places.length === 0) return [];
  const rows: object[] = [];
  const cuts = await removedOf(prefixOf(plan, places.at(-1)!), places[0]);
  for await (const { id, step, reason, detail, whole } of cuts.rows(Infinity)) {
    if (whole && reason === "failed") rows.push({ id, step, cause: detail });
  }
  const failures = findingsOf(rows, { title: "What failed, and why", columns: ["id", "step", "cause"] });
  const guide = "These could not be read, or a step failed on them. They are not in the dataset.";
  return [{ name: "Failures", guide, listings: [await listingOf(failures, MOST_FAILURES)] }];
}

async function ngramSection(raw: Plan, clean: Plan): Promise<Section> {
  const before = await findingsIn(raw, ngrams, { n: NGRAM_LENGTH });
  const after = await findingsIn(clean, ngrams, { n: NGRAM_LENGTH });
  return {
    name: "N-grams",
    guide: `Two writers hardly ever choose the same ${NGRAM_LENGTH} words, so clean text lies flat along 1. ` +
      "A shelf above that is a template, a copy or a quotation.",
    chart: before.size > 0 ? beforeAndAfter(await before.chart!(), await after.chart!()) : undefined,
    listings: [
      await listingOf({ ...before, title: "Most frequent before cleaning" }, 5),
      await listingOf({ ...after, title: "Most frequent after" }, 5),
    ],
  };
}

async function repeatSection(clean: Plan, redacted: (plan: Plan) => Plan): Promise<Section> {
  const place = clean.calls.findIndex(({ step }) => step === "dropRepeats");
  const { minPages, minShare } = clean.calls[place]?.options ?? {};
  const found = await findingsIn(redacted(place < 0 ? clean : prefixOf(clean, place)), repeats, { minPages, minShare });
  const guide = place < 0
    ? "The phrases that many pages of one site share. They are still in the text: dropRepeats() would remove them."
    : "The phrases that many pages of one site share, as dropRepeats() found them. {…} is a part that varies.";
  const listings = [await listingOf(found, TOP, ["example", "id"])];
  return { name: "Repeats", guide, chart: await chartOf(found), listings };
}

async function duplicateSection(clean: Plan, unwanted: string[]): Promise<Section> {
  const found = await findingsIn(clean, duplicates, {});
  const guide = clean.calls.some(({ step }) => step === "dedupe")
    ? "Each copy that dedupe() dropped, beside the one that it kept."
    : "These copies are still in the corpus: dedupe() would drop them.";
  return { name: "Duplicates", guide, chart: await chartOf(found), listings: [await listingOf(found, TOP, unwanted)] };
}

async function languageSection(clean: Plan): Promise<Section> {
  const detect = await languageDetector();
  const counts = new Map<string | undefined, number>();
  let total = 0;
  for await (const document of documentsOf(clean)) {
    const code = detect(document);
    counts.set(code, (counts.get(code) ?? 0) + 1);
    total++;
  }
  const names = new Intl.DisplayNames("en", { type: "language" });
  const rows = [...counts].sort(([, a], [, b]) => b - a).map(([code, documents]) => ({
    language: code ? names.of(code) : "(none)",
    code,
    documents,
    share: documents / total,
  }));
  const title = "Documents by language";
  const found = findingsOf(rows, {
    title,
    columns: ["language", "code", "documents", "share"],
    chart: () => ({
      kind: "bars",
      title,
      note: partNote(TOP, rows.length, "languages"),
      along: { title: "language" },
      measure: { title: "documents" },
      points: rows.slice(0, TOP).map(({ language, documents }) => ({ label: language, value: documents })),
    }),
  });
  const guide = "Judged from the text, whatever the pages declare.";
  return { name: "Languages", guide, chart: await chartOf(found), listings: [await listingOf(found, TOP)] };
}

async function explainedDoubts(clean: Plan): Promise<Doubt[]> {
  const doubts: Doubt[] = [];
  for (const { id, why } of (await firstRowsOf(await doubtsOf(clean), MOST_DOUBTS)).rows) {
    doubts.push({ why, story: withoutRedacted(await storyOf(clean, id)) });
  }
  return doubts;
}

function withoutRedacted(story: Story): Story {
  const versions = story.versions.map(({ from, passages }) => ({
    from,
    passages: passages.map((passage) => passage.step === "redact" ? { ...passage, text: "…" } : passage),
  }));
  return { ...story, versions };
}

/** A copy of plain data, with each of its strings put through `change`. */
function withStrings<Data>(data: Data, change: (text: string) => string): Data {
  if (typeof data === "string") return change(data) as Data;
  if (Array.isArray(data)) return data.map((item) => withStrings(item, change)) as Data;
  if (!isRecord(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withStrings(value, change)])) as Data;
}
