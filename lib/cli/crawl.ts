import { Command, InvalidArgumentError } from "commander";
import { messageOf } from "../core/errors.ts";
import { counted, formatNumber } from "../text/format.ts";
import { tell } from "./terminal.ts";

/** `winnow crawl`. */
export function crawlCommand(): Command {
  return new Command("crawl")
    .description("fetch pages politely into a WARC or a folder; repeat the command to resume or update")
    .argument("[url...]", "pages or sitemaps to start from")
    .requiredOption("-o, --output <path>", "a .warc.gz, a .warc or a folder")
    .option("--urls <file>", "more URLs, one to a line")
    .option("--depth <n>", "links to follow on the hosts given, or Infinity (default: 0)", number)
    .option("--max-pages <n>", "stop after this many pages", number)
    .option("--include <regexp>", "follow only links that match (repeatable)", expressions)
    .option("--exclude <regexp>", "follow no link that matches (repeatable)", expressions)
    .option("--no-sitemaps", "do not look for sitemaps, whose pages are at depth 2")
    .option("--delay <seconds>", "between requests to one host (default: 1)", number)
    .option("--timeout <seconds>", "for one request (default: 20)", number)
    .option("--user-agent <text>", "the crawler's name, and how to reach you")
    .option("--header <name:value>", "sent to the given host only (repeatable)", headers)
    .option("--overwrite", "replace files that no crawl wrote, or that were changed since")
    .action(async (given: string[], { output, urls, header, ...options }) => {
      const { crawlInto } = await import("../read/crawl/crawl.ts");
      const { describeWarnings } = await import("../read/crawl/summary.ts");
      const listed = urls ? await (await import("../read/crawl/url_list.ts")).readUrlList(urls) : [];
      if (urls) (await import("../write/guard.ts")).refuseInputsAt([output], [urls]);
      const summary = await crawlInto([...given, ...listed], output, { ...options, headers: header });
      const { saved, resumed, unchanged, unvisited } = summary;
      const earlier = resumed > 0 ? `, ${formatNumber(resumed)} of them by an earlier run` : "";
      tell(`Saved ${counted(saved, "page")} to ${output}${earlier}.`);
      if (unchanged > 0) tell(`  ${formatNumber(unchanged)} unchanged since the earlier crawl`);
      for (const line of describeWarnings(summary)) tell(`  ${line}`);
      if (unvisited > 0) tell(`  ${formatNumber(unvisited)} not visited, past --max-pages`);
    });
}

function number(text: string): number {
  if (text.trim() === "" || !(Number(text) >= 0)) throw new InvalidArgumentError("It must be a number from 0.");
  return Number(text);
}

function expressions(text: string, earlier: RegExp[] = []): RegExp[] {
  try {
    return [...earlier, new RegExp(text)];
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function headers(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const colon = text.indexOf(":");
  if (colon < 1) throw new InvalidArgumentError('Write it as "Name: value".');
  return { ...earlier, [text.slice(0, colon).trim()]: text.slice(colon + 1).trim() };
}
