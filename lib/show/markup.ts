import { escapeUTF8 } from "entities/escape";

/** HTML that we wrote. Anything else put into {@link markup} is text, and is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

/** What may stand in a {@link markup} template. `undefined` and `false` leave nothing. */
export type MarkupValue = Markup | string | number | undefined | false | readonly MarkupValue[];

/** A template of HTML. Its own line breaks and their indentation are dropped, which keeps notebooks small. */
export function markup(parts: TemplateStringsArray, ...contents: MarkupValue[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n */g, "") + sourceOf(contents[index])).join(""));
}

function sourceOf(content: MarkupValue): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.source;
  return typeof content === "object" ? content.map(sourceOf).join("") : escapeUTF8(String(content));
}

/**
 * Styles are inline because Jupyter drops style sheets from a notebook that it did not run itself. Text takes the
 * theme's colour and tints are translucent, so that each reads on light and on dark.
 */
export const STYLES = {
  quiet: "opacity:0.72",
  stripe: "background-color:rgba(128,128,128,0.09)",
  removed: "background-color:rgba(235,90,70,0.18)",
  added: "background-color:rgba(60,170,100,0.22);text-decoration:none",
  selector: "font-size:inherit;padding:0;user-select:all",
  warning: "background-color:rgba(235,170,40,0.18);padding:6px 10px;margin:6px 0",
} as const;

/** Text of second importance. */
export function quiet(content: MarkupValue): Markup {
  return markup`<span style="${STYLES.quiet}">${content}</span>`;
}

/** A display's title, and the sentence under it. */
export function heading(title: string, summary?: string): Markup {
  const below = summary ? markup`<br>${quiet(summary)}` : undefined;
  return markup`<div style="margin:4px 0 8px"><b dir="auto">${title}</b>${below}</div>`;
}
