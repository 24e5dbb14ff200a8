import type { Cut } from "../core/cuts.ts";
import type { Document } from "../core/document.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import type { Prepared } from "./call.ts";

/** What a step's `study` made of one document. One that is settled or has failed takes no part in the rounds. */
export interface Study {
  notes?: unknown;
  settled?: Cut[];
  failure?: string;
}

/** The document as it goes into a corpus-wide step's rounds, and what the step made of it. */
export async function studied(document: Document, { step, settings }: Prepared): Promise<[Document, Study]> {
  try {
    const result = await step.study!(document, settings);
    return Array.isArray(result) ? [document, { settled: result }] : [result.document, { notes: result.notes }];
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return [document, { failure: messageOf(error) }];
  }
}
