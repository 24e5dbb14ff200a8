import "../core/check_runtime.ts";
import { Command } from "commander";
import { messageOf, UsageError } from "../core/errors.ts";
import { VERSION } from "../core/version.ts";
import { crawlCommand } from "./crawl.ts";
import { endWithLauncher } from "./lifeline.ts";
import { initCommand, labCommand } from "./lab.ts";
import { cleanCommand, extractCommand, ngramsCommand, reportCommand } from "./pages.ts";
import { recordsCommand } from "./records.ts";
import { tell, watchTerminalJobs } from "./terminal.ts";

const program = new Command("winnow")
  .description("Turns scraped web pages into clean text and structured records.")
  .version(VERSION);
for (
  const make of [
    extractCommand,
    cleanCommand,
    ngramsCommand,
    reportCommand,
    crawlCommand,
    recordsCommand,
    initCommand,
    labCommand,
  ]
) {
  program.addCommand(make());
}

function keepErrorsToOneLine(command: Command): void {
  command.configureOutput({ outputError: (text) => tell(`winnow: ${messageOf(text.replace(/^error: /, "").trim())}`) });
  command.commands.forEach(keepErrorsToOneLine);
}

keepErrorsToOneLine(program);
endWithLauncher();
await watchTerminalJobs();
try {
  await program.parseAsync(Deno.args, { from: "user" });
} catch (error) {
  tell(`winnow: ${messageOf(error)}`);
  Deno.exit(error instanceof UsageError ? 2 : 1);
}
