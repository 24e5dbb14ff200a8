// The steps that find phrases in free text.
import * as z from "zod";
import { counted } from "../../../text/format.ts";
import type { Region } from "../../page/region.ts";
import { eachRegion, type StepKind, stepKind } from "../kind.ts";
import { apart, type Phrase, type PhrasedText, read } from "./phrases.ts";

const FACTS = z.array(z.string().min(1));
const CHAIN = z.array(z.strictObject({ slot: z.string().min(1).optional(), anyOf: FACTS.min(1) })).min(1);
const NEAREST = z.strictObject({
  weights: z.record(z.string(), z.number()),
  examples: z.array(z.strictObject({ text: z.string(), facts: FACTS })).min(1),
  threshold: z.number(),
  firstThreshold: z.number(),
});

/**
 * A multi-slot pattern. Each part is a word with one of some spellings or classes, or a slot's phrase with one of some
 * facts.
 */
export type SlotPattern = z.infer<typeof CHAIN>;

/** Examples, the weight of each fact, and how near a phrase must be. A text's nearest phrase has its own threshold. */
export type Nearest = z.infer<typeof NEAREST>;

/** The fillers of each match of a multi-slot pattern. Of the phrases that fit a slot, the longest is taken. */
export function matchChain(chain: SlotPattern, { words, phrases }: PhrasedText): { slot: string; phrase: Phrase }[][] {
  const starting = Map.groupBy(phrases, ({ from }) => from);
  const matchFrom = (part: number, at: number): { slot: string; phrase: Phrase }[] | undefined => {
    if (part === chain.length) return [];
    const { slot, anyOf } = chain[part];
    if (slot === undefined) {
      return anyOf.includes(words[at]?.text) || anyOf.includes(words[at]?.kind)
        ? matchFrom(part + 1, at + 1)
        : undefined;
    }
    for (const phrase of starting.get(at)?.toReversed() ?? []) {
      const rest = anyOf.some((fact) => phrase.facts.includes(fact)) && matchFrom(part + 1, phrase.to);
      if (rest) return [{ slot, phrase }, ...rest];
    }
  };
  return words.map((_, at) => matchFrom(0, at)).filter((found) => found !== undefined);
}

function runChains(region: Region, chains: readonly SlotPattern[]): Region[] {
  const found = Map.groupBy(chains.flatMap((chain) => matchChain(chain, read(region)).flat()), ({ slot }) => slot);
  const slots = [...found].map(([slot, fillers]) => [slot, regionsOf(fillers.map(({ phrase }) => phrase))] as const);
  return [{ ...region, slots: new Map(slots) }];
}

function runPatterns(region: Region, patterns: readonly string[][]): Region[] {
  const longestFirst = read(region).phrases.toSorted((a, b) => a.from - b.from || b.to - a.to);
  return regionsOf(
    patterns.flatMap((pattern) => longestFirst.filter(({ facts }) => pattern.every((fact) => facts.includes(fact)))),
  );
}

/** A fact of positive weight counts where the example has it too. One of negative weight always counts. */
function runNearest(region: Region, { weights, examples, threshold, firstThreshold }: Nearest): Region[] {
  const weightOf = (fact: string): number => Object.hasOwn(weights, fact) ? weights[fact] : 0;
  const sum = (facts: readonly string[]): number => facts.reduce((total, fact) => total + weightOf(fact), 0);
  const ranked = read(region).phrases.flatMap((phrase) => {
    // Most phrases would be too far even from an example that had all their facts.
    if (sum(phrase.facts) < Math.min(threshold, firstThreshold)) return [];
    const own = new Set(phrase.facts);
    const shared = examples.reduce((most, { facts }) => Math.max(most, sum(facts.filter((fact) => own.has(fact)))), 0);
    return { phrase, nearness: shared + sum(phrase.facts.filter((fact) => weightOf(fact) < 0)) };
  }).sort((a, b) => b.nearness - a.nearness);
  const near = ranked.filter(({ nearness }, place) => nearness >= (place === 0 ? firstThreshold : threshold));
  return regionsOf(near.map(({ phrase }) => phrase));
}

/** A value is given once, however often the text mentions it. */
function regionsOf(ranked: readonly Phrase[]): Region[] {
  return Array.from(Map.groupBy(apart(ranked), ({ key }) => key).values(), ([{ region }]) => region);
}

function describeNearest({ weights, examples }: Nearest): string {
  const heaviest = Object.entries(weights).sort((a, b) => b[1] - a[1]).slice(0, 4).map(([fact]) => fact);
  return `a phrase near one of ${counted(examples.length, "example")}, such as ${JSON.stringify(examples[0].text)}; ` +
    `most weight is on ${heaviest.join(", ")}`;
}

function describeChain(chain: SlotPattern): string {
  return chain.map(({ slot, anyOf }) => slot ? `[${slot}]` : anyOf.join("|")).join(" ");
}

/** The steps that the free-text strategies write. Each gives its surest phrase first. */
export const FREE_TEXT_STEPS: Record<string, StepKind> = {
  phrases: stepKind({
    argument: z.array(FACTS.min(1)),
    run: eachRegion(runPatterns),
    describe: (patterns) => `a phrase with ${patterns.map((facts) => `(${facts.join(", ")})`).join(" or ")}`,
  }),
  chains: stepKind({
    argument: z.array(CHAIN),
    run: eachRegion(runChains),
    describe: (chains) => `by the patterns ${chains.map(describeChain).join("; ")}`,
  }),
  nearest: stepKind({ argument: NEAREST, run: eachRegion(runNearest), describe: describeNearest }),
};
