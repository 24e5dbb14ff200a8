import type { Occurrence } from "../locate/occurrences.ts";
import { fold, TextSearch } from "../locate/search.ts";
import { labelKey } from "../page/labels.ts";
import { contains, pageRegion, type Region, textOf, valueKey } from "../page/region.ts";
import { placesAbove } from "./json_paths.ts";
import { formsOf, narrowingsOf } from "./narrowings.ts";
import { chain, type FieldTask, likeliest, mostValues, type Proposal, type Sample } from "./proposal.ts";
import { mentions } from "../page/names.ts";
import { routesTo } from "./routes.ts";
import { FEW, MANY, SOME, Trust } from "./settings.ts";
import type { Trials } from "./trial.ts";

const FIT_ORDER = ["whole", "nodes", "words", "letters"];

/** Rules that find one sample's values, by way of each place where they stand. */
export function candidatesFrom(sample: Sample, task: FieldTask): Proposal[] {
  const seeds = new Set([sample.wanted[0], sample.wanted.at(-1)!]);
  return [...seeds].flatMap((seed) => {
    const places = placesOf(seed.everywhere, seed, sample.scope);
    return places.flatMap((place) => candidatesAt(place, sample, task).map((rule) => ({ ...rule, origin: place })));
  });
}

/** Each route to one place, then each way to pick its region among the route's, then each way to cut it down. */
function candidatesAt(place: Occurrence, sample: Sample, task: FieldTask): Proposal[] {
  // Cutting a value out of a text is the costly part, so only the first routes get it: those that find little else, and
  // a few that find more.
  const narrowed = { alone: SOME, crowded: FEW };
  return likeliest(routesTo(place, sample, task), Infinity).flatMap((route) => {
    const regions = task.trials.regions(route.steps, sample.scope);
    const index = holderIndex(regions, place, task.trials);
    if (index < 0) return [];
    const whole = task.trials.key(regions[index]) === valueKey(place.text);
    const crowd = index > 0 || regions.length >= FEW ? "crowded" : "alone";
    if (!whole && narrowed[crowd]-- <= 0) return [];
    const cuts = whole ? [{}] : cutsFor(regions[index], place, sample);
    // A value that fills an element is better found by that element than cut out of a longer text.
    const detour = !whole && place.fit === "whole" && !task.many ? Trust.fair : 1;
    // A rule that cuts the record's whole text goes by position: it takes other text when the value is missing.
    const positional = !whole && route.steps.length === 0 && place.element !== sample.scope.element;
    const judged = chain(route, { prior: detour * aptness(route, place, task.name), positional });
    return picksOf(regions, index, place, sample, task).flatMap((pick) =>
      cuts.map((cut) => chain(chain(judged, pick), cut))
    );
  });
}

/** A route that names the field is likelier to hold. One that spells out the value, as a link to it does, is not. */
function aptness({ steps: [first = {}] }: Proposal, { text }: Occurrence, field: string): number {
  const value = labelKey(text);
  if (first.css && value.length >= FEW && labelKey(String(first.css)).includes(value)) return Trust.low;
  return mentions(JSON.stringify(Object.values(first)), field) ? Trust.confirmed : 1;
}

/** The places of a value that its record's rules could reach, the most telling first. */
function placesOf(
  everywhere: readonly Occurrence[],
  located: Occurrence & { shared: boolean },
  scope: Region,
): Occurrence[] {
  const reachable = everywhere.filter((place) =>
    scope.json
      ? place.json && placesAbove(place.json).some(({ value }) => value === scope.json)
      : contains(scope, place.region) || (place.region === located.region && place.region.start < scope.start)
  );
  const rank = (place: Occurrence): number => place.inner === located.inner ? -1 : FIT_ORDER.indexOf(place.fit);
  let partial = 0;
  return reachable.sort((a, b) => rank(a) - rank(b))
    .filter((place) => rank(place) < FIT_ORDER.indexOf("words") || partial++ < FEW).slice(0, FEW + SOME);
}

/** Which of a route's regions holds a place. */
function holderIndex(regions: readonly Region[], place: Occurrence, trials: Trials): number {
  if (place.inner.page === place.region.page) {
    return regions.findLastIndex((region) => region.page === place.region.page && contains(region, place.region));
  }
  const source = valueKey(textOf(pageRegion(place.inner.page)));
  return regions.findIndex((region) => trials.key(region) === source);
}

/**
 * Ways to choose the right one of several regions. Each lowers the prior, since other pages have other numbers of
 * them.
 */
function picksOf(
  regions: readonly Region[],
  index: number,
  place: Occurrence,
  sample: Sample,
  task: FieldTask,
): Partial<Proposal>[] {
  if (regions.length === 1) return [{}];
  const keys = regions.slice(0, MANY).map((region) => task.trials.key(region));
  const own = task.trials.key(regions[index]);
  const rivals = keys.filter((key) => key && key !== own).length;
  if (rivals === 0 && index < MANY) return [{}, ...task.many ? [{ steps: [{ nth: 1 }], prior: Trust.fair }] : []];
  if (task.many && sample.wanted.length > 1) return regions.length <= mostValues(sample) ? [{}] : [];
  const picks: Partial<Proposal>[] = [];
  const crowding = Trust.good * Trust.high ** (2 * Math.log2(rivals || 1));
  const listed = place.json !== undefined;
  if (keys.find(Boolean) === own) {
    picks.push({ steps: task.many ? [{ nth: 1 }] : [], prior: listed ? Trust.high : crowding, positional: !listed });
  } else if (index < MANY) {
    picks.push({
      steps: [{ nth: index + 1 }],
      prior: crowding * Trust.fair * Trust.high ** (index - 1),
      positional: true,
    });
  }
  if (index === regions.length - 1) {
    picks.push({ steps: [{ nth: -1 }], prior: crowding * Trust.fair, positional: true });
  }
  // No choice is needed if the cut that follows fails on the other regions.
  if (regions.length <= 2 * SOME && (task.many || own !== valueKey(place.text))) {
    picks.push({ prior: crowding * Trust.good });
  }
  if (regions.length <= MANY && !listed) picks.push(...formsOf(place.inner));
  return picks;
}

/** Narrowings of one holder to the sample's values in it. */
function cutsFor(holder: Region, place: Occurrence, sample: Sample): Proposal[] {
  if (holder.element?.source !== undefined) return [];
  const visible = holder.page === place.region.page;
  const search = visible ? undefined : new TextSearch(holder);
  const inside = sample.wanted.flatMap(({ everywhere, text }) => {
    if (search) return search.find(fold(text), 1);
    if (text === place.text) return [place.region];
    return everywhere.find(({ inner }) => inner.page === holder.page && contains(holder, inner))?.region ?? [];
  }).sort((a, b) => a.start - b.start);
  return inside.length > 0 ? narrowingsOf(holder, inside) : [];
}
