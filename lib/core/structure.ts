// Documents are serialized for every thread and cached stage. Hundreds of small objects would cost more than their
// text does, so a document holds its blocks as one array of numbers and one string.
import { type Block, BLOCK_KINDS, type Container, CONTAINER_KINDS, type Mark, MARK_KINDS } from "./blocks.ts";

/** A document's blocks in packed form. {@link blocksOf} reads it, and {@link packBlocks} makes it. */
export interface Structure {
  /** The number of containers, then each container, then each block followed by its marks. */
  numbers: Uint32Array;
  /** The labels, languages and addresses, end to end. `numbers` has their lengths. */
  strings: string;
  /** The Markdown that it was parsed from, until a step changes the document. */
  markdown?: string;
}

const NO_MARKS: readonly Mark[] = [];

/** Packs blocks, with their containers and marks. */
export function packBlocks(blocks: readonly Block[]): Structure {
  const numbers = [0];
  let strings = "";
  const stored = (text = ""): number => {
    strings += text;
    return text.length;
  };
  // Containers count from 1, so that 0 stands for none.
  const ids = new Map<Container | undefined, number>([[undefined, 0]]);
  const addContainer = (container: Container | undefined): void => {
    if (!container || ids.has(container)) return;
    const { kind, parent, number = -1, label } = container;
    addContainer(parent);
    ids.set(container, ++numbers[0]);
    numbers.push(CONTAINER_KINDS.indexOf(kind), ids.get(parent)!, number + 1, stored(label));
  };
  for (const block of blocks) addContainer(block.parent);

  for (const { kind, start, end, place, parent, level, language, cell, marks } of blocks) {
    numbers.push(BLOCK_KINDS.indexOf(kind), start, end, place, parent ? ids.get(parent)! : 0, marks.length);
    if (kind === "heading") numbers.push(level ?? 1);
    else if (kind === "code") numbers.push(stored(language));
    else if (kind === "cell") numbers.push(cell!.row, cell!.column, cell!.rows, cell!.columns, Number(cell!.isHeader));
    for (const mark of marks) {
      numbers.push(MARK_KINDS.indexOf(mark.kind), mark.start, mark.end, stored(mark.target), stored(mark.alt));
    }
  }
  return { numbers: new Uint32Array(numbers), strings };
}

/** A document's blocks, as new objects at each call. Text that was given no structure has a paragraph to a line. */
export function blocksOf({ text, structure }: { text: string; structure?: Structure }): Block[] {
  if (!structure) return lineBlocks(text, 0, text.length);
  const { numbers, strings } = structure;
  let [at, stringAt] = [0, 0];
  const next = (): number => numbers[at++];
  const nextString = (): string | undefined => {
    const length = next();
    return length === 0 ? undefined : strings.slice(stringAt, stringAt += length);
  };

  const containers: (Container | undefined)[] = [undefined];
  for (let left = next(); left > 0; left--) {
    const kind = CONTAINER_KINDS[next()], parent = containers[next()], number = next() - 1;
    containers.push({ kind, parent, number: number < 0 ? undefined : number, label: nextString() });
  }

  const blocks: Block[] = [];
  while (at < numbers.length) {
    const kind = BLOCK_KINDS[next()], start = next(), end = next(), place = next(), parent = containers[next()];
    const markCount = next();
    const level = kind === "heading" ? next() : undefined;
    const language = kind === "code" ? nextString() : undefined;
    const cell = kind === "cell"
      ? { row: next(), column: next(), rows: next(), columns: next(), isHeader: next() === 1 }
      : undefined;
    const marks: Mark[] | undefined = markCount > 0 ? [] : undefined;
    while (marks && marks.length < markCount) {
      marks.push({ kind: MARK_KINDS[next()], start: next(), end: next(), target: nextString(), alt: nextString() });
    }
    blocks.push({ kind, start, end, place, parent, level, language, cell, marks: marks ?? NO_MARKS });
  }
  return blocks;
}

/** A paragraph for each line between two positions that is not blank. */
export function lineBlocks(text: string, from: number, to: number): Block[] {
  return Array.from(text.slice(from, to).matchAll(/\S(?:.*\S)?/g), ({ index, 0: line }) => (
    { kind: "paragraph", start: from + index, end: from + index + line.length, place: 0, marks: NO_MARKS }
  ));
}
