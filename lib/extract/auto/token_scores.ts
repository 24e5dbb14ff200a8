/** What the vocabulary makes of a page's class names and words. Scores are log odds of being content. */
import { Claim } from "./claims.ts";
import { totalIn, unitsIn } from "./outline.ts";
import type { PageReading } from "./reading.ts";
import { floats, integers } from "./scratch.ts";
import { Column, COLUMNS, PAGE_KINDS, type Vocabulary, WEIGHT_SCALE } from "./vocabulary.ts";
import type { HashedTokens } from "./wording.ts";

/** The scores of each box's names. */
interface NameScores {
  /** The sum, least and greatest of the scores of the names from the root down to it. */
  inherited: Float32Array;
  worst: Float32Array;
  best: Float32Array;
  /** The score of its names and its ancestors', as far up as they hold a single unit. */
  own: Float32Array;
  /** A bit for each of `ROLES` that it announces itself. */
  roles: Int32Array;
  /** The nearest of itself and its ancestors that announces a role, else 0. */
  roleBox: Int32Array;
}

/** The scores of each unit's words. */
interface WordScores {
  worded: Float32Array;
  /** The running total of `worded`. */
  wordedBefore: Float32Array;
  /** Four bits for each of `CUES`: how many of its words give that cue. */
  cues: Int32Array;
  /** The share of the page's words that the vocabulary has, which tells how far their scores can be trusted. */
  known: number;
}

/** The scores of a page's tokens. */
export interface TokenScores extends NameScores, WordScores {
  /** The page's score for each of `PAGE_KINDS`. */
  kinds: Float32Array;
}

/** Only units of so few tokens, the labels and buttons, tell the kind of a page. */
export const LABEL_TOKENS = 5;

const UNIT = 1 / WEIGHT_SCALE;
const { weight: WEIGHT, ownWeight: OWN_WEIGHT, role: ROLE, kinds: KINDS } = Column;

/** The tokens for the words of a page's declared type and address, kept apart from the same words in its text. */
export function kindClaims({ claims: { hashes, starts } }: PageReading): Int32Array {
  return hashes.subarray(starts[Claim.kind], starts[Claim.kind + 1]).map((word) => word ^ 0x5bd1e995);
}

/** How much each of a box's names counts: less when it has many, and less when it holds most of the page. */
export function nameWeight({ boxes, names: { starts }, measures: { sizeBefore } }: PageReading, box: number): number {
  const share = totalIn(boxes, box, sizeBefore) / sizeBefore[sizeBefore.length - 1];
  const fourth = share * share * share * share;
  return (1 - fourth * fourth) * 2 / Math.sqrt(3 + starts[box + 1] - starts[box]);
}

/** Looks up every token of a page. */
export function scoreTokens(reading: PageReading, vocabulary: Vocabulary): TokenScores {
  const rowsOf = ({ hashes, starts }: HashedTokens): Int32Array => {
    const count = starts[starts.length - 1];
    return vocabulary.lookUp(hashes, count, integers(count));
  };
  const names = rowsOf(reading.names), words = rowsOf(reading.wording.tokens);
  const { inherited, worst, best, own, roles, roleBox } = scoreNames(reading, names, vocabulary.rows);
  const { worded, wordedBefore, cues, known } = scoreWords(reading, words, vocabulary.rows);
  const kinds = scoreKinds(reading, names, words, vocabulary);
  return { inherited, worst, best, own, roles, roleBox, worded, wordedBefore, cues, known, kinds };
}

function scoreNames(reading: PageReading, found: Int32Array, rows: Int8Array): NameScores {
  const { boxes, names: { starts } } = reading, { count } = boxes;
  const inherited = floats(count), worst = floats(count), best = floats(count), own = floats(count);
  const roles = integers(count), roleBox = integers(count);
  for (let box = 1; box < count; box++) {
    let weight = 0, ownWeight = 0, roleBits = 0;
    for (let token = starts[box]; token < starts[box + 1]; token++) {
      const at = found[token] * COLUMNS;
      weight += rows[at + WEIGHT];
      ownWeight += rows[at + OWN_WEIGHT];
      roleBits |= 1 << rows[at + ROLE];
    }
    const above = boxes.parent[box], scale = nameWeight(reading, box) * UNIT, named = weight * scale;
    inherited[box] = inherited[above] + named;
    worst[box] = Math.min(worst[above], named);
    best[box] = Math.max(best[above], named);
    if (unitsIn(boxes, box) === 1) own[box] = own[above] + ownWeight * scale;
    if (scale > 0) roles[box] = roleBits >> 1;
    roleBox[box] = roles[box] === 0 ? roleBox[above] : box;
  }
  return { inherited, worst, best, own, roles, roleBox };
}

function scoreWords({ wording: { tokens: { starts } } }: PageReading, found: Int32Array, rows: Int8Array): WordScores {
  const count = starts.length - 1, worded = floats(count), wordedBefore = floats(count + 1), cues = integers(count);
  let known = 0;
  for (let unit = 0; unit < count; unit++) {
    const from = starts[unit], to = starts[unit + 1];
    let weight = 0;
    for (let token = from; token < to; token++) {
      const at = found[token] * COLUMNS, shift = 4 * (rows[at + ROLE] - 1);
      if (shift >= 0 && (cues[unit] >> shift & 15) < 15) cues[unit] += 1 << shift;
      weight += rows[at + (token === from ? OWN_WEIGHT : WEIGHT)];
      known += +(at !== 0);
    }
    worded[unit] = weight * UNIT / Math.sqrt(to - from);
    wordedBefore[unit + 1] = wordedBefore[unit] + worded[unit];
  }
  return { worded, wordedBefore, cues, known: known / (found.length + 1) };
}

/** The page's kind is told by the distinct tokens among its names, its labels and its claims. */
function scoreKinds(reading: PageReading, names: Int32Array, words: Int32Array, vocabulary: Vocabulary): Float32Array {
  const { starts } = reading.wording.tokens, { rows } = vocabulary, claims = kindClaims(reading);
  const seen = integers((vocabulary.hashes.length >> 5) + 1), totals = integers(PAGE_KINDS.length);
  let distinct = 0;
  const add = (found: Int32Array, from: number, to: number): void => {
    for (let token = from; token < to; token++) {
      const row = found[token], bit = 1 << (row & 31);
      if (row === 0 || seen[row >> 5] & bit) continue;
      seen[row >> 5] |= bit;
      distinct++;
      for (let kind = 0; kind < totals.length; kind++) totals[kind] += rows[row * COLUMNS + KINDS + kind];
    }
  };
  add(names, 0, names.length);
  add(vocabulary.lookUp(claims, claims.length, claims), 0, claims.length);
  for (let unit = 0; unit < starts.length - 1; unit++) {
    if (starts[unit + 1] - starts[unit] <= LABEL_TOKENS) add(words, starts[unit], starts[unit + 1]);
  }
  const kinds = floats(PAGE_KINDS.length);
  for (let kind = 0; kind < kinds.length; kind++) kinds[kind] = totals[kind] * UNIT / Math.sqrt(distinct + 1);
  return kinds;
}
