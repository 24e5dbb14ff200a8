/** One of Deno's permissions. */
export type Permission = "read" | "write" | "env" | "net" | "sys" | "ffi" | "run" | "import";

/** Every permission. */
export const PERMISSIONS: readonly Permission[] = ["read", "write", "env", "net", "sys", "ffi", "run", "import"];

/** What a command line needs. Only `crawl` reaches the network, and few commands start programs. */
export function permissionsFor(args: readonly string[]): readonly Permission[] {
  const [command] = args;
  const has = (option: RegExp): boolean => args.some((argument) => option.test(argument));
  // A program that is started has every permission, so it would be no safer to ask for less.
  if (command === "lab" || (command === "clean" && has(/^--spark(?:=|$)/))) return PERMISSIONS;
  // Libraries look up their switches, such as NO_COLOR, in the environment.
  const always: Permission[] = ["read", "write", "env"];
  if (command === "crawl") return [...always, "net", "sys"];
  // A PNG is drawn by a native library.
  return command === "ngrams" && has(/\.png$/i) ? [...always, "ffi", "sys"] : always;
}
