import {
  type CountryCode,
  getCountries,
  isSupportedCountry,
  parsePhoneNumberFromString as parse,
} from "libphonenumber-js/max";

/** What the text round a number says about it. */
export interface NumberContext {
  /** Whether a word such as "Tel" introduces it, one such as "ISBN", or neither. */
  label?: "phone" | "other";
  /** The countries that the page may be from. */
  countries: readonly CountryCode[];
}

/** The countries of a page, going by its domain and its language. Without a page, every country. */
export function countriesOf(page?: { site?: string; language?: string }): CountryCode[] {
  if (!page) return getCountries();
  const { site, language } = page;
  const domain = site?.match(/\.([a-z]{2})$/i)?.[1].toUpperCase().replace("UK", "GB");
  const region = /^[a-z]{2,3}$/.test(language ?? "") ? new Intl.Locale(language!).maximize().region : undefined;
  return [...new Set([domain, region])].filter((code): code is CountryCode => isSupportedCountry(code ?? ""));
}

/** The countries that are always tried, since their numbers turn up on pages from anywhere. */
const LARGE_COUNTRIES: readonly CountryCode[] = ["US", "GB", "DE", "FR", "CN", "IN", "BR", "RU", "JP"];

/**
 * Groupings that almost only phone numbers have. They count even outside any numbering plan, to catch mistyped ones.
 */
const TELLING_SHAPES = [
  /^(?:1[ .-]?)?(?:\(\d{3}\)[ .-]?\d{3}[ .-]?|\d{3}[./-] ?\d{3}[ .-]|\d{3} \d{3}-)\d{4}$/, // North America
  /^(?:\(0[1-9]\d{0,4}\)[ -]?|0[1-9]\d{0,3}(?:[ ./-]| ?[/-] ?))\d+(?:(?:[ .-]| - )\d+){0,4}$/, // an area code after 0
  /^0(?: ?\d){2,4} ?\/ ?\d[\d -]*$/, // the same in pairs, as Germans write it
];
// These shapes are not phone numbers, unless a label says so.
const ZIP_CODE = /^\d{5}-\d{4}$/;
const AMOUNT = /^\+?\d+\.\d+$|^\+?\d{1,3}(?:[ .]\d{3})*[ .]000$/;
/** Six bytes or more, as in a MAC address or a line of a hex dump. */
const BYTES = /^\d\d([ -])\d\d(?:\1\d\d){4,}$/;
const THOUSANDS = /^\d{1,3}(?:\D\d{3})+$/;
/** Three groups or more, with one separator throughout. */
const EVEN_GROUPS = /^\d{2,}([ .-])\d{2,}(?:\1\d{2,})+$/;
const YEARS = /^(?:(?:19|20)\d\d\D{0,3}){2,}$/;

const groupsOf = (number: string): string[] => number.match(/\d+/g)!;

/** Whether digits, written with these separators, are a telephone number. */
export function isPhoneNumber(written: string, { label, countries }: NumberContext): boolean {
  const groups = groupsOf(written);
  const { length: digits } = groups.join("");
  if (digits < 6 || digits > 17) return false;
  if (/^\d\.\d+$/.test(written)) return false;
  if (label === "phone") return digits >= (groups.length > 1 ? 6 : 7) && digits <= 15 && !YEARS.test(written);
  if (/^\(?\+/.test(written)) {
    const number = parse(written);
    return (AMOUNT.test(written) ? digits > 10 && number?.isValid() : digits > 7 && number?.isPossible()) ?? false;
  }
  if (digits < 8 || ZIP_CODE.test(written) || YEARS.test(written) || /^\d+\.\d+$/.test(written)) return false;
  if (/^\(?00[1-9]/.test(written)) return !label && (parse(written.replace("00", "+"))?.isValid() ?? false);
  if (BYTES.test(written)) return false;
  if (!label && digits >= 9 && digits <= 13 && TELLING_SHAPES.some((shape) => shape.test(written))) return true;
  if (AMOUNT.test(written) || digits > 13) return false;
  // Bare digits are mostly ids, unless they start as a national number or a Chinese mobile number does.
  if (groups.length === 1 && (label || !/^0[1-9]\d{8,9}$|^1[3-9]\d{9}$/.test(written))) return false;
  return [...countries, ...LARGE_COUNTRIES].some((country) => {
    const number = parse(written, country);
    if (!number?.isValid()) return false;
    const isAtHome = countries.includes(country);
    const usual = groupsOf(number.formatNational());
    if (groups.length === 1) return usual.join("") === written;
    // North Americans may dial 1 first, which the library does not print.
    if (usual.join() === groups.join().replace(/^1,(?=\d{3},)/, "")) return isAtHome || digits > 8;
    // A number of the page's own country counts in any even grouping, since people often ignore the official one.
    return isAtHome && !label && EVEN_GROUPS.test(written) && !THOUSANDS.test(written) &&
      usual.join("") === groups.join("");
  });
}

/** Whether a number with its country code is complete as it stands. */
export function isWholeInternational(written: string): boolean {
  return /^\(?\+/.test(written) && (parse(written)?.isValid() ?? false);
}
