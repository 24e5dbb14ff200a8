import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { UsageError } from "../../core/errors.ts";
import type { FeatureTable } from "./features/table.ts";
import type { Forest } from "./forest.ts";
import type { Network } from "./network.ts";
import { Vocabulary } from "./vocabulary.ts";

/** One round of scoring. Where it has a network, the odds are the mean of the forest's and the network's. */
export interface ModelStage {
  forest: Forest;
  network?: Network;
}

/** The learned part of `auto`. */
export interface Model {
  vocabulary: Vocabulary;
  /** The stages that judge a page alone. */
  stages: ModelStage[];
  /** The last stage, which corrects a page's odds by the votes of its site. */
  site: Forest;
}

/** The features that this code makes, for the page's stages and for the site's. */
export interface FeatureTables {
  page: FeatureTable;
  site: FeatureTable;
}

/** A model as its file holds it. The trees' columns are indices into its lists of names. */
interface StoredModel extends Omit<Model, "vocabulary"> {
  vocabulary: Pick<Vocabulary, "hashes" | "rows">;
  pageFeatures: string[];
  siteFeatures: string[];
}

/** Where the shipped model is. */
export const MODEL_FILE: URL = new URL("../../models/extract.bin", import.meta.url);

/** A model as a file, with the names of its features. */
export function encodeModel({ vocabulary: { hashes, rows }, stages, site }: Model, tables: FeatureTables): Uint8Array {
  const names = { pageFeatures: tables.page.names, siteFeatures: tables.site.names };
  const kept = stages.map(({ forest, network }) => ({ forest, network }));
  return serialize({ ...names, vocabulary: { hashes, rows }, stages: kept, site } satisfies StoredModel);
}

/** Reads a model's file, and finds each of its features by name among those that this code makes. */
export function readModel(file: URL | string, tables: FeatureTables): Model {
  const { vocabulary, stages, site, pageFeatures, siteFeatures }: StoredModel = deserialize(readFileSync(file));
  const onPage = columnFinder(pageFeatures, tables.page), onSite = columnFinder(siteFeatures, tables.site);
  return {
    vocabulary: new Vocabulary(vocabulary.hashes, vocabulary.rows),
    stages: stages.map(({ forest, network }) => ({ forest: onPage(forest), network: network && onPage(network) })),
    site: onSite(site),
  };
}

function columnFinder(stored: string[], table: FeatureTable): <Part extends Forest | Network>(part: Part) => Part {
  const columns = stored.map((name) => table.names.indexOf(name));
  const missing = stored.filter((_, index) => columns[index] < 0);
  if (missing.length > 0) {
    throw new UsageError(`The model needs features that winnow lacks: ${missing.join(", ")}. Run "deno task train".`);
  }
  return (part) => ({ ...part, features: part.features.map((column) => columns[column]) });
}
