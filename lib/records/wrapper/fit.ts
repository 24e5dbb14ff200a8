import type { FlatPage } from "../page/page.ts";
import { DOUBTFUL, doubtOf, isMissed } from "./doubts.ts";
import type { Catalog } from "./format.ts";
import { type DataRecord, type FieldResult, findRecords } from "./interpret.ts";
import { recover } from "./recover.ts";

/** A record, with the reasons to doubt it. */
export interface JudgedRecord {
  record: DataRecord;
  doubts: string[];
  /** How each field was decided. A recovered record has none. */
  outcomes: FieldResult[];
}

/** A page's records, and how well the wrapper suited it. */
export interface JudgedPage {
  records: JudgedRecord[];
  /** From 0 to 1, how far the rules agreed on the fields that they should have found. */
  agreement: number;
  /** What is wrong with the page as a whole. */
  problem?: string;
}

/** Below this agreement, a list that lacks most fields is some other list, on which a weak rule happened to fire. */
const ACCIDENTAL = 0.1;
/** A field that fewer of the examples had is known to be optional, so a record without it is not doubted. */
const CERTAIN = 0.97;
const REDESIGNED = "redesigned, so its fields were matched by their form";

/** Extracts a page's records, and judges from the rules' votes whether its template is still the one learned. */
export function readPage(catalog: Catalog, page: FlatPage): JudgedPage {
  const found = findRecords(catalog, page);
  const expected = found.flatMap(({ outcomes }) => outcomes).filter((outcome) =>
    outcome.values.length > 0 || isMissed(outcome)
  );
  const byField = Map.groupBy(expected, ({ name }) => name);
  const supports = [...byField.values()].map((outcomes) => mean(outcomes.map(({ support }) => support)));
  const agreement = supports.length === 0 ? 1 : mean(supports);
  const lost = supports.filter((support) => support === 0).length;
  if (found.length === 0 || lost > 0 && (agreement < DOUBTFUL || 2 * lost >= supports.length)) {
    const { records, isSure } = recover(catalog, page);
    const judged = records.map((record) => ({ record, doubts: isSure(record) ? [] : [REDESIGNED], outcomes: [] }));
    if (judged.length > 0) return { records: judged, agreement: 0, problem: REDESIGNED };
  }
  if (found.length === 0 || catalog.many && agreement < ACCIDENTAL && 2 * lost > supports.length) {
    return { records: [], agreement: 0, problem: "no records" };
  }
  // One record of a list may well lack a field. When most do, the rules have lost it.
  const lacked = new Set(
    [...byField].filter(([, all]) => 2 * all.filter(isMissed).length > all.length).map(([name]) => name),
  );
  const records = found.map(({ record, outcomes }) => {
    const missed = new Set(
      outcomes.filter((outcome) =>
        isMissed(outcome) && outcome.field.expect!.present >= CERTAIN && lacked.has(outcome.name)
      ).map(({ name }) => name),
    );
    const doubts = outcomes.flatMap((outcome) =>
      doubtOf(outcome, !catalog.many && catalog.fields[outcome.name] === outcome.field) ?? []
    );
    return {
      record,
      outcomes,
      doubts: [...missed.size > 0 ? [`no ${[...missed].join(", ")}`] : [], ...new Set(doubts)],
    };
  });
  return { records, agreement };
}

function mean(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}
