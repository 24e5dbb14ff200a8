import { sentenceBounds } from "../../text/sentences.ts";
import { endsInEllipsis, endsSentence } from "./prose.ts";
import type { LineRule, PageRule } from "./rule.ts";

/** The rules of C4 (Raffel et al. 2020). Each is a limit or true, or false to turn the rule off. */
export interface C4Options {
  /** Removes lines with a word of more characters. Default: 1,000. */
  maxWordLength?: number | false;
  /** Removes lines that do not end as a sentence does. Default: true, but false together with FineWeb's rules. */
  unpunctuatedLines?: boolean;
  /** Removes lines of fewer words. Default: 3. */
  minLineWords?: number | false;
  /** Removes lines that mention JavaScript. Default: true. */
  javascriptLines?: boolean;
  /** Removes lines about cookies, a privacy policy or terms of use. Default: true. */
  policyLines?: boolean;
  /** Removes markers such as "[1]" and "[citation needed]", outside code and formulas. Default: true. */
  citations?: boolean;
  /** How often the lines that are left may say "lorem ipsum". Default: 0. */
  maxLoremIpsum?: number | false;
  /** How many "{" they may hold, outside formulas. Default: 0. */
  maxCurlyBrackets?: number | false;
  /** How many sentences they must hold. Default: 5. */
  minSentences?: number | false;
}

/** What the rule `citations` removes. */
export const CITATION: RegExp = /\[(?:\d{0,4}|edit|citation needed)\]/g;

// Few lines have the first, which is far quicker to look for.
const POLICY_HINT = /cookie|policy|of use/i;
const POLICY = /terms of use|privacy policy|cookie policy|uses? cookies|use of cookies/i;

/** C4's rules that remove lines. */
export const C4_LINES: Readonly<Record<Exclude<keyof C4Options, keyof typeof C4 | "citations">, LineRule>> = {
  maxWordLength: {
    limit: 1000,
    rejects: ({ text }, limit, { isUnspaced }) =>
      !isUnspaced && text.length > limit && text.split(/\s/).some(({ length }) => length > limit),
  },
  unpunctuatedLines: {
    limit: true,
    rejects(line, _, { hasStops }) {
      const bare = { ...line, text: line.text.replace(CITATION, "") };
      return hasStops && (!endsSentence(bare) || endsInEllipsis(bare));
    },
  },
  minLineWords: { limit: 3, rejects: ({ words }, limit) => words < limit },
  javascriptLines: { limit: true, rejects: ({ text }) => /javascript/i.test(text) },
  policyLines: { limit: true, rejects: ({ text }) => POLICY_HINT.test(text) && POLICY.test(text) },
};

/** C4's rules on the lines that are left. */
export const C4: Readonly<Record<"maxLoremIpsum" | "maxCurlyBrackets" | "minSentences", PageRule>> = {
  maxLoremIpsum: { limit: 0, measure: ({ text }) => text.match(/lorem ipsum/gi)?.length ?? 0 },
  maxCurlyBrackets: { limit: 0, measure: ({ text }) => text.match(/\{/g)?.length ?? 0 },
  minSentences: {
    limit: 5,
    measure({ text, lines, hasStops }, limit) {
      // Each line is at least one sentence.
      return hasStops && lines.length < limit ? sentenceBounds({ text }).length / 2 : undefined;
    },
  },
};
