import { extname } from "node:path";
import * as z from "zod";
import type { Chart } from "../core/chart.ts";
import { UsageError } from "../core/errors.ts";
import { checkOptions, isRecord } from "../core/options.ts";
import { type Display, Displayed } from "./displayed.ts";
import type { Spec } from "./spec.ts";

/** Parts of a Vega-Lite specification. Objects are merged into the plot's own, and other values replace them. */
export interface PlotOverrides {
  /** The heading. Default: the table's own. */
  title?: string | Spec;
  /** In pixels. Default: 600. */
  width?: number;
  /** In pixels. Default: what the marks need. */
  height?: number;
  /** A CSS colour. Default: none in a notebook, and white in a saved image. */
  background?: string;
  /** The margin, in pixels. Default: 5. */
  padding?: number | Spec;
  /** The text for readers who cannot see the plot. Default: its title. */
  description?: string;
  /** The shape that is drawn for each point, such as "line". Default: the table's own. */
  mark?: string | Spec;
  /** The data's fields are `value`, `at`, `label` and `series`. */
  encoding?: Spec;
  /** Changes to the data before it is drawn, such as a filter. */
  transform?: Spec[];
  /** Variables and selections. */
  params?: Spec[];
  /** Fonts, colours and other styles. */
  config?: Spec;
}

const part = z.record(z.string(), z.unknown());
const OVERRIDES = z.object({
  title: z.union([z.string(), part]),
  width: z.number().positive(),
  height: z.number().positive(),
  background: z.string(),
  padding: z.union([z.number(), part]),
  description: z.string(),
  mark: z.union([z.string(), part]),
  encoding: part,
  transform: z.array(part),
  params: z.array(part),
  config: part,
}).partial().shape;

/** A table's plot. It draws itself as a cell's last value. */
export class Plot extends Displayed {
  readonly #chart: () => Promise<Chart>;
  readonly #overrides: Spec;
  readonly #inputs: () => readonly string[];

  /** Use `table.plot()` to get one. */
  constructor(chart: () => Promise<Chart>, overrides: PlotOverrides, inputs: () => readonly string[]) {
    super();
    this.#inputs = inputs;
    this.#chart = chart;
    this.#overrides = structuredClone(checkOptions("plot", OVERRIDES, overrides));
  }

  /** The Vega-Lite specification, with its data. */
  async spec(): Promise<Spec> {
    return await this.#specOf(await this.#chart());
  }

  /** Writes the plot as an image. The path's extension, `.svg` or `.png`, picks the format. */
  async save(path: string): Promise<void> {
    await saveImage(path, () => this.spec(), this.#inputs);
  }

  /** @internal */
  protected async display(): Promise<Display> {
    const [chart, { chartText }] = await Promise.all([this.#chart(), import("./chart_text.ts")]);
    return { text: chartText(chart), plot: () => this.#specOf(chart) };
  }

  async #specOf(chart: Chart): Promise<Spec> {
    const { specOf } = await import("./spec.ts");
    const overrides = structuredClone(this.#overrides);
    // A title of the user's own leaves the note on what the plot omits.
    if (chart.note && typeof overrides.title === "string") overrides.title = { text: overrides.title };
    return merged(specOf(chart, overrides.width as number | undefined), overrides);
  }
}

/** Writes a specification as SVG or PNG, by the path's extension, which is checked before any work is done. */
export async function saveImage(
  path: string,
  spec: () => Spec | Promise<Spec>,
  inputs?: () => readonly string[],
): Promise<void> {
  const format = extname(String(path)).toLowerCase();
  if (format !== ".svg" && format !== ".png") {
    throw new UsageError(`A plot is saved to a path that ends in ".svg" or ".png", not to ${JSON.stringify(path)}.`);
  }
  const { pngOf, svgOf } = await import("./draw.ts");
  const { writeAtomically } = await import("../write/atomic.ts");
  await writeAtomically(path, await (format === ".svg" ? svgOf : pngOf)(await spec()), inputs?.());
}

function merged(base: Spec, overrides: Spec): Spec {
  const changes = Object.entries(overrides).filter(([, value]) => value !== undefined).map(([name, value]) => {
    const own = base[name];
    return [name, isRecord(own) && isRecord(value) ? merged(own, value) : value];
  });
  return { ...base, ...Object.fromEntries(changes) };
}
