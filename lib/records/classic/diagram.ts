// A machine's states in a column. A move to the next state goes straight down, and any other round by the left.
import stringWidth from "string-width";
import { UsageError } from "../../core/errors.ts";
import { type Display, Displayed } from "../../show/displayed.ts";
import { saveImage } from "../../show/plot.ts";
import type { Spec } from "../../show/spec.ts";
import { excerpt, printable } from "../../text/format.ts";
import { Wrapper } from "../api/wrapper.ts";
import type { CatalogNode } from "../wrapper/format.ts";
import { conditionOf, type Edge } from "../steps/machine.ts";

/** All the edges from one state to another. */
interface Move {
  from: string;
  to: string;
  label: string;
}

/** In pixels. */
const CHARACTER = 7.3, PORT = 28, GAP = 42, LANE = 14, MARGIN = 8;
const LONGEST_LABEL = 44;

/** A drawing of a machine's states. It shows itself as a cell's last value. */
export class StateDiagram extends Displayed {
  readonly #edges: readonly Edge[];

  /** Use {@link drawStates}. */
  constructor(edges: readonly Edge[]) {
    super();
    this.#edges = edges;
  }

  /** The Vega-Lite specification. */
  spec(): Spec {
    return specOf(this.#edges);
  }

  /** Writes the drawing as an image. The path's extension, `.svg` or `.png`, picks the format. */
  async save(path: string): Promise<void> {
    await saveImage(path, () => this.spec());
  }

  /** @internal */
  protected display(): Promise<Display> {
    const text = printable(movesOf(this.#edges).map(({ from, to, label }) => `${from} → ${to}: ${label}`).join("\n"));
    return Promise.resolve({ text, plot: () => Promise.resolve(this.spec()) });
  }
}

/** Draws the machine of an automaton, WIEN or SoftMealy wrapper. A multi-pass wrapper has one for each `field`. */
export function drawStates(wrapper: Wrapper, field?: string): StateDiagram {
  if (!(wrapper instanceof Wrapper)) throw new UsageError("drawStates() takes a wrapper. Is an `await` missing?");
  const json = wrapper.toJSON();
  const machineOf = (node?: CatalogNode): Edge[] | undefined =>
    node?.rules?.flatMap(({ steps }) => steps).findLast((step) => "machine" in step)?.machine as Edge[] | undefined;
  const edges = machineOf(field === undefined ? json : json.fields[field]);
  if (edges) return new StateDiagram(edges);
  const [drawable] = Object.keys(json.fields).filter((name) => machineOf(json.fields[name]));
  const advice = drawable
    ? `Name a field that has one, such as "${drawable}".`
    : machineOf(json)
    ? "Leave out the field."
    : 'Learn it with the method "automaton", "wien" or "softmealy".';
  throw new UsageError(`This wrapper has no machine${field === undefined ? "" : ` for "${field}"`} to draw. ${advice}`);
}

function movesOf(edges: readonly Edge[]): Move[] {
  return Array.from(Map.groupBy(edges, ({ from, to }) => `${from}\n${to}`).values(), (same) => (
    { from: same[0].from, to: same[0].to, label: same.map(conditionOf).join(", or ") }
  ));
}

/** The states, each as far as possible under one that leads to it. */
function orderOf(moves: readonly Move[]): string[] {
  const states = new Set<string>();
  const visit = (state: string): void => {
    if (states.has(state)) return;
    states.add(state);
    for (const { from, to } of moves) if (from === state) visit(to);
  };
  for (const { from } of moves) visit(from);
  return [...states];
}

function specOf(edges: readonly Edge[]): Spec {
  const moves = movesOf(edges);
  const states = orderOf(moves);
  const stride = ({ from, to }: Move): number => states.indexOf(to) - states.indexOf(from);
  const round = moves.filter((move) => stride(move) !== 1).sort((a, b) => Math.abs(stride(a)) - Math.abs(stride(b)));
  const widest = (texts: string[]): number =>
    Math.ceil(CHARACTER * Math.max(0, ...texts.map((text) => stringWidth(excerpt(text, LONGEST_LABEL)))));
  const lanes = MARGIN + LANE * round.length;
  const left = lanes + widest(round.map(({ label }) => label)) + MARGIN, right = left + widest(states) + 32;
  const middle = (left + right) / 2;

  let bottom = MARGIN - GAP;
  const boxes = new Map(states.map((state) => {
    // Each move that goes round has a place of its own on the left side, in the order that crosses fewest lines.
    const own = round.filter(({ from, to }) => from === state || to === state);
    const goesUp = ({ from, to }: Move): boolean => states.indexOf(from === state ? to : from) < states.indexOf(state);
    const ports = [...own.filter(goesUp), ...own.filter((move) => !goesUp(move)).reverse()];
    const top = bottom + GAP;
    bottom = top + Math.max(1, ports.length) * PORT + 2;
    return [state, { top, bottom, ports }];
  }));
  const arrows = moves.map((move) => {
    const [from, to] = [boxes.get(move.from)!, boxes.get(move.to)!];
    if (!round.includes(move)) {
      const label = { x: middle + 10, y: from.bottom + GAP / 2, align: "left" };
      return { move, label, angle: 180, path: [[middle, from.bottom], [middle, to.top - 4]] };
    }
    const [out, back] = [
      from.top + 15 + PORT * from.ports.lastIndexOf(move),
      to.top + 15 + PORT * to.ports.indexOf(move),
    ];
    const lane = lanes - LANE * (round.indexOf(move) + 1);
    const label = { x: left - MARGIN, y: out - 8, align: "right" };
    return { move, label, angle: 90, path: [[left, out], [lane, out], [lane, back], [left - 4, back]] };
  });

  const reading = new Set(edges.filter(({ field }) => field !== undefined).map(({ to }) => to));
  const pixels = (field: string): Spec => ({ field, type: "quantitative", scale: null, axis: null });
  const layer = (mark: Spec, values: object[], encoding: Spec): Spec => (
    { mark, data: { values }, encoding: { x: pixels("x"), y: pixels("y"), ...encoding } }
  );
  const texts = (mark: Spec, values: { x: number; y: number; text: string }[]): Spec =>
    layer(
      { type: "text", color: "currentColor", fontSize: 12, ...mark },
      values.map(({ x, y, text }) => ({ x, y, text: excerpt(text, LONGEST_LABEL), whole: text })),
      { text: { field: "text" }, tooltip: { field: "whole" } },
    );
  const labels = (align: string): Spec =>
    texts(
      { align, font: "Menlo, Consolas, monospace" },
      arrows.filter(({ label }) => label.align === align).map(({ label, move }) => ({ ...label, text: move.label })),
    );
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v5.json",
    description: `Diagram: a machine of ${states.length} states`,
    title: { text: "States", subtitle: "The machine starts at the top. In a blue state it keeps what it reads." },
    width: Math.max(right, middle + widest(moves.map(({ label }) => label)) + 2 * MARGIN),
    height: bottom + MARGIN,
    background: "transparent",
    layer: [
      layer(
        { type: "rect", cornerRadius: 8, fillOpacity: 0.2, strokeWidth: 1.5 },
        [...boxes].map(([state, { top, bottom }]) => (
          { x: left, x2: right, y: top, y2: bottom, colour: reading.has(state) ? "#3d85c6" : "#999999" }
        )),
        {
          x2: { field: "x2" },
          y2: { field: "y2" },
          fill: { field: "colour", scale: null },
          stroke: { field: "colour", scale: null },
        },
      ),
      layer(
        { type: "line", color: "#8c8c8c", strokeWidth: 1.5, strokeJoin: "round" },
        arrows.flatMap(({ path }, arrow) => path.map(([x, y], order) => ({ x, y, arrow, order }))),
        { detail: { field: "arrow" }, order: { field: "order", type: "quantitative" } },
      ),
      layer(
        { type: "point", shape: "triangle-up", filled: true, color: "#8c8c8c", opacity: 1, size: 70 },
        arrows.map(({ path, angle }) => ({ x: path.at(-1)![0], y: path.at(-1)![1], angle })),
        { angle: { field: "angle", type: "quantitative", scale: null } },
      ),
      texts(
        { fontSize: 13 },
        [...boxes].map(([text, { top, bottom }]) => ({ x: middle, y: (top + bottom) / 2, text })),
      ),
      labels("left"),
      labels("right"),
    ],
    config: {
      font: "Helvetica, Arial, sans-serif",
      view: { stroke: null },
      title: { anchor: "start", color: "currentColor", subtitleColor: "currentColor", fontSize: 14, offset: 12 },
    },
    usermeta: { embedOptions: { renderer: "svg" } },
  };
}
