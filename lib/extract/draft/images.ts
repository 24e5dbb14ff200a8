import { LIMITS } from "../../core/limits.ts";
import { attributesOf, type ScannedPage } from "../scan/page.ts";
import { Flag, Tag } from "../scan/tags.ts";

/** A picture that a page shows. */
export interface Image {
  element: number;
  /** Its address, as the page wrote it. */
  target: string;
  alt: string;
}

/** Scripts that load images lazily keep the address in such an attribute, and a placeholder in `src`. */
const LAZY_SOURCE = /^data-(?:[\w-]*(?:src|original|lazy)|url|image|img|echo)$/, SOURCE_SET = /srcset$/;
const PLACEHOLDER =
  /^(?:data|blob|about|javascript):|^#|(?:^|[/_.-])(?:placeholder|blank|spacer|pixel|transparent|lazy\w*|loading|1x1)[\w-]{0,12}\.(?:gif|png|svg|jpe?g|webp)/i;
/** Icons and counters are no larger than this, in pixels. */
const ICON_SIZE = 32;

/** The pictures of a page, without icons, counters and placeholders. */
export function imagesOf(page: ScannedPage): Image[] {
  const { count, tag, flags, textStart } = page.elements;
  const images: Image[] = [];
  for (let element = 1; element < count; element++) {
    if (tag[element] !== Tag.img || flags[element] & (Flag.unseen | Flag.hidden | Flag.code | Flag.control)) continue;
    const attributes = attributesOf(page, element);
    const sizes = ["width", "height"].map((name) => Number(attributes.get(name)?.replace("px", "") || NaN));
    const target = addressOf(attributes) ?? pictureAddress(page, element);
    const isLazy = target !== attributes.get("src")?.trim();
    if (!target || !isLazy && sizes.some((size) => size <= 2) || sizes.every((size) => size > 2 && size <= ICON_SIZE)) {
      continue;
    }
    const image = { element, target, alt: (attributes.get("alt") ?? "").replace(/\s+/g, " ").trim() };
    // A copy in `noscript` is there to give the real address of the image beside it.
    const last = images.at(-1), isBeside = last && textStart[last.element] === textStart[element];
    const isCopy = isBeside &&
      (last.target === target || (flags[element] & ~flags[last.element] & Flag.noscript && last.alt === image.alt));
    if (isCopy) last.target = target;
    else images.push(image);
  }
  return images;
}

function addressOf(attributes: ReadonlyMap<string, string>): string | undefined {
  const valuesOf = (name: RegExp): string[] =>
    [...attributes].filter(([key]) => name.test(key)).map(([, value]) => value.trim());
  return [
    ...valuesOf(LAZY_SOURCE).filter((value) => /[./]/.test(value) && !/^[[{]/.test(value)),
    ...valuesOf(/^data-.*srcset$/).map(largestIn),
    ...valuesOf(/^src$/),
    ...valuesOf(SOURCE_SET).map(largestIn),
  ].find((address) => address && address.length <= LIMITS.urlLength && !PLACEHOLDER.test(address));
}

/** The address in a `source` of the `picture` round an image. */
function pictureAddress(page: ScannedPage, image: number): string | undefined {
  const { tag } = page.elements;
  return tag[image - 1] === Tag.source ? addressOf(attributesOf(page, image - 1)) : undefined;
}

/** The address of the largest candidate in a `srcset`. An address may hold commas, but no spaces. */
function largestIn(sourceSet: string): string {
  const candidates = [...sourceSet.matchAll(/([^\s,]\S*?)(?:\s+([\d.]+)[wx]\s*(?:,|$)|,\s|,?$)/g)];
  return candidates.reduce((best, next) => Number(next[2] ?? 1) > Number(best[2] ?? 1) ? next : best, candidates[0])
    ?.[1] ?? "";
}
