import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { didYouMean, UsageError } from "../../core/errors.ts";
import { readJsonFile } from "../../core/json.ts";
import { isRecord } from "../../core/options.ts";
import { type Input, isPath } from "../../corpus/inputs.ts";
import type { ExampleRecord } from "../locate/locate.ts";
import { corpusOf, filesOf, type NamedPage, pagesOf } from "./pages.ts";

/** One labelled page. */
export interface Example {
  /** Its path, its HTML, or a row with `html` or `text`. */
  page: Input;
  /** The values wanted, as they read on the page. Of a long list, the first two or three records are enough. */
  records: readonly ExampleRecord[] | ExampleRecord;
}

/** An example whose page has been read. */
export interface ReadExample extends NamedPage {
  records: readonly ExampleRecord[];
  /** The file that holds the page, if any. */
  files: string[];
}

const FORM = '{ "page": PATH, "records": [{ FIELD: VALUE }] }';
const MAX_DEPTH = 8;

/** Checks some examples, or the JSON file that holds them. A file's pages are looked for beside it first. */
export function checkExamples(given: unknown): { page: Input; records: ExampleRecord[] }[] {
  const folder = typeof given === "string" ? dirname(given) : undefined;
  const listed = [typeof given === "string" ? readJsonFile(given, "examples file") : given].flat();
  const examples = listed.map((example, index) => {
    const where = `Example ${index + 1}`;
    if (!isRecord(example)) throw new UsageError(`${where} must have the form ${FORM}.`);
    const { page, records, ...stray } = example;
    const [strayKey] = Object.keys(stray);
    if (!page || !records) {
      const hint = strayKey === undefined ? "" : ` It has "${strayKey}".${didYouMean(strayKey, ["page", "records"])}`;
      throw new UsageError(`${where} must have the form ${FORM}.${hint}`);
    }
    const beside = folder && typeof page === "string" && isPath(page) && resolve(folder, page);
    const checked = [records].flat().map((record, at) => checkRecord(record, `${where}, record ${at + 1}`, 0));
    return { page: beside && existsSync(beside) ? beside : page, records: checked };
  });
  if (!examples.some(({ records }) => records.some(hasValue))) {
    throw new UsageError(`There are no values to learn from. An example has the form ${FORM}.`);
  }
  return examples;
}

function hasValue(value: unknown): boolean {
  return typeof value === "object" ? Object.values(value ?? {}).some(hasValue) : String(value ?? "").trim() !== "";
}

function checkRecord(record: unknown, where: string, depth: number): ExampleRecord {
  if (!isRecord(record)) throw new UsageError(`${where} must have the form { FIELD: VALUE }.`);
  if (depth > MAX_DEPTH) throw new UsageError(`${where} is nested over ${MAX_DEPTH} deep.`);
  for (const [name, value] of Object.entries(record)) {
    if (name === "" || name === "__proto__" || (name === "id" && depth === 0)) {
      const reason = name === "id" ? ", since each row's id is its page's" : "";
      throw new UsageError(`${where}: a field cannot be named "${name}"${reason}. Rename it.`);
    }
    const items = [value ?? []].flat();
    if (items.every(isRecord)) items.forEach((item) => checkRecord(item, `${where}, "${name}"`, depth + 1));
    else if (!items.every((item) => item === null || typeof item === "string" || typeof item === "number")) {
      throw new UsageError(`${where}: "${name}" must be text, a list of texts, or a list of records.`);
    }
  }
  return record as ExampleRecord;
}

/** Reads the page of each example. */
export async function readExamples(examples: ReturnType<typeof checkExamples>): Promise<ReadExample[]> {
  const read: ReadExample[] = [];
  for (const [index, { page: source, records }] of examples.entries()) {
    const pages: NamedPage[] = [];
    const corpus = corpusOf(source);
    for await (const page of pagesOf(corpus)) if (pages.push(page) > 1) break;
    if (pages.length !== 1) {
      throw new UsageError(
        `The page of example ${index + 1} must be one page, but is ${pages[0] ? "several" : "none"}.`,
      );
    }
    const isNamed = isPath(source) || Object.hasOwn(source, "id");
    read.push({
      id: isNamed ? pages[0].id : `of example ${index + 1}`,
      page: pages[0].page,
      records,
      files: filesOf(corpus),
    });
  }
  return read;
}
