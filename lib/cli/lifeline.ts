const CHECK_EVERY_MS = 20;

/** Ends this process if its launcher is killed, which no signal tells. Exiting removes any unfinished output. */
export function endWithLauncher(): void {
  const launcher = Number(Deno.env.get("WINNOW_LAUNCHER"));
  if (!launcher) return;
  Deno.env.delete("WINNOW_LAUNCHER");
  // An orphan is given another parent. On Windows it is not, but there a child ends with its parent.
  Deno.unrefTimer(setInterval(() => Deno.ppid === launcher || Deno.exit(1), CHECK_EVERY_MS));
}
