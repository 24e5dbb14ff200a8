import type { Document } from "../core/document.ts";
import type { PageTrace } from "./content.ts";
import { placeSelectors } from "./place_selector.ts";
import { blockAt } from "./scan/lookup.ts";
import { scanPage } from "./shell.ts";

/**
 * Gives each cut of a trace its `place`, a selector to paste into `keep` or `drop`. That takes a second scan, so it is
 * done only for the one page that `explain()` hands in with its HTML.
 */
export function withPlaces(trace: () => PageTrace): (input?: Document) => PageTrace {
  return (input) => {
    const traced = trace();
    if (input?.html === undefined) return traced;
    const page = scanPage(input.html, input.charset), selectorOf = placeSelectors(page);
    const placed = (cuts: PageTrace["cuts"]): PageTrace["cuts"] =>
      cuts.map((cut) => ({ ...cut, place: selectorOf(blockAt(page, cut.span!.start)) }));
    return { text: traced.text, cuts: placed(traced.cuts), kept: placed(traced.kept) };
  };
}
