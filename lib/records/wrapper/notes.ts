// What is kept of a page once a wrapper has read it. It is plain data, which crosses threads.
import type { Document } from "../../core/document.ts";
import { holderOf } from "../page/boxes.ts";
import { kindOf } from "../page/names.ts";
import { flatPageOf, lineageOf } from "../page/page.ts";
import { PASSAGE_LENGTH } from "./expectation.ts";
import { readPage } from "./fit.ts";
import { checkWrapper } from "./format.ts";
import type { DataRecord, FieldResult } from "./interpret.ts";

/** What a wrapper read on one page. It is the page's record when the step is given `per: "page"`. */
export type PageResult = {
  records: { record: DataRecord; doubts: string[] }[];
  /** From 0 to 1, how far the rules agreed. */
  agreement: number;
  /** What is wrong with the page as a whole. */
  problem?: string;
};

/** Something about a detail page's value that is a cause for doubt if too many or too few other pages share it. */
interface Trait {
  field: string;
  kind: "text" | "place";
  /** The text, or the markup round it. */
  key: string;
  /** Whether the rules were so sure of the value that it may stand anywhere. */
  isSure?: boolean;
}

/** A page's result, with what its site's other pages may speak against. */
export interface RecordNotes extends PageResult {
  traits: Trait[];
}

/** With this much support, a value may stand in unusual markup without being doubted. */
const SURE = 0.6;

/** Checks a wrapper, and gives the function that reads a page with it. */
export function readerOf(json: unknown): (document: Document) => RecordNotes {
  const wrapper = checkWrapper(json);
  const isCompared = ({ name, field }: FieldResult): boolean =>
    !wrapper.many && !!field.expect && wrapper.fields[name] === field;
  return (document) => {
    const { records, agreement, problem } = readPage(wrapper, flatPageOf(document));
    const traits = records.flatMap(({ outcomes }) => outcomes.filter(isCompared).flatMap(traitsOf));
    return { records: records.map(({ record, doubts }) => ({ record, doubts })), agreement, problem, traits };
  };
}

function traitsOf({ name: field, values, regions: [region], support }: FieldResult): Trait[] {
  if (values.length === 0) return [];
  const place = lineageOf(holderOf(region.page.origin ?? region)).slice(0, 3).map(kindOf).join();
  return [
    ...values.length === 1 && values[0].length > PASSAGE_LENGTH && /\s/.test(values[0])
      ? [{ field, kind: "text" as const, key: values[0] }]
      : [],
    { field, kind: "place", key: place, isSure: support >= SURE },
  ];
}
