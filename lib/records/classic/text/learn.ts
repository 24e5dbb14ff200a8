// One learner for free text. Its strategies differ only in how they get from labelled phrases to a step.
import { UsageError } from "../../../core/errors.ts";
import type { Learner } from "../../locate/learner.ts";
import type { LabelledPage } from "../../locate/locate.ts";
import { pageRegion, valueKey } from "../../page/region.ts";
import type { RuleStep } from "../../steps/kind.ts";
import { eachField } from "../failure.ts";
import { learnTriggers } from "./autoslog.ts";
import { learnCovering } from "./crystal.ts";
import { learnNearest } from "./hasten.ts";
import { learnChains } from "./liep.ts";
import { read } from "../../steps/phrases/phrases.ts";
import { type LabelledText, SlotExamples } from "./slots.ts";

/** `record` learns a step for the whole text, and `field` one for a slot. */
interface Strategy {
  record?(texts: readonly LabelledText[]): RuleStep;
  field(slot: SlotExamples): RuleStep;
}

const STRATEGIES = {
  autoslog: { field: learnTriggers },
  liep: { record: learnChains, field: ({ name }) => ({ slot: name }) },
  crystal: { field: learnCovering },
  hasten: { field: learnNearest },
} satisfies Record<string, Strategy>;

/** The learner that fills one record from each text. */
export function freeTextLearner(method: keyof typeof STRATEGIES): Learner {
  const { record, field }: Strategy = STRATEGIES[method];
  return (examples, { many }) => {
    if (many || examples.some(({ records }) => records.length > 1 || records[0]?.children.size > 0)) {
      throw new UsageError(`"${method}" fills one flat record from each text. Give a slot's several values as a list.`);
    }
    const texts = examples.map(labelledText);
    const records = examples.flatMap(({ records }) => records);
    const names = new Set(texts.flatMap(({ wanted }) => [...wanted.keys()]));
    const fields = eachField([...names], examples, (name) => {
      const slot = new SlotExamples(name, texts);
      if (slot.fillers.size === 0) {
        throw new UsageError(
          `No "${name}" of the examples is a noun phrase or the rest of a labelled line, so it needs the method "auto".`,
        );
      }
      return { ...records.some(({ lists }) => lists.has(name)) && { many: true }, rules: [{ steps: [field(slot)] }] };
    });
    return { rules: [{ steps: record ? [record(texts)] : [] }], fields };
  };
}

function labelledText({ page, records }: LabelledPage): LabelledText {
  const wanted = [...records[0]?.values ?? []].map(([name, values]) =>
    [name, new Set(values.map(({ text }) => valueKey(text)))] as const
  );
  return { ...read(pageRegion(page)), wanted: new Map(wanted) };
}
