import type { Edge } from "../steps/machine.ts";
import type { Catalog } from "../wrapper/format.ts";

/** The catalog of a machine that reads whole records. */
export function machineCatalog(edges: readonly Edge[], many: boolean, lists?: ReadonlySet<string>): Catalog {
  const fields = [...new Set(edges.flatMap(({ field }) => field ?? []))].map((name) => {
    return [name, { ...lists?.has(name) && { many: true }, rules: [{ steps: [{ slot: name }] }] }];
  });
  return { many, rules: [{ steps: [{ machine: edges }] }], fields: Object.fromEntries(fields) };
}
