/** What the model has learned about each token: the parts of class names, and the words of the text. */

/** The kinds of page that the model tells apart, since a comment is clutter on one and content on another. */
export const PAGE_KINDS = ["article", "forum", "product", "collection", "listing", "service", "documentation"] as const;
/** The index of the kind on which little but the template is clutter. */
export const DOCUMENTATION: number = PAGE_KINDS.indexOf("documentation");

/** The roles that class names and tags announce. Column `role` holds an index into this, plus one. */
// deno-fmt-ignore
export const ROLES = [
  "navigation", "header", "footer", "aside", "comment", "related", "share", "consent", "signup", "advert", "byline",
  "caption", "hidden", "content", "article", "main", "product", "post", "form", "panel", "review", "signature",
  "title", "price", "filter", "quote", "summary", "dialog",
] as const;

/** A role that class names and tags announce. */
export type NameRole = typeof ROLES[number];

/** One bit for each of these roles, by its index in {@link ROLES}. */
export function roleBits(...roles: NameRole[]): number {
  return roles.reduce((bits, role) => bits | 1 << ROLES.indexOf(role), 0);
}

/** What words of the text announce, in any language. For a word, column `role` holds an index into this, plus one. */
export const CUES = ["pointer", "signup", "share", "credit", "legal", "comment", "shop", "reader"] as const;

/**
 * The columns of a token's row. `ownWeight` is for a name on a box that holds one unit, and for a unit's first
 * word. The page kinds follow `kinds`.
 */
export const Column = { weight: 0, ownWeight: 1, role: 2, kinds: 3 } as const;
export const COLUMNS: number = Column.kinds + PAGE_KINDS.length;
/** A stored weight is this many times its value in log odds. */
export const WEIGHT_SCALE = 40;

/** Few enough slots to stay in the processor's cache, and enough that most lookups read one. */
const SLOT_BITS = 16;

/** A table from a token's hash to its row. Row 0 is all zeros, and stands for every unknown token. */
export class Vocabulary {
  private readonly slots = new Uint16Array(1 << SLOT_BITS);

  /** `rows` has {@link COLUMNS} values for each of `hashes`, of which there are at most 32,768. */
  constructor(readonly hashes: Int32Array, readonly rows: Int8Array) {
    for (let row = 1; row < hashes.length; row++) this.slots[slotOf(this.slots, hashes, hashes[row])] = row;
  }

  /** Writes the row of each of the first `count` of `tokens` to `found`. */
  lookUp(tokens: Int32Array, count: number, found: Int32Array): Int32Array {
    const { slots, hashes } = this;
    for (let token = 0; token < count; token++) found[token] = slots[slotOf(slots, hashes, tokens[token])];
    return found;
  }
}

function slotOf(slots: Uint16Array, hashes: Int32Array, hash: number): number {
  let slot = Math.imul(hash, 0x9e3779b1) >>> 32 - SLOT_BITS;
  // One test for both ways out, since whether a token is known cannot be predicted.
  while (+(slots[slot] !== 0) & +(hashes[slots[slot]] !== hash)) slot = slot + 1 & (1 << SLOT_BITS) - 1;
  return slot;
}
