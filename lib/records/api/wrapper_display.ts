import { counted, excerpt, printable } from "../../text/format.ts";
import { heading, type Markup, markup, quiet } from "../../show/markup.ts";
import type { CatalogNode, WrapperJson } from "../wrapper/format.ts";
import { describeSteps } from "../steps/run.ts";

/** One node of the catalog, as it is shown. */
interface ShownNode {
  name: string;
  depth: number;
  rules: { text: string; share?: string }[];
  /** How many rules are not shown. */
  hidden: number;
  skip: readonly string[];
}

const SHOWN_RULES = 3;
const RULE_LENGTH = 400;

function entriesOf(name: string, node: CatalogNode, depth: number): ShownNode[] {
  const total = node.rules.reduce((sum, { weight = 0 }) => sum + weight, 0);
  const rules = node.rules.slice(0, SHOWN_RULES).map(({ steps, weight }) => ({
    text: depth === 0 && steps.length === 0 ? "the whole page" : excerpt(describeSteps(steps), RULE_LENGTH),
    share: weight && node.rules.length > 1 ? `(${Math.round(100 * weight / total)}%)` : undefined,
  }));
  const hidden = node.rules.length - rules.length;
  const entry = {
    name: node.many ? `${name} (list)` : name,
    depth,
    rules,
    hidden,
    skip: [...node.avoid ?? [], ...node.skip?.map((wording) => JSON.stringify(wording)) ?? []],
  };
  return [entry, ...Object.entries(node.fields ?? {}).flatMap(([name, field]) => entriesOf(name, field, depth + 1))];
}

function linesOf({ rules, hidden, skip }: ShownNode): { text: string; note?: string }[] {
  const lines = rules.map(({ text, share }, index) => ({ text: index > 0 ? `or ${text}` : text, note: share }));
  if (hidden > 0) lines.push({ text: "", note: `and ${counted(hidden, "more rule")}` });
  return [...lines, ...skip.length > 0 ? [{ text: `but not ${skip.join(" or ")}` }] : []];
}

function titleOf({ learner }: WrapperJson): string {
  return learner ? `Wrapper (${learner})` : "Wrapper";
}

/** A wrapper's rules as lines of text. */
export function wrapperText(json: WrapperJson): string {
  const lines = entriesOf("record", json, 0).flatMap((entry) => {
    const indent = "  ".repeat(entry.depth);
    const rules = linesOf(entry).map(({ text, note }) => `${indent}    ${text}${text && note ? " " : ""}${note ?? ""}`);
    return [indent + entry.name, ...rules];
  });
  return printable([titleOf(json), ...json.note ? [json.note] : [], ...lines].join("\n"));
}

/** A wrapper's rules as an HTML table. */
export function wrapperHtml(json: WrapperJson): Markup {
  const cell = "text-align:start;vertical-align:top";
  const rows = entriesOf("record", json, 0).map((entry) => {
    const rules = linesOf(entry).map(({ text, note }) => {
      const parts = text.split("`").map((part, index) => index % 2 === 1 ? markup`<code>${part}</code>` : part);
      return markup`<div>${parts} ${note && quiet(note)}</div>`;
    });
    const name = markup`<th style="${cell};white-space:nowrap;padding-left:${0.5 + entry.depth}em">${entry.name}</th>`;
    return markup`<tr>${name}<td style="${cell}">${rules}</td></tr>`;
  });
  const votes = JSON.stringify(json).includes('"weight":');
  const summary = [json.note, votes && "The rules vote; each shows its share."].filter(Boolean).join(" ") || undefined;
  return markup`${heading(titleOf(json), summary)}<table style="margin:0;table-layout:auto">${rows}</table>`;
}

/** A wrapper as JSON for people to edit: indented, with each rule on one line. */
export function wrapperSource(json: WrapperJson): string {
  const write = (value: unknown, indent: string, isNode: boolean): string => {
    const inner = `${indent}  `;
    const entries = Object.entries(value as object).filter(([, item]) => item !== undefined).map(([key, item]) => {
      const text = isNode && key === "rules" && item.length > 0
        ? `[\n${item.map((rule: unknown) => `${inner}  ${JSON.stringify(rule)}`).join(",\n")}\n${inner}]`
        : !isNode || key === "fields"
        ? write(item, inner, !isNode)
        : JSON.stringify(item);
      return `${inner}${JSON.stringify(key)}: ${text}`;
    });
    return `{\n${entries.join(",\n")}\n${indent}}`;
  };
  return `${write(json, "", true)}\n`;
}
