/** Everything that the model learns from, scanned and labelled. */
import { balanceSites, type Example, exampleOf, inventedExampleOf } from "./example.ts";
import { Dice } from "./invented/dice.ts";
import { inventPages } from "./invented/pages.ts";
import { inventSites } from "./invented/sites.ts";
import { labelManual, type ManualPage, variantOf } from "./manual_labels.ts";
import { MANUALS } from "./manuals.ts";
import { readPageSets } from "./page_set.ts";

/** The examples for each part of the model, and the sets that it is scored on. */
export interface TrainingData {
  sets: Map<string, Example[]>;
  manuals: Map<string, ManualPage[]>;
  /** For the page's stages: real pages, which also teach the vocabulary, and invented ones. */
  realPages: Example[];
  inventedPages: Example[];
  /** For the site's stage: whole sites, small groups that are learned as they are, and every page of the sets. */
  sites: Example[][];
  smallSites: Example[][];
  singles: Example[];
}

const INVENTED_PAGES = 3000, INVENTED_SITES = 240;
/** Each page of a set smaller than this counts four times, so that the large sets do not drown it. */
const SMALL_SET = 200;
/** How many pages of each manual, and of its variant, the page's stages learn from. */
const PAGES_PER_MANUAL = 10, PAGES_PER_VARIANT = 3;

/** Reads the labelled pages in `folders`, and Debian's manuals if asked. */
export function readTrainingData(folders: string[], withManuals: boolean): TrainingData {
  const sets = new Map(
    folders.flatMap(readPageSets).map(({ name, pages }) => {
      console.error(`Labelling ${pages.length} pages of ${name}`);
      return [name, pages.map((page) => exampleOf(page, pages.length < SMALL_SET ? 4 : 1))];
    }),
  );
  const dice = new Dice(0), chosen = withManuals ? MANUALS : [];
  if (withManuals) console.error(`Labelling ${MANUALS.length} manuals`);
  const manuals = new Map(chosen.map((manual) => [manual.name, dice.shuffled(labelManual(manual))]));
  const variants = chosen.map((manual) => variantOf(manual, manuals.get(manual.name)!, dice));
  const manualPages = [
    ...[...manuals.values()].flatMap((pages) => pages.slice(0, PAGES_PER_MANUAL)),
    ...variants.flatMap((pages) => pages.slice(0, PAGES_PER_VARIANT)),
  ];
  const singles = balanceSites([...sets.values()].flat());
  const inventedPages = inventPages(INVENTED_PAGES).map(inventedExampleOf);
  // Plain small pages share a few places by chance, although they are of no one site.
  const mixedFolders = Map.groupBy(inventedPages, (_, index) => Math.floor(Math.sqrt(index * 3)));
  const inventedSites = inventSites(INVENTED_SITES).map((site) => site.map(inventedExampleOf));
  const hosts = Map.groupBy(singles, ({ truth }) => URL.parse(truth.url ?? "")?.hostname ?? truth.id);
  return {
    sets,
    manuals,
    realPages: [...singles, ...balanceSites(manualPages)],
    inventedPages: [
      ...inventedPages,
      ...inventedSites.flatMap((site) => site.slice(0, 2)),
    ],
    sites: [
      ...[...manuals.values(), ...variants].map((pages) => weighted(pages, 2)),
      ...inventedSites.map((site) => weighted(site, 1.5)),
    ],
    smallSites: [...hosts.values(), ...mixedFolders.values()].filter((pages) => pages.length > 1).map((pages) =>
      weighted(pages, 3)
    ),
    singles,
  };
}

function weighted(examples: Example[], factor: number): Example[] {
  return examples.map((example) => ({ ...example, weights: example.weights.map((weight) => weight * factor) }));
}
