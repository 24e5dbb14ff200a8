import { lowered, normalized, withoutAccents, withoutMarks, withoutPunctuation } from "../text/spelling.ts";

/** The ways to cut text into tokens. */
export const STYLES = ["standard", "simple", "strip", "treebank"] as const;

/** Every choice that shapes a token. */
export interface TokenRules {
  style: typeof STYLES[number];
  lowercase: boolean;
  deaccent: boolean;
  minLength: number;
  maxLength: number;
  numbers: boolean;
  emoji: boolean;
  punctuation: boolean;
}

const PLAIN_WORD = /^[a-zA-Z]+$/;
const NUMBER = /^[-+.]?\p{N}[\p{N}.,:/-]*$/u;
const PICTOGRAPH = /^(?![©®™])[\p{Extended_Pictographic}\p{Emoji_Presentation}]/u;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

/** A written word's token, and the spelling under which word lists hold it. */
export function formsOf(written: string, rules: TokenRules): { token: string; spelling: string } {
  const { style, lowercase, deaccent } = rules;
  const cased = style === "simple" ? written : normalized(written);
  const spelling = lowered(cased);
  let token = lowercase ? spelling : cased;
  if (style === "strip") token = withoutPunctuation(token);
  if (style === "treebank" && token === '"') token = "''";
  if (deaccent) token = style === "simple" ? withoutMarks(token) : withoutAccents(token);
  return { token, spelling };
}

/** Why a token is dropped, if it is. */
export function faultOf(token: string, rules: TokenRules): string | undefined {
  const { style, minLength, maxLength, numbers, emoji, punctuation } = rules;
  const isPlain = PLAIN_WORD.test(token);
  const length = isPlain ? token.length : token.replace(/[\ud800-\udbff]/g, "").length;
  if (length < minLength) return `under ${minLength} characters`;
  if (length > maxLength) return `over ${maxLength} characters`;
  if (isPlain) return undefined;
  if (style === "simple") return token.startsWith("_") ? "starts with an underscore" : undefined;
  if (PICTOGRAPH.test(token)) return emoji ? undefined : "emoji";
  if (!punctuation && !LETTER_OR_DIGIT.test(token)) return "punctuation";
  return !numbers && NUMBER.test(token) ? "number" : undefined;
}
