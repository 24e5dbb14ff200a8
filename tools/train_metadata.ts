/**
 * Fits the weights by which a title and an author are chosen, and prints how they do on sites and generators that they
 * were not fitted to. Usage: deno run -A tools/train_metadata.ts FOLDER [--errors], with the page sets of
 * docs/extraction.md. Debian's manuals are downloaded on first use.
 */
import { decodePage } from "../lib/core/decode.ts";
import type { Metadata } from "../lib/core/document.ts";
import { authorCandidates } from "../lib/extract/metadata/author.ts";
import { type Chooser, type Choosers, type FieldCandidate, probabilities } from "../lib/extract/metadata/choice.ts";
import { Evidence } from "../lib/extract/metadata/evidence.ts";
import { headingsOf } from "../lib/extract/metadata/headings.ts";
import { proseSpan } from "../lib/extract/metadata/landmarks.ts";
import type { Siblings } from "../lib/extract/metadata/marks.ts";
import { headlineOf, readMetadata } from "../lib/extract/metadata/metadata.ts";
import { peopleIn } from "../lib/extract/metadata/names.ts";
import { type MetadataNotes, metadataOnSite, siblingsOf } from "../lib/extract/metadata/site.ts";
import { titleCandidates } from "../lib/extract/metadata/title.ts";
import { ownTitle, titlesOnSite } from "../lib/extract/metadata/title_on_site.ts";
import { compileSelector, selectAll } from "../lib/extract/scan/css.ts";
import { elementText, type ScannedPage } from "../lib/extract/scan/page.ts";
import { scan } from "../lib/extract/scan/scan.ts";
import { hashName } from "../lib/extract/scan/tags.ts";
import { MANUALS, pagesOf } from "./train/manuals.ts";
import { wordsOf } from "./train/metrics.ts";
import { readPageSets } from "./train/page_set.ts";

const FIELDS = ["title", "author", "date"] as const;
type Fields = Partial<Record<typeof FIELDS[number], string | string[]>>;

interface Sample {
  set: string;
  site: string;
  /** Samples of one family are held out together: a host, or the generator of a manual. */
  family: string;
  page: ScannedPage;
  truth: Fields;
}

/** A sample with what the page alone gives, and with its siblings if it has any. */
interface Reading extends Sample {
  metadata: Metadata;
  notes: MetadataNotes;
  siblings?: Siblings;
}

/** A page's candidates, and which is right: -1 for none. */
interface Example {
  family: string;
  candidates: FieldCandidate[];
  right: number;
  weight: number;
}

const FOLDS = 5, ROUNDS = 80, PENALTY = 2;
/** A sign met in fewer families would only memorise them. */
const FEWEST_FAMILIES = 12;
const THRESHOLDS = { title: 0.33, author: 0.3, titleOnSite: 0 };
/** The pages of a manual are much alike, so each counts for little. */
const MANUAL = "manuals", MANUAL_WEIGHT = { alone: 0.03, onSite: 0.15 };

function comparable(value: string | string[] | undefined): string {
  return wordsOf([value ?? ""].flat().join(" ").toLowerCase()).join(" ");
}

function exampleOf({ family }: Sample, candidates: FieldCandidate[], truth: Fields["title"], weight: number): Example {
  const wanted = comparable(truth);
  // Labels often give only the first of several authors, or join them in another way.
  const isFirstOf = ({ value, signs }: FieldCandidate): boolean =>
    signs.has("list") && `${wanted} `.startsWith(`${comparable(peopleIn(value)[0])} `);
  const exact = candidates.findIndex(({ value }) => comparable(value) === wanted);
  return { family, candidates, weight, right: exact >= 0 ? exact : candidates.findIndex(isFirstOf) };
}

/** Multinomial logistic regression, by AdaGrad on the whole batch. */
function fit(examples: readonly Example[], threshold: number, fewestFamilies = FEWEST_FAMILIES): Chooser {
  const families = new Map<string, Set<string>>();
  for (const { family, candidates } of examples) {
    for (const sign of candidates.flatMap(({ signs }) => [...signs.keys()])) {
      families.getOrInsertComputed(sign, () => new Set()).add(family);
    }
  }
  const common = [...families.keys()].filter((sign) => families.get(sign)!.size >= fewestFamilies).sort();
  const weights = new Map(common.map((sign) => [sign, 0])), squares = new Map(common.map((sign) => [sign, 1]));
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = new Map(common.map((sign) => [sign, PENALTY * weights.get(sign)!]));
    for (const { candidates, right, weight } of examples) {
      probabilities(candidates, weights).forEach((chance, index) => {
        const error = weight * (chance - Number(index === right));
        candidates[index].signs.forEach((strength, sign) => {
          if (slopes.has(sign)) slopes.set(sign, slopes.get(sign)! + error * strength);
        });
      });
    }
    for (const [sign, slope] of slopes) {
      squares.set(sign, squares.get(sign)! + slope ** 2);
      weights.set(sign, weights.get(sign)! - 0.5 * slope / Math.sqrt(squares.get(sign)!));
    }
  }
  return { threshold, weights: new Map(common.map((sign) => [sign, Number(weights.get(sign)!.toFixed(2))])) };
}

/** Fits each chooser on what the one before it gives. */
function fitAll(samples: readonly Sample[]): Choosers {
  const titled = samples.filter(({ truth }) => truth.title);
  const titles = titled.flatMap((sample) => {
    const { page, set, truth } = sample,
      candidates = titleCandidates(new Evidence(page, {}), headingsOf(page), proseSpan(page));
    const example = exampleOf(sample, candidates, truth.title, set === MANUAL ? MANUAL_WEIGHT.alone : 1);
    return set === MANUAL && example.right < 0 ? [] : example;
  });
  const title = fit(titles, THRESHOLDS.title);
  const authors = titled.filter(({ set }) => set !== MANUAL).flatMap((sample) => {
    const evidence = new Evidence(sample.page, {});
    const candidates = authorCandidates(evidence, headlineOf(evidence, title).landmarks);
    // Labels leave out many a real author, so a page without one counts for less, and not at all if it states one.
    if (!sample.truth.author && candidates.some(({ signs }) => signs.has("stated"))) return [];
    return exampleOf(sample, candidates, sample.truth.author, sample.truth.author ? 1 : 0.5);
  });
  const author = fit(authors, THRESHOLDS.author);
  const onSite = readAll(samples, { title, author, titleOnSite: title }).flatMap((reading) => {
    const { set, notes, siblings, truth } = reading;
    if (!siblings || !truth.title) return [];
    const weight = set === MANUAL ? MANUAL_WEIGHT.onSite : 1;
    const example = exampleOf(reading, titlesOnSite(notes.title!, siblings), truth.title, weight);
    return example.right < 0 ? [] : example;
  });
  return { title, author, titleOnSite: fit(onSite, THRESHOLDS.titleOnSite, 1) };
}

/** Reads each page, and counts the marks of each site as the rounds of `extract()` do. */
function readAll(samples: readonly Sample[], choosers: Choosers): Reading[] {
  return [...Map.groupBy(samples, ({ set, site }) => `${set} ${site}`).values()].flatMap((pages) => {
    const readings: Reading[] = pages.map((sample) => {
      const { metadata, notes } = readMetadata(sample.page, {}, choosers);
      return { ...sample, metadata, notes: notes() };
    });
    const counts = new Map<number, number>();
    for (const { notes } of readings) for (const mark of notes.marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
    for (const reading of pages.length > 1 ? readings : []) {
      reading.siblings = siblingsOf(reading.notes, reading.notes.marks.map((mark) => counts.get(mark)!), pages.length);
    }
    return readings;
  });
}

function samplesIn(folder: string): Sample[] {
  return readPageSets(folder).flatMap(({ name, pages }) =>
    pages.flatMap(({ truth, html }) => {
      const site = URL.parse(truth.url ?? "")?.hostname.replace(/^www\./, "") ?? truth.id;
      const source = decodePage(html), stripped = source.replace(/<script\b[^]*?<\/script>/gi, "");
      return [[name, source], [`${name}, scripts stripped`, stripped]].map(([set, version]) => (
        { set, site, family: site, truth: truth as Fields, page: scan(version) }
      ));
    })
  );
}

/** A manual's title is the heading that its selector finds. A page has no label if a fifth of them have its heading. */
function manualSamples(): Sample[] {
  return MANUALS.flatMap((manual) => {
    const selector = compileSelector(manual.heading), pages = pagesOf(manual).map(({ html }) => scan(html));
    const headings = pages.map((page) => selectAll(page, selector).slice(0, 1).map((at) => elementText(page, at))[0]);
    return pages.map((page, index) => {
      const heading = headings[index], twins = headings.filter((other) => other === heading).length - 1;
      const truth = { title: twins < pages.length / 5 ? heading : undefined };
      return { set: MANUAL, site: manual.name, family: manual.generator.split("-")[0], page, truth };
    });
  });
}

/** A manual's title is also right as its `title` without the site's name, and with or without its section number. */
function isRight({ set, truth, notes, siblings }: Reading, field: keyof Fields, value: string): boolean {
  if (field === "date") return value === String(truth.date).slice(0, 10);
  if (set !== MANUAL) return comparable(value) === comparable(truth[field]);
  const bare = (title: unknown): string => comparable(String(title).replace(/^[A-Z]?[\d.]+\s/, "")).replaceAll(" ", "");
  return [truth.title, ownTitle(notes.title!.declared, siblings!).own].map(bare).includes(bare(value));
}

function printScores(name: string, readings: readonly Reading[], found: (reading: Reading) => Metadata): void {
  const cells = FIELDS.map((field) => {
    const labelled = readings.filter(({ truth }) => truth[field]), given = labelled.filter((own) => found(own)[field]);
    const right = given.filter((own) => isRight(own, field, found(own)[field]!)).length;
    return given.length > 0 ? `${(right / labelled.length).toFixed(3)} (${(right / given.length).toFixed(3)})` : "";
  });
  if (cells.some(Boolean)) console.log(`| ${name} | ${cells.join(" | ")} |`);
}

const samples = [...samplesIn(Deno.args[0]), ...manualSamples()];
const foldOf = ({ family }: Sample): number => (hashName(family) >>> 8) % FOLDS;
const onSite = new Map<Reading, Metadata>();
for (let fold = 0; fold < FOLDS; fold++) {
  const choosers = fitAll(samples.filter((sample) => foldOf(sample) !== fold));
  for (const reading of readAll(samples.filter((sample) => foldOf(sample) === fold), choosers)) {
    const { metadata, notes, siblings } = reading;
    onSite.set(reading, siblings ? metadataOnSite(metadata, notes, siblings, choosers) : metadata);
  }
}
console.log(`| set | ${FIELDS.join(" | ")} |\n| --- | --- | --- | --- |`);
for (const [set, readings] of [...Map.groupBy(onSite.keys(), ({ set }) => set)].sort()) {
  printScores(`${set}, alone`, readings, ({ metadata }) => metadata);
  printScores(`${set}, by site`, readings, (reading) => onSite.get(reading)!);
}
if (Deno.args.includes("--errors")) {
  for (const [{ set, site, truth, metadata, notes }, found] of onSite) {
    for (
      const field of FIELDS.filter((field) => truth[field] && comparable(found[field]) !== comparable(truth[field]))
    ) {
      const row = { set, site, field, truth: truth[field], found: found[field], alone: metadata[field] };
      console.error(JSON.stringify({ ...row, declared: notes.title!.declared }));
    }
  }
}
const json = JSON.stringify(fitAll(samples), (_, value) => value instanceof Map ? Object.fromEntries(value) : value, 2);
await Deno.writeTextFile(new URL("../lib/models/metadata.json", import.meta.url), `${json}\n`);
