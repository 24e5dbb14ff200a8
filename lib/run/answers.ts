import type { Stored } from "./batch.ts";
import type { Answers, Receipt } from "./rounds.ts";
import { asNumbers } from "./shuffle.ts";
import type { StoredBytes } from "./spill.ts";

/** One batch's answers from a round, in a store. */
export interface StoredAnswers {
  records: StoredBytes;
  receipt: Stored<Receipt>;
}

/** The answers, ready for a task. */
export function readAnswers({ records, receipt }: StoredAnswers): Answers {
  return { records: asNumbers(records.read()), receipt: receipt.read() };
}
