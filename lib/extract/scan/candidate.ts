import { type PageSource, sourceBetween } from "./page.ts";

const TAG = /<(\/?)([a-z][^\s/<>]*)/gi;

/** How far to look for the end of a formula or a block of code, and for that of a button or a label. */
export const FAR = 1_000_000, NEAR = 20_000;

/**
 * The element that the scanner is about to open, when its tag does not settle how to read it. Its content is found by
 * looking ahead in the source. One object serves a whole scan.
 */
export class Candidate {
  tag = 0;
  /** Bits of `Role`. */
  roles = 0;
  /** Where its start tag lies in the source, and where the value of its `href` does. */
  from = 0;
  to = 0;
  hrefAt = 0;
  /** The bits of `Flag` in force round it. */
  outerFlags = 0;
  /** The tag and the roles of its parent. */
  parentTag = 0;
  parentRoles = 0;
  /** Whether its text would begin a block. */
  startsBlock = false;
  /** How many more characters may be searched, so that a page of unclosed elements costs only a few passes. */
  private allowance: number;

  constructor(readonly source: PageSource) {
    this.allowance = 8 * source.html.length;
  }

  get startTag(): string {
    return sourceBetween(this.source, this.from, this.to);
  }

  /** Where its end tag begins, or -1 if that is not within `reach`. */
  end(reach: number): number {
    const ahead = this.source.html.slice(this.from, this.from + Math.max(0, Math.min(reach, this.allowance)));
    let name: string | undefined, open = 0;
    TAG.lastIndex = 0;
    for (let tag; (tag = TAG.exec(ahead));) {
      if (tag[2] !== (name ??= tag[2])) continue;
      open += tag[1] ? -1 : 1;
      if (open > 0) continue;
      this.allowance -= tag.index;
      return this.from + tag.index < this.to ? -1 : this.from + tag.index;
    }
    this.allowance -= ahead.length;
    return -1;
  }

  /** The source inside it, with a character for each byte, if its end is within `reach`. */
  content(reach: number): string | undefined {
    const end = this.end(reach);
    return end < 0 ? undefined : this.source.html.slice(this.to, end);
  }

  /** The match of a sticky pattern at a place in the source. */
  matchAt(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.source.html);
  }
}
