/**
 * Invents the rest of a real page's site, as sketches: the same template round other content. The labelled sets have
 * thousands of real news, blog, forum and shop templates, but hardly ever two pages of one.
 */
import { oddsOf, probabilityOf } from "../../../lib/extract/auto/forest.ts";
import { placesIn } from "../../../lib/extract/site/places.ts";
import type { Sketch } from "../../../lib/extract/site/sketch.ts";
import { Flag } from "../../../lib/extract/scan/tags.ts";
import type { SketchedPage } from "../fit_site.ts";
import type { Dice } from "./dice.ts";

/** Other pages of the same site. The first may share most of its content, as a product in another colour does. */
export function siblingsOf(page: SketchedPage, dice: Dice): Sketch[] {
  const { sketch } = page, { scores, flags, size, linkShare } = sketch.judgement;
  const places = placesIn(sketch.boxes, sketch.names, sketch.names.map(() => 2), 2);
  const byPlace = Map.groupBy(scores.keys(), (unit) => places[sketch.box[unit]]);
  const isContent = (unit: number): boolean => (page.weights[unit] > 0 ? page.targets : scores)[unit] >= 0.5;

  // The chance that a sibling has a unit's text. Clutter may be fixed, as a menu is, or vary, as comments do.
  const chances = new Float32Array(scores.length);
  for (const units of byPlace.values()) {
    const isLong = units.some((unit) => size[unit] > 80), isFar = units.every((unit) => scores[unit] < 0.05);
    // A table of facts that a set's labels happen to leave out is no part of a template.
    const isData = units.every((unit) => flags[unit] & Flag.cell && linkShare[unit] < 0.5) && !isFar;
    const isFixed = !units.some(isContent) && !isData && dice.chance(isFar ? 0.7 : isLong ? 0.3 : 0.55);
    // Content may be shared too, but by a few pages: a size guide, or the options that some commands have.
    const often = isFixed ? dice.pick([isFar ? 0.4 : 0.8, 0.9, 1, 1]) : dice.pick([0, 0, 0, 0.15, 0.35]);
    for (const unit of units) {
      const isStock = dice.chance(flags[unit] & (Flag.heading | Flag.cell) && size[unit] < 30 ? 0.25 : 0.02);
      chances[unit] = isStock && !isFixed ? dice.pick([0.2, 0.5, 1]) : often;
    }
  }
  // A page model errs on some of a site's pages and not on others, so the siblings' scores lean to the truth.
  const truthfulness = dice.between(0, 50) / 100;
  const sibling = (_: unknown, index: number): Sketch => {
    const shared = index === 0 && dice.chance(0.3) ? dice.between(40, 95) / 100 : 0;
    const salt = dice.between(1, 2 ** 30), marks = sketch.marks.slice();
    const odds = scores.map((score) => Math.max(-7, Math.min(7, oddsOf(score))));
    for (const units of byPlace.values()) {
      const luck = dice.between(-100, 100) / 100, isShared = dice.chance(shared);
      for (const unit of units) {
        if (dice.chance(isShared ? 0.9 : chances[unit])) continue;
        marks[sketch.texts[unit]] ^= salt;
        if (dice.chance(0.9)) marks[sketch.openings[unit]] ^= salt;
        odds[unit] += luck + truthfulness * ((isContent(unit) ? 4 : -4) - odds[unit]);
      }
    }
    // Some small parts of the page are its own, and so in places that the sibling lacks.
    const { tag, firstUnit, endUnit } = sketch.boxes;
    const tags = tag.map((own, box) => endUnit[box] - firstUnit[box] < 8 && dice.chance(0.1) ? own && salt : own);
    const judgement = { ...sketch.judgement, scores: odds.map(probabilityOf) };
    return { ...sketch, judgement, marks, boxes: { ...sketch.boxes, tag: tags }, fingerprints: [salt, ~salt] };
  };
  return Array.from({ length: dice.pick([1, 2, 4, 8, 20]) }, sibling);
}
