const NEEDED = "2.9";

/** What to tell the user of this Deno, or of Node where there is no version, if winnow does not run on it. */
export function runtimeProblem(denoVersion?: string): string | undefined {
  if (denoVersion === undefined) {
    return `winnow needs Deno ${NEEDED} or later, and this is not Deno. Run your script with: npx deno run -A SCRIPT`;
  }
  const [[major, minor], [neededMajor, neededMinor]] = [denoVersion, NEEDED].map((text) => text.split(".").map(Number));
  if (major > neededMajor || (major === neededMajor && minor >= neededMinor)) return undefined;
  return `winnow needs Deno ${NEEDED} or later, and this is Deno ${denoVersion}. Upgrade it, as with: deno upgrade`;
}

/** Whether this code runs in a notebook's cell. */
export function inKernel(): boolean {
  try {
    return Deno.jupyter !== undefined;
  } catch {
    // Anywhere else, merely reading it throws.
    return false;
  }
}
