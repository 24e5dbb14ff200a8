import type { Block, Container } from "../core/blocks.ts";

/** A container with what it holds. */
export interface Branch {
  /** The list, item, quotation, note or table. */
  container: Container;
  /** Its blocks and containers, in order. */
  parts: OutlineNode[];
}

/** A node of a document's tree. */
export type OutlineNode = Block | Branch;

/** Each level indents every line within it, so what nests deeper is written at this depth. */
const DEEPEST = 8;

/** The blocks as a tree of their containers. */
export function outlineOf(blocks: readonly Block[]): OutlineNode[] {
  const outline: OutlineNode[] = [];
  const paths = new Map<Container | undefined, Container[]>([[undefined, []]]);
  const pathTo = (container: Container | undefined): Container[] => {
    if (!paths.has(container)) paths.set(container, extended(pathTo(container!.parent), container!));
    return paths.get(container)!;
  };

  for (const block of blocks) {
    let parts = outline;
    const path = pathTo(block.parent);
    // What stands in a list but in no item, or in a table but in no cell, interrupts it.
    const innermost = path.at(-1)?.kind;
    const isStray = innermost === "list" || (innermost === "table" && !block.cell);
    for (const container of isStray ? path.slice(0, -1) : path) {
      const last = parts.at(-1);
      if (!last || !isBranch(last) || last.container !== container) parts.push({ container, parts: [] });
      parts = (parts.at(-1) as Branch).parts;
    }
    parts.push(block);
  }
  return outline;
}

/** The path to a container, given that to its parent. On a path, a list is followed only by an item, and a table by nothing. */
function extended(outer: readonly Container[], container: Container): Container[] {
  const innermost = outer.at(-1)?.kind;
  const isItem = container.kind === "item";
  const path = innermost === "table" || (innermost === "list" && !isItem) ? outer.slice(0, -1) : [...outer];
  const depth = path.filter(({ kind }) => kind !== "list").length;
  if (depth >= DEEPEST && container.kind !== "table") return path;
  if (isItem && innermost !== "list") path.push({ kind: "list" });
  return [...path, container];
}

/** Whether a part is a container. */
export function isBranch(part: OutlineNode): part is Branch {
  return "container" in part;
}

/** A list's items, parted wherever their numbers jump. A new list starts there, so that each item keeps its number. */
export function runsOf(list: Branch): Branch[][] {
  const runs: Branch[][] = [];
  let expected: number | undefined = NaN;
  for (const item of list.parts as Branch[]) {
    const { number } = item.container;
    if (number !== expected) runs.push([]);
    runs.at(-1)!.push(item);
    expected = number === undefined ? undefined : number + 1;
  }
  return runs;
}

/** A footnote's block without the label that plain text puts before it. */
export function withoutLabel(block: Block, text: string): Block {
  const [first] = block.marks;
  const isLabel = first?.kind === "noteMarker" && first.start === block.start && first.target === block.parent?.label;
  if (!isLabel) return block;
  const start = first.end < block.end && text[first.end] === " " ? first.end + 1 : first.end;
  return { ...block, start, marks: block.marks.slice(1) };
}
