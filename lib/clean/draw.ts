import * as z from "zod";
import { type Document, siteOf } from "../core/document.ts";
import type { Emit, Merged } from "../core/rounds.ts";
import { hashText } from "../text/hash.ts";

/** What is drawn: single pages, or the pages of a site together. */
export type Unit = "page" | "site";

/** The schema of a {@link Unit}. */
export const unit: z.ZodType<Unit> = z.enum(["page", "site"]);

/** The schema of a seed. */
export const seed: z.ZodType<number> = z.int().default(0);

/** Enough that the two lots at the edge of a draw differ, even among a billion. */
const BITS = 48;

/** A lot's place in a seeded shuffle of all the lots. */
export interface Turn {
  /** The weight of the lots that come before it. */
  before: number;
  total: number;
}

/** The name of the lot that a document is drawn with. */
export function lotOf(document: Document, by: Unit): string {
  return by === "site" ? siteOf(document) : document.id;
}

/**
 * Emits the keys from which a lot learns its place, with no sort. Lots are in the order of their hashes, so those before
 * it are the ones that share a prefix of its hash and then have a 0 where it has a 1. Returns the hash's bits.
 */
export function emitLot(emit: Emit<{ weight: number }>, lot: string, seed: number, weight: number): string {
  const bits = hashText(`${seed} ${lot}`).map((half) => half.toString(2).padStart(32, "0")).join("").slice(0, BITS);
  emit("total", { weight });
  for (let length = 0; length < BITS; length++) {
    emit(hashText(bits, 0, length), { weight: bits[length] === "0" ? weight : 0 });
  }
  return bits;
}

/** Reads the answers to {@link emitLot}. */
export function placeOf(merged: Merged<{ weight: number }>, bits: string): Turn {
  let before = 0;
  for (let length = 0; length < BITS; length++) if (bits[length] === "1") before += merged.at(1 + length).weight;
  return { before, total: merged.at(0).weight };
}
