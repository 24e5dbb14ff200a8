import type { PageElement } from "../page/page.ts";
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
import { type PageToken, tokensOf } from "../page/tokens.ts";
import type { RuleStep } from "../steps/kind.ts";
import { namesOf, tagOf } from "./simple_selectors.ts";
import { chain, likeliest, type Proposal } from "./proposal.ts";
import { FEW, NEARBY, SOME, Trust } from "./settings.ts";

const NOTHING: Proposal = { steps: [], prior: 1, basis: "" };
/** The most tokens of a value that is known by its form. */
const LONGEST_FORM = 2 * SOME;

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
      return [chain(start, end), ...both ? [chain(end, { ...start, prior: start.prior * Trust.high })] : []];
    })
  );
  const outside = exclusion(holder, target);
  const cuts = likeliest([...trims, ...outside], FEW * SOME);
  if (values.length === 1) {
    return [...cuts, ...labelledPart(holder, target), ...pieces(holder, target), ...matching(target)];
  }
  const gap = textOf({ page, start: values[0].end, end: values[1].start });
  const splits: Proposal[] = [
    cut({ each: "line" }, Trust.high),
    cut({ each: "text" }, Trust.good),
    ...gap && gap.length < FEW ? [cut({ split: /\p{L}/u.test(gap) ? ` ${gap} ` : gap }, Trust.good)] : [],
  ];
  return [NOTHING, ...cuts.slice(0, SOME)].flatMap((trim) => splits.map((split) => chain(trim, split)));
}

/** Takes a value from a line such as "Maker: Birk | Price: 9.99", in whichever order its parts stand. */
function labelledPart(holder: Region, target: Region): Proposal[] {
  const node = textNodesOf(holder).find((node) => contains(node, target));
  if (!node) return [];
  const before = textOf({ ...node, end: target.start }), after = textOf({ ...node, start: target.end });
  const [, opener, label] = before.slice(-NEARBY).match(/(?:^|([;|·•])\s*)([\p{L} ]{1,30}[:：]\s*\p{Sc}?)$/u) ?? [];
  const separator = after.match(/^[;|·•]/)?.[0] ?? (after === "" && opener);
  if (!label || !separator || textOf(target).includes(separator)) return [];
  const landmark = tokensOf(stringRegion(label)).map(({ text }) => text);
  return [{ steps: [{ after: [landmark] }, { until: [[separator]] }], prior: Trust.confirmed ** 2, basis: "" }];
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
    ? tokensOf({ ...rest, start: Math.max(rest.start, rest.end - NEARBY) }).reverse()
    : tokensOf({ ...rest, end: Math.min(rest.end, rest.start + NEARBY) });
  const landmarks: PageToken[][] = [1, 2, 3].filter((count) => count <= tokens.length).map((count) =>
    tokens.slice(0, count)
  );
  // Tags between the target and the next text may be skipped, so any one of them will do.
  const firstText = tokens.findIndex(({ element }) => !element);
  for (const [index, token] of tokens.slice(0, Math.min(firstText + 1, SOME)).entries()) {
    if (index > 0 && (token.kind !== "attribute" || /^@(class|id)=/.test(token.text))) landmarks.push([token]);
  }
  const [outward, inward] = side === "start" ? ["after", "afterLast"] : ["beforeLast", "before"];
  const followsLabel = side === "start" && tokens[0]?.text === ":" && tokens[1]?.kind === "word";
  const proposals: Proposal[] = landmarks.flatMap((landmark) => {
    // The address of a link changes with its text.
    if (landmark.some(({ text }) => /^@(href|src|title)=/.test(text))) return [];
    if (landmark.length > 1 && landmark.some(({ kind, text }) => kind === "attribute" && !text.startsWith("@class="))) {
      return [];
    }
    const symbols = (side === "start" ? landmark.toReversed() : landmark)
      .map((token) => token.kind === "number" ? "$number" : token.text);
    const isLabel = followsLabel && landmark.length === 2;
    const usual = landmark.reduce((prior, token) => prior * constancy(token), 1) ** (1 / landmark.length);
    // The colon alone would also take the value of another label.
    const positional = followsLabel && landmark.length === 1;
    // A lone comma, dot or hyphen is a poor landmark, since numbers and names hold them too.
    const isCommon = landmark.length === 1 && /^[,.-]$/.test(symbols[0]);
    const prior = isLabel ? Trust.confirmed : usual * Trust.high ** landmark.length * (isCommon ? Trust.good : 1);
    // Searching from the outer end is preferred, since the value itself may hold the landmark.
    return [
      cut({ [outward]: [symbols] }, prior, positional),
      cut({ [inward]: [symbols] }, prior * Trust.high, positional),
    ];
  });
  // A bullet, a number or a "By" may be there on one page and not on the next.
  const affix = tokens.filter(({ element }) => !element);
  if (affix.length > 0 && affix.length <= 2 && rest.end - rest.start <= NEARBY) {
    const symbols = (side === "start" ? affix.reverse() : affix).map(({ kind, text }) =>
      kind === "number" ? "$number" : text
    );
    const prior = Math.min(...affix.map((token) => token.kind === "number" ? Trust.good : constancy(token))) /
      Trust.high;
    const isLead = side === "start" && /^\p{L}+( :)?$/u.test(symbols.join(" "));
    proposals.push(
      cut(isLead ? { dropLead: symbols[0] } : { [side === "start" ? "dropPrefix" : "dropSuffix"]: symbols }, prior),
    );
  }
  return proposals;
}

/** How likely a token beside a value is to be the template's. */
function constancy({ kind }: PageToken): number {
  return kind === "word" || kind === "number" ? Trust.fair : Trust.good;
}

/** Takes the target as one of the holder's text nodes or lines. */
function pieces(holder: Region, target: Region): Proposal[] {
  return (["text", "line"] as const).flatMap((each) => {
    const all = (each === "text" ? textNodesOf(holder) : linesOf(holder)).filter(hasWords);
    const index = all.findIndex((piece) => piece.start <= target.start && target.start < piece.end);
    if (index < 0 || all.length < 2 || all[index].end < target.end) return [];
    const whole = textOf(all[index]) === textOf(target);
    const within = whole ? [NOTHING] : narrowingsOf(all[index], [target]).slice(0, FEW);
    const counted = [index + 1, index - all.length].map((nth) => {
      const prior = (nth > 0 ? Trust.high : Trust.good) *
        (Math.abs(nth) === 1 ? Trust.high : Trust.fair * Trust.high ** (Math.abs(nth) - 2));
      return { steps: [{ each }, { nth }], prior, basis: "", positional: Math.abs(nth) > 1 };
    });
    return counted.flatMap((piece) => within.map((trim) => chain(piece, trim)));
  });
}

/** Leaves out the elements that hold text beside the target, such as a signature under a post. */
function exclusion(holder: Region, target: Region): Proposal[] {
  const strays = straysIn(holder, target);
  if (strays.length === 0 || strays.length > 2 * SOME) return [];
  const childTag = (element: PageElement): string => `:scope > ${tagOf(element)}`;
  const byName = (element: PageElement): string =>
    namesOf(element)[0].quality >= Trust.low ? namesOf(element)[0].css : childTag(element);
  return [{ name: byName, prior: Trust.high }, { name: childTag, prior: Trust.fair }].flatMap(({ name, prior }) => {
    const selectors = [...new Set(strays.map(name))].sort();
    return cut({ without: selectors.join(", ") }, prior * Trust.high ** Math.sqrt(selectors.length));
  });
}

function straysIn(holder: Region, target: Region): PageElement[] {
  const strays: PageElement[] = [];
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
  if (tokens.length < 2 || tokens.length > LONGEST_FORM || tokens.some(({ element }) => element)) return [];
  if (!tokens.some(({ kind }) => kind === "number")) return [];
  const form = tokens.map((token) =>
    token.kind === "number" ? "$number" : /^\p{Lu}\p{Ll}/u.test(token.text) ? "$Capitalised" : token.text
  );
  return [cut({ match: form }, Trust.fair)];
}

/** Filters that tell a value from its neighbours by its form: "$" and a number, a phone number, a unit. */
export function formsOf(value: Region): Proposal[] {
  const tokens = tokensOf(value).filter(({ element }) => !element);
  const first = tokens.findIndex(({ kind }) => kind === "number");
  if (first < 0 || tokens.length > LONGEST_FORM) return [];
  const loose = (token: PageToken): string => token.kind === "number" ? "$number" : token.text;
  const sized = (token: PageToken): string => token.kind === "punctuation" ? token.text : symbolsOf(token)[1];
  // A word beside the number may be a unit, or may be a month or a street.
  const pairs = [tokens.slice(Math.max(0, first - 1), first + 1), tokens.slice(first, first + 2)]
    .filter(({ length }) => length === 2)
    .map((pair) => ({
      form: pair.map(loose),
      prior: pair.some(({ text }) => /^\p{Lu}\p{Ll}/u.test(text)) ? Trust.low : Trust.good * Trust.high,
    }));
  // A phone number or a code has a fixed number of digits, and a price has not.
  const isPrice = /\p{Sc}/u.test(textOf(value));
  return [...pairs, ...isPrice ? [] : [{ form: tokens.map(sized), prior: tokens.length > 2 ? Trust.good : Trust.fair }]]
    .map(({ form, prior }) => cut({ having: [form] }, prior));
}
