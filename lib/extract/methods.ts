import type { Favor, Method } from "./method.ts";
import { Flag } from "./scan/tags.ts";

/** The names that `extract({ method })` takes. */
export const METHOD_NAMES = [
  "auto",
  "density",
  "all",
  "article",
  "article-sentences",
  "canola",
  "default",
  "largest",
  "num-words",
] as const;

/** A way to tell a page's content from the rest. */
export type MethodName = typeof METHOD_NAMES[number];

/** The method that is used when none is named. */
export const DEFAULT_METHOD: MethodName = "auto";

/** Keeps all that a browser shows. */
export const all: Method = ({ blocks }) => {
  const keep = Uint8Array.from(blocks.flags.subarray(0, blocks.count), (flags) => flags & Flag.hidden ? 0 : 1);
  return { keep, scores: Float32Array.from(keep), reason: () => "hidden" };
};

/** Loads a method. */
export async function loadMethod(name: MethodName, favor?: Favor): Promise<Method> {
  if (name === "auto") {
    const [{ auto }, { shippedModel }] = await Promise.all([import("./auto/auto.ts"), import("./site/model.ts")]);
    const model = shippedModel();
    return (page) => auto(page, model, favor);
  }
  if (name === "all") return all;
  if (name === "density") return (await import("./density.ts")).density;
  return (await import("./boilerpipe.ts")).BOILERPIPE[name];
}
