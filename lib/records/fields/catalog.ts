// Turns the columns that comparing a site's pages gave into a wrapper's fields: named, in order, and each once.
import { isContainer, linkedData } from "../../extract/scan/json.ts";
import { selectorsFor } from "../auto/selectors.ts";
import { uniqueName } from "../discover/unique_name.ts";
import { holderOf, isAboutOtherThings, linkAround, linkFormOf, OTHER_THINGS } from "../page/boxes.ts";
import { declaredValues } from "../page/linked_data.ts";
import { isInFurniture, ownName } from "../page/names.ts";
import { type FlatPage, lineageOf } from "../page/page.ts";
import { pageRegion, textOf, valueKey } from "../page/region.ts";
import { select } from "../page/select.ts";
import type { RuleStep } from "../steps/kind.ts";
import { runSteps } from "../steps/run.ts";
import { expectationOf } from "../wrapper/expectation.ts";
import type { Catalog, CatalogNode } from "../wrapper/format.ts";
import { valuesOf } from "../wrapper/vote.ts";
import { findColumns } from "./columns.ts";
import { type Comparison, CONSTANT } from "../page/template.ts";
import { type ColumnPart, partsOf } from "./parts.ts";

/** A field before it has its final name. */
interface Field {
  /** Its label, else what its markup calls it. */
  name?: string;
  /** What to call it if it has neither. */
  fallback: string;
  /** Whether the page itself gives that name, in a label or in JSON-LD. */
  isStated: boolean;
  many: boolean;
  rules: (readonly RuleStep[])[];
  /** Its values on each page. */
  values: string[][];
}

const MAX_FIELDS = 50;
const HEADLINE_WORDS = 5;
/** What linked data says of other things than the page's subject. */
const OTHER_KEYS =
  /^(@.*|reviews?|comments?|isRelatedTo|isSimilarTo|isPartOf|mainEntityOfPage|potentialAction|breadcrumb)$/;

/** Words of an address that say nothing of what it leads to. */
const ANY_SEARCH = /^(search|results?|find|query|type|index|item|browse|html|aspx?)$/;
/** What to call a field that has no label or class, by the form of its values. */
const FORMS: [string, RegExp][] = [["price", /^\p{Sc}\s?\d|\d\s?\p{Sc}$/u], [
  "date",
  /^.{0,20}\b(1[89]|20)\d\d\b.{0,20}$/,
]];

/** The catalog of what varies on some detail pages. It has no fields if nothing does. */
export function catalogOf(site: Comparison): Catalog {
  const shown = findColumns(site).filter((column) => !isTeaser(column)).sort((a, b) =>
    orderOf(a, site) - orderOf(b, site)
  ).flatMap(partsOf).map(
    fieldOf,
  );
  const fields: Field[] = [];
  for (const field of [...shown, ...declaredFields(site), ...pictureField(site)]) {
    const same = fields.find((other) => repeats(field, other));
    if (!same) fields.push(field);
    else if (field.name && !same.isStated && (field.isStated || !same.name)) {
      Object.assign(same, { name: field.name, isStated: field.isStated });
    }
  }
  // Where there are too many, those that most pages fill stay.
  const kept = new Set(
    fields.toSorted((a, b) => filled(b).length - filled(a).length || Number(b.isStated) - Number(a.isStated)).slice(
      0,
      MAX_FIELDS,
    ),
  );
  const uses = new Map([["id", 1], ["suspect", 1]]);
  const nodes = fields.filter((field) => kept.has(field)).map((field): [string, CatalogNode] => {
    const { name, fallback, many, rules, values } = field;
    const expect = expectationOf(values.flat(), filled(field).length / values.length);
    return [uniqueName(name ?? fallback, uses), {
      ...many && { many },
      rules: rules.map((steps) => ({ steps })),
      expect,
    }];
  });
  return { rules: [{ steps: [] }], fields: Object.fromEntries(nodes) };
}

/** Whether a column is about other pages: its texts are too long to be names, and are links or recur on many pages. */
function isTeaser({ seed, kind, cells }: ColumnPart): boolean {
  const boxed = cells.flat().filter((cell) => isAboutOtherThings(cell.page, holderOf(cell)));
  if (OTHER_THINGS.test(seed.label?.text ?? "") && linkAround(seed) || 4 * boxed.length > cells.flat().length) {
    return true;
  }
  const texts = cells.flat().map(textOf), long = texts.filter((text) => text.split(/\s/).length >= HEADLINE_WORDS);
  if (kind === "subject" || seed.label?.colon || 2 * long.length <= texts.length) return false;
  return kind !== "prose" && !!linkAround(seed) || kind !== "list" && 2 * new Set(long).size < long.length;
}

/** The subject comes first, then what follows it on the page, and last what stands above it. */
function orderOf({ seed, kind }: ColumnPart, { subjects }: Comparison): number {
  const { page, start } = seed, from = subjects.values().find((subject) => subject.page === page)?.start ?? 0;
  return kind === "subject" ? -1 : (start - from) / page.stream.length + (start < from ? 2 : 0);
}

function filled({ values }: Field): string[][] {
  return values.filter(({ length }) => length > 0);
}

/** Whether a field says nothing that another does not. */
function repeats(field: Field, other: Field): boolean {
  const keyOf = (values: string[]): string => valueKey(values.join()).toLowerCase();
  return field.values.every((values, page) => values.length === 0 || keyOf(values) === keyOf(other.values[page]));
}

function snakeCase(text?: string): string | undefined {
  return text?.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu)?.join("_");
}

function fieldOf({ seed, kind, lead, rules, cells, isPart }: ColumnPart): Field {
  const many = kind === "list", values = cells.map((cell) => valuesOf(cell, many));
  const link = linkAround(seed), label = lead ?? seed.label?.text;
  const lineage = lineageOf(seed.holder), item = many ? lineage.slice(0, 3).findIndex(({ name }) => name === "li") : 0;
  const [own, ...outer] = lineage.slice(Math.max(0, item)).slice(0, 3).map(ownName);
  const target = link &&
    linkFormOf(seed.page, link).match(/\b[a-z]{4,}\b/g)?.findLast((word) => !ANY_SEARCH.test(word));
  // "By" says less of a value than its markup does.
  const by = (label ?? (seed.previous ? textOf(seed.previous) : "")).match(/(?<=^|\s)by$/i)?.[0];
  const name = kind === "subject"
    ? "title"
    : snakeCase([!by && label, own, item > 0 && outer[0], target, ...outer, by].find(Boolean) || undefined);
  const fallback = kind === "prose"
    ? "description"
    : FORMS.find(([, form]) => values.flat().every((value) => form.test(value)))?.[0] ?? "text";
  if (isPart && !seed.label) {
    return { fallback: fallback === "text" ? name ?? fallback : fallback, isStated: false, many, rules, values };
  }
  return { name, fallback, isStated: kind === "subject" || !!label && !by, many, rules, values };
}

/** The field that some steps read, if enough pages have it and it varies. */
function varying({ pages, least }: Comparison, name: string, steps: RuleStep[], mayBeList: boolean): Field[] {
  const values = pages.map((page) => valuesOf(runSteps(steps, pageRegion(page)), mayBeList));
  const field = {
    name,
    fallback: name,
    isStated: true,
    many: values.some(({ length }) => length > 1),
    rules: [steps],
    values,
  };
  return filled(field).length >= least && new Set(filled(field).map(String)).size > 1 ? [field] : [];
}

/** What the pages declare of their subject in JSON-LD, and of its parts such as its offer. */
function declaredFields(site: Comparison): Field[] {
  const pathsIn = (page: FlatPage): string[] =>
    linkedData(page.scanned!).flatMap(Object.keys).filter((key) => !OTHER_KEYS.test(key)).flatMap((key) => {
      const [value] = declaredValues(page, key);
      const isPlain = !isContainer(value) || declaredValues(page, `${key}/@value`).length > 0 && !("price" in value);
      return isPlain
        ? key
        : Object.keys(value).filter((inner) => !OTHER_KEYS.test(inner)).map((inner) => `${key}/${inner}`);
    });
  const paths = new Set(site.pages.filter(({ scanned }) => scanned).flatMap(pathsIn));
  return [...paths].slice(0, 2 * MAX_FIELDS).flatMap((path) =>
    varying(site, snakeCase(path.split("/").at(-1)) ?? "text", [{ declared: `${path}/@value` }], true)
  );
}

/** The subject's picture: the one that the pages declare, else the first that differs on nearly every page. */
function pictureField(site: Comparison): Field[] {
  const [page] = site.pages;
  const pictures = select(pageRegion(page), "img[src]")
    .filter((picture) => !isInFurniture(page, picture) && !isAboutOtherThings(page, picture));
  const others = new Set(select(pageRegion(site.pages[1]), "img[src]").map(({ attributes }) => attributes.src));
  const rules = pictures.filter(({ attributes }) => !others.has(attributes.src)).slice(0, 1)
    .flatMap((picture) =>
      selectorsFor(picture, pageRegion(page)).filter(({ steps }) =>
        runSteps(steps, pageRegion(page))[0]?.element === picture
      )
    )
    .slice(0, 3).map(({ steps }) => [...steps, { attr: "src" }]);
  return [[{ css: 'meta[property="og:image"]' }, { attr: "content" }], ...rules]
    .flatMap((steps) => varying(site, "image", steps, false))
    .filter((field) => new Set(field.values.flat()).size >= CONSTANT * site.pages.length).slice(0, 1);
}
