import { documentsIn, type FunnelStage } from "../core/funnel.ts";
import { type Progress, type Watcher, watchJobsWith } from "../core/progress.ts";
import { counted, formatNumber, printable } from "../text/format.ts";

/** Writes a line to standard error. Ids and causes come from pages, which must not steer the terminal. */
export function tell(line: string): void {
  console.error(printable(line));
}

/** Shows every warning and, on a terminal, a progress bar. */
export async function watchTerminalJobs(): Promise<void> {
  if (!Deno.stderr.isTerminal()) return watchJobsWith(() => ({ update() {}, warn: tell, close() {} }));
  const { SingleBar } = await import("cli-progress");
  const format = "{label} {bar} {percentage}%  {pages} pages  {eta_formatted} left";
  const bar = new SingleBar({
    format,
    barsize: 30,
    clearOnComplete: true,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    linewrap: true,
  });
  let shown: Progress | undefined;
  const close = (): void => {
    bar.stop();
    shown = undefined;
  };
  const watcher: Watcher = {
    update(progress): void {
      const { label, share = 0, pages } = progress;
      const figures = { label, pages: formatNumber(pages) };
      if (shown?.label === label) bar.update(share, figures);
      else bar.start(1, share, figures);
      shown = progress;
    },
    warn(message): void {
      close();
      tell(message);
    },
    close,
  };
  watchJobsWith(() => watcher);
}

/** Accounts for every input: read = written + removed + failed. */
export function summarize(funnel: readonly FunnelStage[], destination: string): void {
  const [removed, failed] = (["removed", "failed"] as const).map((kind) =>
    documentsIn(funnel.flatMap((stage) => stage[kind]))
  );
  const written = funnel.at(-1)!.documents;
  const read = documentsIn([...funnel[0].removed, ...funnel[0].failed]) + funnel[0].documents;
  const seconds = (performance.now() / 1000).toFixed(1);
  tell(
    `Read ${counted(read, "input")} in ${seconds} s: wrote ${formatNumber(written)} to ` +
      `${destination}, removed ${formatNumber(removed)}, failed ${formatNumber(failed)}.`,
  );
  const gained = written + removed + failed - read;
  if (gained > 0) tell(`  dividing documents made ${formatNumber(gained)} more`);
  for (const { step, removed, spared } of funnel) {
    for (const { reason, documents } of spared) tell(`  ${step} passed over ${formatNumber(documents)}: ${reason}`);
    for (const { reason, documents } of removed) tell(`  ${step} removed ${formatNumber(documents)}: ${reason}`);
  }
}
