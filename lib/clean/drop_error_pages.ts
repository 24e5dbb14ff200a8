import * as z from "zod";
import { listOf } from "../core/options.ts";
import { localStep, type Step } from "../core/step.ts";
import { ALL_KINDS, errorPageIn } from "../text/error_pages.ts";
import type { PageKind } from "../text/error_signs.ts";

/** Options of `dropErrorPages()`. */
export interface DropErrorPagesOptions {
  /** Which pages to drop. Default: all of "error", "login" and "botCheck". */
  kinds?: PageKind | readonly PageKind[];
}

/** Looks for a known heading or message, and spares a page that has prose beside it. */
export const dropErrorPages: Step<DropErrorPagesOptions> = localStep({
  name: "dropErrorPages",
  options: { kinds: listOf(z.enum(ALL_KINDS)).default(ALL_KINDS) },
  argument: "kinds",
  apply(document, { kinds }) {
    const cut = errorPageIn(document, kinds);
    return cut ? [cut] : [];
  },
});
