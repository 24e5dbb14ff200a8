import type { Passage, Story } from "../core/story.ts";
import type { Display } from "./displayed.ts";
import { counted, excerpt, formatNumber, printable } from "../text/format.ts";
import { heading, type Markup, markup, type MarkupValue, quiet, STYLES } from "./markup.ts";

/** One line of the page, in the passages that share it. */
type ExplainedLine = readonly Passage[];

/** Neighbouring lines that stayed whole, that extraction removed whole, or one line that a cleaning step cut. */
interface LineGroup {
  kind: "kept" | "noise" | "cut";
  lines: ExplainedLine[];
}

/** A run of removed lines is folded from this length, so that a menu does not push the article off the screen. */
const FOLD_FROM = 3;
/** So is the middle of a run of untouched lines, which would push the next removal off it. */
const KEPT_AT_ENDS = 4;
/** How many lines of each kind are listed. Each kind has its own limit, so that none can crowd out another. */
const MOST_LINES = { kept: 1_000, cut: 1_000, noise: 400 };

/** One page with every removal struck out in its place, and the reason beside it. */
export function explanationDisplay(story: Story): Display {
  const { id, row, steps, dropped } = story;
  const title = row.title ? `${id}: ${excerpt(row.title, 120)}` : id;
  const path = steps.map(({ step, words, chunks }) =>
    `${step} ${formatNumber(words)}${chunks ? ` in ${counted(chunks, "chunk")}` : ""}`
  ).join(" → ");
  const summary = path && `Words left: ${path}`;
  const warnings = [
    dropped && `The whole ${id === row.id && row.headings ? "chunk" : "page"} went at ${noteOf(dropped)}.`,
    row.suspect && `Suspect: ${row.suspect}.`,
    ...steps.map(({ step, spared }) => spared && `${step} passed over it: ${spared}.`),
  ].filter((warning): warning is string => Boolean(warning));
  const versions = story.versions.map(({ from, passages }, index) => {
    const runs = runsOf(linesOf(passages));
    return { lead: index > 0 && `After ${from}:`, runs, listed: listedOf(runs) };
  });
  const hasPlaces = story.versions.some(({ passages }) => passages.some(({ place }) => place));
  const hint = hasPlaces && "To overrule a block, give its selector to extract({ keep }) or extract({ drop }).";
  const tokens = row.tokens && excerpt(row.tokens.map((sentence) => sentence.join(" ")).join(" | "), 400);
  const body = versions.flatMap((
    { lead, runs, listed },
  ) => [lead, ...joined(runs, listed).flatMap((run) => runText(run, listed))]);
  return {
    text: printable([title, summary, ...warnings, ...body, tokens && `Tokens: ${tokens}`].filter(Boolean).join("\n")),
    html: () =>
      markup`${[
        heading(title, summary),
        warnings.map((warning) => markup`<div style="${STYLES.warning}">${warning}</div>`),
        versions.map(({ lead, runs, listed }) => [
          lead && heading(lead),
          joined(runs, listed).map((run) => runHtml(run, listed)),
        ]),
        hint && markup`<div style="margin:7px 0">${quiet(hint)}</div>`,
        tokens &&
        markup`<div style="margin:7px 0"><b>Tokens</b><div dir="auto" style="width:62%">${tokens}</div></div>`,
      ]}`,
  };
}

function linesOf(passages: readonly Passage[]): ExplainedLine[] {
  const lines: Passage[][] = [[]];
  for (const passage of passages) {
    passage.text.split("\n").forEach((text, index) => {
      if (index > 0) lines.push([]);
      const replacement = index === 0 ? passage.replacement : undefined;
      if (text || replacement) lines[lines.length - 1].push({ ...passage, text, replacement });
    });
  }
  return lines.filter((line) => line.some(({ text }) => text.trim()));
}

/** The step that took the whole line, if one did. */
function removerOf(line: ExplainedLine): string | undefined {
  const [first, ...others] = line.filter(({ text }) => text.trim());
  const isWhole = others.every(({ step }) => step === first.step) && line.every(({ replacement }) => !replacement);
  return isWhole ? first.step : undefined;
}

function textOf(line: ExplainedLine): string {
  return line.map(({ text }) => text).join("");
}

function kindOf(line: ExplainedLine): LineGroup["kind"] {
  if (line.every(({ step }) => !step)) return "kept";
  return removerOf(line) === "extract" ? "noise" : "cut";
}

function runsOf(lines: readonly ExplainedLine[]): LineGroup[] {
  const runs: LineGroup[] = [];
  for (const line of lines) {
    const [run, kind] = [runs.at(-1), kindOf(line)];
    if (run?.kind === kind) run.lines.push(line);
    else runs.push({ kind, lines: [line] });
  }
  return runs;
}

/** The lines that there is room to list: the first of the content, and the longest of the noise, as likeliest wrong. */
function listedOf(runs: readonly LineGroup[]): Set<ExplainedLine> {
  return new Set((["kept", "cut", "noise"] as const).flatMap((kind) => {
    const lines = runs.filter((run) => run.kind === kind).flatMap((run) => run.lines);
    if (kind === "noise") lines.sort((a, b) => textOf(b).length - textOf(a).length);
    return lines.slice(0, MOST_LINES[kind]);
  }));
}

/** The runs, with all those past the last listed line made into one, which will only be counted. */
function joined(runs: readonly LineGroup[], listed: Set<ExplainedLine>): LineGroup[] {
  const end = runs.findLastIndex(({ lines }) => lines.some((line) => listed.has(line))) + 1;
  if (runs.length - end < 2) return [...runs];
  return [...runs.slice(0, end), { kind: "cut", lines: runs.slice(end).flatMap(({ lines }) => lines) }];
}

function unlistedNote(lines: readonly ExplainedLine[], listed: Set<ExplainedLine>): string | false {
  const count = lines.filter((line) => !listed.has(line)).length;
  return count > 0 && `… and ${counted(count, "more line")}.`;
}

function noteOf({ step, reason, detail }: Omit<Passage, "text">): string {
  if (!step) return detail ? `kept: ${detail}` : "";
  return `${step}: ${reason}${detail ? ` (${detail})` : ""}`;
}

/** Why each part of a line stayed or went. White space that stayed beside a removal needs no reason. */
function notesOf(line: ExplainedLine): string[] {
  const kept = line.filter(({ step, text }) => !step && text.trim());
  return [...new Set([...kept, ...line.filter(({ step }) => step)].map(noteOf))].filter(Boolean);
}

function placesOf(line: ExplainedLine): string[] {
  return [...new Set(line.flatMap(({ place }) => place ?? []))];
}

function runText({ lines }: LineGroup, listed: Set<ExplainedLine>): (string | false)[] {
  return [...lines.filter((line) => listed.has(line)).map(lineText), unlistedNote(lines, listed)];
}

function lineText(line: ExplainedLine): string {
  const isGone = removerOf(line) !== undefined;
  const marked = line.map(({ text, step, replacement }) =>
    !step || isGone ? text : `[-${text}-]${replacement ? `{+${replacement}+}` : ""}`
  );
  const notes = [...notesOf(line), ...placesOf(line).map((place) => `in ${place}`)];
  return `${isGone ? "-" : " "} ${marked.join("")}${notes.length > 0 ? `  ← ${notes.join("; ")}` : ""}`;
}

function runHtml({ kind, lines }: LineGroup, listed: Set<ExplainedLine>): MarkupValue {
  if (kind === "noise") return foldHtml("extract removed", lines, listed);
  if (kind === "cut" || lines.length < 4 * KEPT_AT_ENDS) return linesHtml(lines, listed);
  const lastListed = lines.findLastIndex((line) => listed.has(line));
  const tail = lastListed === lines.length - 1 ? lines.length - KEPT_AT_ENDS : lines.length;
  return [
    linesHtml(lines.slice(0, KEPT_AT_ENDS), listed),
    foldHtml("kept", lines.slice(KEPT_AT_ENDS, tail), listed),
    linesHtml(lines.slice(tail), listed),
  ];
}

function foldHtml(fate: string, lines: readonly ExplainedLine[], listed: Set<ExplainedLine>): MarkupValue {
  if (lines.length < FOLD_FROM) return linesHtml(lines, listed);
  const start = excerpt(lines.slice(0, 20).map(textOf).join(" · "), 70);
  const summary = `${fate} ${counted(lines.length, "line")}: `;
  return markup`
    <details style="margin:4px 0">
      <summary style="${STYLES.quiet}">${summary}<bdi>${start}</bdi></summary>
      ${linesHtml(lines, listed)}
    </details>
  `;
}

function linesHtml(lines: readonly ExplainedLine[], listed: Set<ExplainedLine>): MarkupValue {
  const rest = unlistedNote(lines, listed);
  return [lines.filter((line) => listed.has(line)).map(lineHtml), rest && markup`<div>${quiet(rest)}</div>`];
}

function lineHtml(line: ExplainedLine): Markup {
  const text = line.map(({ text, step, replacement }) => [
    step ? markup`<del style="${STYLES.removed}">${text}</del>` : text,
    replacement && markup`<ins style="${STYLES.added}">${replacement}</ins>`,
  ]);
  const places = placesOf(line).map((place) => markup`<code style="${STYLES.selector}">${place}</code>`);
  const notes = [...notesOf(line), ...places].map((note, index) => [index > 0 && markup`<br>`, note]);
  const margin = notes.length > 0 &&
    markup`<small style="width:38%;margin-left:2%;overflow-wrap:anywhere;${STYLES.quiet}">${notes}</small>`;
  return markup`
    <div class="line" style="display:flex;margin:7px 0">
      <div dir="auto" style="width:60%;overflow-wrap:anywhere">${text}</div>
      ${margin}
    </div>
  `;
}
