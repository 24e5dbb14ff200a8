/** A stretch of text, in UTF-16 code units; `end` is exclusive. */
export interface Span {
  /** Where it starts. */
  start: number;
  /** The first position after it. */
  end: number;
}
