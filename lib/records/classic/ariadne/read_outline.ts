import type { Table } from "../../../corpus/table.ts";
import { counted } from "../../../text/format.ts";
import { corpusOf, type Pages, rowsOfPages, tableOf } from "../../api/pages.ts";
import type { FlatPage } from "../../page/page.ts";
import { pageRegion, textOf } from "../../page/region.ts";
import { outlineOf, pathOf } from "../../steps/outline.ts";

/** One section of a page. */
export interface OutlineRow {
  /** The page's id. */
  id: string;
  /** How deep it is nested, from 1. */
  level: number;
  /** The headings that lead to it, joined by " › ". */
  section: string;
  /** What stands between its heading and the next. */
  text: string;
}

/** A row for each section of some pages. Headings are heading tags, large or bold lines, and labels with a colon. */
export function readOutline(pages: Pages): Table<OutlineRow> {
  return tableOf(
    corpusOf(pages),
    (parsed) => rowsOfPages(parsed, rowsOf) as AsyncIterable<OutlineRow>,
    (rows) => ({
      title: "Outline",
      summary: `${counted(rows.length, "section")}.`,
      columns: ["id", "level", "section", "text"],
    }),
  );
}

function rowsOf(page: FlatPage): Omit<OutlineRow, "id">[] {
  return outlineOf(pageRegion(page)).map((section, index, all) => {
    const path = pathOf(section);
    const own = textOf({ ...section.body, end: all[index + 1]?.heading.start ?? section.body.end });
    return { level: path.length, section: path.join(" › "), text: own.replace(/^[:：]\s*/, "") };
  });
}
