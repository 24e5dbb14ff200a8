import * as z from "zod";
import { UsageError } from "../../core/errors.ts";
import type { RuleStep } from "../steps/kind.ts";
import { STEP } from "../steps/run.ts";

/** The version of the wrapper format that this library writes. */
export const WRAPPER_VERSION = 1;

/** One way to find something: a chain of steps, run from the region of the record or the page. */
export interface Rule {
  /** Each is an object with one key, such as `{ css: "li" }`. */
  steps: readonly RuleStep[];
  /** Rules with weights all run, and vote. Rules without are tried in order, until one finds something. */
  weight?: number;
}

/** What the values of a field looked like in the examples. */
export interface Expectation {
  /** Their coarse kind. A `mixed` value has both words and digits, as a date does. */
  shape: "link" | "number" | "mixed" | "words";
  /** The fewest and the most characters. */
  length: readonly [number, number];
  /** The share of records that had the field. */
  present: number;
  /** The value, when the examples had only one and it is short. A list that has this was learned from one item. */
  example?: string;
  /** Set when no value shared its text with another field's. The field then never takes the text of a surer one. */
  apart?: boolean;
  /** Set when an example took only the start of a list or of a text, so that this is no cause for doubt. */
  partial?: boolean;
}

/** A node of the catalog: the records of a page, or one field of a record. */
export interface CatalogNode {
  /** Whether it is a list. Otherwise only the first region that its rule finds counts. */
  many?: boolean;
  /** The ways to find it. */
  rules: readonly Rule[];
  /** The texts of what its rules find but is no record, such as a table's headings. "#" is any number. */
  skip?: readonly string[];
  /** The kinds of thing that are left out, though its rules find them. */
  avoid?: readonly ("adverts" | "menus")[];
  /** What a learned field's values looked like. */
  expect?: Expectation;
  /** Present when the node holds records rather than text. */
  fields?: Readonly<Record<string, CatalogNode>>;
}

/** The top of a catalog, which always holds records. A page that is one record has one rule with no steps. */
export interface Catalog extends CatalogNode {
  /** The site's domain. On its pages, a list that the rules miss is looked for by the form of its values. */
  home?: string;
  /** The fields of each record. */
  fields: Readonly<Record<string, CatalogNode>>;
}

/** A wrapper as it is stored. */
export interface WrapperJson extends Catalog {
  /** Of the format. */
  version: number;
  /** The method that learned it. One written by hand needs none. */
  learner?: string;
  /** A remark that is shown with it, such as which pages it was learned from. */
  note?: string;
}

const NODE_KEYS = {
  many: z.boolean().optional(),
  rules: z.array(z.strictObject({ steps: z.array(STEP), weight: z.number().positive().optional() })).refine(
    (rules) => new Set(rules.map(({ weight }) => weight === undefined)).size < 2,
    "either every rule of a field has a weight, or none has",
  ),
  skip: z.array(z.string()).optional(),
  avoid: z.array(z.enum(["adverts", "menus"])).optional(),
  expect: z.strictObject({
    shape: z.enum(["link", "number", "mixed", "words"]),
    length: z.tuple([z.number().min(0), z.number().min(0)]),
    present: z.number().min(0).max(1),
    example: z.string().optional(),
    apart: z.boolean().optional(),
    partial: z.boolean().optional(),
  }).optional(),
};
const NODE: z.ZodType = z.strictObject({ ...NODE_KEYS, fields: z.lazy(() => FIELDS).optional() });
const FIELDS = z.record(z.string(), NODE);
const WRAPPER = z.strictObject({
  version: z.literal(WRAPPER_VERSION),
  learner: z.string().optional(),
  note: z.string().optional(),
  home: z.string().optional(),
  ...NODE_KEYS,
  fields: FIELDS.refine((fields) => !("id" in fields), `"id" is the page's id in every row; rename the field`),
});

/** Checks a stored or hand-written wrapper, and gives a copy of it. */
export function checkWrapper(json: unknown): WrapperJson {
  const version = (json as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > WRAPPER_VERSION) {
    throw new UsageError(
      `This wrapper has version ${version}, and this winnow reads up to ${WRAPPER_VERSION}. Upgrade winnow.`,
    );
  }
  if (Array.isArray(json)) {
    throw new UsageError("This is a list, and not a wrapper. Learn one from the examples first.");
  }
  const { data, error } = WRAPPER.safeParse(json);
  if (error) throw new UsageError(`This is not a valid wrapper:\n${z.prettifyError(error)}`);
  return structuredClone(data) as WrapperJson;
}
