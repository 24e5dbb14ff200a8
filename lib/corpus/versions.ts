import { applyEdits } from "../core/edits.ts";
import { editsOf, type SpanCut } from "../core/cuts.ts";
import type { Passage } from "../core/story.ts";
import type { Trace } from "../run/outcome.ts";

type Fate = Omit<Passage, "text">;

/** A text, with what the steps made of each of its characters. */
export class Version {
  /** What is left of the text. */
  current: string;
  /** For each character that is left, where it stood at first; -1 for one that a step put in. */
  #origins: number[];
  readonly #fates: (Fate | undefined)[];

  /** `from` is the step that gave the text. */
  constructor(readonly from: string, readonly text: string) {
    this.current = text;
    this.#origins = Array.from({ length: text.length }, (_, index) => index);
    this.#fates = new Array(text.length);
  }

  /** Notes a step's cuts. Unless they only drop tokens, the text that is left changes too. */
  record(step: string, { cuts, kept }: Trace, changesText: boolean): void {
    for (const note of kept) {
      this.#mark(note, { detail: note.detail ? `${note.reason} (${note.detail})` : note.reason });
    }
    for (const cut of cuts) {
      this.#mark(cut, { step, reason: cut.reason, detail: cut.detail, replacement: cut.replacement });
    }
    if (!changesText) return;
    const edits = editsOf(this.current, cuts);
    const parts: number[][] = [];
    let reached = 0;
    for (const { start, end, replacement } of edits) {
      parts.push(this.#origins.slice(reached, start), new Array(replacement.length).fill(-1));
      reached = end;
    }
    this.#origins = [...parts, this.#origins.slice(reached)].flat();
    this.current = applyEdits(this.current, edits);
  }

  /** Notes that a step took all that was left. */
  dropWhole(fate: Fate): void {
    this.#mark({ span: { start: 0, end: this.current.length } }, { ...fate });
  }

  /** Whether any step removed some of the text. */
  get isCut(): boolean {
    return this.#fates.some((fate) => fate?.step !== undefined);
  }

  /** Adopts `text` if it differs from what is left only in white space, and returns whether it did. */
  respace(text: string): boolean {
    if (text === this.current) return true;
    const solid = (whole: string): number[] => Array.from(whole.matchAll(/\S/g), (match) => match.index);
    const [before, after] = [solid(this.current), solid(text)];
    if (before.length !== after.length || before.some((at, index) => this.current[at] !== text[after[index]])) {
      return false;
    }
    const origins = new Array<number>(text.length).fill(-1);
    after.forEach((at, index) => origins[at] = this.#origins[before[index]]);
    [this.#origins, this.current] = [origins, text];
    return true;
  }

  /** The text, cut wherever the step or the reason changes. */
  passages(): Passage[] {
    const passages: Passage[] = [];
    for (let start = 0, end = 1; end <= this.text.length; end++) {
      if (end < this.text.length && this.#fates[end] === this.#fates[start]) continue;
      passages.push({ text: this.text.slice(start, end), ...this.#fates[start] });
      start = end;
    }
    return passages;
  }

  #mark({ span, place }: Pick<SpanCut, "span" | "place">, fate: Fate): void {
    const origins = this.#origins.slice(span.start, span.end).filter((origin) => origin >= 0);
    // Only extraction knows where text stood, so a later cut takes the place of its block.
    place ??= this.#fates[origins[0]]?.place;
    if (place !== undefined) fate.place = place;
    // Space that a step put in has no origin, so the stretch is marked from end to end.
    for (let at = origins[0]; at <= origins[origins.length - 1]; at++) {
      if (this.#fates[at]?.step === undefined) this.#fates[at] = fate;
    }
  }
}
