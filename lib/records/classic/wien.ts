// WIEN (Kushmerick, Weld and Doorenbos, 1997): literal delimiters round each field, and a head and a tail if needed.
import { UsageError } from "../../core/errors.ts";
import type { Learner } from "../locate/learner.ts";
import { commonSymbol } from "../page/taxonomy.ts";
import { delimiterEdges, type Delimiters, type Frame } from "./automaton.ts";
import { type ExampleToken, fieldsOf, type TokenExample, type TokenRange, trainingOf, valuesOf } from "./examples.ts";
import { USE_DEFAULT } from "./failure.ts";
import { type Edge, fires } from "../steps/machine.ts";
import { machineCatalog } from "./machine_catalog.ts";

/** A value, or the gap before one. */
interface TokenSpan extends TokenRange {
  tokens: readonly ExampleToken[];
}

type Delimiter = Pick<Edge, "left" | "right">;

const LONGEST_DELIMITER = 30;
const LONGEST_LANDMARK = 3;

/** Learns an LR wrapper: a left and a right delimiter for each field. */
export const learnLr: Learner = wienLearner("LR");

/** Learns an HLRT wrapper, with a head or a tail only where the delimiters alone would read too much. */
export const learnHlrt: Learner = wienLearner("HLRT");

function wienLearner(kind: "LR" | "HLRT"): Learner {
  const none = (why: string): never => {
    throw new UsageError(`No ${kind} wrapper exists for these examples: ${why}. ${USE_DEFAULT}`);
  };
  return (labelled, options) => {
    const { pages, many, lists } = trainingOf(labelled, options.many);
    const records = pages.flatMap(({ items }) => items);
    const orders = new Set(records.map((record) => valuesOf(record).map(({ field }) => field).join(", ")));
    const order = valuesOf(records[0]).map(({ field }) => field);
    if (orders.size > 1 || order.length > fieldsOf(records).length) {
      const found = [...orders].slice(0, 2).map((fields) => `(${fields})`).join(" and ");
      none(`every record must have each field once, in one order, and these have ${found}`);
    }
    let frame: Frame | undefined;
    const fields = order.map((field, index): Delimiters => {
      const { values, gaps } = stretchesOf(pages, index, order.length);
      const close = closers(values).find((context) => values.every((value) => firesFirstAtEnd(context, value)));
      const open = openers(gaps).find((context) => {
        if (index > 0) return gaps.every((gap) => firesFirstAtEnd(context, gap));
        frame = frameFor(context, pages, many);
        return frame && (kind === "HLRT" || !(frame.head || frame.tail));
      });
      return {
        field,
        open: open ?? none(`nothing stands before every "${field}" and nowhere else that is searched`),
        close: close ?? none(`nothing stands after every "${field}" and inside none`),
      };
    });
    return machineCatalog(delimiterEdges(fields, many, frame), many, lists);
  };
}

function stretchesOf(
  pages: readonly TokenExample[],
  index: number,
  width: number,
): Record<"values" | "gaps", TokenSpan[]> {
  const all = pages.flatMap(({ tokens, items }) =>
    items.flatMap(valuesOf).map(({ from, to }, place, row) => ({
      value: { tokens, from, to },
      gap: { tokens, from: row[place - 1]?.to ?? 0, to: from },
    })).filter((_, place) => place % width === index)
  );
  return { values: all.map(({ value }) => value), gaps: all.map(({ gap }) => gap) };
}

/** The literals that stand, in every stretch, this many tokens from its end, up to the first offset with none. */
function shared(stretches: readonly TokenSpan[], offsets: readonly number[]): string[] {
  const symbols: string[] = [];
  for (const offset of offsets) {
    const column = stretches.map(({ tokens, from, to }) => to + offset >= from ? tokens[to + offset] : undefined);
    if (!column.every((token) => token !== undefined)) break;
    // An attribute's name is literal text too, whatever its value.
    const symbol = column[0].kind === "attribute" && column[0].symbols[0] !== column[0].text
      ? commonSymbol(column).replace(/=.*/s, "")
      : commonSymbol(column);
    if (/^\$./.test(symbol)) break;
    symbols.push(symbol);
  }
  return symbols;
}

const COUNTING = Array.from({ length: LONGEST_DELIMITER }, (_, count) => count);

/** The name of the attribute at this offset in every stretch, where a value is an attribute. */
function attributeAt(stretches: readonly TokenSpan[], offset: number): string[] | undefined {
  const symbols = shared(stretches, [offset]);
  return /^@./.test(symbols[0] ?? "") ? symbols : undefined;
}

/** The candidate left delimiters: what all the gaps end with, shortest first. */
function openers(gaps: readonly TokenSpan[]): Delimiter[] {
  const suffix = shared(gaps, COUNTING.map((count) => -1 - count)).reverse();
  const right = attributeAt(gaps, 0);
  const contexts = suffix.map((_, count) => ({ left: suffix.slice(-1 - count), ...right && { right } }));
  return right ? [{ right }, ...contexts] : contexts;
}

/** The candidate right delimiters: what all the values are followed by, shortest first. */
function closers(values: readonly TokenSpan[]): Delimiter[] {
  const left = attributeAt(values, -1);
  return left
    ? [{ left }]
    : shared(values, COUNTING).map((_, count, prefix) => ({ right: prefix.slice(0, count + 1) }));
}

/** Where a context first matches in a stretch, or else `Infinity`. */
function firstFiring(context: Delimiter, { tokens, from, to }: TokenSpan): number {
  for (let point = from; point <= to; point++) if (fires(context, tokens, from, point)) return point;
  return Infinity;
}

function firesFirstAtEnd(context: Delimiter, stretch: TokenSpan): boolean {
  return firstFiring(context, stretch) === stretch.to;
}

/** The head and the tail, either perhaps needless, that make `open` find the first field of every record. */
function frameFor(open: Delimiter, pages: readonly TokenExample[], many: boolean): Frame | undefined {
  const heads = pages.map(({ tokens, items }) => ({ tokens, from: 0, to: items[0]?.from ?? tokens.length }))
    .filter((_, index) => pages[index].items.length > 0);
  const between = pages.flatMap(({ tokens, items }) =>
    items.slice(1).map(({ from }, index) => ({ tokens, from: items[index].to, to: from }))
  );
  const tails = pages.filter(({ partial, items }) => many && !partial && items.length > 0)
    .map(({ tokens, items }) => ({ tokens, from: items.at(-1)!.to, to: tokens.length }));
  if (!between.every((gap) => firesFirstAtEnd(open, gap))) return undefined;

  // The head must end after the last false start.
  const afterFalseStarts = heads.map((head) => {
    let point = head.to - 1;
    while (point >= 0 && !fires(open, head.tokens, 0, point)) point--;
    const length = open.left?.length ?? 0;
    return { ...head, least: point < 0 ? 0 : point - length + 1, most: head.to - length };
  });
  const frame: Frame = {};
  if (afterFalseStarts.some(({ least }) => least > 0)) {
    frame.head = landmarkIn(afterFalseStarts, []);
    if (!frame.head) return undefined;
  }
  // The tail must end before the next false start, and not stand before any record.
  const beforeFalseStarts = tails.map((tail) => ({ ...tail, least: 0, most: firstFiring(open, tail) - 1 }));
  if (beforeFalseStarts.some(({ most }) => most < Infinity)) {
    const searched = heads.map((head) => ({ ...head, from: firstFiring({ left: frame.head }, head) }));
    frame.tail = landmarkIn(beforeFalseStarts, [...searched, ...between]);
    if (!frame.tail) return undefined;
  }
  return frame;
}

/** A few tokens whose first match in each stretch ends from `least` to `most`, and that are in none of `barred`. */
function landmarkIn(
  stretches: readonly (TokenSpan & { least: number; most: number })[],
  barred: readonly TokenSpan[],
): string[] | undefined {
  const [wanted, unwanted] = [stretches.map(firstEnds), barred.map(firstEnds)];
  const fits = (key: string): boolean =>
    stretches.every(({ least, most }, index) => wanted[index].get(key)! >= least && wanted[index].get(key)! <= most) &&
    !unwanted.some((ends) => ends.has(key));
  // Start tags are preferred: wording changes more often, and an end tag may be left out. A tie goes to the nearest.
  const costOf = (symbol: string): number => /^<\/./.test(symbol) ? 1.5 : /^[<@]./.test(symbol) ? 1 : 4;
  const candidates = [...wanted[0].keys()].filter(fits).map((key) => key.split("\0"))
    .map((symbols) => ({ symbols, cost: symbols.reduce((sum, symbol) => sum + costOf(symbol), 0) }));
  const isHead = stretches[0].from === 0;
  return (isHead ? candidates.reverse() : candidates).sort((a, b) => a.cost - b.cost)[0]?.symbols;
}

/** Where each short run of literal tokens first ends. */
function firstEnds({ tokens, from, to }: TokenSpan): Map<string, number> {
  const ends = new Map<string, number>();
  for (let end = from + 1; end <= to; end++) {
    for (let start = end - 1; start >= Math.max(from, end - LONGEST_LANDMARK); start--) {
      if (tokens[start].symbols[0] !== tokens[start].text) break;
      const key = tokens.slice(start, end).map(({ text }) => text).join("\0");
      if (!ends.has(key)) ends.set(key, end);
    }
  }
  return ends;
}
