import type { Element } from "../page/page.ts";
import { scopeOf } from "../page/select.ts";
import {
  contains,
  elementRegion,
  hasText,
  hasWords,
  linesOf,
  type Region,
  stringRegion,
  textNodesOf,
  textOf,
} from "../page/region.ts";
import { symbolsOf } from "../page/taxonomy.ts";
import { type Token, tokensOf } from "../page/tokens.ts";
import type { RuleStep } from "../steps/kind.ts";
import { namesOf, tagOf } from "../page/names.ts";
import { chain, likeliest, type Proposal } from "./proposal.ts";

const NOTHING: Proposal = { steps: [], prior: 1, basis: "" };
const CONTEXT = 300;
const MAX_NARROWINGS = 24;
const MAX_EXCLUDED = 12;
const MAX_FORM_LENGTH = 14;

function cut(step: RuleStep, prior: number, positional = false): Proposal {
  return { steps: [step], prior, basis: "", positional };
}

/** Ways to cut a region down to the values inside it, which are given in order. */
export function narrowingsOf(holder: Region, values: readonly Region[]): Proposal[] {
  const { page } = holder;
  const target = { page, start: values[0].start, end: values.at(-1)!.end };
  const trims = sides(holder, target, "start").flatMap((start) =>
    sides(holder, target, "end").flatMap((end) => {
      const both = start.steps.length > 0 && end.steps.length > 0;
      return [chain(start, end), ...both ? [chain(end, { ...start, prior: start.prior * 0.95 })] : []];
    })
  );
  const outside = exclusion([{ holder, target }]);
  const cuts = likeliest([...trims, ...outside], MAX_NARROWINGS);
  if (values.length === 1) {
    return [...cuts, ...labelledPart(holder, target), ...pieces(holder, target), ...matching(target)];
  }
  const gap = textOf({ page, start: values[0].end, end: values[1].start });
  const splits: Proposal[] = [
    cut({ each: "line" }, 0.9),
    cut({ each: "text" }, 0.8),
    ...gap && gap.length <= 3 ? [cut({ split: /\p{L}/u.test(gap) ? ` ${gap} ` : gap }, 0.85)] : [],
  ];
  return [NOTHING, ...cuts.slice(0, 6)].flatMap((trim) => splits.map((split) => chain(trim, split)));
}

/** Takes a value from a line such as "Maker: Birk | Price: 9.99", in whichever order its parts stand. */
function labelledPart(holder: Region, target: Region): Proposal[] {
  const node = textNodesOf(holder).find((node) => contains(node, target));
  if (!node) return [];
  const before = textOf({ ...node, end: target.start }), after = textOf({ ...node, start: target.end });
  const [, opener, label] = before.slice(-CONTEXT).match(/(?:^|([;|·•])\s*)([\p{L} ]{1,30}[:：]\s*\p{Sc}?)$/u) ?? [];
  const separator = after.match(/^[;|·•]/)?.[0] ?? (after === "" && opener);
  if (!label || !separator || textOf(target).includes(separator)) return [];
  const landmark = tokensOf(stringRegion(label)).map(({ text }) => text);
  return [{ steps: [{ after: [landmark] }, { until: [[separator]] }], prior: 1.6, basis: "" }];
}

/** Landmarks for one end of a target. */
function sides(holder: Region, target: Region, side: "start" | "end"): Proposal[] {
  const { page } = holder;
  const rest = side === "start"
    ? { page, start: holder.start, end: target.start }
    : { page, start: target.end, end: holder.end };
  if (!hasText(rest)) return [NOTHING];
  // Nearest first.
  const tokens = side === "start"
    ? tokensOf({ ...rest, start: Math.max(rest.start, rest.end - CONTEXT) }).reverse()
    : tokensOf({ ...rest, end: Math.min(rest.end, rest.start + CONTEXT) });
  const landmarks: Token[][] = [1, 2, 3].filter((count) => count <= tokens.length).map((count) =>
    tokens.slice(0, count)
  );
  // Tags between the target and the next text may be skipped, so any one of them will do.
  const firstText = tokens.findIndex(({ element }) => !element);
  for (const [index, token] of tokens.slice(0, Math.min(firstText + 1, 8)).entries()) {
    if (index > 0 && (token.kind !== "attribute" || /^@(class|id)=/.test(token.text))) landmarks.push([token]);
  }
  const [outward, inward] = side === "start" ? ["after", "afterLast"] : ["beforeLast", "before"];
  const followsLabel = side === "start" && tokens[0]?.text === ":" && tokens[1]?.kind === "word";
  const proposals: Proposal[] = landmarks.flatMap((landmark) => {
    if (landmark.length > 1 && landmark.some(({ kind, text }) => kind === "attribute" && !text.startsWith("@class="))) {
      return [];
    }
    const symbols = (side === "start" ? landmark.toReversed() : landmark)
      .map((token) => token.kind === "number" ? "$number" : token.text);
    const isLabel = followsLabel && landmark.length === 2;
    const usual = landmark.reduce((prior, token) => prior * constancy(token), 1) ** (1 / landmark.length);
    // The colon alone would also take the value of another label.
    const positional = followsLabel && landmark.length === 1;
    // Alone, these marks also stand inside numbers and names.
    const isCommon = landmark.length === 1 && /^[,.-]$/.test(symbols[0]);
    const prior = isLabel ? 1.1 : usual * 0.96 ** landmark.length * (isCommon ? 0.92 : 1);
    // Counting from the outside stays right when the value itself holds the landmark.
    return [cut({ [outward]: [symbols] }, prior, positional), cut({ [inward]: [symbols] }, prior * 0.92, positional)];
  });
  // A bullet, a number or a "By" may be there on one page and not on the next.
  const affix = tokens.filter(({ element }) => !element);
  if (affix.length > 0 && affix.length <= 2 && rest.end - rest.start <= CONTEXT) {
    const symbols = (side === "start" ? affix.reverse() : affix).map(({ kind, text }) =>
      kind === "number" ? "$number" : text
    );
    const prior = 1.02 * Math.min(...affix.map((token) => token.kind === "number" ? 0.8 : constancy(token)));
    proposals.push(cut({ [side === "start" ? "dropPrefix" : "dropSuffix"]: symbols }, prior));
  }
  // The word beside a value may vary, as a weekday does before a date.
  for (const count of tokens[0]?.kind === "word" ? [1, 2] : []) {
    const shapes = tokens.slice(0, count).map((token) => token.kind === "word" ? symbolsOf(token)[1] : token.text);
    const landmarks = [side === "start" ? shapes.reverse() : shapes];
    proposals.push(...[outward, inward].map((name) => cut({ [name]: landmarks }, 0.5)));
  }
  return proposals;
}

/** How likely a token beside a value is to be the template's. */
function constancy({ kind, text }: Token): number {
  if (kind === "word") return text === text.toLowerCase() ? 0.7 : 0.55;
  return kind === "number" ? 0.6 : 0.85;
}

/** Takes the target as one of the holder's text nodes or lines. */
function pieces(holder: Region, target: Region): Proposal[] {
  return (["text", "line"] as const).flatMap((each) => {
    const all = (each === "text" ? textNodesOf(holder) : linesOf(holder)).filter(hasWords);
    const index = all.findIndex((piece) => piece.start <= target.start && target.start < piece.end);
    if (index < 0 || all.length < 2 || all[index].end < target.end) return [];
    const whole = textOf(all[index]) === textOf(target);
    const within = whole ? [NOTHING] : narrowingsOf(all[index], [target]).slice(0, 4);
    const counted = [index + 1, index - all.length].map((nth) => {
      const prior = nth === 1 ? 0.9 : nth === -1 ? 0.7 : (nth > 0 ? 0.7 : 0.55) * 0.93 ** Math.abs(nth);
      return { steps: [{ each }, { nth }], prior, basis: "", positional: Math.abs(nth) > 1 };
    });
    const formed = formsOf(target).map((form) => chain(cut({ each }, 1.2), form));
    return [...counted, ...formed].flatMap((piece) => within.map((trim) => chain(piece, trim)));
  });
}

/** Leaves out the elements that hold text beside the target, such as a signature under a post. */
export function exclusion(cases: readonly { holder: Region; target: Region }[]): Proposal[] {
  const strays = cases.flatMap(({ holder, target }) => straysIn(holder, target));
  if (strays.length === 0 || strays.length > 20 * cases.length) return [];
  const childTag = (element: Element): string => `:scope > ${tagOf(element)}`;
  const byName = (element: Element): string =>
    namesOf(element)[0].quality > 0.4 ? namesOf(element)[0].css : childTag(element);
  return [{ name: byName, prior: 0.95 }, { name: childTag, prior: 0.7 }].flatMap(({ name, prior }) => {
    const selectors = [...new Set(strays.map(name))].sort();
    if (selectors.length > MAX_EXCLUDED) return [];
    return cut({ without: selectors.join(", ") }, prior * 0.97 ** selectors.length);
  });
}

function straysIn(holder: Region, target: Region): Element[] {
  const strays: Element[] = [];
  const pending = [scopeOf(holder)];
  for (const parent of pending) {
    for (const child of parent.children) {
      if (!contains(holder, child) || contains(target, child)) continue;
      if (child.end > target.start && child.start < target.end) pending.push(child);
      else if (hasText(elementRegion(holder.page, child))) strays.push(child);
    }
  }
  return strays;
}

/** Takes a short value with a number out of its holder by its form alone, as "#post" and a number, or a date. */
function matching(value: Region): Proposal[] {
  const tokens = tokensOf(value);
  if (tokens.length < 2 || tokens.length > MAX_FORM_LENGTH || tokens.some(({ element }) => element)) return [];
  if (!tokens.some(({ kind }) => kind === "number")) return [];
  const form = tokens.map((token) =>
    token.kind === "number" ? "$number" : /^\p{Lu}\p{Ll}/u.test(token.text) ? "$Capitalised" : token.text
  );
  return [cut({ match: form }, 0.7)];
}

/** Filters that tell a value from its neighbours by its form: "$" and a number, a phone number, a unit. */
export function formsOf(value: Region): Proposal[] {
  const tokens = tokensOf(value).filter(({ element }) => !element);
  const first = tokens.findIndex(({ kind }) => kind === "number");
  if (first < 0 || tokens.length > MAX_FORM_LENGTH) return [];
  const loose = (token: Token): string => token.kind === "number" ? "$number" : token.text;
  const sized = (token: Token): string => token.kind === "punctuation" ? token.text : symbolsOf(token)[1];
  // A word beside the number may be a unit, or may be a month or a street.
  const pairs = [tokens.slice(Math.max(0, first - 1), first + 1), tokens.slice(first, first + 2)]
    .filter(({ length }) => length === 2)
    .map((pair) => ({
      form: pair.map(loose),
      prior: pair.some(({ text }) => /^\p{Lu}\p{Ll}/u.test(text)) ? 0.45 : 0.72,
    }));
  return [...pairs, { form: tokens.map(sized), prior: tokens.length > 2 ? 0.75 : 0.6 }]
    .map(({ form, prior }) => cut({ having: [form] }, prior));
}
