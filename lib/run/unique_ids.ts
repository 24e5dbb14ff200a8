import { hashText } from "../text/hash.ts";
import { PairTable } from "../text/pair_table.ts";

/** The part of an id that numbering never changes. Only ids that share it can clash. */
export function stemOf(id: string): string {
  let end = id.length;
  while (end > 0 && "#0123456789".includes(id[end - 1])) end--;
  const mark = id.indexOf("#", end);
  return mark < 0 ? id : id.slice(0, mark);
}

/** Tells apart inputs that share an id. It keeps hashes, since a `Set` ends at 16 million strings. */
export class UniqueIds {
  readonly #claims = new PairTable();

  /** The id itself the first time, then `id#2`, `id#3` and so on. */
  claim(id: string): string {
    const occurrence = this.#claims.add(...hashText(id));
    // An input may itself be called "a#2".
    return occurrence === 1 ? id : this.claim(`${id}#${occurrence}`);
  }
}
