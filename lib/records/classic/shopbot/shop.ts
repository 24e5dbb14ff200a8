import * as z from "zod";
import { UsageError } from "../../../core/errors.ts";
import { checkOptions } from "../../../core/options.ts";
import { type Findings, findingsOf } from "../../../core/view.ts";
import { Table } from "../../../corpus/table.ts";
import { type Display, Displayed } from "../../../show/displayed.ts";
import { heading, markup } from "../../../show/markup.ts";
import { counted, printable } from "../../../text/format.ts";
import { Wrapper } from "../../api/wrapper.ts";
import { wrapperHtml } from "../../api/wrapper_display.ts";
import { type FlatPage, textPage } from "../../page/page.ts";
import { WRAPPER_VERSION, type WrapperJson } from "../../wrapper/format.ts";
import { findRecords } from "../../wrapper/interpret.ts";
import { queryUrl, type SearchForm, searchForms } from "./forms.ts";
import { learnResults } from "./learn.ts";
import { MANNERS, type Manners, Visitor } from "./visitor.ts";

/** How a shop is learned. */
export interface ShopOptions extends Manners {
  /** A few products that it probably sells. */
  products: readonly string[];
}

/** A shop as it is stored. Its version is its wrapper's. */
export interface ShopJson extends SearchForm {
  /** Whether it answers "404 Not Found" when nothing matches. Otherwise that answer is a fault. */
  emptyIs404: boolean;
  /** Reads a page of results. */
  wrapper: WrapperJson;
}

/** One product in a shop's results. */
export interface Offer {
  /** Its name. */
  product: string | null;
  /** As the shop writes it. */
  price: string | null;
  /** The address of its page. */
  link: string | null;
}

const SHOP = { action: z.url(), field: z.string().min(1), emptyIs404: z.boolean(), wrapper: z.custom<WrapperJson>() };
const MOST_FORMS = 4;
/** A query that no shop has an answer to. */
const NONSENSE = "qzxvwjk";

/** How to query one shop and read its results. */
export class Shop extends Displayed {
  /** Reads a page of results. */
  readonly wrapper: Wrapper;
  readonly #json: ShopJson;
  readonly #visitor: Visitor;

  /** Takes what `toJSON()` gave. */
  constructor(json: ShopJson, manners?: Manners) {
    super();
    const checked = checkOptions("Shop", SHOP, json);
    this.wrapper = new Wrapper(checked.wrapper);
    this.#json = { ...checked, wrapper: this.wrapper.toJSON() };
    this.#visitor = new Visitor(checked.action, checkOptions("Shop", MANNERS, manners));
  }

  /** The first page of results for a query. The shop is asked once, when the table is first used. */
  search(query: string): Table<Offer> {
    checkOptions("search", { query: z.string().trim().min(1) }, { query });
    let findings: Findings<Offer> | undefined;
    return new Table(async () => findings ??= await this.#ask(query));
  }

  /** A copy of the stored form. */
  toJSON(): ShopJson {
    return structuredClone(this.#json);
  }

  /** @internal */
  protected display(): Promise<Display> {
    const { pathname, search } = queryUrl(this.#json, "QUERY");
    const asks = `It is searched at ${pathname}${search}`;
    return Promise.resolve({
      text: `${printable(asks)}\n${this.wrapper}`,
      html: () => markup`${heading("Shop", asks)}${wrapperHtml(this.#json.wrapper)}`,
    });
  }

  async #ask(query: string): Promise<Findings<Offer>> {
    const url = queryUrl(this.#json, query);
    const page = await this.#visitor.get(url);
    if (!page && !this.#json.emptyIs404) {
      throw new Error(`${url} is not found. If the search has moved, learn the shop again.`);
    }
    const offers = page ? findRecords(this.#json.wrapper, page).map(({ record }) => record) as unknown as Offer[] : [];
    const about = { title: `Results for "${query}"`, summary: `${counted(offers.length, "offer")}.` };
    return findingsOf(offers, { ...about, columns: ["product", "price", "link"] });
  }
}

/** Learns a shop from the page that has its search form, by searching for nonsense and for some known products. */
export async function learnShop(url: string | URL, options: ShopOptions): Promise<Shop> {
  const shape = { products: z.array(z.string().trim().min(1)).min(1), ...MANNERS };
  const { products, ...manners } = checkOptions("learnShop", shape, options);
  const visitor = new Visitor(url, manners);
  const home = await visitor.get(visitor.home);
  if (!home) throw new UsageError(`There is no page at ${visitor.home}.`);
  const forms = searchForms(home, new URL(home.url!)).slice(0, MOST_FORMS);
  if (forms.length === 0) {
    throw new UsageError(`${visitor.home} has no search form: one with a text field, sent by GET to the same host.`);
  }
  let best: { json: ShopJson; answered: number } | undefined;
  for (const form of forms) {
    const ask = (query: string): Promise<FlatPage | undefined> => visitor.get(queryUrl(form, query));
    const failure = await ask(NONSENSE);
    const results = await Promise.all(
      products.map(async (value) => ({ page: await ask(value), known: [{ field: "product", value }] })),
    );
    const pages = [
      { page: failure ?? textPage(""), known: [] },
      ...results.flatMap(({ page, known }) => page ? { page, known } : []),
    ];
    const { catalog, answered = 0 } = learnResults(pages) ?? {};
    if (!catalog || answered <= (best?.answered ?? 0)) continue;
    const fields = { ...catalog.fields, link: { rules: [{ steps: [{ css: "a[href]" }, { link: "href" }] }] } };
    const wrapper = { version: WRAPPER_VERSION, learner: "shopbot", ...catalog, fields };
    best = { json: { ...form, emptyIs404: !failure, wrapper }, answered };
    if (answered === products.length) break;
  }
  if (best) return new Shop(best.json, manners);
  throw new UsageError(
    `No search of ${visitor.home} gave a line with both a known product and a price. Name products that it sells. ` +
      "If a product takes several lines there, use learnWrapper() on a page of results.",
  );
}
