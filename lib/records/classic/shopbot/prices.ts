import * as z from "zod";
import type { Chart } from "../../../core/chart.ts";
import { UsageError } from "../../../core/errors.ts";
import { checkOptions } from "../../../core/options.ts";
import { findingsOf } from "../../../core/view.ts";
import { Table } from "../../../corpus/table.ts";
import { counted } from "../../../text/format.ts";
import { entitiesOf } from "../ariadne/keys.ts";
import { parsePrice } from "../../steps/money.ts";
import { Shop } from "./shop.ts";

/** One product. Each shop has a column, with its price as a number or `null`. */
export interface PriceRow {
  /** Its name in the first shop that has it. */
  product: string;
  /** The shop with the lowest price, or several that tie, joined by commas. */
  cheapest: string;
  /** The other names under which the shops list it. */
  spellings: string[];
  /** Each shop's price. */
  [shop: string]: string | string[] | number | null;
}

const OWN_COLUMNS = ["product", "cheapest", "spellings"];
const PLOTTED_PRODUCTS = 12;

/** Asks each shop the same query, and joins the answers on the products' names, as the mediator does. */
export function comparePrices(shops: Readonly<Record<string, Shop>>, query: string): Table<PriceRow> {
  const shop = z.custom((given) => given instanceof Shop, "must be what `await learnShop(…)` gives");
  checkOptions("comparePrices", { shops: z.record(z.string(), shop), query: z.string() }, { shops, query });
  const names = Object.keys(shops);
  const taken = names.find((name) => OWN_COLUMNS.includes(name));
  if (taken) throw new UsageError(`comparePrices() has a column "${taken}" of its own. Give that shop another name.`);
  const searches = Object.values(shops).map((shop) => shop.search(query));
  return new Table(async () => {
    const offers = (await Promise.all(searches.map((search) => search.rows()))).map((rows) =>
      rows.flatMap(({ product, price }) => product && price ? { product, ...parsePrice(price) } : [])
    );
    const [currency = "", other] = new Set(offers.flat().map(({ currency }) => currency));
    if (other) {
      throw new UsageError(
        `Prices in ${currency} and in ${other} cannot be compared. Join the searches with mediate().`,
      );
    }
    const rows = entitiesOf(offers.map((all) => all.map(({ product }) => product))).map(({ rows }): PriceRow => {
      const found = rows.map((row, shop) => row === undefined ? undefined : offers[shop][row]);
      const [product, ...spellings] = new Set(found.flatMap((offer) => offer?.product ?? []));
      const lowest = Math.min(...found.map((offer) => offer?.amount ?? Infinity));
      const prices = Object.fromEntries(names.map((name, shop) => [name, found[shop]?.amount ?? null]));
      return { product, ...prices, cheapest: names.filter((name) => prices[name] === lowest).join(", "), spellings };
    });
    const title = `Prices for "${query}"`;
    const chart = (): Chart => ({
      kind: "bars",
      title,
      along: { title: "product" },
      measure: { title: `price, ${currency}` },
      compared: true,
      points: rows.slice(0, PLOTTED_PRODUCTS).flatMap((row) =>
        names.flatMap((series) =>
          row[series] === null ? [] : { label: row.product, series, value: Number(row[series]) }
        )
      ),
    });
    const summary = `${counted(rows.length, "product")} in ${counted(names.length, "shop")}${
      currency && `, in ${currency}`
    }.`;
    return findingsOf(rows, { title, summary, columns: ["product", ...names, "cheapest", "spellings"], chart });
  });
}
