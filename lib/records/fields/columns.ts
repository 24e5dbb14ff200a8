// Finds a site's fields. Each value that has no field yet is a seed. Rules that find it are tried on every page, and
// the one that most often lands on a value in the same part of the template makes a column.
import { countWords } from "../../text/words.ts";
import { largestGroup, total } from "../numbers.ts";
import { chain, likeliest, type Proposal } from "../auto/proposal.ts";
import { Trust } from "../auto/settings.ts";
import { Trials } from "../auto/trial.ts";
import { holderOf, linkAround } from "../page/boxes.ts";
import { labelKey, stopAt } from "../page/labels.ts";
import { kindOf, ownName } from "../page/names.ts";
import { blockAround, isInline, lineageOf, type PageElement } from "../page/page.ts";
import { contains, elementRegion, hasWords, linesOf, pageRegion, type Region, textOf } from "../page/region.ts";
import { type ComparedNode, type Comparison, CONSTANT, nodeAt, nodesIn, wordingKey } from "../page/template.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runFrom } from "../steps/slots.ts";
import { type FieldKind, Referee } from "./agreement.ts";
import { cutsTo, figureAround, routesTo } from "./routes.ts";

/** A field, with what it found on each page. */
export interface FoundColumn {
  seed: ComparedNode;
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

/** Lines of more words than this, on average, are prose. Only so many characters of each are counted. */
const PROSE = 16, LONGEST_LINE = 1_000;

const MAX_RULES = 3;
const MAX_STOPS = 6;
/** The search ends after this many seeds, so that a page of a thousand cells takes no longer than one of a hundred. */
const MAX_SEEDS = 150;

/** The columns of some pages, in the order found: the subject, labelled values, and the rest. */
export function findColumns(site: Comparison): FoundColumn[] {
  return new ColumnSearch(site).run();
}

/** The part of the template that a value stands in. */
function slotOf(node: ComparedNode): string {
  return node.label ? `label ${labelKey(node.label.text)}` : `${node.place} ${wordingKey(node.previous)}`;
}

function isParagraph(element: PageElement): boolean {
  return element.name === "p" || kindOf(element) === "div." && !element.attributes.id;
}

class ColumnSearch {
  readonly #trials = new Trials();
  readonly #referee: Referee;
  readonly #scopes: Region[];
  readonly #bySlot: Map<string, ComparedNode[]>;

  constructor(private readonly site: Comparison) {
    this.#referee = new Referee(site);
    this.#scopes = site.pages.map(pageRegion);
    this.#bySlot = Map.groupBy(site.nodes.flat().filter(({ role }) => role === "value"), slotOf);
  }

  run(): FoundColumn[] {
    const { nodes, subjects, least } = this.site, { taken } = this.#referee;
    const values = nodes.flat().filter(({ role }) => role === "value");
    const columns: FoundColumn[] = [], failures = new Map<string, number>();
    let tries = 0;
    for (const seed of [...subjects, ...values.filter(({ label, lead }) => label || lead), ...values]) {
      const slot = slotOf(seed), failed = failures.get(slot) ?? 0;
      // A slot gets a second try, since its first seed may be on an odd page.
      if (taken.has(seed) || failed > 1) continue;
      const free = this.#bySlot.get(slot)!.filter((node) => !taken.has(node));
      const isUsual = subjects.has(seed) ||
        new Set(free.map(({ page }) => page)).size >= least && free.some((node) => textOf(node) !== textOf(seed));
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
  #take({ cells, kind }: FoundColumn): void {
    for (const [page, cell] of cells.entries()) {
      const nodes = this.site.nodes[page], own = cell.flatMap((region) => nodesIn(nodes, region));
      const body = kind === "prose" && own.length > 0 && isParagraph(blockAround(own[0].holder)) &&
        blockAround(own[0].holder).parent;
      const isBody = ({ holder, start, previous }: ComparedNode): boolean => {
        if (previous?.lead) return false;
        const block = blockAround(holder), outer = block.name === "li" ? block.parent! : block;
        return start > own[0].start && outer.parent === body && /^(p|h\d|[ou]l)$/.test(outer.name);
      };
      for (const node of [...own, ...body ? nodes.filter(isBody) : []]) this.#referee.taken.add(node);
    }
  }

  #columnOf(seed: ComparedNode): FoundColumn | undefined {
    const item = this.#itemAround(seed);
    // Of an item such as "Ada Quill, editor", the link alone is wanted.
    const names = item && linkAround(seed) && textOf(elementRegion(seed.page, item)) !== textOf(seed) &&
      this.#inlineList(seed);
    if (names) return names;
    if (item) return this.#choose(seed, "list", routesTo(item, seed, [{ css: "li" }]), elementRegion(seed.page, item));
    if (this.#isProse(seed)) {
      const block = blockAround(seed.holder), steps = [{ prose: this.#stopsAfter(seed) }];
      const routes = [block, ...isParagraph(block) ? [block.parent!] : []].flatMap((holder) => routesTo(holder, seed));
      const last = { steps: [{ nth: -1 }, ...steps], prior: Trust.fair };
      return this.#choose(seed, "prose", routes.flatMap((route) => [chain(route, { steps }), chain(route, last)]));
    }
    return this.#inlineList(seed) ?? this.#textColumn(seed, "text");
  }

  /** The column of a seed that is an element in a line, if on some pages others like it follow. */
  #inlineList(seed: ComparedNode): FoundColumn | undefined {
    const { value, holder } = valueAt(seed), steps = runFrom(seed.value);
    if (!isInline(holder)) return undefined;
    const routes = [...routesTo(holder, seed, [{ each: "text" }]), ...routesTo(holder.parent!, seed)];
    const list = this.#choose(seed, "list", routes.map((route) => chain(route, { steps })), value);
    const longer = list?.cells.filter(({ length }) => length > 1).length ?? 0;
    return longer >= Math.min(2, this.site.pages.length / 4) ? list : undefined;
  }

  #textColumn(seed: ComparedNode, kind: FieldKind): FoundColumn | undefined {
    const { value, holder } = valueAt(seed);
    const routes = [holder, ...isInline(holder) ? [holder.parent!] : []].flatMap((outer) => routesTo(outer, seed));
    const rules = routes.flatMap((route) =>
      cutsTo(value, this.#foundBy(route, seed), seed.lead).map((steps) =>
        chain(route, { steps, prior: Trust.high ** steps.length })
      )
    );
    // A word such as "in" before a link tells it from the other links of its block.
    const steps = runFrom(seed.value),
      led = steps[0].following ? routes.map((route) => chain(route, { steps, prior: Trust.fair })) : [];
    return this.#choose(seed, kind, [...rules, ...led], value);
  }

  #foundBy({ steps }: Proposal, { page }: ComparedNode): Region[] {
    return this.#trials.regions(steps, this.#scopes[this.site.pages.indexOf(page)]);
  }

  /** The list item that a seed is in, if the pages have different numbers of them and they have no labels. */
  #itemAround(seed: ComparedNode): PageElement | undefined {
    const itemOf = ({ holder }: ComparedNode): PageElement | undefined =>
      lineageOf(holder).slice(0, 3).find(({ name }) => name === "li");
    const item = itemOf(seed);
    if (!item || seed.label && contains(item, seed.label)) return undefined;
    const counts = this.#bySlot.get(slotOf(seed))!.map((node) => itemOf(node)?.parent?.children.length ?? 0);
    const isPlain = this.site.nodes[this.site.pages.indexOf(seed.page)].every((node) =>
      !(node.names?.colon && contains(item.parent!, node) ||
        node.role === "template" && contains(item, node) && !linkAround(seed))
    );
    return isPlain && (new Set(counts).size > 1 || seed.label && counts[0] > 1) ? item : undefined;
  }

  #isProse(seed: ComparedNode): boolean {
    const lengths = this.#bySlot.get(slotOf(seed))!.map((node) => {
      const block = blockAround(node.holder);
      const [line] = linesOf({
        page: node.page,
        start: node.value.start,
        end: Math.min(block.end, node.end + LONGEST_LINE),
      });
      return line ? countWords(textOf(line)) : 0;
    });
    return lengths.reduce((sum, length) => sum + length, 0) > PROSE * lengths.length;
  }

  /** The texts of the template that follow a seed's slot on some page. */
  #stopsAfter(seed: ComparedNode): string[] {
    const texts = this.#bySlot.get(slotOf(seed))!.flatMap(({ holder, next }) => {
      const block = blockAround(holder);
      // A label whose text is missing takes what follows its container too.
      const isNear = (stop: ComparedNode): boolean =>
        !!seed.label || contains(isParagraph(block) ? block.parent! : block, stop);
      return [next, next?.next].flatMap((stop) =>
        stop && (stop === next || stop.names && !linkAround(stop)) && isNear(stop)
          ? stop.names?.text ?? (stop.lead ? `${stop.lead}…` : stopAt(stop))
          : []
      );
    });
    return [...Map.groupBy(texts, labelKey)].filter(([key]) => key !== labelKey(seed.label?.text ?? ""))
      .sort((a, b) => b[1].length - a[1].length).slice(0, MAX_STOPS).map(([, [text]]) => text);
  }

  /** The column of the best rule that finds the seed as `wanted`, and of others for the pages that it misses. */
  #choose(
    seed: ComparedNode,
    kind: FieldKind,
    proposals: readonly Proposal[],
    wanted?: Region,
  ): FoundColumn | undefined {
    const findsSeed = (rule: Proposal): boolean => {
      const first = this.#foundBy(rule, seed).find(hasWords);
      if (!first || first.start >= seed.end || first.end <= seed.value.start) return false;
      return wanted ? textOf(first) === textOf(wanted) : nodeAt(this.site, first) === seed;
    };
    const tried = likeliest(proposals, Infinity).filter(findsSeed).map((rule): Tried => {
      const cells = this.#scopes.map((scope) =>
        this.#trials.regions(rule.steps, scope).filter(hasWords).slice(0, kind === "list" ? undefined : 1)
      );
      return { ...rule, cells, agreements: cells.map((cell, page) => this.#referee.agreement(cell, page, seed, kind)) };
    });
    if (kind === "prose") preferLonger(tried);
    const rules: FoundColumn["rules"] = [], cells: Region[][] = this.#scopes.map(() => []);
    // The prior only decides between rules that do about as well.
    const gainOf = ({ agreements, prior }: Tried): number =>
      total(agreements, (agreement, page) => cells[page].length > 0 ? 0 : agreement) *
      prior ** 0.1;
    while (rules.length < MAX_RULES) {
      const isSafe = ({ agreements }: Tried): boolean =>
        agreements.every((agreement, page) => agreement >= 0 || cells[page].length > 0);
      const [best] = tried.filter((rule) => rules.length === 0 || isSafe(rule)).sort((a, b) => gainOf(b) - gainOf(a));
      if (!best || gainOf(best) < (rules.length === 0 ? this.site.least : 1) * Trust.fair) break;
      rules.push(best.steps);
      best.cells.forEach((cell, page) => cells[page].length === 0 && (cells[page] = cell));
    }
    const texts = cells.filter(({ length }) => length > 0).map((cell) => cell.map(textOf).join());
    const commonest = largestGroup(texts, String).length;
    const varies = seed.label ? commonest < texts.length : commonest <= CONSTANT * texts.length;
    return rules.length > 0 && varies ? { seed, kind, rules, cells } : undefined;
  }
}

/** Lowers a rule's agreement on each page where another rule finds more of the text. */
function preferLonger(tried: readonly Tried[]): void {
  for (const page of tried[0]?.cells.keys() ?? []) {
    const agreeing = tried.filter(({ agreements }) => agreements[page] > 0);
    const lengthOf = ({ cells }: Tried): number => cells[page][0].end - cells[page][0].start;
    const longest = Math.max(...agreeing.map(lengthOf));
    for (const rule of agreeing) rule.agreements[page] *= Math.sqrt(lengthOf(rule) / longest);
  }
}

/** Whether two columns are one field in two variants of the template: they are named alike, and no page has both. */
function isVariantOf(first: FoundColumn, second: FoundColumn): boolean {
  const nameOf = ({ kind, seed }: FoundColumn): string | undefined =>
    kind === "subject" ? kind : seed.label ? labelKey(seed.label.text) : ownName(seed.holder);
  return first.kind === second.kind && !!nameOf(first) && nameOf(first) === nameOf(second) &&
    first.cells.every((cell, page) => cell.length === 0 || second.cells[page].length === 0);
}

/** A seed's whole value, and the element to look for: its link, if that holds just the value. */
function valueAt(seed: ComparedNode): { value: Region; holder: PageElement } {
  const value = figureAround(seed) ?? seed.value, link = linkAround(seed);
  return { value, holder: link && textOf(elementRegion(seed.page, link)) === textOf(value) ? link : holderOf(value) };
}
