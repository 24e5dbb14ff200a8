import { documentsIn, type FunnelStage, type Loss, wordsIn } from "../core/funnel.ts";
import type { Row } from "../core/row.ts";
import type { Overview } from "../core/story.ts";
import type { Display } from "./displayed.ts";
import { counted, excerpt, formatNumber, printable } from "../text/format.ts";
import { type Grid, gridOf } from "./grid.ts";
import { gridHtml } from "./grid_html.ts";
import { gridText } from "./grid_text.ts";
import { heading, markup, STYLES } from "./markup.ts";

/** How many of a step's reasons are named. Each of the user's own patterns should be. */
const NAMED_REASONS = { extract: 3, other: 12 };

/** It is news that one of these steps removed nothing, but not that `stem` or `join` did. */
const MEANT_TO_REMOVE = /^(?:drop|keep|dedupe|filter|redact)/;

/** A corpus: its size, what each step removed, and its first documents. */
export function corpusDisplay(overview: Overview): Display {
  const title = `Corpus of ${sizeOf(overview)}`;
  const chain = chainOf(overview);
  const calls = chain.map((call) => markup`<span style="display:inline-block">${call}</span>`);
  const notes = notesOf(overview);
  const warnings = warningsOf(overview);
  const head = overview.head.length > 0 ? headOf(overview.head) : undefined;
  return {
    text: printable([title, chain.join(""), ...notes, ...warnings, head && gridText(head)].filter(Boolean).join("\n")),
    html: () =>
      markup`${[
        heading(title),
        markup`<div style="margin:0 0 6px;font-family:monospace">${calls}</div>`,
        notes.map((note) => markup`<div style="${STYLES.quiet}">${note}</div>`),
        warnings.map((warning) => markup`<div style="${STYLES.warning}">${warning}</div>`),
        head && gridHtml(head),
      ]}`,
  };
}

/** "57 documents, 12,034 words, 4 sites". */
function sizeOf({ documents, pages, words, sites, head }: Overview): string {
  const isChunked = head[0]?.page !== undefined && head[0].headings !== undefined;
  const parts = [
    isChunked ? `${counted(documents, "chunk")} of ${counted(pages, "page")}` : counted(documents, "document"),
  ];
  if (words !== undefined) parts.push(counted(words, head[0]?.tokens ? "token" : "word"));
  if (sites > 0) parts.push(counted(sites, "site"));
  return parts.join(", ");
}

/** The calls that made the corpus, as they would be typed. */
export function chainOf({ sources, calls }: Overview): string[] {
  const inputs = sources.map((source) => source === "memory" ? "[…]" : JSON.stringify(source)).join(", ");
  return [
    `readPages(${excerpt(sources.length > 1 ? `[${inputs}]` : inputs, 120)})`,
    ...calls.map((call) => `.${call}`),
  ];
}

/** A sentence for each of the user's patterns that removed nothing. */
export function unusedNotes({ funnel, unused }: Overview): string[] {
  return funnel.flatMap(({ step }, place) =>
    unused[place].map((reason) => `In ${step}(), ${reason.replace(/^matches /, "")} matched nothing to remove.`)
  );
}

function warningsOf(overview: Overview): string[] {
  const { funnel, suspects } = overview;
  const emptied = funnel.slice(1).find(({ documents }) => documents === 0);
  if (emptied && funnel[0].documents > 0) return [`No document is left after ${emptied.step}().`];
  const doubt = `${counted(suspects, "document")} may be badly extracted. To see which, and why: .doubts()`;
  return [...unusedNotes(overview), ...suspects > 0 ? [doubt] : []];
}

function notesOf({ funnel }: Overview): string[] {
  const tokenized = funnel.findIndex(({ step }) => step === "tokenize");
  const notes = funnel.flatMap((stage, place) => {
    const { step, removed, spared, failed } = stage;
    const whole = removed.filter(({ documents }) => documents > 0);
    return [
      step === "read" ? documentsNote("read skipped", whole, "input") : documentsNote(`${step} removed`, whole),
      wordsNote(stage, tokenized >= 0 && place > tokenized ? "token" : "word"),
      documentsNote(`${step} passed over`, spared),
      documentsNote(`${step} failed on`, failed),
    ];
  });
  const idle = funnel.filter(({ step, removed }) => MEANT_TO_REMOVE.test(step) && removed.length === 0).map((
    { step },
  ) => step);
  if (idle.length > 0) notes.push(`${idle.join(", ")} removed nothing.`);
  return notes.filter((note) => note !== undefined);
}

function documentsNote(lead: string, losses: readonly Loss[], noun = "document"): string | undefined {
  if (losses.length === 0) return undefined;
  const reasons = reasonsOf(losses, ({ documents }) => documents, NAMED_REASONS.other);
  return `${lead} ${counted(documentsIn(losses), noun)}: ${reasons}`;
}

/** What a step cut from the documents that it kept. */
function wordsNote({ step, removed }: FunnelStage, unit: string): string | undefined {
  const losses = removed.filter(({ documents }) => documents === 0);
  if (losses.length === 0) return undefined;
  const reasons = reasonsOf(losses, ({ words = 0 }) => words, NAMED_REASONS[step === "extract" ? step : "other"]);
  return `${step} removed ${counted(wordsIn(losses), unit)}: ${reasons}`;
}

/** "menu (1,200), footer (310), and 4 other reasons." */
function reasonsOf(losses: readonly Loss[], sizeOf: (loss: Loss) => number, most: number): string {
  const named = losses.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, most).map((loss) =>
    excerpt(loss.reason, 160) + (losses.length > 1 ? ` (${formatNumber(sizeOf(loss))})` : "")
  );
  if (losses.length > most) named.push(`and ${counted(losses.length - most, "other reason")}`);
  return `${named.join(", ")}.`;
}

function headOf(rows: readonly Row[]): Grid {
  // A wrapper's records have fields of their own, and need have no text.
  if (rows.some(({ text }) => typeof text !== "string")) return gridOf(Object.keys(rows[0]), rows);
  const body = ["tokens", "sentences", "html"].find((field) => rows[0][field] !== undefined) ?? "text";
  const start = (row: Row): string => {
    const sentences = row.tokens?.slice(0, 40).map((tokens) => tokens.join(" ")) ?? row.sentences;
    return excerpt(sentences?.join(" | ") ?? fromTitle(row.html) ?? row.text, 170);
  };
  const shown = rows.map((row) => ({ id: row.id, title: row.title, suspect: row.suspect, [body]: start(row) }));
  // Whoever has picked out the suspect pages wants to know why they are.
  return gridOf(["id", rows.every(({ suspect }) => suspect) ? "suspect" : "title", body], shown);
}

/** The pages of a site all start alike, so each is shown from its title on. */
function fromTitle(html?: string): string | undefined {
  if (html === undefined) return undefined;
  const start = Math.max(0, html.search(/<title/i));
  return (start > 0 ? "…" : "") + html.slice(start, start + 1000).replace(/\s+/g, " ");
}
