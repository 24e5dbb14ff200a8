// Finds a site's fields. Each value that has no field yet is a seed. Rules that find it are tried on every page, and
// the one that most often lands on a value in the same part of the template makes a column.
import { chain, likeliest, type Proposal } from "../auto/proposal.ts";
import { Trust } from "../auto/settings.ts";
import { Trials } from "../auto/trial.ts";
import { holderOf, linkAround } from "../page/boxes.ts";
import { labelKey } from "../page/labels.ts";
import { ownName } from "../page/names.ts";
import { blockAround, type Element, isInline, lineageOf } from "../page/page.ts";
import { contains, elementRegion, hasWords, linesOf, pageRegion, type Region, textOf } from "../page/region.ts";
import { type Comparison, CONSTANT, pieceAt, piecesIn, type SiteText, wordingKey } from "../page/template.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runFrom } from "../steps/slots.ts";
import { type FieldKind, Referee } from "./agreement.ts";
import { cutsTo, figureAround, routesTo } from "./routes.ts";

/** A field, with what it found on each page. */
export interface Column {
  seed: SiteText;
  kind: FieldKind;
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
const MAX_RULES = 3;
const MAX_STOPS = 6;
/** The search ends after this many seeds, so that a page of a thousand cells takes no longer than one of a hundred. */
const MAX_SEEDS = 150;

/** The columns of some pages, in the order found: the subject, labelled values, and the rest. */
export function findColumns(evidence: Comparison): Column[] {
  return new ColumnSearch(evidence).run();
}

/** The part of the template that a value stands in. */
function slotOf(piece: SiteText): string {
  return piece.label ? `label ${labelKey(piece.label.text)}` : `${piece.place} ${wordingKey(piece.previous)}`;
}

class ColumnSearch {
  readonly #trials = new Trials();
  readonly #referee: Referee;
  readonly #scopes: Region[];
  readonly #bySlot: Map<string, SiteText[]>;

  constructor(private readonly evidence: Comparison) {
    this.#referee = new Referee(evidence);
    this.#scopes = evidence.pages.map(pageRegion);
    this.#bySlot = Map.groupBy(evidence.pieces.flat().filter(({ role }) => role === "value"), slotOf);
  }

  run(): Column[] {
    const { pieces, subjects, least } = this.evidence, { taken } = this.#referee;
    const values = pieces.flat().filter(({ role }) => role === "value");
    const columns: Column[] = [], failures = new Map<string, number>();
    let tries = 0;
    for (const seed of [...subjects, ...values.filter(({ label }) => label), ...values]) {
      const slot = slotOf(seed), failed = failures.get(slot) ?? 0;
      // A slot gets a second try, since its first seed may be on an odd page.
      if (taken.has(seed) || failed > 1) continue;
      const free = this.#bySlot.get(slot)!.filter((piece) => !taken.has(piece));
      const isUsual = subjects.has(seed) || new Set(free.map(({ page }) => page)).size >= least;
      if (isUsual && ++tries > MAX_SEEDS) break;
      const column = isUsual && (subjects.has(seed) ? this.#textColumn(seed, "subject") : this.#columnOf(seed));
      if (!column) {
        failures.set(slot, failed + 1);
        continue;
      }
      this.#take(column);
      const same = columns.find((other) => isVariantOf(other, column));
      if (same) {
        same.rules.push(...column.rules);
        same.cells = same.cells.map((cell, page) => cell.length > 0 ? cell : column.cells[page]);
      } else columns.push(column);
    }
    return columns;
  }

  /** Keeps a column's values from seeding another. The rest of a text that a box interrupts is no field either. */
  #take({ cells, kind }: Column): void {
    for (const [page, cell] of cells.entries()) {
      const pieces = this.evidence.pieces[page], own = cell.flatMap((region) => piecesIn(pieces, region));
      const body = kind === "prose" && own.length > 0 && blockAround(own[0].holder).name === "p" &&
        blockAround(own[0].holder).parent;
      const isBody = ({ holder, start }: SiteText): boolean => {
        const block = blockAround(holder), outer = block.name === "li" ? block.parent! : block;
        return start > own[0].start && outer.parent === body && /^(p|h\d|[ou]l)$/.test(outer.name);
      };
      for (const piece of [...own, ...body ? pieces.filter(isBody) : []]) this.#referee.taken.add(piece);
    }
  }

  #columnOf(seed: SiteText): Column | undefined {
    const item = this.#itemAround(seed);
    if (item) return this.#choose(seed, "list", routesTo(item, seed, [{ css: "li" }]), elementRegion(seed.page, item));
    if (this.#isProse(seed)) {
      const block = blockAround(seed.holder), steps = [{ prose: this.#stopsAfter(seed) }];
      const routes = [block, ...block.name === "p" ? [block.parent!] : []].flatMap((holder) => routesTo(holder, seed));
      return this.#choose(seed, "prose", routes.map((route) => chain(route, { steps })));
    }
    return this.#inlineList(seed) ?? this.#textColumn(seed, "text");
  }

  /** The column of a seed that is an element in a line, if on some pages others like it follow. */
  #inlineList(seed: SiteText): Column | undefined {
    const { value, holder } = valueAt(seed), steps = runFrom(seed.value);
    if (!isInline(holder)) return undefined;
    const routes = [...routesTo(holder, seed, [{ each: "text" }]), ...routesTo(holder.parent!, seed)];
    const list = this.#choose(seed, "list", routes.map((route) => chain(route, { steps })), value);
    const longer = list?.cells.filter(({ length }) => length > 1).length ?? 0;
    return longer >= Math.min(2, this.evidence.pages.length / 4) ? list : undefined;
  }

  #textColumn(seed: SiteText, kind: FieldKind): Column | undefined {
    const { value, holder } = valueAt(seed);
    const routes = [holder, ...isInline(holder) ? [holder.parent!] : []].flatMap((outer) => routesTo(outer, seed));
    const rules = routes.flatMap((route) =>
      cutsTo(value, this.#foundBy(route, seed)).map((steps) =>
        chain(route, { steps, prior: Trust.high ** steps.length })
      )
    );
    return this.#choose(seed, kind, rules, value);
  }

  #foundBy({ steps }: Proposal, { page }: SiteText): Region[] {
    return this.#trials.regions(steps, this.#scopes[this.evidence.pages.indexOf(page)]);
  }

  /** The list item that a seed is in, if the pages have different numbers of them and they have no labels. */
  #itemAround(seed: SiteText): Element | undefined {
    const itemOf = ({ holder }: SiteText): Element | undefined =>
      lineageOf(holder).slice(0, 3).find(({ name }) => name === "li");
    const item = itemOf(seed);
    if (!item || seed.label && contains(item, seed.label)) return undefined;
    const counts = this.#bySlot.get(slotOf(seed))!.map((piece) => itemOf(piece)?.parent?.children.length ?? 0);
    const isPlain = this.evidence.pieces[this.evidence.pages.indexOf(seed.page)].every((piece) =>
      !piece.names?.colon || !contains(item.parent!, piece)
    );
    return isPlain && (new Set(counts).size > 1 || seed.label && counts[0] > 1) ? item : undefined;
  }

  #isProse(seed: SiteText): boolean {
    const lengths = this.#bySlot.get(slotOf(seed))!.map((piece) => {
      const block = blockAround(piece.holder);
      const [line] = linesOf({
        page: piece.page,
        start: piece.value.start,
        end: Math.min(block.end, piece.end + 10 * PROSE),
      });
      return line ? textOf(line).length : 0;
    });
    return lengths.reduce((sum, length) => sum + length, 0) > PROSE * lengths.length;
  }

  /** The texts of the template that follow a seed's slot on some page. */
  #stopsAfter(seed: SiteText): string[] {
    const texts = this.#bySlot.get(slotOf(seed))!.flatMap(({ holder, next }) => {
      const block = blockAround(holder);
      // A label whose text is missing takes what follows its container too.
      const isNear = (stop: SiteText): boolean =>
        !!seed.label || contains(block.name === "p" ? block.parent! : block, stop);
      return [next, next?.next].flatMap((stop) =>
        stop?.names && isNear(stop) && !linkAround(stop) ? stop.names.text : []
      );
    });
    return [...Map.groupBy(texts, labelKey)].filter(([key]) => key !== labelKey(seed.label?.text ?? ""))
      .sort((a, b) => b[1].length - a[1].length).slice(0, MAX_STOPS).map(([, [text]]) => text);
  }

  /** The column of the best rule that finds the seed as `wanted`, and of others for the pages that it misses. */
  #choose(seed: SiteText, kind: FieldKind, proposals: readonly Proposal[], wanted?: Region): Column | undefined {
    const findsSeed = (rule: Proposal): boolean => {
      const first = this.#foundBy(rule, seed).find(hasWords);
      if (!first || first.start >= seed.end || first.end <= seed.value.start) return false;
      return wanted ? textOf(first) === textOf(wanted) : pieceAt(this.evidence, first) === seed;
    };
    const tried = likeliest(proposals, Infinity).filter(findsSeed).map((rule): Tried => {
      const cells = this.#scopes.map((scope) =>
        this.#trials.regions(rule.steps, scope).filter(hasWords).slice(0, kind === "list" ? undefined : 1)
      );
      return { ...rule, cells, agreements: cells.map((cell, page) => this.#referee.agreement(cell, page, seed, kind)) };
    });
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
}

/** Whether two columns are one field in two variants of the template: they are named alike, and no page has both. */
function isVariantOf(first: Column, second: Column): boolean {
  const nameOf = ({ kind, seed }: Column): string | undefined =>
    kind === "subject" ? kind : seed.label ? labelKey(seed.label.text) : ownName(seed.holder);
  return first.kind === second.kind && !!nameOf(first) && nameOf(first) === nameOf(second) &&
    first.cells.every((cell, page) => cell.length === 0 || second.cells[page].length === 0);
}

/** A seed's whole value, and the element to look for: its link, if that holds just the value. */
function valueAt(seed: SiteText): { value: Region; holder: Element } {
  const value = figureAround(seed) ?? seed.value, link = linkAround(seed);
  return { value, holder: link && textOf(elementRegion(seed.page, link)) === textOf(value) ? link : holderOf(value) };
}
