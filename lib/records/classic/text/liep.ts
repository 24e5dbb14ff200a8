// LIEP (Huffman, 1995): a pattern links the fillers of several slots. With no parser, a link is the words between two.
import type { RuleStep } from "../../steps/kind.ts";
import { cover } from "../cover.ts";
import { apart, type Phrase } from "../../steps/phrases/phrases.ts";
import { type LabelledText, reliability } from "./slots.ts";
import { matchChain, type SlotPattern } from "../../steps/phrases/steps.ts";

/** Fillers that follow one another closely in one paragraph. */
interface LinkedFillers {
  text: LabelledText;
  fillers: { slot: string; phrase: Phrase }[];
}

/** The most words between two fillers of an event. */
const LONGEST_LINK = 8;

/** Multi-slot patterns. A value with no other value near it gets no pattern. */
export function learnChains(texts: readonly LabelledText[]): RuleStep {
  const trust = (chain: SlotPattern): number => {
    const verdicts = texts.flatMap((text) =>
      matchChain(chain, text).map((found) => found.every(({ slot, phrase }) => text.wanted.get(slot)?.has(phrase.key)))
    );
    const right = verdicts.filter(Boolean).length;
    return reliability({ right, wrong: verdicts.length - right });
  };
  const events = texts.flatMap(eventsOf).sort((a, b) => b.fillers.length - a.fillers.length);
  const chains = cover(events, (seed, uncovered) => {
    // Two patterns are proposed, with and without the word that leads in, and the labels choose.
    const [{ lead, trusted }] = [0, 1].map((lead) => ({ lead, trusted: trust(chainOf(seed, lead)) }))
      .sort((a, b) => b.trusted - a.trusted);
    if (trusted <= 0.5) return undefined;
    let rule = chainOf(seed, lead);
    const covered = uncovered.filter((event) => {
      const wider = widened(rule, chainOf(event, lead));
      if (!wider || (wider !== rule && trust(wider) < trusted)) return false;
      rule = wider;
      return true;
    });
    return { rule, covered };
  });
  return { chains };
}

/** Each longest run of linked fillers, and each pair in it. */
function eventsOf(text: LabelledText): LinkedFillers[] {
  const fillers = [...text.wanted].flatMap(([slot, keys]) =>
    apart(text.phrases.filter(({ key }) => keys.has(key)).reverse()).map((phrase) => ({ slot, phrase }))
  ).sort((a, b) => a.phrase.from - b.phrase.from);
  const runs: LinkedFillers["fillers"][] = [];
  fillers.forEach((filler, index) => {
    const [end, { from }] = [fillers[index - 1]?.phrase.to ?? Infinity, filler.phrase];
    const isLinked = end <= from && from - end <= LONGEST_LINK &&
      text.words.slice(end, from).every(({ text }) => text !== "¶");
    if (isLinked) runs.at(-1)!.push(filler);
    else runs.push([filler]);
  });
  const pairs = runs.flatMap((run) => run.slice(1).map((filler, index) => [run[index], filler]));
  return [...runs.filter(({ length }) => length > 2), ...pairs].map((fillers) => ({ text, fillers }));
}

/** The pattern that spells out one event, from `lead` words before it. A word of a class stands for its class. */
function chainOf({ text: { words }, fillers }: LinkedFillers, lead: number): SlotPattern {
  return fillers.flatMap(({ slot, phrase: { from, facts } }, index) => [
    ...words.slice(fillers[index - 1]?.phrase.to ?? Math.max(0, from - lead), from)
      .map(({ text, kind }) => ({ anyOf: [/^%.|digits$/.test(kind) ? kind : text] })),
    { slot, anyOf: facts.filter((fact) => fact.startsWith("looks=")) },
  ]);
}

/** A pattern that also fits `other`, if it fails there on one word at most. That word becomes a set of synonyms. */
function widened(chain: SlotPattern, other: SlotPattern): SlotPattern | undefined {
  if (chain.length !== other.length || chain.some(({ slot }, index) => slot !== other[index].slot)) return undefined;
  const [at, ...more] = [...chain.keys()].filter((index) => !chain[index].anyOf.includes(other[index].anyOf[0]));
  if (at === undefined) return chain;
  return more.length > 0
    ? undefined
    : chain.with(at, { ...chain[at], anyOf: [...chain[at].anyOf, ...other[at].anyOf] });
}
