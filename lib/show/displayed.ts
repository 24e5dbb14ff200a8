import { UsageError } from "../core/errors.ts";
import { inKernel } from "../core/runtime.ts";
import { addOutput, type Bundle, JUPYTER_DISPLAY } from "./kernel.ts";
import type { Markup } from "./markup.ts";
import type { Spec } from "./spec.ts";

/** How something looks. A script needs only the text, so the rest is made on demand. */
export interface Display {
  text: string;
  html?(): Markup;
  /** The plot that goes under it, where there is something to draw. */
  plot?(): Promise<Spec | undefined>;
}

/** Something that shows itself as a cell's last value. */
export abstract class Displayed {
  /**
   * Works out what to show.
   *
   * @internal
   */
  protected abstract display(): Promise<Display>;

  /** Shows it now: in full in a notebook, and as text in a script. */
  async show(): Promise<void> {
    if (arguments.length > 0) throw new UsageError("show() takes no arguments. For 20 rows, use .head(20).show().");
    const display = await this.display();
    if (!inKernel()) return console.log(display.text);
    for (const bundle of await bundlesOf(display)) await addOutput(bundle);
  }

  /** What Jupyter asks of a cell's last value. */
  async [JUPYTER_DISPLAY](): Promise<Record<string, unknown>> {
    const bundles = await bundlesOf(await this.display());
    if (!inKernel()) return Object.assign({}, ...bundles.toReversed());
    // A viewer draws one form of each output, so a table and its plot must be two.
    for (const bundle of bundles.slice(0, -1)) await addOutput(bundle);
    return bundles[bundles.length - 1];
  }

  /** What `console.log` prints, which cannot wait for the work. */
  [Symbol.for("Deno.customInspect")](): string {
    return `${this.constructor.name} (to see it, await its .show())`;
  }
}

async function bundlesOf({ text, html, plot }: Display): Promise<Bundle[]> {
  const bundles: Bundle[] = [];
  if (html) {
    // Without these classes, whatever stands between two dollar signs on a page is set as mathematics.
    const page = `<div class="tex2jax_ignore mathjax_ignore">${html().source}</div>`;
    bundles.push({ "text/html": page, "text/plain": text });
  }
  const spec = await plot?.();
  if (spec) {
    const { svgOf } = await import("./draw.ts");
    bundles.push({
      "application/vnd.vegalite.v5+json": spec,
      "image/svg+xml": await svgOf(spec),
      "text/plain": String(spec.description),
    });
  }
  return bundles.length > 0 ? bundles : [{ "text/plain": text }];
}
