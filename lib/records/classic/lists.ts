// Labels say where values are, and not where a list or an item starts and ends. STALKER and multi-pass SoftMealy need
// to know, so it is worked out here from what divides the items.
import { UsageError } from "../../core/errors.ts";
import { type ExampleToken, partOf, type TokenExample, type TokenRange } from "./examples.ts";
import { USE_DEFAULT } from "./failure.ts";
import { splitTokens } from "../steps/items.ts";

/** Lists, taken apart. */
export interface CutLists {
  /** The landmark between two items. */
  divider: string[];
  /** Each example, with its whole list as its one item. */
  bodies: TokenExample[];
  /** Each list, with the stretches between dividers that hold its items. */
  pieces: TokenExample[];
  /** Each such stretch, with its item. Stretches that are known to hold none are here too. */
  items: TokenExample[];
}

const LONGEST_DIVIDER = 4;
/** How far before a list's only item its divider is looked for. */
const REACH = 12;

/** Finds the lists that hold the items of some examples. `name` is for the error when nothing divides them. */
export function cutLists(examples: readonly TokenExample[], name: string): CutLists {
  const divider = dividerOf(examples.filter(({ items }) => items.length > 0));
  if (!divider) throw new UsageError(`Nothing stands between all the ${name} and inside none of them. ${USE_DEFAULT}`);
  const cut: CutLists = { divider, bodies: [], pieces: [], items: [] };
  for (const example of examples) {
    const body = example.items.length > 0 ? bodyOf(example, divider) : undefined;
    cut.bodies.push({ tokens: example.tokens, items: body ? [body] : [] });
    if (!body) continue;
    const list = partOf(example, body, example.items, example.partial);
    const filled: TokenRange[] = [];
    for (const piece of splitTokens(list.tokens, divider)) {
      const items = list.items.filter(({ from }) => piece.from <= from && from < piece.to);
      if (items.length > 0) filled.push(piece);
      if (items.length > 0 || (piece.from < piece.to && !list.partial)) cut.items.push(partOf(list, piece, items));
    }
    cut.pieces.push({ ...list, items: filled });
  }
  return cut;
}

/** Turns examples of records into examples of one field of those records. */
export function fieldExamples(records: readonly TokenExample[], field: string): TokenExample[] {
  return records.map(({ tokens, items }) => ({ tokens, items: items[0]?.fields?.get(field) ?? [] }));
}

/** A landmark that is in every gap between items and in no item. The tag of an outer block is preferred. */
function dividerOf(lists: readonly TokenExample[]): string[] | undefined {
  const between = lists.flatMap(({ tokens, items }) =>
    items.slice(1).map(({ from }, index) => tokens.slice(items[index].to, from))
  );
  const [{ tokens, items: [{ from }] }] = lists;
  const gaps = between.length > 0 ? between : [tokens.slice(Math.max(0, from - REACH), from)];
  const insides = lists.flatMap(({ tokens, items }) => items.map(({ from, to }) => tokens.slice(from, to)));
  const shortest = gaps.reduce((best, gap) => gap.length < best.length ? gap : best);
  const candidates = shortest.flatMap((first, start) =>
    Array.from({ length: Math.min(LONGEST_DIVIDER, shortest.length - start) }, (_, extra) => {
      const run = shortest.slice(start, start + extra + 1);
      const height = between.length > 0 ? first.depth : 0;
      const cost = (first.breaks ? 0 : 100) + 10 * height + extra - start / shortest.length;
      const spelt = run.map(({ symbols }) => symbols[0]);
      const named = run.map(({ kind, symbols }) => kind === "attribute" ? symbols.at(-3)! : symbols[0]);
      return [{ landmark: spelt, cost }, { landmark: named, cost }];
    }).flat()
  );
  const isIn = (landmark: string[]) => (tokens: ExampleToken[]): boolean => splitTokens(tokens, landmark).length > 1;
  return candidates.sort((a, b) => a.cost - b.cost).map(({ landmark }) => landmark)
    .find((landmark) => gaps.every(isIn(landmark)) && !insides.some(isIn(landmark)));
}

/** From the divider before the first item to that after the last, within the element that holds the list. */
function bodyOf({ tokens, items, partial }: TokenExample, divider: readonly string[]): TokenRange {
  const [first, last] = [items[0], items.at(-1)!];
  const pieces = splitTokens(tokens, divider);
  const pieceOf = ({ from }: TokenRange): TokenRange => pieces.findLast((piece) => piece.from <= from)!;
  const mark = tokens[pieceOf(last).from - divider.length] ?? tokens[pieceOf(last).to];
  if (!mark || (!mark.element && !mark.breaks)) return { from: first.from, to: last.to };
  const depth = Math.min(
    mark.element && mark.kind === "attribute" ? mark.depth - 1 : mark.depth,
    tokens[first.from].depth,
  );
  const isOutside = (token: ExampleToken): boolean => token.depth < depth;
  let { from } = first, { to } = last;
  while (from > pieceOf(first).from && !isOutside(tokens[from - 1]) && !isBlockEnd(tokens[from - 1], depth)) from--;
  while (to < (partial ? tokens.length : pieceOf(last).to) && !isOutside(tokens[to])) to++;
  return { from, to };
}

/** Whether a heading or a paragraph that stands beside the list ends here. */
function isBlockEnd(token: ExampleToken, depth: number): boolean {
  return token.breaks && token.kind === "close" && token.depth === depth;
}
