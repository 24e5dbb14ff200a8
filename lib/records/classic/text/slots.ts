import type { Phrase, PhrasedText } from "../../steps/phrases/phrases.ts";

/** A labelled text. */
export interface LabelledText extends PhrasedText {
  /** The keys of the phrases that fill each slot. Labels give values and not places, so every mention counts. */
  wanted: ReadonlyMap<string, ReadonlySet<string>>;
}

/** How a pattern does on the labelled texts. */
export interface Trial {
  right: number;
  wrong: number;
}

/** What the labelled texts say about one slot. */
export class SlotExamples {
  /** The phrases that fill it. */
  readonly fillers: ReadonlySet<Phrase>;
  /** The phrases that have each fact of a filler. */
  readonly #having = new Map<string, Set<Phrase>>();

  constructor(readonly name: string, readonly texts: readonly LabelledText[]) {
    this.fillers = new Set(
      texts.flatMap(({ phrases, wanted }) => phrases.filter(({ key }) => wanted.get(name)?.has(key))),
    );
  }

  /** The phrases that have all of some facts, each of which is a filler's. */
  matches(pattern: readonly string[]): Phrase[] {
    if (this.#having.size === 0) this.#index();
    const [rarest, ...rest] = pattern.map((fact) => this.#having.get(fact)!).sort((a, b) => a.size - b.size);
    return [...rarest ?? []].filter((phrase) => rest.every((having) => having.has(phrase)));
  }

  /** Counts the fillers among the phrases that match a pattern, and the others. */
  test(pattern: readonly string[]): Trial {
    const found = this.matches(pattern);
    const right = found.filter((phrase) => this.fillers.has(phrase)).length;
    return { right, wrong: found.length - right };
  }

  #index(): void {
    for (const { facts } of this.fillers) for (const fact of facts) this.#having.set(fact, new Set());
    for (const { phrases } of this.texts) {
      for (const phrase of phrases) for (const fact of phrase.facts) this.#having.get(fact)?.add(phrase);
    }
  }
}

/** The chance that a pattern's next match is right, by Laplace's rule, which trusts few matches less than many. */
export function reliability({ right, wrong }: Trial): number {
  return (right + 1) / (right + wrong + 2);
}
