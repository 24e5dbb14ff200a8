import { labelKey } from "../page/labels.ts";
import type { RuleStep } from "../steps/kind.ts";
import type { Proposal } from "./proposal.ts";
import { Trust } from "./settings.ts";

/** Where schema.org and Open Graph put what a field's name asks for: its names, its properties, its meta tags. */
const CONVENTIONS: readonly [RegExp, string[], string[]][] = [
  [/^(title|name|headline|product)$/, ["name", "headline"], ["og:title"]],
  [/^(author|writer|creator|byline)$/, ["author"], ["author"]],
  [/^(description|summary|abstract)$/, ["description"], ["og:description", "description"]],
  [/^(image|photo|picture|thumbnail)$/, ["image"], ["og:image"]],
  [/^(date|published|dateposted|publicationdate)$/, ["datePublished", "datePosted"], ["article:published_time"]],
  [/^price$/, ["offers/price"], ["product:price:amount"]],
  [/^(brand|manufacturer)$/, ["brand"], []],
  [/^ingredient$/, ["recipeIngredient"], []],
  [/^(step|instruction|direction|method)$/, ["recipeInstructions", "step"], []],
];

/**
 * Rules that follow from a field's name alone. They have too little weight to matter until a redesign breaks the
 * others.
 */
export function conventionalRules(field: string, many: boolean): Proposal[] {
  const [, properties, tags] = CONVENTIONS.find(([names]) => names.test(labelKey(field))) ??
    [null, /^\w+$/.test(field) ? [field] : [], []];
  const rule = (prior: number, basis: string, ...steps: RuleStep[]): Proposal => ({ steps, prior, basis });
  return [
    ...properties.map((path) =>
      rule(1 / Trust.high, "subject", { declared: `${path}/@value` }, ...many ? [{ each: "line" }] : [])
    ),
    ...properties.includes("headline") ? [rule(Trust.good, "h1", { css: "h1" })] : [],
    ...tags.map((tag) =>
      rule(Trust.fair, tag, { css: `meta[property="${tag}"], meta[name="${tag}"]` }, { attr: "content" })
    ),
  ];
}
