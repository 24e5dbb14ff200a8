import { parse } from "csv-parse/sync";
import { UsageError } from "../../core/errors.ts";
import { tidy } from "../../text/letters.ts";
import { chunksOf, decompressed } from "../bytes.ts";
import { missingPath, statOf } from "../paths.ts";
import { readText } from "../text.ts";

const URL_HEADER = /^(?:url|link|address)e?s?$/i;
const ADDRESS = /^https?:\/\/\S+$/i;

/** The URLs in a file: one to a line, perhaps with comments, or in the column of a table that is headed "url". */
export async function readUrlList(path: string): Promise<string[]> {
  const lines = await linesOf(path);
  const { column, delimiter } = headerOf(lines[0]?.text ?? "");
  const rows = column < 0 ? lines : lines.slice(1);
  const isTable = rows.length > 1 && rows.every(({ text }) => /[,;][^\d]/.test(text));
  return rows.flatMap(({ id, text }) => {
    const url = tidy(delimiter ? cellsOf(text, delimiter)[column] ?? "" : text.replace(/^"([^"]*)"$/, "$1"));
    if (url === "") return [];
    if (!ADDRESS.test(url) || (!delimiter && !text.startsWith('"') && endsInCell(url, isTable))) {
      const advice = 'Head a table\'s column with "url", and put quotes round a URL that holds a comma.';
      throw new UsageError(`${id} must hold one http or https URL, and nothing else. ${advice}`);
    }
    return url;
  });
}

async function linesOf(path: string): Promise<{ id: string; text: string }[]> {
  if (!statOf(path)) throw new UsageError(missingPath(path));
  using file = Deno.openSync(path);
  const lines = [];
  for await (const entry of readText(decompressed(chunksOf(file)), { name: path, origin: "" }, { unit: "line" })) {
    if ("failed" in entry) throw new UsageError(`${entry.id} cannot be read. Save the list as plain text in UTF-8.`);
    if (!("document" in entry)) continue;
    const text = entry.document.text.replace(/^\s*#.*|(?<=^\s*https?:\S+)\s+#.*/i, "").trim();
    if (text !== "") lines.push({ id: entry.document.id, text });
  }
  return lines;
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return parse(line, { delimiter, relax_quotes: true, trim: true })[0] ?? [];
  } catch {
    return line.split(delimiter);
  }
}

/** The column that a header line gives the URLs, or -1. Only a table of several columns has a delimiter. */
function headerOf(line: string): { column: number; delimiter?: string } {
  const delimiter = line.includes("://") ? undefined : /[,;\t]/.exec(line)?.[0];
  return { column: cellsOf(line, delimiter ?? "\n").findIndex((cell) => URL_HEADER.test(cell)), delimiter };
}

/**
 * Whether a line may be a URL and a second cell. Commas are legal in URLs, as in "?tags=red,blue" and "Paris,_Texas",
 * so it goes by a last part that reads as a label, or that follows what looks like a whole address.
 */
function endsInCell(line: string, isTable: boolean): boolean {
  const [, before, cell] = /^([^,;]*)[,;](?![_%])([^/=&]*)$/.exec(line) ?? [];
  if (cell === undefined) return /[,;]https?:\/\//i.test(line) && !line.includes("?");
  if (/\.[a-z]{2,5}$/.test(cell)) return false;
  return isTable || /^(?:$|"|\p{Lu})/u.test(cell) || /(?:\/|\.[a-z]{2,5}|^https?:\/\/[^/]*)$/i.test(before);
}
