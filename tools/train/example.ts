import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Units } from "../../lib/extract/auto/outline.ts";
import { PAGE_KINDS } from "../../lib/extract/auto/vocabulary.ts";
import type { ScannedPage } from "../../lib/extract/scan/page.ts";
import { scan } from "../../lib/extract/scan/scan.ts";
import { hashText } from "../../lib/text/hash.ts";
import { type Labels, labelsOf } from "./labels.ts";
import type { Truth } from "./metrics.ts";
import type { LabelledPage } from "./page_set.ts";

/** How many parts the sites are split into. */
export const FOLDS = 5;

/** A page ready to learn from. */
export interface Example extends Labels {
  page: ScannedPage;
  truth: Truth;
  site: string;
  /** The same for all pages of a site, so that no model is scored on a site that it has seen. */
  fold: number;
  /** An index into `PAGE_KINDS`. */
  kind: number;
}

/** The fold of a site. */
export function foldOf(site: string): number {
  return hashText(site)[0] % FOLDS;
}

/** Scans and labels a page. `weight` is how much it counts, against 1 for an ordinary page. */
export function exampleOf({ html, truth }: LabelledPage, weight: number, label = cachedLabels): Example {
  const page = scan(html), { targets, weights } = label(page, truth);
  const site = siteOf(URL.parse(truth.url ?? "")?.hostname) ?? truth.id;
  const kind = Math.max(0, PAGE_KINDS.findIndex((kind) => kind === truth.type));
  return { page, truth, site, fold: foldOf(site), kind, targets, weights: weights.map((one) => one * weight) };
}

/** Delete this folder after a change to labels.ts. */
const CACHE = join("out", "train", "labels");

/** Matching a page with its right text takes longer than all the rest of training, so the result is kept. */
function cachedLabels(page: ScannedPage, truth: Truth): Labels {
  const { count } = page.blocks, file = join(CACHE, hashText(JSON.stringify(truth) + count + page.text).join("-"));
  try {
    const values = new Float32Array(Uint8Array.from(readFileSync(file)).buffer, 0, 2 * count);
    return { targets: values.subarray(0, count), weights: values.subarray(count) };
  } catch {
    const labels = labelsOf(page, truth);
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(file, Float32Array.from([...labels.targets, ...labels.weights]));
    return labels;
  }
}

/** An invented page's labels are exact, and a short block there matters as much as a long one. */
const INVENTED_BLOCK_WEIGHT = 0.014;

/** Scans and labels an invented page. */
export function inventedExampleOf(page: LabelledPage): Example {
  const example = exampleOf(page, 1, labelsOf);
  return { ...example, weights: example.weights.fill(INVENTED_BLOCK_WEIGHT) };
}

/** Makes a site of many pages count as the square root of their number, so that its template is not what is learned. */
export function balanceSites(examples: Example[]): Example[] {
  const sites = Map.groupBy(examples, (example) => example.site);
  return examples.map((example) => ({
    ...example,
    weights: example.weights.map((weight) => weight / Math.sqrt(sites.get(example.site)!.length)),
  }));
}

/** The labels of a page's units, from those of its blocks. */
export function labelsOfUnits(labels: Labels, firstBlock: Units["firstBlock"], count: number): Labels {
  const targets = new Float32Array(count), weights = new Float32Array(count);
  for (let unit = 0; unit < count; unit++) {
    for (let block = firstBlock[unit]; block < firstBlock[unit + 1]; block++) {
      targets[unit] += labels.targets[block] * labels.weights[block];
      weights[unit] += labels.weights[block];
    }
    targets[unit] = Math.min(1, targets[unit] / (weights[unit] || 1));
  }
  return { targets, weights };
}

/** A host's own name, so that blog.example.com and example.co.uk count as one site. */
function siteOf(host?: string): string | undefined {
  return host?.replace(/(\.(co|com|org|net|ac|gov|edu))?\.[^.]+$/, "").split(".").at(-1);
}
