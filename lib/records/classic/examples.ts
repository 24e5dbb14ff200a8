import { UsageError } from "../../core/errors.ts";
import { excerpt } from "../../text/format.ts";
import type { LabelledPage, LocatedRecord, LocatedValue } from "../locate/locate.ts";
import type { Occurrence } from "../locate/occurrences.ts";
import { firstFrom, type FlatPage, MARK } from "../page/page.ts";
import { pageRegion } from "../page/region.ts";
import { symbolsOf } from "../page/taxonomy.ts";
import { type PageToken, tokensOf } from "../page/tokens.ts";
import { USE_DEFAULT } from "./failure.ts";

/** A token of a labelled page. */
export interface ExampleToken extends PageToken {
  /**
   * The symbols that a rule may use for it, most specific first. A value's own spelling is left out, since it differs
   * on other pages.
   */
  symbols: string[];
  /** The elements open round it. A tag is outside its own element. */
  depth: number;
  /** Whether it starts a new line on the screen. */
  breaks: boolean;
}

/** The tokens `from` up to `to`. */
export interface TokenRange {
  from: number;
  to: number;
}

/** A labelled value or, with `fields`, a record. */
export interface Item extends TokenRange {
  fields?: Map<string, Item[]>;
}

/** A labelled page, or a part of one, as tokens. */
export interface TokenExample {
  tokens: ExampleToken[];
  items: Item[];
  /** Set when only the first records are labelled, so that nothing is known of what follows them. */
  partial?: boolean;
}

/** What the classic learners work from. */
export interface Training {
  pages: TokenExample[];
  /** Whether a page holds a list of records. */
  many: boolean;
  /** The fields that were given as lists. */
  lists: Set<string>;
}

/** Turns places on a page into ranges of its tokens. A field with a value that is no such range is passed over. */
export function trainingOf(labelled: readonly LabelledPage[], many?: boolean): Training {
  const lists = new Set<string>();
  const unreadable = new Map<string, string>();
  const tokenized = labelled.map(({ page }) => exampleTokens(page));
  const ranges = new Map<LocatedValue, TokenRange | undefined>();
  const placeAll = (record: LocatedRecord, tokens: readonly ExampleToken[], id: string): void => {
    for (const name of record.lists) lists.add(name);
    for (const child of [...record.children.values()].flat()) placeAll(child, tokens, id);
    for (const [name, values] of record.values) {
      const lost = values.filter((value) => !ranges.set(value, place(value, tokens)).get(value));
      if (lost.length > 0) {
        unreadable.set(name, `The ${name} "${excerpt(lost[0].text, 60)}" on the page ${id} ${NOT_TOKENS}`);
      }
    }
  };
  labelled.forEach(({ id, records }, index) => records.forEach((record) => placeAll(record, tokenized[index], id)));

  const itemsOf = (records: readonly LocatedRecord[]): Item[] =>
    records.flatMap(({ values, children }) => {
      const fields = new Map<string, Item[]>();
      for (const [name, all] of values) {
        if (!unreadable.has(name)) {
          fields.set(
            name,
            all.map((value) => ranges.get(value)!),
          );
        }
      }
      for (const [name, records] of children) fields.set(name, itemsOf(records));
      const parts = [...fields.values()].flatMap((items) => items.sort((a, b) => a.from - b.from));
      if (parts.length === 0) return [];
      return { from: Math.min(...parts.map(({ from }) => from)), to: Math.max(...parts.map(({ to }) => to)), fields };
    }).sort((a, b) => a.from - b.from);
  const pages = labelled.map(({ id, records }, index): TokenExample => {
    const [tokens, items] = [tokenized[index], itemsOf(records)];
    if (items.some((item, at) => at > 0 && item.from < items[at - 1].to)) {
      throw new UsageError(
        `The records of the page ${id} overlap, and this method reads one after another. ${USE_DEFAULT}`,
      );
    }
    return { tokens, items, partial: many !== false && goesOn(tokens, items) };
  });
  if (pages.every(({ items }) => items.length === 0)) {
    throw new UsageError(`${[...unreadable.values()][0]} ${USE_DEFAULT}`);
  }
  labelled[0].warnings.push(...unreadable.values());
  return { pages, lists, many: many ?? pages.some(({ items, partial }) => items.length > 1 || partial) };
}

const NOT_TOKENS = "is inside a word, an attribute or a script, and this method reads whole tokens.";

function exampleTokens(page: FlatPage): ExampleToken[] {
  let depth = 0;
  return tokensOf(pageRegion(page)).map((token) => ({
    ...token,
    symbols: symbolsOf(token).slice(looksLikeData(token) ? 1 : 0),
    depth: token.kind === "open" ? depth++ : token.kind === "close" ? --depth : depth,
    breaks: token.kind === "break" || page.stream[token.start] === MARK.block,
  }));
}

/** Whether a value is an attribute, which is one token. */
export function isAttribute(tokens: readonly PageToken[], { from, to }: TokenRange): boolean {
  return to === from + 1 && tokens[from].kind === "attribute";
}

/** A flat record's values in the page's order. */
export function valuesOf({ fields }: Item): (TokenRange & { field: string })[] {
  return [...fields!].flatMap(([field, items]) =>
    items.map(({ from, to, fields }) => {
      if (fields) throw new UsageError(`"${field}" holds records, and this method reads flat ones. Try "stalker".`);
      return { field, from, to };
    })
  ).sort((a, b) => a.from - b.from);
}

/** The names of the fields of some records, in the order first seen. */
export function fieldsOf(records: readonly Item[]): string[] {
  return [...new Set(records.flatMap(({ fields }) => [...fields!.keys()]))];
}

/** A part of an example, with those of its items that matter there counted from the part's start. */
export function partOf(
  { tokens }: TokenExample,
  part: TokenRange,
  items: readonly Item[],
  partial?: boolean,
): TokenExample {
  const moved = ({ from, to, fields }: Item): Item => ({
    from: from - part.from,
    to: to - part.from,
    fields: fields && new Map([...fields].map(([name, below]) => [name, below.map(moved)])),
  });
  return { tokens: tokens.slice(part.from, part.to), items: items.map(moved), partial };
}

function looksLikeData({ kind, text }: PageToken): boolean {
  return kind === "number" || (kind === "attribute" && /^@(href|src|alt)=|\d\d|.{80}/.test(text));
}

/** The tokens of a value: where it was located or, if that is inside a token, at its nearest other place. */
function place(value: LocatedValue, tokens: readonly ExampleToken[]): TokenRange | undefined {
  const distance = ({ region }: Occurrence): number => Math.abs(region.start - value.region.start);
  for (const occurrence of value.everywhere.toSorted((a, b) => distance(a) - distance(b))) {
    const { region, element, attribute, json, resolved, fit } = occurrence;
    if (json || resolved || (attribute ? fit !== "whole" : element.source !== undefined)) continue;
    let [from, to] = [firstFrom(tokens, region.start), firstFrom(tokens, region.end)];
    if (tokens[from]?.start !== region.start || tokens[to - 1].end !== region.end) continue;
    // A value that fills an element starts and ends with it, whatever markup its first and last words have.
    if (fit === "whole" && !attribute && element.parent) {
      from = firstFrom(tokens, element.start + 1) + Object.keys(element.attributes).length;
      to = firstFrom(tokens, element.end - 1);
    }
    for (const token of tokens.slice(from, to)) {
      if (token.kind === "word" || token.kind === "attribute") token.symbols = symbolsOf(token).slice(1);
    }
    return { from, to };
  }
}

/** Whether the tags of the last labelled record come again right after it. */
function goesOn(tokens: readonly ExampleToken[], items: readonly Item[]): boolean {
  const [last, previous] = [items.at(-1), items.at(-2)];
  if (!last) return false;
  const tags = (from: number, to?: number): string[] =>
    tokens.slice(Math.max(0, from), to).filter(({ kind }) => kind === "open" || kind === "close").map(({ text }) =>
      text
    );
  if (previous) {
    const step = tags(previous.to, last.to).join("");
    return step !== "" && tags(last.to).join("").startsWith(step);
  }
  const own = tags(last.from - 1, last.to + 1);
  return own.length > 2 && tags(last.to + 1).slice(0, own.length + 6).join("").includes(own.join(""));
}
