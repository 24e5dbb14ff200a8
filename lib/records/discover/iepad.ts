/**
 * IEPAD (Chang and Lui, 2001) finds records with no labels. It spells a page as its tags, finds the repeats that come
 * at regular, close intervals, and aligns the stretches between them into a pattern whose texts are the fields.
 *
 * @module
 */
import type { FlatPage, PageElement } from "../page/page.ts";
import { pageRegion, type Region, textOf } from "../page/region.ts";
import { tokensOf } from "../page/tokens.ts";
import { median } from "../numbers.ts";
import { align } from "./alignment.ts";
import { maximalRepeats } from "./repeats.ts";

/** One tag, or all the text between two tags. */
interface PageSymbol extends Region {
  symbol: number;
  depth: number;
  opens?: PageElement;
}

/** The stretches of a page between the places of one repeat. */
export type Stretches = PageSymbol[][];

const TEXT = 0;
/** The fewest symbols of a repeat, and the fewest records of a list. */
const LEAST = 3;
/** The most that the gaps between places may vary: their standard deviation over their mean. */
const MAX_IRREGULARITY = 0.7;
/** How much of the stretch that it regions a repeat must fill. */
const DENSITY = [0.2, 1.5];
const MAX_ALIGNED = 600;
const MAX_LISTS = 30;
const STYLING = /^(b|i|u|em|strong|font|br|wbr|img|script|style)$/;

/** A page as symbols. Leaving out the tags that only style text makes records with different emphasis alike. */
function encode(page: FlatPage, styling: boolean): PageSymbol[] {
  const symbols = new Map<string, number>();
  const pieces: PageSymbol[] = [];
  let depth = 0;
  for (const { kind, text, start, end, element } of tokensOf(pageRegion(page))) {
    if (kind === "attribute" || (element && !styling && STYLING.test(element.name))) continue;
    if (element) {
      if (!symbols.has(text)) symbols.set(text, symbols.size + 1);
      const opens = kind === "open" ? element : undefined;
      pieces.push({ page, start, end, symbol: symbols.get(text)!, depth: opens ? depth++ : --depth, opens });
    } else if (pieces.at(-1)?.symbol === TEXT) pieces.at(-1)!.end = end;
    else pieces.push({ page, start, end, symbol: TEXT, depth, opens: undefined });
  }
  return pieces;
}

function gapsOf(positions: readonly number[]): number[] {
  return positions.slice(1).map((position, index) => position - positions[index]);
}

/** The places of a repeat, parted wherever a gap is far longer than most. */
function clusters(positions: readonly number[]): number[][] {
  const usual = median(gapsOf(positions));
  const parts: number[][] = [];
  positions.forEach((position, index) => {
    if (index > 0 && position - positions[index - 1] <= 4 * usual) parts.at(-1)!.push(position);
    else parts.push([position]);
  });
  return parts.filter((part) => part.length >= LEAST);
}

function isRegularAndDense(positions: readonly number[], length: number): boolean {
  const gaps = gapsOf(positions);
  const mean = (positions.at(-1)! - positions[0]) / gaps.length;
  const deviation = Math.sqrt(gaps.reduce((sum, gap) => sum + (gap - mean) ** 2, 0) / gaps.length);
  return deviation / mean <= MAX_IRREGULARITY && length / mean >= DENSITY[0] && length / mean <= DENSITY[1];
}

/** A repeat may start in mid-record. Each place moves back to the outermost tag since the place before it. */
function cut(pieces: readonly PageSymbol[], positions: readonly number[], length: number): Stretches {
  const usual = median(gapsOf(positions));
  const outermost = (from: number, to: number): number => {
    let best = to;
    for (let at = to; at >= Math.max(0, from); at--) {
      if (pieces[at].opens && (!pieces[best].opens || pieces[at].depth < pieces[best].depth)) best = at;
    }
    return best;
  };
  const inner = positions.slice(1).map((position, index) => outermost(positions[index] + 1, position));
  const { depth, symbol } = pieces[inner[0]];
  const isStart = (at: number): boolean => pieces[at].depth === depth && pieces[at].symbol === symbol;
  // The repeat may also start with the end of the record before, or of whatever precedes the list.
  let first = positions[0];
  while (first > 0 && first > positions[0] - usual && pieces[first].depth >= depth && !isStart(first)) first--;
  const starts = isStart(first) ? [first, ...inner] : inner;
  let end = starts.at(-1)! + 1;
  const limit = Math.min(pieces.length, Math.max(positions.at(-1)! + length, starts.at(-1)! + usual));
  while (
    end < pieces.length &&
    (pieces[end].depth > depth || (pieces[end].depth === depth && (end < limit || !pieces[end].opens)))
  ) end++;
  return starts.map((start, index) => pieces.slice(start, starts[index + 1] ?? end));
}

/** The lists of a page, those that hold most text first. */
export function repeatedStretches(page: FlatPage): Stretches[] {
  const lists = [true, false].flatMap((styling) => {
    const pieces = encode(page, styling);
    let total = 0;
    const textBefore = pieces.map(({ symbol, start, end }) => total += symbol === TEXT ? end - start : 0);
    return maximalRepeats(pieces.map(({ symbol }) => symbol), LEAST).flatMap(({ positions, length }) =>
      clusters(positions).filter((part) => isRegularAndDense(part, length)).map((part) => {
        const text = (textBefore[part.at(-1)!] - textBefore[part[0]]) * part.length / (part.length - 1);
        return { text, count: part.length, cut: () => cut(pieces, part, length) };
      })
    );
  });
  // Of two ways to cut the same text, the one with more stretches wins, since the other has two records in each.
  const worth = ({ text, count }: typeof lists[number]): number => text * (1 - 1 / count) * count ** 0.1;
  return lists.filter(({ text }) => text > 0).sort((a, b) => worth(b) - worth(a)).slice(0, MAX_LISTS)
    .map((list) => list.cut());
}

/** The part of the page that a stretch covers. */
export function regionOfStretch(stretch: Stretches[number]): Region {
  return { page: stretch[0].page, start: stretch[0].start, end: stretch.at(-1)!.end };
}

/** A row for each stretch, with a field for each column of the aligned pattern that holds text or a link. */
export function alignedRows(stretches: Stretches): Record<string, string>[] {
  const kept = stretches.map((stretch) => stretch.slice(0, MAX_ALIGNED));
  const cells = align(kept.map((stretch) => stretch.map(({ symbol }) => symbol))).map((columns, row) =>
    kept[row].flatMap((piece, index) => {
      const value = piece.symbol === TEXT ? textOf(piece) : piece.opens?.attributes.href;
      return value ? [{ column: columns[index], value }] : [];
    })
  );
  const columns = [...new Set(cells.flat().map(({ column }) => column))].sort((a, b) => a - b);
  const names = new Map(columns.map((column, index) => [column, `field${index + 1}`]));
  return cells.map((row) => Object.fromEntries(row.map(({ column, value }) => [names.get(column), value])));
}
