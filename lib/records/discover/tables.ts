import { LimitError, LIMITS } from "../../core/limits.ts";
import { firstFrom, type FlatPage, type PageElement } from "../page/page.ts";
import { select } from "../page/select.ts";
import { elementRegion, pageRegion, textOf } from "../page/region.ts";

import { uniqueName } from "./unique_name.ts";

interface GridCell {
  text: string;
  isHeader: boolean;
}

/** How many times its number of cells a table's spans may cover, past a first allowance. */
const MAX_SPREAD = 50, ALLOWANCE = 20_000;

/**
 * The rows of each table of data on a page, by heading. A cell that spans is repeated in every place that it covers.
 * Tables that hold tables, and those marked as presentation, are layout and are left out.
 */
export function tablesOf(page: FlatPage): Record<string, string | null>[][] {
  const tables = select(pageRegion(page), "table");
  return tables
    .filter(({ end, attributes }, index) =>
      !(tables[index + 1]?.start < end) && !/^(presentation|none)$/.test(attributes.role)
    )
    .map((table) => named(gridOf(page, table))).filter((rows) => rows.length > 0);
}

function gridOf(page: FlatPage, table: PageElement): (GridCell | undefined)[][] {
  const rows = select(elementRegion(page, table), "tr");
  const cells = Map.groupBy(
    select(elementRegion(page, table), "td, th"),
    (cell) => rows[firstFrom(rows, cell.start) - 1],
  );
  const groupOf = (row: PageElement): PageElement => /^t(head|body|foot)$/.test(row.parent!.name) ? row.parent! : table;
  let room = ALLOWANCE + MAX_SPREAD * [...cells.values()].flat().length;
  // A footer may be written before the body, and is shown after it.
  const groups = [...Map.groupBy(rows, groupOf)].sort(([a], [b]) =>
    Number(a.name === "tfoot") - Number(b.name === "tfoot")
  );
  return groups.flatMap(([group, members]) => {
    const grid = members.map((): (GridCell | undefined)[] => []);
    members.forEach((row, top) => {
      let left = 0;
      (cells.get(row) ?? []).forEach((element, index, all) => {
        const end = Math.min(element.end, all[index + 1]?.start ?? members[top + 1]?.start ?? Infinity);
        const text = textOf({ page, start: element.start, end });
        const cell = { text, isHeader: element.name === "th" || group.name === "thead" };
        const [colspan, rowspan] = [element.attributes.colspan, element.attributes.rowspan].map((span) =>
          parseInt(span)
        );
        const width = Math.min(colspan > 0 ? colspan : 1, LIMITS.columnSpan);
        // A span of 0 reaches the end of its group of rows, and no span goes past that.
        const height = Math.min(
          rowspan === 0 ? Infinity : rowspan > 0 ? rowspan : 1,
          LIMITS.rowSpan,
          members.length - top,
        );
        if ((room -= width * height) < 0) {
          throw new LimitError(`a table's spans cover over ${MAX_SPREAD} times its cells`);
        }
        while (grid[top][left]) left++;
        for (const covered of grid.slice(top, top + height)) {
          for (let column = left; column < left + width; column++) covered[column] ??= cell;
        }
        left += width;
      });
    });
    return grid.filter((row) => row.some((cell) => cell?.text));
  });
}

/** Names each column by the headings above it, joined, or else by its number. */
function named(grid: readonly (GridCell | undefined)[][]): Record<string, string | null>[] {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const isTitle = (row: readonly (GridCell | undefined)[]): boolean =>
    width > 1 && row.length === width && row[0] === row.at(-1);
  const isHeading = (row: readonly (GridCell | undefined)[]): boolean =>
    row.every((cell) => cell!.isHeader || !cell!.text);
  const bodyStart = Math.max(0, grid.findIndex((row) => !isHeading(row) && !isTitle(row)));
  if (grid.every(isHeading)) return [];
  const headings = grid.slice(0, bodyStart).filter((row) => !isTitle(row));
  const uses = new Map([["id", 1], ["table", 1]]);
  const names = Array.from({ length: width }, (_, column) => {
    const above = [...new Set(headings.map((row) => row[column]))].flatMap((cell) => cell?.text || []);
    return uniqueName(above.join(" ").replaceAll("\n", " ") || `column${column + 1}`, uses);
  });
  return grid.slice(bodyStart).map((row) =>
    Object.fromEntries(Array.from(row, (cell, column) => [names[column], cell?.text || null]))
  );
}
