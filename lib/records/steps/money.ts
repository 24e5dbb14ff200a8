import { elementAround, lineageOf, STRUCK_OUT } from "../page/page.ts";
import type { Region } from "../page/region.ts";

/** Not every ISO code: in a shop that writes in capitals, CUP, PEN and TOP are goods. */
const CODES = "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF INR JPY KRW MXN NOK NZD PLN RON RUB SEK SGD USD ZAR";
const SIGNS = new Map([["£", "GBP"], ["€", "EUR"], ["$", "USD"], ["US$", "USD"], ["₹", "INR"], ["zł", "PLN"]]);
const CURRENCY = String.raw`(?:(?:\b[A-Z]{1,2}(?=\$))?\p{Sc}|(?<!\p{L})(?:${
  CODES.replaceAll(" ", "|")
}|kr|zł)(?!\p{L}))`;
const GROUPED = String.raw`\d{1,3}(?:[.,'\xA0\u202F]\d{2,3}){0,3}[.,'\xA0\u202F]\d{3}`;
// A plain space groups digits only where no word comes before, or "Model 2 499 €" would cost thousands.
const SPACED = String.raw`(?<![\p{L}\d] )\d{1,3}(?: \d{3}){1,2}`;
const AMOUNT = String.raw`(?:${GROUPED}|${SPACED}|\d{1,12})(?:[.,]\d\d?)?(?!\d)`;
/** Shops put tags between a currency and its amount. */
const GAP = String.raw`[\s\uFDD0\uFDD1]{0,12}`;
// In "Model 200 £ 15" the sign belongs to the number after it, and in "24,50 € 3 left" to the one before.
const SIGN_AFTER = String.raw`(?:(?<=[.,]\d\d)${GAP}${CURRENCY}(?!\d)|${GAP}${CURRENCY}(?!${GAP}\d))`;
const PRICE = new RegExp(String.raw`${CURRENCY}${GAP}${AMOUNT}|(?<![\p{L}\d]|\d[.,])${AMOUNT}${SIGN_AFTER}`, "gu");

/** The prices in a region, but for those that are struck out. */
export function pricesIn({ page, start, end }: Region): Region[] {
  return Array.from(page.stream.slice(start, end).matchAll(PRICE))
    .map(({ index, 0: { length } }) => ({ page, start: start + index, end: start + index + length }))
    .filter(({ start, end }) =>
      !lineageOf(elementAround(page, start, end)).some(({ name }) => STRUCK_OUT.includes(name))
    );
}

/** A price such as "£1,299.00" or "1.299,00 €". A mark is decimal if one or two digits end the amount after it. */
export function parsePrice(price: string): { amount: number; currency: string } {
  const [digits] = price.match(/\d(?:[\d.,'\s]*\d)?/)!;
  const sign = price.replace(digits, "").trim();
  const [whole, fraction = ""] = digits.split(/[.,](?=\d\d?$)/);
  return { amount: Number(`${whole.replace(/\D/g, "")}.${fraction}`), currency: SIGNS.get(sign) ?? sign };
}
