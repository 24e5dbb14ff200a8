/** The same output in several forms, by media type. */
export type Bundle = Record<string, unknown>;

/** The key of the method by which an object gives Jupyter its {@link Bundle}. */
export const JUPYTER_DISPLAY: unique symbol = Symbol.for("Jupyter.display");

/** Makes a plain object show as `text` when it is a cell's last value. It is otherwise unchanged. */
export function shownAs<T extends object>(object: T, text: string): T {
  return Object.defineProperty(object, JUPYTER_DISPLAY, { value: (): Bundle => ({ "text/plain": text }) });
}

/** Adds an output to the running cell. One with an `id` can be replaced later. */
export function addOutput(data: Bundle, id?: string): Promise<void> {
  return Deno.jupyter.broadcast("display_data", { data, metadata: {}, transient: id ? { display_id: id } : {} });
}

/** Replaces the output that was added with `id`. */
export function replaceOutput(data: Bundle, id: string): Promise<void> {
  return Deno.jupyter.broadcast("update_display_data", { data, metadata: {}, transient: { display_id: id } });
}
