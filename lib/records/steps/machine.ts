import * as z from "zod";
import type { Region } from "../page/region.ts";
import { matchesAt } from "../page/taxonomy.ts";
import { type PageToken, tokensOf } from "../page/tokens.ts";
import { eachRegion, type StepKind, stepKind } from "./kind.ts";

/** A move between two states, made at a point between two tokens. A machine starts where its first edge does. */
export interface Edge {
  from: string;
  to: string;
  /** The symbols of the tokens just before the point. They must all have been read in the state `from`. */
  left?: readonly string[];
  /** The symbols of the tokens just after it. */
  right?: readonly string[];
  /** What is read from here to the next move is a value of this field. */
  field?: string;
  /** Whether a new record starts here. */
  record?: boolean;
}

/** Runs a transducer over a region. Each record is a region whose slots hold its values. */
function runMachine(region: Region, edges: readonly Edge[]): Region[] {
  const tokens = tokensOf(region);
  const edgesFrom = Map.groupBy(edges, ({ from }) => from);
  const records: Map<string, Region[]>[] = [];
  let last: Edge = { from: "", to: edges[0].from };
  let entered = 0;
  const emit = (point: number): void => {
    if (last.field === undefined || point === entered) return;
    const slots = records.at(-1)!;
    if (!slots.has(last.field)) slots.set(last.field, []);
    slots.get(last.field)!.push({ page: region.page, start: tokens[entered].start, end: tokens[point - 1].end });
  };
  for (let point = 0; point <= tokens.length && edgesFrom.has(last.to); point++) {
    // Several moves can be made at one point, but a machine must not go round there for ever.
    for (let moves = 0; moves < edgesFrom.size; moves++) {
      const edge = edgesFrom.get(last.to)?.find((edge) => fires(edge, tokens, entered, point));
      if (!edge) break;
      emit(point);
      if (edge.record || records.length === 0) records.push(new Map());
      [last, entered] = [edge, point];
    }
  }
  emit(tokens.length);
  return records.filter(({ size }) => size > 0).map((slots) => {
    const values = [...slots.values()].flat().sort((a, b) => a.start - b.start);
    return { page: region.page, start: values[0].start, end: values.at(-1)!.end, slots };
  });
}

/** Whether an edge's contexts match at `point`, in a state that was entered at `entered`. */
export function fires(
  { left = [], right = [] }: Pick<Edge, "left" | "right">,
  tokens: readonly PageToken[],
  entered: number,
  point: number,
): boolean {
  const start = point - left.length;
  return start >= entered && matchesAt(right, tokens, point) && matchesAt(left, tokens, start);
}

/** When an edge fires, in words. */
export function conditionOf({ left = [], right = [] }: Edge): string {
  const spelt = (symbols: readonly string[]): string => symbols.join(" ").replaceAll("\n", "⏎");
  const parts = [left.length > 0 && `after ${spelt(left)}`, right.length > 0 && `before ${spelt(right)}`];
  return parts.filter(Boolean).join(" and ") || "at once";
}

const SYMBOLS = z.array(z.string().min(1)).optional();

/** The step that runs a machine. */
export const MACHINE_STEP: StepKind = stepKind<readonly Edge[]>({
  argument: z.array(z.strictObject({
    from: z.string(),
    to: z.string(),
    left: SYMBOLS,
    right: SYMBOLS,
    field: z.string().optional(),
    record: z.boolean().optional(),
  })).min(1),
  run: eachRegion(runMachine),
  describe: (edges) =>
    `by a machine: ${edges.map((edge) => `${edge.from} → ${edge.to} ${conditionOf(edge)}`).join("; ")}`,
});
