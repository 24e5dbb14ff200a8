/**
 * Every number that the default learner is tuned by.
 *
 * @module
 */

/**
 * How likely something that a rule relies on is to hold on other pages. A rule's prior is the product of one grade for
 * each thing that it relies on.
 */
export const Trust = {
  /** The page says so itself, as a label does that reads like the field's name. This grade raises a prior. */
  confirmed: 1.25,
  /** It nearly always holds: an `id`, an `itemprop`, one more level of the tree. */
  high: 0.95,
  /** It usually holds: a class, a punctuation mark beside a value. */
  good: 0.8,
  /** It often holds: a heading's tag, a position, a word beside a value. */
  fair: 0.6,
  /** It is a guess: a generated class, a class for layout. */
  low: 0.4,
} as const;

/** A rule's precision on the examples is raised to this power, so that one wrong value in ten halves its weight. */
export const STRICTNESS = 6;

/** How many alternatives the search follows at each point. They bound the time that learning takes. */
export const FEW = 4, SOME = 8, MANY = 60;

/** How far from a value a landmark may stand, in characters of the stream. */
export const NEARBY = 300;

/** A text of more characters than this is prose, and a shorter one may be a name, a label or a figure. */
export const SHORT = 60;
