/** The learned method, for a page alone. `../site` adds what the page's site says. */
import type { Favor, Verdict } from "../method.ts";
import type { ScannedPage } from "../scan/page.ts";
import { decide } from "./decide.ts";
import { sheetOf } from "./features/sheet.ts";
import type { Sheet } from "./features/table.ts";
import type { Model } from "./model.ts";
import { readPage } from "./reading.ts";
import { runStages } from "./stages.ts";
import { scoreTokens } from "./token_scores.ts";
import { judgementOf, type PageJudgement, verdictOf } from "./verdict.ts";

/** Scores a page's units. The sheet holds until the next page is read. */
export function judgePage(
  page: ScannedPage,
  { vocabulary, stages }: Pick<Model, "vocabulary" | "stages">,
): { sheet: Sheet; judgement: PageJudgement } {
  const reading = readPage(page), sheet = sheetOf(reading, scoreTokens(reading, vocabulary));
  return { sheet, judgement: judgementOf(sheet, decide(sheet, runStages(sheet, stages))) };
}

/** Which of a page's blocks are content, by the page alone. */
export function auto(page: ScannedPage, model: Model, favor?: Favor): Verdict {
  return verdictOf(judgePage(page, model).judgement, favor);
}
