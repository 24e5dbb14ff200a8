// Finds a site's fields. Each value that no field has yet is a seed: rules that find it are tried on every page, and
// the
// one that most often lands on a value in the same part of the template makes a column.
import { selectorsFor } from "../auto/selectors.ts";
import { formsOf } from "../auto/narrowings.ts";
import { likeliest, type Proposal } from "../auto/proposal.ts";
import { Trust } from "../auto/settings.ts";
import { Trials } from "../auto/trial.ts";
import { holderOf, linkAround, linkFormOf } from "../page/boxes.ts";
import { type Label, labelKey } from "../page/labels.ts";
import { blockAround, type Element, isInline, lineageOf } from "../page/page.ts";
import {
  contains,
  elementRegion,
  hasWords,
  linesOf,
  pageRegion,
  type Region,
  textNodesOf,
  textOf,
} from "../page/region.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runFrom } from "../steps/slots.ts";
import { shapeOf } from "../wrapper/expectation.ts";
import { CONSTANT, type Evidence, type Piece, piecesIn, wordingKey } from "../page/template.ts";

/** A field, with what it found on each page. */
export interface Column {
  seed: Piece;
  kind: "subject" | "text" | "prose" | "list";
  /** They are tried in order. */
  rules: (readonly RuleStep[])[];
  cells: Region[][];
}

/** A rule, tried on every page. */
interface Tried extends Proposal {
  cells: Region[][];
  /** For each page, from -1 to 1, how well what it found agrees with the seed. */
  agreements: number[];
}

/** A line of more characters than this, on average, is prose. */
const PROSE = 100;
const MAX_SELECTORS = 12;
const MAX_RULES = 3;
const MAX_STOPS = 6;
/** The search ends after this many seeds, so that a page of a thousand cells takes no longer than one of a hundred. */
const MAX_SEEDS = 200;

/** The columns of some pages, in the order found: the subject, labelled values, prose, and the rest. */
export function findColumns(evidence: Evidence): Column[] {
  return new ColumnSearch(evidence).run();
}

/** The part of the template that a value stands in. */
function slotOf(piece: Piece): string {
  return piece.label ? `label ${labelKey(piece.label.text)}` : `${piece.place} ${wordingKey(piece.previous)}`;
}

class ColumnSearch {
  readonly #trials = new Trials();
  readonly #taken = new Set<Piece>();
  readonly #scopes: Region[];
  readonly #bySlot: Map<string, Piece[]>;
  readonly #labelPages: Map<string, Piece[]>;

  constructor(private readonly evidence: Evidence) {
    const all = evidence.pieces.flat();
    this.#scopes = evidence.pages.map(pageRegion);
    this.#bySlot = Map.groupBy(all.filter(({ role }) => role === "value"), slotOf);
    this.#labelPages = Map.groupBy(all.filter(({ names }) => names), wordingKey);
  }

  run(): Column[] {
    const { pieces, least } = this.evidence;
    const values = pieces.flat().filter(({ role }) => role === "value");
    const isSubject = (piece: Piece): boolean => this.evidence.subjects.has(piece);
    const seeds = [values.filter(isSubject).slice(0, 1), values.filter(({ label }) => label), values];
    const columns: Column[] = [], failures = new Map<string, number>();
    let tries = 0;
    for (const seed of seeds.flat()) {
      const slot = slotOf(seed), failed = failures.get(slot) ?? 0;
      if (this.#taken.has(seed) || failed > 1) continue;
      const free = this.#bySlot.get(slot)!.filter((piece) => !this.#taken.has(piece));
      if (!isSubject(seed) && new Set(free.map(({ page }) => page)).size < least) continue;
      if (++tries > MAX_SEEDS) break;
      const column = this.#columnOf(seed, columns.length === 0 && isSubject(seed));
      if (!column) failures.set(slot, failed + 1);
      else this.#take(columns[columns.push(column) - 1]);
    }
    return columns;
  }

  /** Keeps a column's values from seeding another. The rest of a text that a box interrupts is no field either. */
  #take({ cells, kind }: Column): void {
    for (const [page, cell] of cells.entries()) {
      const pieces = this.evidence.pieces[page], own = cell.flatMap((region) => piecesIn(pieces, region));
      const body = kind === "prose" && own.length > 0 && blockAround(own[0].holder).name === "p" &&
        blockAround(own[0].holder).parent;
      const isBody = ({ holder, start }: Piece): boolean => {
        const block = blockAround(holder), outer = block.name === "li" ? block.parent! : block;
        return start > own[0].start && outer.parent === body && /^(p|h\d|[ou]l)$/.test(outer.name);
      };
      for (const piece of [...own, ...body ? pieces.filter(isBody) : []]) this.#taken.add(piece);
    }
  }

  #columnOf(seed: Piece, isSubject: boolean): Column | undefined {
    const item = isSubject ? undefined : this.#itemAround(seed);
    if (item) {
      return this.#best(seed, "list", this.#routes(seed, item, [{ css: "li" }]), [[]], elementRegion(seed.page, item));
    }
    if (!isSubject && this.#isProse(seed)) {
      const block = blockAround(seed.holder);
      const routes = [block, ...block.name === "p" ? [block.parent!] : []].flatMap((holder) =>
        this.#routes(seed, holder)
      );
      return this.#best(seed, "prose", routes, [[{ prose: this.#stopsAfter(seed) }]]);
    }
    const value = figureAround(seed) ?? seed.value, link = linkAround(seed);
    const holder = link && textOf(elementRegion(seed.page, link)) === textOf(value) ? link : holderOf(value);
    if (!isSubject && isInline(holder)) {
      const routes = [...this.#routes(seed, holder, [{ each: "text" }]), ...this.#routes(seed, holder.parent!)];
      const list = this.#best(seed, "list", routes, [runFrom(seed.value)], value);
      if (list && list.cells.filter(({ length }) => length > 1).length >= Math.min(2, this.evidence.pages.length / 4)) {
        return list;
      }
    }
    const routes = [holder, ...isInline(holder) ? [holder.parent!] : []].flatMap((holder) =>
      this.#routes(seed, holder)
    );
    return this.#best(seed, isSubject ? "subject" : "text", routes, undefined, value);
  }

  /** The list item that a seed is in, if the pages have different numbers of them and they have no labels. */
  #itemAround(seed: Piece): Element | undefined {
    const itemOf = ({ holder }: Piece): Element | undefined =>
      lineageOf(holder).slice(0, 3).find(({ name }) => name === "li");
    const item = itemOf(seed);
    if (!item || seed.label && contains(item, seed.label)) return undefined;
    const counts = this.#bySlot.get(slotOf(seed))!.map((piece) => itemOf(piece)?.parent?.children.length ?? 0);
    const isPlain = this.evidence.pieces[this.evidence.pages.indexOf(seed.page)].every((piece) =>
      !piece.names?.colon || !contains(item.parent!, piece)
    );
    return isPlain && (new Set(counts).size > 1 || seed.label && counts[0] > 1) ? item : undefined;
  }

  #isProse(seed: Piece): boolean {
    const lengths = this.#bySlot.get(slotOf(seed))!.map((piece) => {
      const block = blockAround(piece.holder);
      const [line] = linesOf({ page: piece.page, start: piece.value.start, end: block.end });
      return line ? textOf(line).length : 0;
    });
    return lengths.reduce((sum, length) => sum + length, 0) > PROSE * lengths.length;
  }

  /** The texts of the template that follow a seed's slot on some page. */
  #stopsAfter(seed: Piece): string[] {
    const texts = this.#bySlot.get(slotOf(seed))!.flatMap(({ holder, next }) => {
      const block = blockAround(holder);
      // A label whose text is missing takes what follows its container too.
      const isNear = (stop: Piece): boolean =>
        !!seed.label || contains(block.name === "p" ? block.parent! : block, stop);
      return [next, next?.next].flatMap((stop) =>
        stop?.names && isNear(stop) && !linkAround(stop) ? stop.names.text : []
      );
    });
    return [...Map.groupBy(texts, labelKey)].filter(([key]) => key !== labelKey(seed.label?.text ?? ""))
      .sort((a, b) => b[1].length - a[1].length).slice(0, MAX_STOPS).map(([, [text]]) => text);
  }

  /** Ways to an element round a seed: by its label, by the label before it, by selectors, and by its link's form. */
  #routes(seed: Piece, holder: Element, afterLabel: RuleStep[] = []): Proposal[] {
    const label = seed.label ?? seed.previous?.names;
    const byLabel = label ? [{ label: label.colon ? `${label.text}:` : label.text }, ...afterLabel] : undefined;
    const selectors = holder.parent ? selectorsFor(holder, this.#scopes[this.evidence.pages.indexOf(seed.page)]) : [];
    const words = holder.name === "a" ? linkFormOf(seed.page, holder).match(/\w{3,}/g) ?? [] : [];
    return [
      ...byLabel ? [{ steps: byLabel, prior: seed.label ? Trust.confirmed : Trust.low, basis: "label" }] : [],
      ...[false, true].flatMap((kind) =>
        selectors.filter(({ positional }) => positional === kind).slice(0, MAX_SELECTORS)
      ),
      ...words.map((word) => ({ steps: [{ css: `a[href*="${word}"]` }], prior: Trust.fair, basis: "link" })),
    ];
  }

  /** The column of the best rule among each route with each ending, and of others for the pages that it misses. */
  #best(
    seed: Piece,
    kind: Column["kind"],
    routes: Proposal[],
    endings?: RuleStep[][],
    wanted?: Region,
  ): Column | undefined {
    const scope = this.#scopes[this.evidence.pages.indexOf(seed.page)];
    const findsSeed = (steps: readonly RuleStep[]): boolean => {
      const [first] = this.#trials.regions(steps, scope).filter(hasWords);
      return !!first && first.start < seed.end && first.end > seed.value.start &&
        (wanted
          ? textOf(first) === textOf(wanted)
          : piecesIn(this.evidence.pieces[this.#scopes.indexOf(scope)], first)[0] === seed);
    };
    const proposals = routes.flatMap(({ steps, prior, basis }) =>
      (endings ?? cutsTo(wanted as Region, this.#trials.regions(steps, scope))).map((ending) => (
        { steps: [...steps, ...ending], prior: prior * Trust.high ** ending.length, basis }
      ))
    );
    const tried = likeliest(proposals, Infinity).filter(({ steps }) => findsSeed(steps)).map((rule) =>
      this.#try(rule, seed, kind)
    );
    const rules: Column["rules"] = [], cells: Region[][] = this.#scopes.map(() => []);
    // The prior only decides between rules that do about as well.
    const gainOf = ({ agreements, prior }: Tried): number =>
      agreements.reduce((sum, agreement, page) => cells[page].length > 0 ? sum : sum + agreement, 0) * prior ** 0.1;
    while (rules.length < MAX_RULES) {
      const isSafe = ({ agreements }: Tried): boolean =>
        agreements.every((agreement, page) => agreement >= 0 || cells[page].length > 0);
      const [best] = tried.filter((rule) => rules.length === 0 || isSafe(rule)).sort((a, b) => gainOf(b) - gainOf(a));
      if (!best || gainOf(best) < (rules.length === 0 ? this.evidence.least : 1) * Trust.fair) break;
      rules.push(best.steps);
      best.cells.forEach((cell, page) => cells[page].length === 0 && (cells[page] = cell));
    }
    const texts = cells.filter(({ length }) => length > 0).map((cell) => cell.map(textOf).join());
    const commonest = Math.max(...[...Map.groupBy(texts, String).values()].map(({ length }) => length));
    const varies = seed.label ? commonest < texts.length : commonest <= CONSTANT * texts.length;
    return rules.length > 0 && varies ? { seed, kind, rules, cells } : undefined;
  }

  #try(rule: Proposal, seed: Piece, kind: Column["kind"]): Tried {
    const cells = this.#scopes.map((scope) =>
      this.#trials.regions(rule.steps, scope).filter(hasWords).slice(0, kind === "list" ? undefined : 1)
    );
    const agreements = cells.map((cell, page) => {
      const [first, ...more] = cell.flatMap((region) => piecesIn(this.evidence.pieces[page], region));
      if (!first) return cell.length > 0 ? -1 : 0;
      const isStray = (piece: Piece): boolean =>
        piece.role === "elsewhere" || !!piece.names || this.#taken.has(piece) ||
        (kind === "list" || kind === "prose" ? false : linesOf(cell[0]).length > 1 ||
          !!(piece.holder.attributes.class || linkAround(piece)) && !figureAround(piece));
      return this.#agreement(first, seed, kind) * (more.some(isStray) ? Trust.low : 1);
    });
    return { ...rule, cells, agreements };
  }

  /** From -1 to 1, how sure it is that a piece of another page is of the seed's field. */
  #agreement(piece: Piece, seed: Piece, kind: Column["kind"]): number {
    if (this.#taken.has(piece) || piece.role === "elsewhere") return -1;
    if (seed.label && piece.label) return this.#isSameLabel(seed.label, piece.label) ? 1 : -1;
    if (piece.role === "template" && piece.place !== seed.place) return -1;
    if (kind === "subject" && this.evidence.subjects.has(piece)) return 1;
    // The same names may be links on one page, and bare text after "by" on another.
    if (
      kind === "list" && piece.block === seed.block && /\bby\b/i.test(textOf(seed.previous ?? seed)) &&
      /^(\p{L}+ ){0,3}by\b/iu.test(textOf(piece))
    ) return 1;
    const isSamePlace = piece.place === seed.place ||
      kind !== "text" && piece.block === seed.block && !linkAround(seed);
    if (!isSamePlace || piece.label?.colon && !seed.label || piece.names && !piece.label) return -1;
    const sides =
      (["previous", "next"] as const).filter((side) => wordingKey(piece[side]) === wordingKey(seed[side])).length;
    const isAlike = kind !== "text" ||
      (shapeOf(textOf(piece.value)) === "words") === (shapeOf(textOf(seed.value)) === "words");
    return sides > 0 ? (isAlike ? 1 : Trust.fair) : isAlike && !seed.label ? Trust.low : -Trust.low;
  }

  /** "By" and "Edited by" are one label if no page has both. */
  #isSameLabel(first: Label, second: Label): boolean {
    const [keys, lasts] = [(text: string) => text, (text: string) => text.split(" ").at(-1)!]
      .map((part) => [first, second].map(({ text }) => labelKey(part(text))));
    if (keys[0] === keys[1]) return true;
    const [a, b] = keys.map((key) => new Set(this.#labelPages.get(key)!.map(({ page }) => page)));
    return lasts[0] === lasts[1] && a.isDisjointFrom(b);
  }
}

/** Ways to cut what a route finds down to a value: not at all, or to one of its matches, lines or text nodes. */
function cutsTo(value: Region, found: readonly Region[]): RuleStep[][] {
  const index = found.findIndex((region) => region.start < value.end && value.start < region.end);
  if (index < 0 || index > MAX_SELECTORS) return [];
  const pick = index > 0 ? [{ nth: index + 1 }] : [];
  const parts = Object.entries({ line: linesOf, text: textNodesOf }).flatMap(([each, partsOf]) => {
    const all = partsOf(found[index]).filter(hasWords), at = all.findIndex((part) => part.end > value.start);
    const places = at === 0 ? [1] : [at + 1, at - all.length];
    return places.map((
      nth,
    ) => [...index > 0 || nth < 0 && found.length > 1 ? [{ nth: index + 1 }] : [], { each }, { nth }]);
  });
  const [node] = textNodesOf({ ...value, start: Math.max(found[index].start, value.start - PROSE) }).slice(-1);
  const cuts = [pick, ...parts, ...found.length > 1 ? formsOf(value).map(({ steps }) => [...steps]) : []];
  return node.start < value.start ? [...cuts, ...cuts.map((cut) => [...cut, { after: [[":"]] }])] : cuts;
}

/** The element round a number that is spread over several, as in `<b>$</b><b>9</b><sup>.99</sup>`. */
function figureAround({ page, holder }: Piece): Region | undefined {
  const regions = lineageOf(holder).slice(0, 3).map((element) => elementRegion(page, element));
  const isFigure = (region: Region): boolean =>
    region.end - region.start < PROSE && /^\p{Sc}?\s?\d[\d.,]*\s?\p{Sc}?$/u.test(textOf(region));
  return regions.find((region) => isFigure(region) && textNodesOf(region).length > 1);
}
