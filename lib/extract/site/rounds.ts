/**
 * How a corpus learns its sites' templates, in three rounds:
 *
 * 1. Copies find each other, so that an article saved three times does not look like a template.
 * 2. The pages that are no copies count the class names and the texts that they share.
 * 3. Those counts give each box a place, and each page votes on its places.
 *
 * The only page of a site leaves after the first round. `tally.ts` does the same for pages in memory.
 */
import { greatestList, type Mergeable, sum } from "../../core/merges.ts";
import { type Context, type Merged, round } from "../../core/rounds.ts";
import { type Hash, hashText, mix } from "../../text/hash.ts";
import type { Sketch } from "./sketch.ts";
import { ballotOf, type SiteEvidence, VOTES } from "./votes.ts";

/** What the rounds need of a page. Text that was already extracted has neither part, and takes no part. */
export interface SiteNotes {
  /** The hash of its site, and of its id. */
  member?: { site: Hash; id: Hash };
  sketch?: Sketch;
}

/** The notes of a page of this site. */
export function siteNotesOf(site: string, id: string, sketch: Sketch): SiteNotes {
  return { member: { site: hashText(site), id: hashText(id) }, sketch };
}

/** The key of a hash within one site. */
export function keyOnSite(site: Hash, hash: number): Hash {
  return [mix(site[0] ^ hash), mix(site[1] + hash)];
}

/** Adds lists of {@link VOTES} numbers, column by column. */
const votesSum: Mergeable<Uint32Array> = {
  width: VOTES,
  write: (numbers, at, votes) => numbers.set(votes, at),
  read: (numbers, at) => numbers.subarray(at, at + VOTES),
  merge(numbers, into, from): void {
    for (let column = 0; column < VOTES; column++) numbers[into + column] += numbers[from + column];
  },
};

const findCopies = round({
  values: { pages: sum, chosen: greatestList(2) },
  keys({ notes: { member, sketch } }: Context<unknown, SiteNotes>, emit): void {
    if (!member || !sketch) return;
    emit(member.site, { pages: 1 });
    for (const print of sketch.fingerprints) emit(keyOnSite(member.site, print), { chosen: member.id });
  },
});

/** A page of a site that has others. A copy reads what the others give, and gives nothing. */
interface SiteMember {
  isVoter: boolean;
}

const ONE_PAGE = { pages: 1 };

const countMarks = round({
  follows: findCopies,
  values: { pages: sum },
  keys(context, emit): SiteMember | undefined {
    const { merged } = context;
    if (merged.size === 0 || merged.at(0).pages < 2) return undefined;
    const { site, id } = context.notes.member!;
    const isVoter = [1, 2].every((key) => merged.at(key).chosen[0] === id[0] && merged.at(key).chosen[1] === id[1]);
    for (const mark of context.notes.sketch!.marks) emit(keyOnSite(site, mark), isVoter ? ONE_PAGE : undefined);
    return { isVoter };
  },
});

/** What a page carries from the last round to its verdict. */
type Voted = Omit<SiteEvidence, "totals">;

/** The last round. */
export const castVotes = round({
  follows: countMarks,
  values: { votes: votesSum },
  keys(context, emit): Voted | undefined {
    const { merged, state } = context;
    if (!state || merged.at(0).pages < 2) return undefined;
    const { member, sketch } = context.notes, counts = new Uint32Array(sketch!.marks.length);
    for (let mark = 0; mark < counts.length; mark++) counts[mark] = merged.at(mark).pages;
    const { places, placeOfBox, votes } = ballotOf(sketch!, counts);
    for (let place = 0; place < places.length; place++) {
      const vote = state.isVoter ? { votes: votes.subarray(place * VOTES, (place + 1) * VOTES) } : undefined;
      emit(keyOnSite(member!.site, places[place]), vote);
    }
    return { counts, places, placeOfBox };
  },
});

/** What a page learnt from its site, after the last round. It is undefined for the only page of a site. */
export function evidenceOf(voted: Voted | undefined, merged: Merged<{ votes: Uint32Array }>): SiteEvidence | undefined {
  if (!voted) return undefined;
  const totals = new Uint32Array(voted.places.length * VOTES);
  for (let place = 0; place < voted.places.length; place++) totals.set(merged.at(place).votes, place * VOTES);
  return { ...voted, totals };
}
