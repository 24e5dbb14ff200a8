/** The site's three rounds, for pages that are all in memory. `rounds.ts` has the runner do the same for a corpus. */
import type { Sketch } from "./sketch.ts";
import { ballotOf, sharesTemplate, type SiteEvidence, VOTES } from "./votes.ts";

/** What the pages of one site add up to. */
export interface SiteTally {
  /** Whether each page votes. A copy of an earlier page does not. */
  isVoter: boolean[];
  /** How many pages have each mark. */
  counts: Map<number, number>;
  /** The sum of the votes on each place. */
  totals: Map<number, Uint32Array>;
  /** What each page learns. It is undefined for a page that has no template in common with others. */
  evidence: (SiteEvidence | undefined)[];
}

/** Counts the marks and the votes of a site's pages. */
export function tally(sketches: readonly Sketch[]): SiteTally {
  const prints = new Set<number>(), counts = new Map<number, number>(), totals = new Map<number, Uint32Array>();
  const isVoter = sketches.map(({ fingerprints }) => {
    const isNew = !fingerprints.some((print) => prints.has(print));
    for (const print of fingerprints) prints.add(print);
    return isNew;
  });
  for (const { marks } of sketches.filter((_, page) => isVoter[page])) {
    for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  }
  const ballots = sketches.map((sketch, page) => {
    const own = new Uint32Array(sketch.marks.length).map((_, mark) => counts.get(sketch.marks[mark]) ?? 0);
    const { places, placeOfBox, votes } = ballotOf(sketch, own);
    places.forEach((place, index) => {
      const total = totals.getOrInsertComputed(place, () => new Uint32Array(VOTES));
      for (let column = 0; isVoter[page] && column < VOTES; column++) total[column] += votes[index * VOTES + column];
    });
    return { counts: own, places, placeOfBox, totals: votes };
  });
  for (const ballot of ballots) {
    ballot.places.forEach((place, index) => ballot.totals.set(totals.get(place)!, index * VOTES));
  }
  return {
    isVoter,
    counts,
    totals,
    evidence: ballots.map((ballot, page) => sharesTemplate(sketches[page], ballot) ? ballot : undefined),
  };
}
